"""Shuffles that depend on a key alone, and so agree across processes and Python versions."""

from collections.abc import Sequence
from functools import partial
from hashlib import shake_128
from struct import unpack


def random_numbers(key: str, count: int) -> tuple[int, ...]:
    """Uniform 64-bit numbers. Those of different keys are unrelated."""
    return unpack(f"<{count}Q", shake_128(key.encode()).digest(8 * count))


def shuffled[T](items: Sequence[T], key: str) -> list[T]:
    numbers = iter(random_numbers(key, len(items)))
    # `sorted` asks for each item's key once, in order, and `next` ignores the item.
    return sorted(items, key=partial(next, numbers))


def sample[T](items: Sequence[T], count: int, key: str) -> list[T]:
    """`count` different items in random order, in time that doesn't grow with `items`."""
    moved: dict[int, int] = {}
    picked = []
    for place, number in enumerate(random_numbers(key, count)):
        other = place + number % (len(items) - place)
        picked.append(items[moved.get(other, other)])
        moved[other] = moved.get(place, place)
    return picked
