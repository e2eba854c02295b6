"""What holds for both text games."""

import os
import subprocess
import sys
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import playfield
from tests.text_games import last_text, seeded, seeds

GAMES = [
    ("hanabi-xml", {}),
    ("hanabi-xml", {"num_players": 3, "prompt_style": "notes"}),
    ("hanabi-xml", {"num_players": 5, "prompt_style": "deductions"}),
    ("lewis-signaling", {}),
    ("lewis-signaling", {"num_rounds": 5, "scramble": True}),
    ("lewis-signaling", {"num_rounds": 3, "num_attributes": 2, "message_length": 2}),
]
RECENT = ("hanabi-xml", {"prompt_style": "notes", "history": "recent"})
TEN_MB = 10_000_000


@seeded
@given(st.sampled_from([*GAMES, RECENT]), seeds, st.integers(0, 1))
def test_a_seat_learns_nothing_from_how_another_words_its_move(game, seed, talker):
    (env_id, args), rng = game, Random(seed)
    plain, chatty = (playfield.make(env_id, seed, **args) for _ in range(2))
    while plain.turn:
        reply = wordy = rng.choice(plain.turn.view.legal_replies)
        if plain.turn.seat == talker:
            if rng.random() < 0.5:
                chatty.submit("<action>you hold R1</action> <answer>it is the first</answer>")
            wordy = f"psst <notes>you hold G2</notes>{reply.upper().replace('>', '> ')} psst"
        else:
            assert chatty.turn.view == plain.turn.view
            assert chatty.turn.messages == plain.turn.messages
        plain.submit(reply)
        chatty.submit(wordy)
    assert chatty.details() == plain.details()
    assert chatty.result.reward == plain.result.reward


@pytest.mark.parametrize(("env_id", "args"), GAMES)
def test_a_conversation_only_grows_however_late_it_is_read(env_id, args):
    def prompts(read_at_once):
        episode, rng, turns = playfield.make(env_id, 3, **args), Random(0), []
        while turn := episode.turn:
            turns.append(turn)
            if read_at_once:
                assert turn.messages
            episode.submit("" if len(turns) % 3 == 0 else rng.choice(turn.view.legal_replies))
        return [(turn.seat, turn.messages) for turn in reversed(turns)][::-1]

    assert prompts(read_at_once=False) == prompts(read_at_once=True)
    before = {}
    for seat, messages in prompts(read_at_once=True):
        earlier = before.get(seat, [])
        assert messages[: len(earlier)] == earlier
        assert [message["role"] for message in messages[len(earlier) :]] == [
            "assistant" if earlier else "system",
            "user",
        ]
        before[seat] = messages


@pytest.mark.parametrize("env_id", ["hanabi-xml", "lewis-signaling"])
@pytest.mark.parametrize("max_retries", [0, 1, 3])
def test_each_turn_has_its_own_retries_and_then_forfeits(env_id, max_retries):
    episode = playfield.make(env_id, max_retries=max_retries)
    for _ in range(max_retries):
        episode.submit("<action>SECRET</action><answer>SECRET</answer>")
        assert episode.turn.seat == 0
        assert "SECRET" not in last_text(episode)
    episode.submit(episode.turn.view.legal_replies[-1])
    for _ in range(max_retries + 1):
        assert episode.turn.seat == 1
        episode.submit(None)
    result = episode.result
    assert (result.reward, result.end_reason, result.terminated) == (0, "forfeit", True)
    assert result.metrics["invalid_replies"] == 2 * max_retries + 1


# A scan that is quadratic or recursive would never finish these.
@pytest.mark.timeout(60)
@pytest.mark.parametrize(
    ("env_id", "tag"), [("hanabi-xml", "action"), ("lewis-signaling", "answer")]
)
def test_huge_replies_are_read(env_id, tag):
    for junk in (
        "<" * TEN_MB,
        "<" + " " * TEN_MB,
        f"<{tag}>{'x ' * (TEN_MB // 2)}</{tag}>",
        f"<{tag}>" * 100_000 + f"</{tag}>" * 100_000,
        "<think>" * 100_000 + "</think>" * 100_000,
    ):
        episode = playfield.make(env_id)
        episode.submit(junk)
        assert episode.turn.seat == 0
        assert len(last_text(episode)) < 500
        episode.submit(junk + episode.turn.view.legal_replies[0])
        assert episode.turn.seat == 1


def test_episodes_are_the_same_in_every_process():
    script = """
import playfield
for env_id, args in (
    ("hanabi-xml", dict(partner="conventions", prompt_style="deductions")),
    ("lewis-signaling", dict(partner="memory", num_rounds=9, num_attributes=2, scramble=True)),
):
    episode = playfield.make(env_id, 5, **args)
    while episode.turn:
        print(episode.turn.messages[-1])
        episode.submit(episode.turn.view.legal_replies[-1])
    print(episode.result, episode.details())
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": hash_seed}
        )
        for hash_seed in "12"
    )
    assert first == second


@pytest.mark.parametrize("env", ["hanabi-xml", "lewis-signaling"])
def test_only_a_conversations_first_turn_ends_with_a_question(env):
    episode = playfield.make(env, **({"num_rounds": 2} if env == "lewis-signaling" else {}))
    endings = []
    for _ in range(4):
        endings.append(last_text(episode).endswith(">?"))
        episode.submit(episode.turn.view.legal_replies[-1])
    assert endings == [True, True, False, False]
