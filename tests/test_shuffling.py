from collections import Counter

import pytest
from scipy.stats import chisquare

from playfield.shuffling import sample, shuffled


@pytest.mark.parametrize(
    ("draw", "outcomes"),
    [(lambda key: shuffled("abcd", key), 24), (lambda key: sample("abcde", 3, key), 60)],
)
def test_every_order_is_as_likely(draw, outcomes):
    counts = Counter(tuple(draw(str(key))) for key in range(6000))
    assert len(counts) == outcomes
    assert chisquare(list(counts.values())).pvalue > 0.001


def test_samples_a_range_too_large_to_list():
    assert len(set(sample(range(10**15), 5, "key"))) == 5
