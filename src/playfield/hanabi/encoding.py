"""Hanabi as numbers. Seats count from the observer, and actions are numbered as in OpenSpiel."""

from collections.abc import Sequence

from playfield.encoding import Bits, Encoding
from playfield.hanabi.arguments import HanabiArguments
from playfield.hanabi.cards import CARDS, COLOURS, COPIES, FULL_DECK, RANKS, cards_in
from playfield.hanabi.moves import ACTION, DISCARDS, HINTS, PLAYS, Move
from playfield.hanabi.rules import LIVES, MAX_HINT_TOKENS, hand_size
from playfield.hanabi.view import Event, View

_NUMBER = {card: number for number, card in enumerate(CARDS)}
# Sets no bit: it fills the places of moves before the first.
_NO_EVENT = Event(0, "", "hint")


class HanabiEncoding(Encoding[View]):
    def __init__(self, args: HanabiArguments) -> None:
        self._players = args.num_players
        self._hand_size = hand_size(args.num_players)
        self._moves = [self._moves_of(seat) for seat in range(args.num_players)]
        self._actions = [{move: i for i, move in enumerate(moves)} for moves in self._moves]
        self.num_actions = len(self._moves[0])

    def _seats_from(self, seat: int) -> list[int]:
        return [(seat + step) % self._players for step in range(self._players)]

    def _moves_of(self, seat: int) -> list[Move]:
        others = self._seats_from(seat)[1:]
        hints = (HINTS[to][clue] for clues in (COLOURS, RANKS) for to in others for clue in clues)
        return [*DISCARDS[: self._hand_size], *PLAYS[: self._hand_size], *hints]

    def legal_actions(self, view: View) -> list[int]:
        return [self._actions[view.seat][move] for move in view.legal_moves]

    def reply(self, view: View, chosen: Sequence[int]) -> str:
        return ACTION.wrap(self._moves[view.seat][chosen[0]])

    def observe(self, view: View, chosen: Sequence[int]) -> Bits:
        bits, seats = Bits(), self._seats_from(view.seat)
        for seat in seats[1:]:
            self._add_hand(bits, [[card] for card in view.hands[seat]])
        for seat in seats:
            self._add_hand(bits, list(map(cards_in, view.knowledge[seat])))
        for top in view.fireworks:
            bits.add(len(RANKS), range(top))
        for card in CARDS:
            bits.add(COPIES[card], range(view.discards.count(card)))
        bits.add(MAX_HINT_TOKENS, range(view.hint_tokens))
        bits.add(LIVES, range(view.lives))
        bits.add(len(FULL_DECK) - self._players * self._hand_size, range(view.deck_size))
        bits.add(self._players, range(view.final_turns or 0))
        for age in range(1, self._players + 1):
            self._add_event(bits, view.history[-age] if age <= len(view.history) else _NO_EVENT)
        return bits

    def _add_hand(self, bits: Bits, slots: Sequence[Sequence[str]]) -> None:
        for cards in slots:
            bits.add(len(CARDS), map(_NUMBER.__getitem__, cards))
        bits.add(len(CARDS) * (self._hand_size - len(slots)))

    def _add_event(self, bits: Bits, event: Event) -> None:
        action = self._actions[event.seat].get(event.move)
        bits.add(self.num_actions, () if action is None else [action])
        bits.add(len(CARDS), [_NUMBER[event.card]] if event.card else ())
        bits.add(self._hand_size, event.touched)
        bits.add(1, [0] if event.kind in ("misplay", "pass") else ())
