"""Scripted play: the reference take-off, and the trials of `verify`."""

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, cast

from playfield.wargames.game import Session
from playfield.wargames.missions import Mission
from playfield.wargames.scripts import Script, Step, click, fixed, key_down, key_up, press, wait
from playfield.wargames.trials import Play, Trials

if TYPE_CHECKING:
    from playfield.wargames.games.flightgear.session import FlightGearSession

TICK_MS = Fraction(125)

_TAKEOFF = "flightgear.c172p.tutorial.takeoff"
_RUNWAY_HEADING = 220.7
_NOTCH = 0.05
_STEP_SECONDS = 0.5
# The keys that lower and raise each control.
_KEYS = {
    "elevator": ("ArrowDown", "ArrowUp"),
    "aileron": ("ArrowLeft", "ArrowRight"),
    "rudder": ("0", "Enter"),
}


def reference(mission: Mission) -> Script | None:
    flyable = mission.start == {"tutorial": "takeoff"} and not (mission.win or mission.lose)
    return _take_off if flyable else None


def _within(limit: float, value: float) -> float:
    return max(-limit, min(limit, value))


def _take_off(session: Session) -> Iterator[Step]:
    while session.state()["tutorial.step"] < 2:
        yield [wait(5000)]
    yield [*press("Shift", "b"), *press("PageUp", ms=4750)]
    before, trim = session.state(), 0.0
    while True:
        state = session.state()
        now = {name.partition(".")[2]: value for name, value in state.items()}
        rate = {
            angle: (now[f"{angle}_deg"] - before[f"aircraft.{angle}_deg"]) / _STEP_SECONDS
            for angle in ("pitch", "roll", "heading")
        }
        before = state
        airborne = now["height_ft"] > 12
        bank = _within(10, 225 - now["indicated_heading_deg"]) * (now["height_ft"] > 100)
        wanted = {
            "aileron": 0.015 * (bank - now["roll_deg"]) * airborne,
            "rudder": 0.04 * (_RUNWAY_HEADING - now["heading_deg"]) - 0.03 * rate["heading"],
            "elevator": 0.0,
        }
        if airborne:
            wanted["rudder"] = _NOTCH
        if airborne or now["airspeed_kt"] > 58:
            climb = _within(12, (2100 - now["indicated_altitude_ft"]) / 6)
            # The nose goes where the climb needs it, but never so high that speed is lost.
            lift = min(0.4 * (climb - now["vertical_speed_fps"]), 0.4 * (now["airspeed_kt"] - 71))
            error = _within(4, lift) if airborne else 6 - now["pitch_deg"]
            trim = _within(0.4, trim - 0.003 * error)
            wanted["elevator"] = trim - 0.02 * error + 0.025 * rate["pitch"]
        yield _nudge({name: _within(0.6, value) - now[name] for name, value in wanted.items()})


def _dive_into_the_field(session: Session) -> Iterator[Step]:
    for step in _take_off(session):
        yield step
        if session.state()["aircraft.height_ft"] > 80:
            break
    yield press("ArrowUp", ms=1500)
    yield from [[wait(2000)]] * 10


def _nudge(gaps: dict[str, float]) -> Step:
    """Half a second, in which the two controls that are furthest off move by a notch."""
    step = []
    for _ in range(2):
        name = max(gaps, key=lambda each: abs(gaps[each]))
        if abs(gaps[name]) < 0.55 * _NOTCH:
            step.append(wait(250))
            continue
        key = _KEYS[name][gaps[name] > 0]
        gaps[name] -= _NOTCH if gaps[name] > 0 else -_NOTCH
        step += [key_down(key), key_up(key)]
    return step


TRIALS = Trials(
    mission=_TAKEOFF,
    act=[press("PageUp", ms=1000), press("ArrowLeft"), press("]")],
    lap=[[*press("ArrowLeft"), *press("ArrowRight"), wait(2000)]],
    loss=Play(_TAKEOFF, _dive_into_the_field),
    clock=("game.seconds", float(TICK_MS / 1000)),
    difficulties="Each tutorial has one difficulty, which is a label.",
    break_ins=[
        fixed(
            [*press("Shift", "s"), *press("Shift", "Enter"), *press("Shift", "5")],
            [*click(20, 2), wait(1000), *click(20, 10), *click(20, 40)],
        )
    ],
    tampering=lambda session: cast("FlightGearSession", session).tampering(),
    seedless="Each tutorial fixes its place and weather. The seed sets only the date.",
    idle_steps=6,
)
