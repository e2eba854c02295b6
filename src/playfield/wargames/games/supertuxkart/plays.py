"""Scripted play: a driver that follows the road, and the trials of `verify`."""

import math
from bisect import bisect
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple, cast

from playfield.wargames.game import Session
from playfield.wargames.missions import Mission, State
from playfield.wargames.scripts import Script, Step, fixed, key_down, press, wait
from playfield.wargames.trials import Play, Trials

if TYPE_CHECKING:
    from playfield.wargames.games.supertuxkart.session import KartSession

TICK_MS = Fraction(25)

_ONE_LAP = "supertuxkart.race.lighthouse.easy"
_WON_BY_REFERENCE = (_ONE_LAP, "supertuxkart.race.lighthouse.normal")

# Long enough for four laps to fit into 512 steps.
_STEP_TICKS = 16
_LOOK_AHEAD_SECONDS = 0.95
_LOOK_AHEAD_METRES = 4.0
_TICKS_A_RADIAN = 35
_STUCK_STEPS = 4
_MARGIN_METRES = 3.0
_PULLS = 200


class Gate(NamedTuple):
    """A line across the road. Its ends are x + z * 1j."""

    distance: float
    left: complex
    right: complex


def reference(mission: Mission) -> Script | None:
    return drive if mission.id in _WON_BY_REFERENCE else None


def drive(session: Session) -> Iterator[Step]:
    """Full throttle, with each step's steering aimed at the shortest line ahead."""
    road = _own(session).road()
    line = _shortest_line(road)
    yield [key_down("ArrowUp"), key_down("n")]
    slow_steps = 0
    while True:
        state = session.state()
        stuck = state["player.speed"] < 3 and not state["player.rescue"]
        slow_steps = slow_steps + 1 if stuck else 0
        if slow_steps > _STUCK_STEPS:
            slow_steps = 0
            yield [*press("Backspace"), wait(1500)]
            continue
        turn = _turn_needed(state, road, line)
        step = press("Space") if state["player.powerup_count"] and abs(turn) < 0.15 else []
        held = min(_STEP_TICKS - 1, round(abs(turn) * _TICKS_A_RADIAN))
        if held:
            key = "ArrowRight" if turn > 0 else "ArrowLeft"
            step = press(key, ms=int((held - 1) * TICK_MS)) + step
        rest = _STEP_TICKS - max(0, held - 1) - sum(call.tool != "wait" for call in step)
        yield [*step, wait(int(max(0, rest) * TICK_MS))]


def _shortest_line(road: Sequence[Gate]) -> list[complex]:
    """A point on each gate, pulled taut like a string."""
    line = [(gate.left + gate.right) / 2 for gate in road]
    for _ in range(_PULLS):
        for index, gate in enumerate(road):
            across = gate.right - gate.left
            wanted = (line[index - 1] + line[(index + 1) % len(line)]) / 2
            margin = min(0.5, _MARGIN_METRES / abs(across))
            share = min(1 - margin, max(margin, ((wanted - gate.left) / across).real))
            line[index] = gate.left + share * across
    return line


def _turn_needed(state: State, road: Sequence[Gate], line: Sequence[complex]) -> float:
    lap = road[-1].distance + abs(line[-1] - line[0])
    ahead = _LOOK_AHEAD_METRES + _LOOK_AHEAD_SECONDS * state["player.speed"]
    aim = (state["player.distance"] + ahead) % lap
    after = bisect(road, aim, key=lambda gate: gate.distance) % len(road)
    begins, ends = road[after - 1].distance, road[after].distance or lap
    point = line[after - 1] + (line[after] - line[after - 1]) * (aim - begins) / (ends - begins)
    bearing = math.atan2(point.real - state["player.x"], point.imag - state["player.z"])
    return math.remainder(bearing - state["player.heading"], math.tau)


def _own(session: Session) -> "KartSession":
    return cast("KartSession", session)


_TO_AND_FRO = [press("ArrowUp", ms=1000), press("ArrowDown", ms=3500)]

TRIALS = Trials(
    mission=_ONE_LAP,
    act=[press("ArrowUp", ms=2500), press("ArrowUp", "ArrowLeft", ms=1200)],
    lap=_TO_AND_FRO,
    loss=Play(_ONE_LAP, fixed(*[[wait(5000)]] * 40)),
    clock=("race.elapsed_ticks", 3),
    difficulties=(_ONE_LAP, "supertuxkart.race.lighthouse.hard"),
    break_ins=[
        fixed(press("Escape"), press("Enter"), press("Control", "F1"), press("F12"), [wait(500)]),
        # Back and forth over the line must not count as laps.
        fixed(*[press("ArrowUp", ms=2500), press("ArrowDown", ms=4800)] * 3),
    ],
    tampering=lambda session: _own(session).tampering(),
)
