"""Hanabi turns per CPU-second (render, parse, apply), beside TextArena's.

Both engines replay games that were chosen beforehand, so choosing a move is not timed. Starting
each game is. TextArena is timed twice: giving a seat's whole prompt, as `turn.messages` does, and
giving only the new lines, which leaves it to the caller to keep the conversation.
"""

import json
import time
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from textarena.envs.Hanabi.env import HanabiEnv
from textarena.wrappers import LLMObservationWrapper

import playfield

# How often a seat plays a card blindly: as often as any other move, or seldom enough for
# games of the usual length.
PLAY_RATES = {"short": 0.25, "full": 0.02}

Games = list[list[str]]


def _kind(rng: Random, play_rate: float, hint_tokens: int) -> str:
    if rng.random() < play_rate:
        return "play"
    return "hint" if hint_tokens == 8 or (hint_tokens and rng.random() < 0.5) else "discard"


def _our_game(seed: int, players: int, play_rate: float) -> list[str]:
    rng, replies = Random(seed), []
    episode = playfield.make("hanabi-xml", seed, num_players=players)
    while turn := episode.turn:
        letter = _kind(rng, play_rate, turn.view.hint_tokens)[0].upper()
        move = rng.choice([move for move in turn.view.legal_moves if letter in move])
        replies.append(f"I choose <action>{move}</action>")
        episode.submit(replies[-1])
    return replies


def _their_game(seed: int, players: int, play_rate: float) -> list[str]:
    rng, replies, done = Random(seed), [], False
    env = HanabiEnv()
    env.reset(players, seed)
    while not done:
        state = env.state.game_state
        kind, slot = _kind(rng, play_rate, state["info_tokens"]), rng.randrange(3)
        move = f"[{kind.title()}] {slot}"
        if kind == "hint":
            other = (env.state.current_player_id + rng.randrange(1, players)) % players
            rank = state["player_hands"][other][slot].rank
            move = f"[Reveal] player {other} card {slot} rank {rank}"
        replies.append(f"I choose {move}")
        done, _ = env.step(replies[-1])
    return replies


def _play_ours(games: Games, players: int) -> None:
    for seed, replies in enumerate(games):
        episode = playfield.make("hanabi-xml", seed, num_players=players)
        for reply in replies:
            assert episode.turn.messages
            episode.submit(reply)
        assert episode.turn is None


def _play_theirs(games: Games, players: int, wrap: Callable[[Any], Any]) -> None:
    for seed, replies in enumerate(games):
        env = wrap(HanabiEnv())
        env.reset(players, seed)
        for reply in replies:
            assert env.get_observation()[1]
            done, _ = env.step(reply)
        assert done


def measure(num_games: int = 300, repeats: int = 5) -> list[dict[str, Any]]:
    """A row for each number of players and length of game, from the best of `repeats`."""
    rows = []
    for players in (2, 5):
        for length, play_rate in PLAY_RATES.items():
            ours = [_our_game(seed, players, play_rate) for seed in range(num_games)]
            theirs = [_their_game(seed, players, play_rate) for seed in range(num_games)]
            engines = {
                "playfield": (ours, _play_ours),
                "textarena": (theirs, partial(_play_theirs, wrap=LLMObservationWrapper)),
                "textarena_new_lines": (theirs, partial(_play_theirs, wrap=lambda env: env)),
            }
            speeds = dict.fromkeys(engines, 0)
            for _ in range(repeats):
                for name, (games, play) in engines.items():
                    start = time.process_time()
                    play(games, players)
                    speed = sum(map(len, games)) / (time.process_time() - start)
                    speeds[name] = max(speeds[name], round(speed))
            rows.append(
                {
                    "players": players,
                    "games": length,
                    "turns_per_game": round(sum(map(len, ours)) / num_games),
                    **speeds,
                    "ratio": round(speeds["playfield"] / speeds["textarena"], 2),
                    "ratio_new_lines": round(
                        speeds["playfield"] / speeds["textarena_new_lines"], 2
                    ),
                }
            )
    return rows


if __name__ == "__main__":
    for row in measure():
        print(json.dumps(row))
