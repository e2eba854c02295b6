"""The protocol that every environment speaks: Episode, Turn and Result."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from playfield.chat import Message, Reply, Tool, assistant_message

CONTEXT_OVERFLOW = "context_overflow"


class GameError(RuntimeError):
    """The game is missing, crashed or hung. The episode is an error and has no score."""


@dataclass(frozen=True, slots=True)
class Result:
    """How an episode ended. Every seat is paid the same `reward`."""

    reward: float
    metrics: dict[str, float]
    terminated: bool
    truncated: bool
    end_reason: str


class Turn[ViewT]:
    """One seat's chance to reply. It stays as it was after the episode has moved on."""

    __slots__ = ("_build_messages", "_messages", "_tools", "seat", "view")

    def __init__(
        self,
        seat: int,
        view: ViewT,
        build_messages: Callable[[], list[Message]],
        tools: Sequence[Tool] = (),
    ) -> None:
        self.seat = seat
        self.view = view
        self._build_messages = build_messages
        self._messages: list[Message] | None = None
        self._tools = tools

    @property
    def messages(self) -> list[Message]:
        """The seat's whole prompt. Bots never ask, so they never pay for the text."""
        if self._messages is None:
            self._messages = self._build_messages()
        return self._messages

    @property
    def tools(self) -> list[Tool]:
        return list(self._tools)


class Episode[ViewT](ABC):
    """One game. Answer `turn` with `submit` until it is None, then read `result`.

    A subclass keeps `turn` up to date and calls `_end` once.
    """

    turn: Turn[ViewT] | None = None
    _result: Result | None = None

    def __init__(self, seed: int, num_seats: int) -> None:
        self.seed = seed
        self.num_seats = num_seats

    @property
    def lead_seat(self) -> int:
        """The seat of the agent under test when a partner has the others."""
        return self.seed % self.num_seats

    @property
    def result(self) -> Result:
        if self._result is None:
            raise RuntimeError("The episode has no result: it has not been played to its end.")
        return self._result

    def submit(self, reply: Reply) -> None:
        """Answer the present turn. Nothing that a model writes makes this raise."""
        self._require_turn()
        self._apply(assistant_message(reply))

    def truncate(self, end_reason: str = CONTEXT_OVERFLOW) -> None:
        """End the episode from outside, scored as it stands."""
        self._require_turn()
        self._truncate(end_reason)

    def details(self) -> dict[str, Any]:
        """JSON for the record of an ended episode. It may hold what no seat could see."""
        return {}

    def close(self) -> None:
        """Free what the episode holds. Safe to call twice."""
        self.turn = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.close()

    @abstractmethod
    def _apply(self, message: Message) -> None:
        """Play a well-formed assistant message."""

    @abstractmethod
    def _truncate(self, end_reason: str) -> None: ...

    def _end(self, result: Result) -> None:
        self._result = result
        self.turn = None

    def _require_turn(self) -> None:
        if self.turn is None:
            raise RuntimeError("The episode is over: stop when episode.turn is None.")
