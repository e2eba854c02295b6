"""A careful player who knows no conventions: a hint means what it says, and no more."""

from playfield.hanabi.bots.board import Mind, narrowed, touched_slots
from playfield.hanabi.moves import DISCARDS, PLAYS, Move
from playfield.hanabi.view import Event, View


class Literal(Mind):
    def observe(self, event: Event) -> None:
        pass

    def choose(self, view: View) -> Move:
        board = self.board
        own = view.possible_cards()
        for slot, cards in enumerate(own):
            if not cards & ~board.playable:
                return PLAYS[slot]
        hints = [move for move in view.legal_moves if move[1] == "H"]
        if hints:
            best = max(hints, key=self._progress)
            if self._progress(best) or DISCARDS[0] not in view.legal_moves:
                return best
        # A useless card, or else the oldest of those that it knows least about.
        told = board.hinted[self.seat]
        slot = max(range(len(own)), key=lambda i: (not own[i] & board.needed, told[i].bit_count()))
        return DISCARDS[slot]

    def _progress(self, hint: Move) -> int:
        """How much the hint tells about playable cards that are not yet proven so."""
        target, clue = int(hint[0]), hint[2]
        hand, before = self.hands[target], self.board.hinted[target]
        touched = touched_slots(hand, clue)
        after, unplayable = narrowed(before, clue, touched), ~self.board.playable
        return sum(
            1 if after[slot] & unplayable else 3
            for slot in touched
            if not hand[slot] & unplayable
            and before[slot] & unplayable
            and before[slot] != after[slot]
        )
