"""Helpers for the tests of Hanabi and Lewis signaling."""

from random import Random

from hypothesis import settings
from hypothesis import strategies as st

import playfield
from playfield.registry import find_environment

seeded = settings(max_examples=60, derandomize=True, deadline=None, database=None)
seeds = st.integers(0, 2**31 - 1)


def replies(tag, *fragments):
    """Text, tags and broken messages, in any order."""
    marks = [f"<{tag}>", f"</{tag}>", "<think>", "</think>", "<notes>", "</notes>", "<", "\ud800"]
    piece = st.sampled_from([*marks, "<score>999</score>", *fragments]) | st.text(max_size=5)
    text = st.lists(piece, max_size=8).map("".join)
    text |= st.tuples(text, piece).map(lambda parts: f"{parts[0]}<{tag}>{parts[1]}</{tag}>")
    junk = st.sampled_from([None, 3, [], [None], [{"text": 1}], {"a": 1}])
    return text | st.none() | st.fixed_dictionaries({"content": text | junk, "tool_calls": junk})


def play(env_id, bot, seed, **args):
    """An episode played to its end by a bot, or by a new one of that name."""
    if isinstance(bot, str):
        bot = find_environment(env_id).bots[bot]()
    episode = playfield.make(env_id, seed, **args)
    player = bot.player(episode, Random(seed))
    while episode.turn:
        episode.submit(player(episode.turn))
    bot.learn(episode)
    assert episode.result.metrics["invalid_replies"] == 0
    return episode


def last_text(episode):
    return episode.turn.messages[-1]["content"]
