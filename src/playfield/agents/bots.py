"""Finds an environment's built-in agents, and seeds them."""

from random import Random
from typing import Any

from playfield.environment import Bot, Environment, Example
from playfield.validation import unknown


def make_bot(environment: Environment[Any], name: str) -> Bot:
    if name not in environment.bots:
        raise ValueError(f"{environment.id}: {unknown('agent', name, environment.bots)}")
    return environment.bots[name]()


def bot_rng(example: Example, rollout: int) -> Random:
    """The same in any process, and unrelated to the stream that the seed gives the game."""
    return Random(f"agent {example.mission} {example.seed} {rollout}")
