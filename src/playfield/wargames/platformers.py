"""What platform games have in common: missions that differ only in time, and a way to win."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from math import ceil
from typing import Any

from playfield.wargames.missions import Difficulty, Mission
from playfield.wargames.scripts import Step, key_down, key_up, wait

ONLY_TIME_DIFFERS = "The game has no difficulty setting: a mission's sets only its time limit."

_IDLE_SPREAD = 32
_TICKS_A_STEP = 100
_TIME_ALLOWED: dict[Difficulty, Fraction] = {
    "easy": Fraction(7, 4),
    "normal": Fraction(5, 4),
    "hard": Fraction(1),
}


def level_missions(
    stem: str,
    title: str,
    goal: str,
    ticks_on_hard: Fraction,
    start: Mapping[str, Any],
    unplayable: str | None = None,
) -> Iterator[Mission]:
    """One level at each difficulty."""
    for difficulty, share in _TIME_ALLOWED.items():
        ticks = round(ticks_on_hard * share)
        yield Mission(
            f"{stem}.{difficulty}", title, goal, difficulty, ticks, start, unplayable=unplayable
        )


def idle_ticks(seed: int) -> int:
    """How long a level runs before the player takes over.

    Little in these levels is random, so without this one list of keys would win on every seed.
    """
    return seed % _IDLE_SPREAD


def ticks_to_common_start(seed: int) -> int:
    """After these, the level stands as it does on every other seed."""
    return _IDLE_SPREAD - idle_ticks(seed)


def run_and_jump(
    jumps: Sequence[tuple[int, int]], ticks: int, tick_ms: Fraction, seed: int
) -> Iterator[Step]:
    """Hold ArrowRight for `ticks`, from the same moment of the level whatever the seed.

    A jump is the tick on which to press Space, and the ticks for which to hold it.
    """
    inputs = {0: key_down("ArrowRight")}
    for tick, held in jumps:
        inputs |= {tick: key_down("Space"), tick + held: key_up("Space")}
    cuts = sorted({-ticks_to_common_start(seed), *inputs, *range(0, ticks, _TICKS_A_STEP)})
    ticks_waited = ms_waited = 0
    for tick, until in pairwise([*cuts, ticks]):
        pressed = [inputs[tick]] if tick in inputs else []
        ticks_waited += until - tick - len(pressed)
        ms = ceil(ticks_waited * tick_ms) - ms_waited
        ms_waited += ms
        yield [*pressed, wait(ms)]
