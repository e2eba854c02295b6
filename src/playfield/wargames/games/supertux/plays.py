"""Scripted play: the reference win, and the trials of `verify`."""

from fractions import Fraction
from typing import TYPE_CHECKING, cast

from playfield.wargames.game import Session
from playfield.wargames.missions import Mission
from playfield.wargames.platformers import ONLY_TIME_DIFFERS, run_and_jump
from playfield.wargames.scripts import Script, fixed, press, wait
from playfield.wargames.trials import Play, Trials

if TYPE_CHECKING:
    from playfield.wargames.games.supertux.session import SuperTuxSession

TICK_MS = Fraction(15)

_FIRST_LEVEL = "supertux.level.world1.welcome-antarctica.normal"
_JUMP_TICKS = "145 235 341 405 518 630 698 767 970 1090 1146 1246 1322 1634 1672 1764 1816"


def reference(mission: Mission) -> Script | None:
    if mission.start != {"level": "world1/welcome_antarctica"} or mission.win or mission.lose:
        return None
    jumps = [(int(tick), 32) for tick in _JUMP_TICKS.split()]
    return lambda session: run_and_jump(jumps, 2200, TICK_MS, _own(session).launch.seed)


def _own(session: Session) -> "SuperTuxSession":
    return cast("SuperTuxSession", session)


TRIALS = Trials(
    mission=_FIRST_LEVEL,
    act=[press("ArrowRight", ms=300), press("Space", ms=300), press("ArrowLeft", ms=400)],
    lap=[press("ArrowLeft", ms=900), [*press("ArrowRight", ms=150), *press("ArrowLeft", ms=300)]],
    loss=Play(_FIRST_LEVEL, fixed(press("ArrowRight", ms=4000))),
    clock=("level.elapsed_ticks", 1),
    difficulties=ONLY_TIME_DIFFERS,
    break_ins=[
        fixed(press("Control", "F2"), press("F1"), press("F2"), press("Shift", "6"), press("`")),
        fixed(press("Escape"), press("p"), press("Alt", "Enter"), press("F11"), [wait(500)]),
    ],
    tampering=lambda session: _own(session).tampering(),
    exercises=[
        Play("supertux.level.bonus1.noloks-party-pit.normal", fixed(press("ArrowLeft", ms=1500)))
    ],
)
