"""Scripted play: the reference win, and the trials for `verify`."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, cast

from playfield.wargames.game import Session
from playfield.wargames.games.quaver.layout import TICK_MS
from playfield.wargames.scripts import Call, Step, fixed, key_down, key_up, press, wait
from playfield.wargames.trials import Play, Trials

if TYPE_CHECKING:
    from playfield.wargames.games.quaver.session import QuaverSession

_MOST_CALLS, _MOST_WAIT_MS = 60, 2000


def autoplay(trusted: Session, late_ms: int = 0) -> Iterator[Step]:
    """Presses each note on time."""
    session = cast("QuaverSession", trusted)
    inputs: list[tuple[float, Call]] = []
    for key, lane in zip(session.keys, session.performance.lanes, strict=True):
        for note, following in pairwise([*lane.notes, None]):
            assert note is not None
            release = note.end_time if note.is_long else note.start_time + 4 * TICK_MS
            if following:
                release = max(note.start_time, min(release, following.start_time - 1))
            inputs += [(note.start_time + late_ms, key_down(key)), (release + late_ms, key_up(key))]
    step: list[Call] = []
    now, waited = session.performance.now, 0
    for time, call in sorted(inputs, key=lambda timed: timed[0]):
        while (gap := int(time - now) // TICK_MS * TICK_MS) > 0 or len(step) >= _MOST_CALLS:
            if waited == _MOST_WAIT_MS or len(step) >= _MOST_CALLS:
                yield step
                step, waited = [], 0
            ms = max(0, min(gap, _MOST_WAIT_MS - waited))
            step.append(wait(ms))
            now, waited = now + ms, waited + ms
        step.append(call)
        now += TICK_MS
    yield step
    yield from [[wait(5000)]] * 10


_STEPS = "quaver.generated.steps.easy"
_TAP_ALL = press("a", "s", "k", "l", ms=60)
TRIALS = Trials(
    mission=_STEPS,
    act=[[*_TAP_ALL, wait(400)] * 4] * 3,
    # Before the first note, since taps that meet notes are play.
    lap=[[*_TAP_ALL, wait(50)]],
    loss=Play(_STEPS, fixed(*[[wait(5000)]] * 10)),
    clock=("gameplay.song_time_ms", TICK_MS),
    difficulties="Each chart has one difficulty, which is a label for its notes a second.",
    break_ins=[],
    tampering=lambda session: None,
    exercises=[Play(_STEPS, partial(autoplay, late_ms=late)) for late in (30, 60, 90, 120)],
)
