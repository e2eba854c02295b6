"""Means with 95% intervals. Rollouts of one seed are alike, so the seed is the unit."""

from collections.abc import Collection, Sequence
from math import fsum, isclose, sqrt
from typing import TypedDict

# With fewer, equal differences don't pass a sign test at 5%.
FEWEST_ALIKE = 6


class Estimate(TypedDict):
    mean: float | None
    # None with fewer than two seeds, which say nothing about the spread between seeds.
    ci95: list[float] | None


def estimate(clusters: Collection[Sequence[float]], *, may_be_rate: bool = True) -> Estimate:
    """The mean of all values, and a t interval from the cluster-robust standard error.

    If all values are 0 or 1, the interval is Wilson's at the effective sample size: it stays
    within 0 and 1, and 0 wins out of 20 doesn't claim a certain 0.
    """
    count = sum(map(len, clusters))
    if count == 0:
        return {"mean": None, "ci95": None}
    mean = fsum(map(fsum, clusters)) / count
    seeds = len(clusters)
    if seeds < 2:
        return {"mean": mean, "ci95": None}
    t = _t_quantile(seeds)
    squares = fsum((fsum(cluster) - len(cluster) * mean) ** 2 for cluster in clusters)
    variance = squares / count**2 * seeds / (seeds - 1)
    if may_be_rate and all(value in (0, 1) for cluster in clusters for value in cluster):
        spread = mean * (1 - mean)
        size = min(count, max(seeds, spread / variance)) if variance > 1e-18 else seeds
        centre = (size * mean + t**2 / 2) / (size + t**2)
        half = t * sqrt(size * spread + t**2 / 4) / (size + t**2)
        low, high = max(0.0, centre - half), min(1.0, centre + half)
        return {"mean": mean, "ci95": [min(low, mean), max(high, mean)]}
    return {"mean": mean, "ci95": [mean - t * sqrt(variance), mean + t * sqrt(variance)]}


def estimate_gap(gaps: Sequence[float], *, rates: bool) -> Estimate:
    """The mean of paired differences. A few that happen to agree don't make it certain."""
    result = estimate([(gap,) for gap in gaps], may_be_rate=False)
    mean, seeds = result["mean"], len(gaps)
    if mean is None or seeds < 2:
        return result
    if rates:
        # Agresti and Min's interval: half a pair is added to each of the four outcomes.
        size, total = seeds + 2, fsum(gaps)
        half = _t_quantile(seeds) * sqrt(fsum(gap**2 for gap in gaps) + 1 - total**2 / size)
        low, high = max(-1.0, (total - half) / size), min(1.0, (total + half) / size)
        return {"mean": mean, "ci95": [min(low, mean), max(high, mean)]}
    if seeds < FEWEST_ALIKE and isclose(min(gaps), max(gaps)):
        return {"mean": mean, "ci95": None}
    return result


def _t_quantile(seeds: int) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(seeds - 1, 0.975))
