"""What a sender may have to name: words, or objects with attributes."""

from functools import lru_cache
from itertools import product

from playfield.environment import Split
from playfield.lewis.vocabulary import ATTRIBUTES
from playfield.shuffling import shuffled

MAX_OBJECTS = 100_000


def num_held_out(num_attributes: int, num_values: int, holdout: float) -> int:
    total: int = num_values**num_attributes
    return min(round(holdout * total), total - num_values)


@lru_cache(maxsize=8)
def objects_by_split(
    num_attributes: int, num_values: int, holdout: float
) -> dict[Split, tuple[str, ...]]:
    """With a `holdout` of 0 both splits have every object. Otherwise they share none."""
    rows = [row[:num_values] for row in ATTRIBUTES[-num_attributes:]]
    everything = tuple(map(" ".join, product(*rows)))
    if not holdout:
        return {"train": everything, "eval": everything}
    # Training keeps these, and so shows every value of every attribute.
    kept = set(map(" ".join, zip(*rows, strict=True)))
    others = shuffled([name for name in everything if name not in kept], "lewis holdout")
    held_out = set(others[: num_held_out(num_attributes, num_values, holdout)])
    return {
        "train": tuple(name for name in everything if name not in held_out),
        "eval": tuple(name for name in everything if name in held_out),
    }
