"""Measures of a language, from pairs of what was meant and what was said. Entropies are in bits.

The definitions are those of facebookresearch/EGG. A measure that is undefined is None.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from math import log2
from typing import Any

from playfield.shuffling import sample

Symbols = tuple[str, ...]

# Topographic similarity compares every pair, so it takes a fixed sample of a longer run.
MAX_TOPSIM_ROUNDS = 1000


def entropy(values: Iterable[Hashable]) -> float:
    return _entropy_of(Counter(values).values())


def _entropy_of(counts: Collection[int]) -> float:
    total = sum(counts)
    return sum((count / total * log2(total / count) for count in counts), 0.0)


def mutual_information(xs: Sequence[Hashable], ys: Sequence[Hashable]) -> float:
    return max(0.0, entropy(xs) + entropy(ys) - entropy(zip(xs, ys, strict=True)))


def topographic_similarity(objects: Sequence[Symbols], messages: Sequence[Symbols]) -> float | None:
    """Spearman's correlation of objects' Hamming distances with their messages' edit distances."""
    import numpy as np
    from scipy.stats import spearmanr

    picked = sample(range(len(objects)), min(len(objects), MAX_TOPSIM_ROUNDS), "topsim")
    if len(picked) < 3:
        return None
    left, right = np.triu_indices(len(picked), 1)

    def numbered(rows: Sequence[Symbols]) -> "np.ndarray[tuple[int, ...], np.dtype[np.int16]]":
        symbols = np.array([rows[index] for index in picked])
        return np.unique(symbols, return_inverse=True)[1].reshape(symbols.shape).T.astype(np.int16)

    meanings, forms = numbered(objects), numbered(messages)
    meaning_distances = (meanings[:, left] != meanings[:, right]).sum(axis=0)
    # Levenshtein's table, a row at a time, for all pairs at once.
    firsts, seconds = forms[:, left], forms[:, right]
    row = [np.full(len(left), column, np.int8) for column in range(len(forms) + 1)]
    for first in firsts:
        above, row = row, [row[0] + 1]
        for column, second in enumerate(seconds):
            shift = np.minimum(above[column + 1], row[column]) + 1
            row.append(np.minimum(shift, above[column] + (first != second)))
    if not np.ptp(meaning_distances) or not np.ptp(row[-1]):
        return None
    return float(spearmanr(meaning_distances, row[-1]).statistic)


def posdis(objects: Sequence[Symbols], messages: Sequence[Symbols]) -> float | None:
    """How far each position of a message speaks of one attribute alone."""
    attributes = list(zip(*objects, strict=True))
    return _mean_gap(
        [Counter(zip(values, signals, strict=True)) for values in attributes]
        for signals in zip(*messages, strict=True)
    )


def bosdis(objects: Sequence[Symbols], messages: Sequence[Symbols]) -> float | None:
    """How far the count of each signal, wherever it stands, speaks of one attribute alone."""
    pairs = Counter(zip(objects, messages, strict=True))
    totals = [Counter(values) for values in zip(*objects, strict=True)]
    # For each signal and attribute: how often a value came with each count of the signal. Only
    # the rounds that use a signal are visited, so time doesn't grow with the number of signals.
    tables: dict[str, list[Counter[tuple[str, int]]]] = {}
    for (meaning, message), rounds in pairs.items():
        for signal, count in Counter(message).items():
            if signal not in tables:
                tables[signal] = [Counter() for _ in totals]
            for table, value in zip(tables[signal], meaning, strict=True):
                table[value, count] += rounds
    for by_attribute in tables.values():
        for table, total in zip(by_attribute, totals, strict=True):
            absent = total.copy()
            for (value, _), rounds in table.items():
                absent[value] -= rounds
            table.update({(value, 0): rounds for value, rounds in absent.items() if rounds})
    return _mean_gap(tables.values())


def _mean_gap(features: Iterable[list[Counter[Any]]]) -> float | None:
    """The lead of a feature's best attribute over its second, as a share of its own entropy.

    A feature is a table of (attribute value, feature value) counts for each attribute.
    """
    gaps = []
    for tables in features:
        if own := _marginal_entropy(tables[0], 1):
            shared = sorted(
                _marginal_entropy(table, 0) + own - _entropy_of(table.values()) for table in tables
            )
            gaps.append((shared[-1] - shared[-2]) / own)
    return sum(gaps) / len(gaps) if gaps else None


def _marginal_entropy(table: Counter[Any], side: int) -> float:
    counts: Counter[Hashable] = Counter()
    for pair, count in table.items():
        counts[pair[side]] += count
    return _entropy_of(counts.values())
