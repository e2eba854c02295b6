"""What each seat may know. Prompts and bots are built from this alone."""

from collections.abc import Sequence
from typing import NamedTuple, overload

from playfield.tags import Tag

SENDER, RECEIVER = 0, 1
ANSWER = Tag("answer")

Message = tuple[str, ...]


class Feedback(NamedTuple):
    """A finished round. `message` is spelt as this seat saw it."""

    target: str
    message: Message
    choice: str

    @property
    def success(self) -> bool:
        return self.choice == self.target


class AllMessages(Sequence[str]):
    """Every reply that a sender could give. There may be billions, so each is made on demand."""

    def __init__(self, signals: Sequence[str], message_length: int) -> None:
        self._signals = signals
        self._places = [len(signals) ** place for place in reversed(range(message_length))]

    def __len__(self) -> int:
        size: int = self._places[0] * len(self._signals)
        return size

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        number = range(len(self))[index]
        if isinstance(number, range):
            return [self[each] for each in number]
        digits = (number // place % len(self._signals) for place in self._places)
        return ANSWER.wrap(" ".join(self._signals[digit] for digit in digits))


class SenderView(NamedTuple):
    target: str
    # Empty if the sender isn't shown them.
    distractors: tuple[str, ...]
    signals: tuple[str, ...]
    message_length: int
    # Counts from 1.
    round: int
    previous: Feedback | None

    @property
    def seat(self) -> int:
        return SENDER

    @property
    def legal_replies(self) -> Sequence[str]:
        return AllMessages(self.signals, self.message_length)


class ReceiverView(NamedTuple):
    message: Message
    candidates: tuple[str, ...]
    num_signals: int
    round: int
    previous: Feedback | None

    @property
    def seat(self) -> int:
        return RECEIVER

    @property
    def legal_replies(self) -> Sequence[str]:
        return tuple(map(ANSWER.wrap, self.candidates))


View = SenderView | ReceiverView
