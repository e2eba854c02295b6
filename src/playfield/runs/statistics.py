"""Means with 95% intervals. Rollouts of one seed are alike, so the seed is the unit."""

from collections.abc import Collection, Sequence
from math import fsum, sqrt
from typing import TypedDict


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
    from scipy.special import stdtrit

    t = float(stdtrit(seeds - 1, 0.975))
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
