"""Hanabi's built-in agents. Each sees only `turn.view`, and answers in text."""

from collections.abc import Callable
from functools import partial

from playfield.environment import Bot
from playfield.hanabi.bots.board import MindBot
from playfield.hanabi.bots.conventions import Conventions
from playfield.hanabi.bots.hats import Hats
from playfield.hanabi.bots.literal import Literal
from playfield.text_episode import RandomBot

BOTS: dict[str, Callable[[], Bot]] = {
    "random": RandomBot,
    "literal": partial(MindBot, Literal),
    "conventions": partial(MindBot, Conventions),
    "hats": partial(MindBot, Hats),
}
