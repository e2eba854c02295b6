"""Finds an environment by id, importing only that one."""

import operator
from importlib import import_module
from typing import Any

from playfield.environment import MAX_SEED, Environment, Example
from playfield.episode import Episode
from playfield.validation import unknown

MODULES = {
    "hanabi-xml": "playfield.hanabi.environment",
    "lewis-signaling": "playfield.lewis.environment",
    "wargames": "playfield.wargames.environment",
}


def find_environment(env_id: str) -> Environment[Any]:
    if env_id not in MODULES:
        raise ValueError(unknown("environment", env_id, MODULES))
    environment: Environment[Any] = import_module(MODULES[env_id]).ENVIRONMENT
    return environment


def make(env_id: str, seed: int = 0, **args: Any) -> Episode[Any]:
    """A new episode. A wrong or unknown argument raises ValueError."""
    environment = find_environment(env_id)
    if isinstance(seed, bool) or not hasattr(seed, "__index__") or not 0 <= seed <= MAX_SEED:
        raise ValueError(f"seed must be a whole number from 0 to {MAX_SEED}, not {seed!r}.")
    return environment.start(environment.check(args), Example(operator.index(seed)))
