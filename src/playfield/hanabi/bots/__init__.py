"""Hanabi's built-in agents. Each sees only `turn.view`, and answers in text."""

from collections.abc import Callable

from playfield.environment import Bot
from playfield.text_episode import RandomBot

BOTS: dict[str, Callable[[], Bot]] = {"random": RandomBot}
