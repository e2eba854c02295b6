"""Scripted play through the seven tools, for reference wins and `verify`."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from playfield.wargames.game import Session


class Call(NamedTuple):
    """One call of one of the seven tools."""

    tool: str
    arguments: dict[str, Any]


Step = Sequence[Call]
# Yields the calls of one step at a time, and may read the trusted state between them. When it
# runs out, the agent gives up.
Script = Callable[["Session"], Iterable[Step]]


def wait(ms: float) -> Call:
    return Call("wait", {"ms": ms})


def key_down(key: str) -> Call:
    return Call("key_down", {"key": key})


def key_up(key: str) -> Call:
    return Call("key_up", {"key": key})


def mouse_down(button: str = "left") -> Call:
    return Call("mouse_down", {"button": button})


def mouse_up(button: str = "left") -> Call:
    return Call("mouse_up", {"button": button})


def move_mouse(x: int, y: int) -> Call:
    return Call("move_mouse", {"x": x, "y": y})


def scroll(dy: int, dx: int = 0) -> Call:
    return Call("scroll", {"dx": dx, "dy": dy})


def press(*keys: str, ms: float = 0) -> list[Call]:
    """Hold `keys` together for `ms`, and let them go."""
    pause = [wait(ms)] if ms else []
    return [*map(key_down, keys), *pause, *map(key_up, reversed(keys))]


def click(x: int, y: int, button: str = "left") -> list[Call]:
    return [move_mouse(x, y), mouse_down(button), mouse_up(button)]


def fixed(*steps: Step) -> Script:
    """A script that doesn't look at the game."""
    return lambda session: steps
