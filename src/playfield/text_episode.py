"""What the text games share: a conversation for each seat, private retries and a partner."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from random import Random
from typing import Annotated, Any, Protocol

from pydantic import AfterValidator, Field

from playfield.chat import Message, assistant_message
from playfield.conversation import Conversation
from playfield.environment import Arguments, Bot, Player, Whole
from playfield.episode import Episode, Turn
from playfield.tags import InvalidReplyError
from playfield.validation import unknown

FORFEIT = "forfeit"


class SeatView(Protocol):
    @property
    def seat(self) -> int: ...


class TextArguments(Arguments):
    max_retries: Annotated[Whole, Field(ge=0, le=100)] = Field(
        1, description="How often in one turn a seat may try again after an invalid reply."
    )


def one_of(bots: Mapping[str, object]) -> AfterValidator:
    """Checks the `partner` argument."""

    def check(name: str | None) -> str | None:
        if name is not None and name not in bots:
            raise ValueError(unknown("partner", name, bots))
        return name

    return AfterValidator(check)


class RandomBot(Bot):
    """Picks any of the view's `legal_replies`."""

    def player(self, episode: Episode[Any], rng: Random) -> Player:
        def answer(turn: Turn[Any]) -> str:
            reply: str = rng.choice(turn.view.legal_replies)
            return reply

        return answer


class TextEpisode[ViewT: SeatView](Episode[ViewT]):
    """A game of seats that answer in text. A subclass sets itself up, then calls `_begin`."""

    def __init__(self, seed: int, num_seats: int, max_retries: int) -> None:
        super().__init__(seed, num_seats)
        self._max_retries = self._retries_left = max_retries
        self._invalid_replies = 0
        self._conversations: list[Conversation[ViewT] | None] = [None] * num_seats
        self._partner: Player | None = None
        self._forgets = False

    @abstractmethod
    def _view(self) -> ViewT:
        """What the seat that moves next may know."""

    @abstractmethod
    def _new_conversation(self, seat: int) -> Conversation[ViewT]: ...

    @abstractmethod
    def _play(self, view: ViewT, reply: str) -> None:
        """Make the reply's move, or raise InvalidReplyError and leave the game as it was."""

    @abstractmethod
    def _reminder(self, view: ViewT) -> str:
        """How to answer, for a seat that has just failed to."""

    @abstractmethod
    def _give_up(self) -> None:
        """The seat has used its retries."""

    def _begin(self, partner: Callable[[], Bot] | None, *, forgets: bool = False) -> None:
        """With `forgets`, each turn starts a new conversation."""
        self._forgets = forgets
        if partner is not None:
            self._partner = partner().player(self, Random(f"partner {self.seed}"))
        self._next_turn()

    def _apply(self, message: Message) -> None:
        assert self.turn is not None
        view = self.turn.view
        reply = message["content"]
        self._conversation.hear(reply)
        try:
            self._play(view, reply)
        except InvalidReplyError as fault:
            self._invalid_replies += 1
            if self._retries_left:
                self._retries_left -= 1
                prompt = self._conversation.tell(f"{fault} {self._reminder(view)}")
                self.turn = Turn(view.seat, view, prompt)
                return
            self._give_up()
        self._retries_left = self._max_retries
        self._next_turn()

    def _next_turn(self) -> None:
        while self._result is None:
            view = self._view()
            seat = view.seat
            conversation = self._conversations[seat]
            if conversation is None or self._forgets:
                conversation = self._conversations[seat] = self._new_conversation(seat)
            turn = Turn(seat, view, conversation.show(view))
            if self._partner is None or seat == self.lead_seat:
                self._conversation = conversation
                self.turn = turn
                return
            # An invalid reply from a bot is our fault, so it raises and is never scored.
            reply = assistant_message(self._partner(turn))["content"]
            conversation.hear(reply)
            self._play(view, reply)
