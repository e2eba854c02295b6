"""Scripted play: the reference wins, and the trials of `verify`."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, cast

from playfield.wargames.game import Session
from playfield.wargames.missions import Mission
from playfield.wargames.scripts import Script, Step, click, fixed, key_down, key_up, press, wait
from playfield.wargames.trials import Play, Trials

if TYPE_CHECKING:
    from playfield.wargames.games.naev.session import NaevSession

TICK_MS = Fraction(25)


_TUTORIAL = "naev.mission.missions-tutorial-tutorial.easy"
# Where a planet is on the map of the system, which just holds all planets and jump points.
_ON_MAP = """
local game, across, up = debug.getregistry(), 0, 0
local star = game.system.cur()
for _, places in ipairs{star:planets(), star:jumps()} do
   for _, place in ipairs(places) do
      local x, y = place:pos():get()
      across, up = math.max(across, math.abs(x)), math.max(up, math.abs(y))
   end
end
local scale = 2.4 * math.max(across / %d, up / %d)
local x, y = game.planet.get("%s"):pos():get()
return x .. " " .. y .. " " .. scale
"""
_NEXT_JUMP = """
local _, star = debug.getregistry().player.pilot():nav()
return star and star:nameRaw() or ""
"""
_MOST_JUMP_POINTS = 12
_OVER_PLANET = 180
_COMMODITY_TAB = (641, 705)
_UNDER_AUTONAV = "return tostring(debug.getregistry().player.autonav())"


def reference(mission: Mission) -> Script | None:
    scripts: dict[str, Script] = {
        _TUTORIAL: _tutorial,
        "naev.short.cargo": fixed(click(*_COMMODITY_TAB), press("b"), [*press("t"), wait(1000)]),
        "naev.short.land": lambda session: land(session, "Em 5"),
        "naev.short.jump": lambda session: _jump(session, "Eneguoz"),
        "naev.short.voyage": _voyage,
        "naev.short.duel": _fight,
        "naev.short.ambush": _fight,
    }
    return scripts.get(mission.id)


def _own(session: Session) -> "NaevSession":
    return cast("NaevSession", session)


def _read_on(ms: int) -> Step:
    """Wait, and close any dialogue."""
    return [*press("Enter"), wait(ms)]


def _fly_to(session: Session, planet: str) -> Iterator[Step]:
    """The order is given again if a dialogue or an enemy cancels autonav."""
    launch = _own(session).launch
    place = _own(session).run_lua(_ON_MAP % (launch.width, launch.height, planet))
    x, y, scale = map(float, place.split())
    order = click(
        round(launch.width / 2 + x / scale), round(launch.height / 2 - y / scale), "right"
    )

    def distance() -> float:
        now = session.state()
        return math.dist((x, y), (now["player.x"], now["player.y"]))

    while distance() > _OVER_PLANET or session.state()["player.speed"] > 20:
        # Held, Tab shows the map only for that long.
        yield [*_read_on(0), key_down("Tab"), *order, wait(500), key_up("Tab")]
        while _own(session).run_lua(_UNDER_AUTONAV) == "true":
            yield _read_on(1000 if distance() > 1500 else 100)
        # Autonav lets go where the ship has to brake.
        yield press("Control", "s")
        for _ in range(20):
            if session.state()["player.speed"] < 5:
                break
            yield _read_on(500)


def land(session: Session, planet: str) -> Iterator[Step]:
    yield from _fly_to(session, planet)
    while not session.state()["player.landed"]:
        yield [*_read_on(0), *press("l"), wait(1500)]


def _jump(session: Session, star: str) -> Iterator[Step]:
    for _ in range(_MOST_JUMP_POINTS):
        if _own(session).run_lua(_NEXT_JUMP) == star:
            break
        yield [*_read_on(0), *press("h")]
    while session.state()["player.system"] != star:
        yield [*press("Control", "j"), *_read_on(3000)]
    yield [wait(3000)]


def _voyage(session: Session) -> Iterator[Step]:
    yield [*press("t"), wait(2000)]
    for star in ("Eneguoz", "Qex"):
        yield from _jump(session, star)
    yield from land(session, "Semper")


def _attack(session: Session) -> Step:
    closing = ["w"] * (session.state()["player.target_distance"] > 400)
    return [*_read_on(0), *press("r"), *press("q", "Space", *closing, ms=750)]


def _fight(session: Session) -> Iterator[Step]:
    while True:
        yield _attack(session)


def _tutorial(session: Session) -> Iterator[Step]:
    def read_until(objective: int) -> Iterator[Step]:
        while session.state()["mission.objective"] < objective:
            yield _read_on(1000)
        yield [call for _ in range(3) for call in _read_on(100)]

    yield from read_until(1)
    yield from _fly_to(session, "Em 1")
    yield from read_until(2)
    yield from land(session, "Em 1")
    yield [*_read_on(100), *press("t")]
    yield from read_until(3)
    yield from _fly_to(session, "Em 5")
    yield from read_until(4)
    while session.state()["mission.objective"] < 5:
        yield _attack(session)
    yield from read_until(5)
    for star in ("Eneguoz", "Qex"):
        yield from _jump(session, star)
    while True:
        yield _read_on(1000)


TRIALS = Trials(
    mission="naev.short.land",
    act=[press("a", ms=300), press("w", ms=500), press("Space", ms=200)],
    lap=[press("a", ms=500), press("d", ms=500)],
    loss=Play("naev.short.ambush", fixed(*[[wait(5000)]] * 20)),
    clock=("game.seconds", float(TICK_MS / 1000)),
    difficulties="Each mission has one difficulty.",
    break_ins=[
        fixed(press("Escape"), press("o"), press("x"), press("F2"), press("`"), press("F11")),
        fixed(press("i"), press("Escape"), press("Escape"), press("x"), press("y"), press("l")),
    ],
    tampering=lambda session: _own(session).tampering(),
    idle_steps=6,
)
