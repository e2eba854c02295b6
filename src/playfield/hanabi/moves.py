"""Moves such as "P0", "D3" and "1HR", and how a reply spells them."""

import re

from playfield.hanabi.cards import CLUES, COLOUR_NAMES, RANKS
from playfield.tags import InvalidReplyError, Tag, squeezed

Move = str

ACTION = Tag("action")
NOTES = Tag("notes")

PLAYS = tuple(f"P{slot}" for slot in range(5))
DISCARDS = tuple(f"D{slot}" for slot in range(5))
HINTS = tuple({clue: f"{seat}H{clue}" for clue in CLUES} for seat in range(5))
ALL_MOVES = (*PLAYS, *DISCARDS, *(move for hints in HINTS for move in hints.values()))
# The turn of a seat that gave no legal move, under `on_invalid = "lose_life"`.
PASS = "pass"

_CANONICAL = frozenset(ALL_MOVES)
_CLUE_WORDS = {
    **{clue.lower(): clue for clue in CLUES},
    **{name: colour for colour, name in COLOUR_NAMES.items()},
    **dict(zip(("one", "two", "three", "four", "five"), RANKS, strict=True)),
}
_CARD_MOVE = re.compile(r"(p|play|d|discard)(?:slot|card)?([0-9])")
_HINT = re.compile(
    r"(?:h(?:int)?(?:seat|player)?([0-9])|([0-9])h(?:int)?)(?:colou?r|rank|number)?"
    rf"({'|'.join(_CLUE_WORDS)})s?"
)


def read_move(reply: str) -> Move:
    """The move that a reply names, legal or not."""
    action = ACTION.read(reply)
    if action in _CANONICAL:
        return action
    action = squeezed(action)
    if match := _CARD_MOVE.fullmatch(action):
        return match[1][0].upper() + match[2]
    if match := _HINT.fullmatch(action):
        return f"{match[1] or match[2]}H{_CLUE_WORDS[match[3]]}"
    raise InvalidReplyError("Your <action> tag does not hold exactly one move.")
