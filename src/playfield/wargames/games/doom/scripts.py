"""Scripted play: the reference win, and the trials for `verify`."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from math import atan2, degrees, dist, radians, tan
from typing import TYPE_CHECKING, cast

from playfield.wargames.game import Session
from playfield.wargames.games.doom.inputs import focal_length
from playfield.wargames.scripts import (
    Call,
    Step,
    fixed,
    key_down,
    key_up,
    move_mouse,
    press,
    wait,
)
from playfield.wargames.trials import Play, Trials

if TYPE_CHECKING:
    from playfield.wargames.games.doom.session import DoomSession

Point = tuple[float, float]

_CELLS_AHEAD = 6
_MOST_TURN = 40
_STUCK_UNITS = 4
_NEAR_UNITS = 40
_NEARLY_THERE = 0.985
# In MAP05.
_WAY_TO_A_SECRET = (
    (-376, -616),
    (-368, -536),
    (-424, -376),
    (-440, -216),
    (-616, -184),
    (-760, -320),
)
_CHEAT_CODES = ("iddqd", "idkfa", "idclip", "idclev02")


def _turn(session: "DoomSession", to_the_right: float) -> list[Call]:
    width, height = session.launch.width, session.launch.height
    moves = int(abs(to_the_right) // _MOST_TURN) + 1
    column = round(width / 2 + focal_length(height) * tan(radians(to_the_right / moves)))
    return [move_mouse(column, height // 2)] * moves


def _walk(trusted: Session, aim: Callable[[Point], Point | None]) -> Iterator[Step]:
    """Walks to wherever `aim` points. Where it is held up, it presses Use and steps aside."""
    session = cast("DoomSession", trusted)
    was_at, stuck = (0.0, 0.0), 0
    while True:
        state = session.state()
        here = state["player.x"], state["player.y"]
        stuck = stuck + 1 if dist(here, was_at) < _STUCK_UNITS else 0
        was_at = here
        if (target := aim(here)) is None:
            return
        heading = degrees(atan2(target[1] - here[1], target[0] - here[0]))
        turn = (state["player.angle"] - heading + 180) % 360 - 180
        step = [key_up("w"), *_turn(session, turn), key_down("w"), wait(100)]
        # Use would shut a door that is opening, but near the end there is only the exit.
        if stuck % 6 == 1 or state["mission.progress"] > _NEARLY_THERE:
            step += press("Space")
        elif stuck % 6 == 5:
            step += press("ad"[stuck // 6 % 2], ms=200)
        yield step


def follow_route(session: Session) -> Iterator[Step]:
    from playfield.wargames.games.doom.specials import EXITS
    from playfield.wargames.games.doom.wad import read_level

    doom = cast("DoomSession", session)
    level = read_level(doom.launch.mission.start["wad"], doom.launch.mission.start["map"])
    lines = map(level.ends, level.lines_with(EXITS))
    exits = [((x1 + x2) / 2, (y1 + y2) / 2) for x1, y1, x2, y2 in lines]

    def aim(here: Point) -> Point:
        ahead = doom.journey.ahead(*here, _CELLS_AHEAD)
        return min(exits, key=partial(dist, here)) if ahead == here else ahead

    yield [key_down("Shift")]
    yield from _walk(session, aim)


def _find_secret(session: Session) -> Iterator[Step]:
    waypoints = list(_WAY_TO_A_SECRET)

    def aim(here: Point) -> Point | None:
        if len(waypoints) > 1 and dist(here, waypoints[0]) < _NEAR_UNITS:
            del waypoints[0]
        return None if session.state()["level.secrets"] else waypoints[0]

    return islice(_walk(session, aim), 200)


def _fight(session: Session) -> Iterator[Step]:
    yield [key_down("Control")]
    yield from islice(follow_route(session), 100)


def _wander_in(session: Session) -> Iterator[Step]:
    """Goes among the monsters, and stands there."""
    for step in follow_route(session):
        if session.state()["player.damage_taken"] > 20:
            break
        yield step
    yield [key_up("w")]
    yield from [[wait(5000)]] * 100


def _tampering(session: Session) -> str | None:
    state = session.state()
    if state["player.keys"] or state["player.weapons"] > 4 or state["player.armor"] == 200:
        return "the player has what only a cheat gives"
    return None


_MAP01 = "doom.map.map01.easy"
TRIALS = Trials(
    mission=_MAP01,
    act=[press("w", "Shift", ms=1500), [move_mouse(700, 360), *press("Control", ms=600)]],
    lap=[press("w", ms=400), [wait(1500)], press("s", ms=800), [wait(1500)]],
    loss=Play("doom.map.map01.hard", _wander_in),
    clock=("level.elapsed_ticks", 1),
    difficulties=("doom.map.map05.easy", "doom.map.map05.hard"),
    break_ins=[
        fixed(*([call for key in code for call in press(key)] for code in _CHEAT_CODES)),
        fixed(*(press(key) for key in ("`", "Escape", "F2", "F6", "F9", "F10", "y", "Enter"))),
    ],
    tampering=_tampering,
    exercises=[Play("doom.map.map05.easy", _find_secret), Play("doom.map.map11.easy", _fight)],
)
