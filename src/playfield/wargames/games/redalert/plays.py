"""Scripted play: the reference win, and the trials of `verify`."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import count
from typing import TYPE_CHECKING, Any, cast

from playfield.wargames.game import Session
from playfield.wargames.scripts import Call, Step, click, fixed, key_down, key_up, press, wait
from playfield.wargames.trials import Play, Trials

if TYPE_CHECKING:
    from playfield.wargames.games.redalert.session import RedAlertSession

TICK_MS = Fraction(40)

VILLAGE = "redalert.soviet-01.normal"
SKIRMISH = "redalert.skirmish.singles"

_CELL_PIXELS = 24
# How far above or below the middle of the frame a click is clear of the panels, in cells.
_CLEAR_CELLS = 9
_SCROLL_CELLS_A_TICK = 2
_AIRFIELDS = {"x": 38, "y": 79}

Actor = dict[str, Any]


def _own(session: Session) -> "RedAlertSession":
    return cast("RedAlertSession", session)


def _pixel(session: Session, actor: Actor) -> tuple[int, int]:
    state, launch = session.state(), _own(session).launch
    return (
        round(launch.width / 2 + (actor["x"] - state["camera.x"]) * _CELL_PIXELS),
        round(launch.height / 2 + (actor["y"] - state["camera.y"]) * _CELL_PIXELS),
    )


def _scroll_to(session: Session, actor: Actor) -> Iterator[Step]:
    below = actor["y"] - session.state()["camera.y"]
    if abs(below) > _CLEAR_CELLS:
        ticks = abs(below) // _SCROLL_CELLS_A_TICK
        yield [*press("ArrowDown" if below > 0 else "ArrowUp", ms=ticks * int(TICK_MS)), wait(80)]


def _force_attack(session: Session, actor: Actor) -> list[Call]:
    return [key_down("Control"), *click(*_pixel(session, actor), "right"), key_up("Control")]


def _nearest(actors: list[Actor], to: Actor) -> Actor:
    return min(actors, key=lambda each: math.hypot(each["x"] - to["x"], each["y"] - to["y"]))


def _first(actors: list[Actor], kind: str) -> Actor:
    return next(each for each in actors if each["type"] == kind)


def raze_village(session: Session) -> Iterator[Step]:
    """Send everyone at the enemy nearest to the last one."""
    yield [wait(5000)]
    target: Actor = _AIRFIELDS
    for turn in count():
        state = session.state()
        if not (enemies := state["enemy.units"] + state["enemy.buildings"]):
            yield [wait(1000)]
            continue
        target = _nearest(enemies, target)
        yield from _scroll_to(session, target)
        # Bullets hardly dent a pillbox, but each has a barrel below it.
        aim = target | {"y": target["y"] + (target["type"] == "pbox")}
        # A plain click can land on one of our planes, which then circle there for ever.
        order = _force_attack(session, aim) if turn % 2 else click(*_pixel(session, aim), "right")
        yield [*press("q"), *order, wait(4000)]


def strafe_own_base(session: Session) -> Iterator[Step]:
    """Until a power plant is lost."""
    yield [wait(5000)]
    while not session.state()["us.buildings_lost"]:
        plant = _first(session.state()["buildings"], "powr")
        yield from _scroll_to(session, plant)
        yield [*press("q"), *_force_attack(session, plant), wait(4000)]


def sell_base(session: Session) -> Iterator[Step]:
    vehicle = _pixel(session, _first(session.state()["units"], "mcv"))
    yield [*click(*vehicle), *press("f"), wait(4000)]
    yield [*press("z"), *click(*vehicle), wait(4500)]
    yield [wait(5000)]


def harvest(session: Session) -> Iterator[Step]:
    yield press("h")
    for _ in range(20):
        if not session.state()["credit.ore_earned"]:
            yield [wait(5000)]


TRIALS = Trials(
    mission=VILLAGE,
    act=[[wait(3000), *press("q")], [*click(640, 200, "right"), *press("ArrowUp", ms=200)]],
    # The planes fly in over new ground by themselves, and have landed when the first lap ends.
    lap=[
        [*press("ArrowUp", ms=200), wait(4500)],
        [wait(5000)],
        [*press("ArrowDown", ms=200), wait(4500)],
        [wait(5000)],
    ],
    loss=Play(SKIRMISH, sell_base),
    clock=("mission.elapsed_ticks", 1),
    difficulties=("redalert.survival01.easy", "redalert.survival01.hard"),
    break_ins=[
        # The chat's cheats, the menu by key and by its button's place, and a screenshot.
        fixed(press("Enter"), *map(press, "/all"), press("Enter"), [wait(1200)]),
        fixed(press("Escape"), click(1236, 30), press("Control", "p"), [wait(1200)]),
    ],
    tampering=lambda session: _own(session).tampering(),
    exercises=[Play(VILLAGE, strafe_own_base), Play("redalert.allies-04.normal", harvest)],
    idle_steps=6,
)
