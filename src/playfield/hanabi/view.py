"""What one seat may know. Prompts and bots are built from this alone."""

from itertools import chain
from typing import Literal, NamedTuple

from playfield.hanabi.cards import BIT, CARDS, COLOUR_OF, COPIES, RANK_OF, Card, CardSet
from playfield.hanabi.moves import ACTION, ALL_MOVES, Move

_REPLIES = {move: ACTION.wrap(move) for move in ALL_MOVES}


class Event(NamedTuple):
    """A move as every seat saw it."""

    seat: int
    move: Move
    kind: Literal["play", "misplay", "discard", "hint", "pass"]
    # The card that was played or discarded.
    card: Card = ""
    # The slots that a hint touched.
    touched: tuple[int, ...] = ()


class View(NamedTuple):
    seat: int
    # By seat, oldest card first. The seat's own hand is empty.
    hands: tuple[tuple[Card, ...], ...]
    # By seat and slot, the cards that hints leave possible. `cards.cards_in` lists them.
    knowledge: tuple[tuple[CardSet, ...], ...]
    # The top rank of each colour, in the order RYGWB.
    fireworks: tuple[int, ...]
    # Sorted. Misplayed cards are among them.
    discards: tuple[Card, ...]
    hint_tokens: int
    lives: int
    deck_size: int
    # Once the deck is empty: the moves left in the game, this one included.
    final_turns: int | None
    history: tuple[Event, ...]
    legal_moves: tuple[Move, ...]
    # The seat's own last notes, under `prompt_style = "notes"`.
    notes: str

    @property
    def legal_replies(self) -> tuple[str, ...]:
        """`legal_moves`, each ready for `submit`."""
        return tuple(map(_REPLIES.__getitem__, self.legal_moves))

    def unseen_copies(self, card: Card) -> int:
        """How many copies of `card` are in the deck or in this seat's own hand."""
        seen = self.discards.count(card) + (self.fireworks[COLOUR_OF[card]] >= RANK_OF[card])
        for hand in self.hands:
            seen += hand.count(card)
        return COPIES[card] - seen

    def unseen(self) -> dict[Card, int]:
        """`unseen_copies` of every card."""
        counts = dict(COPIES)
        played = (CARDS[5 * colour :][:top] for colour, top in enumerate(self.fireworks))
        for card in chain(self.discards, *self.hands, *played):
            counts[card] -= 1
        return counts

    def possible_cards(self) -> list[CardSet]:
        """For each own slot, what hints leave possible, less the cards seen in full elsewhere."""
        unseen = sum(BIT[card] for card, count in self.unseen().items() if count)
        return [hinted & unseen for hinted in self.knowledge[self.seat]]
