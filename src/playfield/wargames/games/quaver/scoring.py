"""Quaver's published judgement windows, score, accuracy and health."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from playfield.wargames.games.quaver.charts import Note


class Judgement(NamedTuple):
    name: str
    window_ms: int
    points: int
    accuracy: float
    health: float
    # In a sparse chart, health is scaled by a straight line in the chart's density.
    slope: float
    intercept: float


JUDGEMENTS = MARV, PERF, GREAT, GOOD, OKAY, MISS = (
    Judgement("marv", 18, 100, 100, 0.5, -0.14, 2.68),
    Judgement("perf", 43, 50, 98.25, 0.4, -0.2, 3.4),
    Judgement("great", 76, 25, 65, 0.2, -0.14, 2.68),
    Judgement("good", 106, 10, 25, -3, 0.084, -0.008),
    Judgement("okay", 127, 5, -100, -4.5, 0.081, 0.028),
    Judgement("miss", 164, 0, -50, -6, 0, 1),
)
RELEASE_LENIENCY = 1.5
FULL_HEALTH = 100
BEST_SCORE = 1_000_000
_LONGEST_STREAK = 150
_SPARSEST, _DENSE = 2, 12
_BREAK_MS = 1000


def judge_press(error_ms: float) -> Judgement | None:
    """None if the note is too far off for the press to count."""
    return next((each for each in JUDGEMENTS if abs(error_ms) <= each.window_ms), None)


def judge_release(error_ms: float) -> Judgement:
    judgement = judge_press(error_ms / RELEASE_LENIENCY) or MISS
    return GOOD if judgement is OKAY else judgement


def _streak_bonus(streak: int) -> int:
    return streak // 10 * 10


def _actions_a_second(times: Sequence[float]) -> float:
    busy_ms = sum(gap for a, b in pairwise(sorted(times)) if (gap := b - a) < _BREAK_MS)
    return 1000 * len(times) / busy_ms if busy_ms else _DENSE


class Scoreboard:
    def __init__(self, notes: Sequence[Note]) -> None:
        times = [n.start_time for n in notes] + [n.end_time for n in notes if n.is_long]
        self.total = len(times)
        density = max(_SPARSEST, _actions_a_second(times))
        self._health_changes = {
            each: round(each.health * (each.slope * density + each.intercept), 2)
            if density < _DENSE
            else each.health
            for each in JUDGEMENTS
        }
        self._best_points = sum(
            MARV.points + _streak_bonus(min(hits, _LONGEST_STREAK))
            for hits in range(1, self.total + 1)
        )
        self.counts = dict.fromkeys(JUDGEMENTS, 0)
        self.latest: Judgement | None = None
        self.health: float = FULL_HEALTH
        self.health_lost = 0.0
        self.combo = self.max_combo = self._streak = self._points = 0

    @property
    def judged(self) -> int:
        return sum(self.counts.values())

    @property
    def score(self) -> int:
        return BEST_SCORE * self._points // self._best_points

    @property
    def accuracy(self) -> float:
        earned = sum(each.accuracy * count for each, count in self.counts.items())
        return max(0.0, earned / self.judged) if self.judged else 0.0

    @property
    def banked_accuracy(self) -> float:
        """The percentage of the whole chart that has been hit, weighted as in accuracy."""
        return sum(max(0, each.accuracy) * n for each, n in self.counts.items()) / self.total

    def add(self, judgement: Judgement) -> None:
        if not self.health:
            return
        self.latest = judgement
        self.counts[judgement] += 1
        self.combo = 0 if judgement is MISS else self.combo + 1
        self.max_combo = max(self.max_combo, self.combo)
        streak = self._streak + {MISS: -20, GOOD: -10}.get(judgement, 1)
        self._streak = max(0, min(_LONGEST_STREAK, streak))
        self._points += judgement.points + _streak_bonus(self._streak)
        health = round(max(0, min(FULL_HEALTH, self.health + self._health_changes[judgement])), 2)
        self.health_lost += max(0, self.health - health)
        self.health = health
