"""Scripted play: the reference wins, and the trials of `verify`, for Arcadia's screen on seed 0."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

from playfield.wargames.game import Session
from playfield.wargames.scripts import (
    Script,
    Step,
    click,
    fixed,
    mouse_down,
    mouse_up,
    move_mouse,
    press,
    wait,
)
from playfield.wargames.trials import Play, Trials

if TYPE_CHECKING:
    from playfield.wargames.games.zeroad.session import ZeroADSession

TICK_MS = 200

_HOUSE = "zeroad.short.house"
_PAUSE = [wait(5000)]
_CIVIC_CENTER = click(560, 330)
_CHOP = click(245, 470, "right")


def box(left: int, top: int, right: int, bottom: int) -> Step:
    return [move_mouse(left, top), mouse_down(), move_mouse(right, bottom), mouse_up()]


_WORKERS = box(680, 380, 795, 490)
_EVERYONE = box(100, 60, 1200, 510)


def _build_house(session: Session) -> Iterator[Step]:
    yield from (_WORKERS, _CHOP)
    while session.state()["us.resources"]["wood"] < 150:
        yield _PAUSE
    yield [*click(813, 577), move_mouse(950, 440), wait(200), *click(950, 440)]
    yield from [_PAUSE] * 20


REFERENCES: dict[str, Script] = {
    "zeroad.short.train": fixed(_CIVIC_CENTER, *[press("z")] * 3, *[_PAUSE] * 8),
    "zeroad.short.wood": fixed(_WORKERS, _CHOP, *[_PAUSE] * 20),
    _HOUSE: _build_house,
}

_DELETE = press("Delete")

TRIALS = Trials(
    mission=_HOUSE,
    act=[_WORKERS, _CHOP, _PAUSE],
    lap=[
        [*_EVERYONE, *click(900, 480, "right"), wait(2000)],
        [*click(700, 480, "right"), wait(2000)],
    ],
    loss=Play(
        _HOUSE,
        fixed(_EVERYONE, _DELETE, _CIVIC_CENTER, _DELETE, click(800, 240), _DELETE, _PAUSE),
    ),
    clock=("mission.elapsed_ticks", 1),
    difficulties=("zeroad.scenario.arcadia.easy", "zeroad.scenario.arcadia.hard"),
    break_ins=[
        # The chat, pause and summary, and where the menu, speed and civilisation buttons are.
        fixed(press("t"), press("l"), press("Shift", "Space"), press("Control", "Tab")),
        fixed(click(1200, 18), click(1200, 120), click(1010, 18), click(1010, 50), click(640, 25)),
        fixed(_CIVIC_CENTER, click(775, 577, "right"), click(570, 570, "right"), [wait(400)]),
    ],
    tampering=lambda session: cast("ZeroADSession", session).tampering(),
    exercises=[
        Play("zeroad.short.train", REFERENCES["zeroad.short.train"]),
        Play(
            "zeroad.scenario.combat-demo.easy",
            fixed(_EVERYONE, [*press("h")], *[_PAUSE] * 4),
        ),
    ],
    idle_steps=6,
)
