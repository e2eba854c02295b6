"""What `verify` needs to know of a game to put it through the same checks as every other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from playfield.wargames.scripts import Script, Step

if TYPE_CHECKING:
    from playfield.wargames.game import Session


@dataclass(frozen=True)
class Play:
    """A script on a mission, at the default frame size."""

    mission: str
    script: Script
    seed: int = 0


@dataclass(frozen=True)
class Trials:
    """A string in place of a trial says why that check doesn't apply."""

    # Most checks run on this mission. `Game.reference` must win it.
    mission: str
    # A few steps, blind to the state, that change it.
    act: Sequence[Step]
    # One lap of going there and back, or of doing and undoing, that could go on for ever.
    lap: Sequence[Step]
    # Ends in the game's own defeat.
    loss: Play | str
    # A field that holds the game's own clock, and how much one tick adds to it.
    clock: tuple[str, float] | str
    # Two missions that differ only in difficulty, and so go differently under `act` and a wait.
    difficulties: tuple[str, str] | str
    # Tries for this game's cheats, console, menus and saved games, with keys that reach it or
    # not, and with clicks. `verify` adds every key and a grid of clicks.
    break_ins: Sequence[Script]
    # What shows, on the trusted side, that a break-in worked: a cheat in effect, an open console,
    # a saved game, another speed. None if all is well.
    tampering: Callable[["Session"], str | None]
    # Whatever else it takes, beside the reference and the loss, for every field that a profile
    # uses to be seen to change.
    exercises: Sequence[Play] = ()
    # Why the seed can have no effect.
    seedless: str | None = None
    # Steps of 5 s for which an agent idles.
    idle_steps: int = 12
