from random import Random

import pytest
from scipy import stats

from playfield.runs.statistics import estimate, estimate_gap


def test_one_rollout_a_seed_gives_the_t_interval():
    values = [3, 17, 8, 21, 12, 9]
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert estimate([[value] for value in values])["ci95"] == pytest.approx(list(expected))


@pytest.mark.parametrize("values", [[3, 17, 8, 21], [0, 1, 1, 1, 0, 1]])
def test_repeating_a_seeds_result_does_not_narrow_the_interval(values):
    once, often = (estimate([[value] * times for value in values]) for times in (1, 50))
    assert often["ci95"] == pytest.approx(once["ci95"])


def test_no_wins_is_not_a_certain_zero():
    low, high = estimate([[0]] * 20)["ci95"]
    assert low == 0 and 0.15 < high < 0.2


def test_one_seed_gives_no_interval():
    assert estimate([[1, 2, 3]]) == {"mean": 2, "ci95": None}
    assert estimate([]) == {"mean": None, "ci95": None}


def test_intervals_cover_the_truth_when_rollouts_are_alike():
    rng, covered = Random(0), 0
    for _ in range(600):
        luck = [rng.gauss(0, 3) for _ in range(12)]
        low, high = estimate([[rng.gauss(each, 1) for _ in range(5)] for each in luck])["ci95"]
        covered += low <= 0 <= high
    assert 0.92 < covered / 600 < 0.98


def test_a_few_equal_differences_prove_nothing():
    assert estimate_gap([1] * 3, rates=True)["ci95"][0] < 0
    assert estimate_gap([1] * 20, rates=True)["ci95"][0] > 0.7
    assert estimate_gap([0] * 20, rates=True)["ci95"] == pytest.approx([-0.095, 0.095], abs=1e-3)
    assert estimate_gap([2.5] * 3, rates=False) == {"mean": 2.5, "ci95": None}
