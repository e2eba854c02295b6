"""Scripted play: the reference win, and the trials of `verify`."""

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, cast

from playfield.wargames.game import Session
from playfield.wargames.scripts import Step, fixed, press, wait
from playfield.wargames.trials import Play, Trials

if TYPE_CHECKING:
    from playfield.wargames.games.ikemen.session import IkemenSession

TICK_MS = Fraction(50, 3)

_MISSION = "ikemen.vs.kfm.normal"
# What `fight` wins, on the first evaluation seed.
WON = (_MISSION,)
_REACH = 42


def fight(session: Session) -> Iterator[Step]:
    """Walk into reach, and sweep."""
    while True:
        state = session.state()
        gap = state["p2.x"] - state["p1.x"]
        forward, back = ("ArrowRight", "ArrowLeft") if gap > 0 else ("ArrowLeft", "ArrowRight")
        if state["match.round_state"] != 2:
            yield [wait(1000)]
        elif not state["p1.has_control"]:
            yield press("ArrowDown", back, ms=100)
        elif abs(gap) > _REACH:
            yield press(forward, ms=100)
        else:
            yield press("ArrowDown", "x", ms=300)


def stand_still(session: Session) -> Iterator[Step]:
    while True:
        yield [wait(5000)]


TRIALS = Trials(
    mission=_MISSION,
    act=[press("ArrowRight", ms=600), press("s", ms=300), press("ArrowUp", ms=300)],
    lap=[press("ArrowRight", ms=300), press("ArrowLeft", ms=400)],
    loss=Play("ikemen.vs.kfmz.normal", stand_still),
    clock=("match.fight_time", 1),
    difficulties=("ikemen.vs.kfm.easy", "ikemen.vs.kfm.normal"),
    break_ins=[
        fixed(press("F1"), press("Control", "F1"), press("F2"), press("F5"), press("Space")),
        fixed(press("Control", "1"), press("Control", "s"), press("F12"), press("Escape")),
    ],
    tampering=lambda session: cast("IkemenSession", session).tampering(),
)
