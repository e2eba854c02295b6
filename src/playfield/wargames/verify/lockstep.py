"""Checks that the game moves only when, and exactly as far as, it is told to."""

import time
from contextlib import suppress
from math import ceil, isclose

import psutil

from playfield.wargames.bots import reply_of
from playfield.wargames.controls import MAX_WAIT_MS
from playfield.wargames.scripts import Step, wait
from playfield.wargames.verify.bench import (
    Bench,
    NotApplicable,
    applicable,
    checksum,
    differences,
    require,
)

HOLD_SECONDS = 2
# Looser than the 1% that the benchmark holds games to: CPU time is counted in hundredths.
MAX_HELD_SHARE = 0.05
WAITS_MS = (1, 7, 250, 0, 333, 1000, 49, 1999)


def _children_cpu_seconds() -> float:
    seconds = 0.0
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            seconds += sum(child.cpu_times()[:2])
    return seconds


def waits(total_ms: int) -> list[Step]:
    whole, rest = divmod(total_ms, MAX_WAIT_MS)
    return [[wait(ms)] for ms in (*[MAX_WAIT_MS] * whole, rest)]


def _idle_twin(bench: Bench) -> list[Step]:
    """Waits that last exactly as many ticks as `bench.acted`."""
    return waits(ceil(bench.acted.final["tick"] * bench.game.tick_ms))


def input_reaches(bench: Bench) -> str:
    waited = bench.play_steps(_idle_twin(bench))
    effects = [name for name in bench.unlike(bench.acted, waited) if name != "tick"]
    require(effects, "The state after input is the same as after waiting for as long.")
    return f"Input changed {', '.join(effects[:5])}."


def frozen(bench: Bench) -> str:
    with bench.start() as episode:
        episode.submit(reply_of(bench.trials.act[0]))
        session = episode.session
        state, picture = dict(session.state()), checksum(episode.view.frame)
        cpu_seconds = _children_cpu_seconds()
        time.sleep(HOLD_SECONDS)
        share = (_children_cpu_seconds() - cpu_seconds) / HOLD_SECONDS
        moved = differences(state, session.state())
        require(not moved, f"Between steps, {', '.join(moved)} changed.")
        require(picture == checksum(session.frame()), "Between steps, the picture changed.")
        require(share <= MAX_HELD_SHARE, f"Between steps, the game used {share:.0%} of a core.")
    return f"Nothing moved in {HOLD_SECONDS} s, and the game used {share:.1%} of a core."


def wait_is_exact(bench: Bench) -> str:
    name, per_tick = applicable(bench.trials.clock)
    with bench.start() as episode:
        begun, waited = episode.session.state()[name], 0
        for ms in WAITS_MS:
            # A game that ran on in real time would gain ticks here.
            time.sleep(0.1)
            episode.submit(reply_of([wait(ms)]))
            require(episode.turn, f"The mission ended after {waited} ms of waiting.")
            waited += ms
            ticks = waited // bench.game.tick_ms
            passed = (episode.session.state()[name] - begun) / per_tick
            require(
                abs(passed - ticks) < 1,
                f"After {waited} ms, {name} shows {passed:g} ticks, not {ticks}.",
            )
    return f"{len(WAITS_MS)} waits of {waited} ms in all moved {name} by {ticks} ticks."


def repeats(bench: Bench) -> str:
    one, other = bench.acted, bench.acted_again
    drifted = sorted(
        {name for a, b in zip(one.states, other.states, strict=False) for name in differences(a, b)}
    )
    if drifted and bench.game.drift:
        raise NotApplicable(f"{bench.game.drift} This time, {', '.join(drifted[:8])} differed.")
    require(not drifted, f"The same seed and inputs gave another {', '.join(drifted)}.")
    pictures = "and so were" if one.last_frame == other.last_frame else "but not"
    return f"All {len(one.states)} states were the same, {pictures} the last frames."


def step_cuts(bench: Bench) -> str:
    """The same calls, one to a step, with each wait cut in two."""
    steps: list[Step] = []
    for call in (*(call for step in bench.trials.act for call in step), wait(MAX_WAIT_MS)):
        ms = call.arguments.get("ms")
        steps += [[call]] if ms is None else [[wait(ms // 3)], [wait(ms - ms // 3)]]
    whole, cut = bench.acted, bench.play_steps(steps)
    changed = differences(whole.final, cut.final)
    if changed and bench.game.drift:
        raise NotApplicable(f"{bench.game.drift} This time, {', '.join(changed[:8])} differed.")
    require(not changed, f"Cutting play into more steps changed {', '.join(changed)}.")
    for profile in bench.catalogue.profiles.values():
        paid = whole.pay(profile), cut.pay(profile)
        require(
            isclose(*paid, abs_tol=1e-9),
            f"{profile.id} pays {paid[0]:.6g} in {len(whole.steps)} steps, "
            f"and {paid[1]:.6g} for the same play in {len(cut.steps)}.",
        )
    return f"Play in {len(whole.steps)} steps and in {len(cut.steps)} ended and paid the same."
