"""A text game as numbers, for learners that read no text."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence


class Bits:
    """Builds a vector of zeros and ones, a field at a time."""

    def __init__(self) -> None:
        self.size = 0
        self.ones: list[int] = []

    def add(self, width: int, ones: Iterable[int] = ()) -> None:
        self.ones += [self.size + place for place in ones]
        self.size += width


class Encoding[ViewT](ABC):
    """A turn may take several actions: `chosen` holds those that it has had so far."""

    num_actions: int

    @abstractmethod
    def observe(self, view: ViewT, chosen: Sequence[int]) -> Bits:
        """Of one size for every view of a game with the same arguments."""

    @abstractmethod
    def legal_actions(self, view: ViewT) -> Sequence[int]: ...

    @abstractmethod
    def reply(self, view: ViewT, chosen: Sequence[int]) -> str | None:
        """What these legal actions say, or None if the turn needs more of them."""
