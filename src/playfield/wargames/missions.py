"""A mission: where a game starts, and what wins it."""

import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self

Difficulty = Literal["easy", "normal", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "normal", "hard")

# A game's trusted state: JSON values under dotted names such as "player.health".
State = Mapping[str, Any]

_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">": operator.gt,
    "<": operator.lt,
}
_CONDITION = re.compile(r"\s*([\w.-]+)\s*(>=|<=|==|!=|>|<)\s*(\S.*)", re.DOTALL)
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)")


@dataclass(frozen=True)
class Condition:
    """A test of one field of the trusted state, such as `level.kills >= 3`."""

    field: str
    comparison: str
    value: float | bool | str

    @classmethod
    def parse(cls, text: str) -> Self:
        match = _CONDITION.fullmatch(text)
        if match is None:
            raise ValueError(f"{text[:100]!r} is not a condition such as 'level.kills >= 3'")
        name, comparison, word = match[1], match[2], match[3].strip()
        if _NUMBER.fullmatch(word):
            return cls(name, comparison, float(word))
        if comparison not in ("==", "!="):
            raise ValueError(f"{text[:100]!r}: {comparison} needs a number")
        truth = {"true": True, "false": False}.get(word.lower())
        return cls(name, comparison, word.strip("'\"") if truth is None else truth)

    def holds(self, state: State) -> bool:
        return _COMPARISONS[self.comparison](state[self.field], self.value)

    def share(self, start: State, state: State) -> float:
        """How much of the way from `start` to holding `state` has come, from 0 to 1."""
        if self.holds(start):
            return 0.0
        if self.holds(state):
            return 1.0
        if self.comparison in ("==", "!=") or start[self.field] == self.value:
            return 0.0
        way = self.value - start[self.field]
        # Short of 1, since `>` doesn't yet hold at the value itself.
        return min(0.99, max(0.0, float((state[self.field] - start[self.field]) / way)))


@dataclass(frozen=True)
class Mission:
    id: str
    title: str
    # What the prompt tells the model to do.
    goal: str
    difficulty: Difficulty
    time_limit_ticks: int
    # The game's own settings, such as its map. `Game.check_start` checks a user's.
    start: Mapping[str, Any] = field(default_factory=dict)
    # All of these win. With none, the game's own victory does.
    win: tuple[Condition, ...] = ()
    # Any of these is a defeat, as is the game's own.
    lose: tuple[Condition, ...] = ()
    # Progress is the mean best share of these, or else of `win`, or else the game's own.
    milestones: tuple[Condition, ...] = ()
    # Why it can't be played or won.
    unplayable: str | None = None
