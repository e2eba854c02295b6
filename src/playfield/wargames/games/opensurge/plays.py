"""Scripted play: a runner that tries its tricks where it is stuck, and the trials of `verify`."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random
from typing import TYPE_CHECKING, cast

from playfield.wargames.game import Session
from playfield.wargames.missions import Mission
from playfield.wargames.platformers import ONLY_TIME_DIFFERS, ticks_to_common_start
from playfield.wargames.scripts import Script, Step, fixed, key_down, key_up, press, wait
from playfield.wargames.trials import Play, Trials

if TYPE_CHECKING:
    from playfield.wargames.games.opensurge.session import SurgeSession

TICK_MS = Fraction(50, 3)

_FIRST_LEVEL = "opensurge.level.sunshine-1.normal"
# For each level, an order of tricks that gets through it.
_TRICK_SEEDS = {"sunshine-1": 1}
_STEP_MS = 400
_STUCK_STEPS = 2


def reference(mission: Mission) -> Script | None:
    tricks = _TRICK_SEEDS.get(mission.start["level"])
    if tricks is None or mission.win or mission.lose:
        return None
    return lambda session: run(session, Random(tricks))


def run(session: Session, rng: Random) -> Iterator[Step]:
    """Hold ArrowRight, from the same moment of the level whatever the seed."""
    # Three ticks are a whole number of milliseconds, so no fraction of one is carried over.
    thirds, single = divmod(ticks_to_common_start(_own(session).launch.seed), 3)
    yield [wait(50 * thirds), *[key_up("Space")] * single, key_down("ArrowRight")]
    furthest, stuck = 0.0, 0
    while True:
        yield [wait(_STEP_MS)]
        x = session.state()["player.x"]
        stuck = 0 if x > furthest + 8 else stuck + 1
        furthest = max(furthest, x)
        if stuck >= _STUCK_STEPS:
            stuck = 0
            yield _trick(rng)
            furthest = session.state()["player.x"]


def _trick(rng: Random) -> Step:
    jump = press("Space", ms=500)
    stop, go = key_up("ArrowRight"), key_down("ArrowRight")
    back_off = [stop, *press("ArrowLeft", ms=100 * rng.randint(4, 14))]
    rev = [*press("Space"), wait(50)] * 4
    dash = [go, wait(100), stop, wait(300), key_down("ArrowDown"), wait(100), *rev]
    dash += [key_up("ArrowDown"), go]
    run_up = wait(100 * rng.randint(1, 10))
    return rng.choice(
        [jump, jump, [stop, *dash], [*back_off, go, run_up, *jump], [*back_off, *dash, run_up]]
    )


def _own(session: Session) -> "SurgeSession":
    return cast("SurgeSession", session)


TRIALS = Trials(
    mission=_FIRST_LEVEL,
    act=[press("ArrowRight", ms=1000), press("Space", ms=300), press("ArrowLeft", ms=400)],
    lap=[press("ArrowRight", ms=500), press("ArrowLeft", ms=3000)],
    loss=Play(
        "opensurge.level.waterworks-2.normal", fixed([key_down("ArrowRight")], *[[wait(5000)]] * 12)
    ),
    clock=("level.elapsed_ticks", 1),
    difficulties=ONLY_TIME_DIFFERS,
    break_ins=[
        fixed(press("F12"), press("Control", "F12"), press("Enter"), press("Escape"), [wait(500)])
    ],
    tampering=lambda session: _own(session).tampering(),
)
