"""The rules of Hanabi, with no text and no policy for bad replies."""

from bisect import insort
from collections.abc import Sequence
from functools import cache

from playfield.hanabi.cards import ANY_CARD, CARDS, CLUES, COLOUR_OF, RANK_OF, TOUCHED_BY, Card
from playfield.hanabi.moves import DISCARDS, HINTS, PASS, PLAYS, Move
from playfield.hanabi.view import Event, View

MAX_HINT_TOKENS = 8
LIVES = 3
PERFECT_SCORE = 25

_CLUE_BITS = {card: 1 << CLUES.index(card[0]) | 1 << CLUES.index(card[1]) for card in CARDS}
# Several times as fast as int().
_NUMBERS = {str(number): number for number in range(5)}
# There are only a few thousand different events, and finding one is faster than making it.
_event = cache(Event)


def hand_size(num_players: int) -> int:
    return 5 if num_players <= 3 else 4


@cache
def _hints_with(seat: int, clue_bits: int) -> tuple[Move, ...]:
    return tuple(move for bit, move in enumerate(HINTS[seat].values()) if clue_bits >> bit & 1)


def _hints_to(seat: int, hand: tuple[Card, ...]) -> tuple[Move, ...]:
    clue_bits = 0
    for card in hand:
        clue_bits |= _CLUE_BITS[card]
    return _hints_with(seat, clue_bits)


class Game:
    """The whole state, hidden cards included. Its parts are tuples, which views share."""

    def __init__(self, deck: Sequence[Card], num_players: int) -> None:
        size = hand_size(num_players)
        self.deck = deck = tuple(deck)
        self.num_players = num_players
        self.seat = 0
        self.hands = [deck[start : start + size] for start in range(0, num_players * size, size)]
        self.knowledge = [(ANY_CARD,) * size] * num_players
        self.deck_size = len(deck) - num_players * size
        self.fireworks: tuple[int, ...] = (0, 0, 0, 0, 0)
        self.score = 0
        self.discards: tuple[Card, ...] = ()
        self.hint_tokens = MAX_HINT_TOKENS
        self.lives = LIVES
        self.final_turns: int | None = None
        self.history: tuple[Event, ...] = ()
        self.end_reason: str | None = None
        self._hints_to = list(map(_hints_to, range(num_players), self.hands))
        # A hand is short only after its seat's last turn, so the mover's is always full.
        self._plays = PLAYS[:size]
        self._plays_and_discards = PLAYS[:size] + DISCARDS[:size]

    def view(self, notes: str = "") -> View:
        """What the seat to move may know."""
        seat = self.seat
        tokens = self.hint_tokens
        legal = self._plays if tokens == MAX_HINT_TOKENS else self._plays_and_discards
        if tokens:
            own = self._hints_to[seat]
            for hints in self._hints_to:
                if hints is not own:
                    legal += hints
        hands = self.hands.copy()
        hands[seat] = ()
        # Twice as fast as View(...), and this runs on every turn.
        return tuple.__new__(
            View,
            (
                seat,
                tuple(hands),
                tuple(self.knowledge),
                self.fireworks,
                self.discards,
                tokens,
                self.lives,
                self.deck_size,
                self.final_turns,
                self.history,
                legal,
                notes,
            ),
        )

    def apply(self, move: Move) -> Event:
        """Make one of the view's `legal_moves`, or PASS at the cost of a life."""
        seat = self.seat
        if self.final_turns is not None:
            self.final_turns -= 1
        if move[1] == "H":
            event = self._hint(seat, move)
        elif move == PASS:
            self.lives -= 1
            event = _event(seat, move, "pass")
        else:
            event = self._use_card(seat, move)
        self.history += (event,)
        self.seat = (seat + 1) % self.num_players
        if not self.lives:
            self.end_reason = "no_lives"
        elif self.score == PERFECT_SCORE:
            self.end_reason = "perfect"
        elif self.final_turns == 0:
            self.end_reason = "deck_out"
        return event

    def _hint(self, seat: int, move: Move) -> Event:
        target, clue = _NUMBERS[move[0]], move[2]
        matching = TOUCHED_BY[clue]
        knowledge = list(self.knowledge[target])
        touched: tuple[int, ...] = ()
        for slot, card in enumerate(self.hands[target]):
            if clue in card:
                knowledge[slot] &= matching
                touched += (slot,)
            else:
                knowledge[slot] &= ~matching
        self.knowledge[target] = tuple(knowledge)
        self.hint_tokens -= 1
        return _event(seat, move, "hint", "", touched)

    def _use_card(self, seat: int, move: Move) -> Event:
        card = self._replace_card(seat, _NUMBERS[move[1]])
        if move[0] == "D":
            self.hint_tokens += 1
            self._discard(card)
            return _event(seat, move, "discard", card)
        colour, rank = COLOUR_OF[card], RANK_OF[card]
        if self.fireworks[colour] != rank - 1:
            self.lives -= 1
            self._discard(card)
            return _event(seat, move, "misplay", card)
        fireworks = list(self.fireworks)
        fireworks[colour] = rank
        self.fireworks = tuple(fireworks)
        self.score += 1
        if rank == 5 and self.hint_tokens < MAX_HINT_TOKENS:
            self.hint_tokens += 1
        return _event(seat, move, "play", card)

    def _replace_card(self, seat: int, slot: int) -> Card:
        hand, knowledge = list(self.hands[seat]), list(self.knowledge[seat])
        card = hand.pop(slot)
        del knowledge[slot]
        if self.deck_size:
            hand.append(self.deck[-self.deck_size])
            knowledge.append(ANY_CARD)
            self.deck_size -= 1
            if not self.deck_size:
                self.final_turns = self.num_players
        self.hands[seat] = cards = tuple(hand)
        self.knowledge[seat] = tuple(knowledge)
        self._hints_to[seat] = _hints_to(seat, cards)
        return card

    def _discard(self, card: Card) -> None:
        discards = list(self.discards)
        insort(discards, card)
        self.discards = tuple(discards)


def why_illegal(view: View, move: Move) -> str:
    """Why a well-formed move is not among the view's `legal_moves`."""
    if move[1] != "H":
        size = len(view.knowledge[view.seat])
        if int(move[1]) >= size:
            return f"There is no slot {move[1]}: slots run from 0 to {size - 1}."
        return f"Nobody may discard while all {MAX_HINT_TOKENS} hint tokens are there."
    target = int(move[0])
    if target >= len(view.hands):
        return f"There is no seat {target}: seats run from 0 to {len(view.hands) - 1}."
    if target == view.seat:
        return f"You are seat {target}, and may not hint yourself."
    if not view.hint_tokens:
        return "There is no hint token left."
    return f"That hint touches none of seat {target}'s cards."
