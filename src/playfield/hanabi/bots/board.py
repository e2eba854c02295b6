"""What the bots share: following a game, move by move, from one seat's views."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any

from playfield.environment import Bot, Player
from playfield.episode import Episode, Turn
from playfield.hanabi.cards import ANY_CARD, BIT, CARDS, COPIES, TOUCHED_BY, CardSet
from playfield.hanabi.moves import ACTION, Move
from playfield.hanabi.rules import LIVES, MAX_HINT_TOKENS, hand_size
from playfield.hanabi.view import Event, View

# By seat, each card as a set of one. The observer's own hand is empty.
Hands = list[tuple[CardSet, ...]]

FIVES = TOUCHED_BY["5"]


def rank_of(card: CardSet) -> int:
    return (card.bit_length() - 1) % 5 + 1


def is_one(cards: CardSet) -> bool:
    return not cards & (cards - 1)


def following(cards: CardSet) -> CardSet:
    """The next rank of each."""
    return (cards & ~FIVES) << 1


class Copies(tuple[CardSet, CardSet, CardSet]):
    """A count of each card, held as the cards with at least one, two and three copies."""

    def weight(self, cards: CardSet) -> int:
        one, two, three = self
        return (cards & one).bit_count() + (cards & two).bit_count() + (cards & three).bit_count()

    def share(self, part: CardSet, whole: CardSet) -> float:
        return self.weight(part & whole) / (self.weight(whole) or 1)

    def without(self, cards: Iterable[CardSet]) -> "Copies":
        one, two, three = self
        for card in cards:
            if three & card:
                three ^= card
            elif two & card:
                two ^= card
            else:
                one &= ~card
        return Copies((one, two, three))


_FULL_DECK = Copies(sum(BIT[card] for card in CARDS if COPIES[card] > n) for n in range(3))


class Board:
    """What every seat knows for certain."""

    def __init__(self, num_players: int) -> None:
        self.num_players = num_players
        self.hand_size = hand_size(num_players)
        self.hinted = [[ANY_CARD] * self.hand_size for _ in range(num_players)]
        self.deck_size = 50 - num_players * self.hand_size
        self.hint_tokens = MAX_HINT_TOKENS
        self.lives = LIVES
        # The copies that are neither played nor discarded.
        self.left = _FULL_DECK
        self.needed = ANY_CARD
        self.playable = TOUCHED_BY["1"]

    @property
    def critical(self) -> CardSet:
        return self.needed & ~self.left[1]

    @property
    def spare_discards(self) -> int:
        """How many more discards leave enough turns to play every needed card, at best."""
        return self.deck_size + self.num_players - self.needed.bit_count()

    def apply(self, event: Event) -> None:
        if event.kind == "hint":
            self.hint_tokens -= 1
            target = int(event.move[0])
            self.hinted[target] = narrowed(self.hinted[target], event.move[2], event.touched)
            return
        if event.kind in ("pass", "misplay"):
            self.lives -= 1
        if event.kind == "pass":
            return
        card = BIT[event.card]
        self.left = self.left.without((card,))
        self.shift(self.hinted[event.seat], event, ANY_CARD)
        self.deck_size = max(0, self.deck_size - 1)
        if event.kind == "discard" or (event.kind == "play" and card & FIVES):
            self.hint_tokens = min(MAX_HINT_TOKENS, self.hint_tokens + 1)
        if event.kind == "play":
            self.needed &= ~card
            self.playable = (self.playable ^ card | following(card)) & self.needed
        elif card & self.needed & ~self.left[0]:
            self.needed &= ~(TOUCHED_BY[event.card[0]] & -card)
            self.playable &= self.needed

    def shift(self, by_slot: list[Any], event: Event, drawn: object) -> None:
        """Keep notes on a hand in step with a play or discard that is yet to be applied."""
        del by_slot[int(event.move[1])]
        if self.deck_size:
            by_slot.append(drawn)


def narrowed(hand: Sequence[CardSet], clue: str, touched: Sequence[int]) -> list[CardSet]:
    cards = TOUCHED_BY[clue]
    return [each & (cards if slot in touched else ~cards) for slot, each in enumerate(hand)]


def touched_slots(hand: Sequence[CardSet], clue: str) -> tuple[int, ...]:
    cards = TOUCHED_BY[clue]
    return tuple([slot for slot, card in enumerate(hand) if card & cards])


class Mind(ABC):
    """One seat's reasoning. Seats share nothing, even when one bot plays them all."""

    def __init__(self, view: View) -> None:
        self.seat = view.seat
        self.board = Board(len(view.hands))
        self.hands: Hands = []
        self._events_seen = 0

    @abstractmethod
    def observe(self, event: Event) -> None:
        """Draw conclusions from a move. `board` and `hands` are as they were before it."""

    @abstractmethod
    def choose(self, view: View) -> Move: ...

    def move(self, view: View) -> Move:
        now = [tuple([BIT[card] for card in hand]) for hand in view.hands]
        # A card that has left a hand was shown, so earlier hands follow from the present ones.
        hands, steps = now, []
        for event in reversed(view.history[self._events_seen :]):
            if event.card and event.seat != self.seat:
                kept, slot = hands[event.seat][: self.board.hand_size - 1], int(event.move[1])
                hands = hands.copy()
                hands[event.seat] = (*kept[:slot], BIT[event.card], *kept[slot:])
            steps.append((event, hands))
        for event, self.hands in reversed(steps):
            self.observe(event)
            self.board.apply(event)
        self._events_seen = len(view.history)
        self.hands = now
        return self.choose(view)

    def others(self, seat: int) -> list[int]:
        """The other seats, in the order in which they move after `seat`."""
        count = self.board.num_players
        return [(seat + step) % count for step in range(1, count)]

    def unseen(self) -> Copies:
        return self.board.left.without(card for hand in self.hands for card in hand)


class MindBot(Bot):
    def __init__(self, mind: Callable[[View], Mind]) -> None:
        self._mind = mind

    def player(self, episode: Episode[Any], rng: Random) -> Player:
        minds: dict[int, Mind] = {}

        def answer(turn: Turn[View]) -> str:
            if turn.seat not in minds:
                minds[turn.seat] = self._mind(turn.view)
            return ACTION.wrap(minds[turn.seat].move(turn.view))

        return answer
