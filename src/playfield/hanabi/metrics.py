"""Counts that explain a score."""

from playfield.hanabi.cards import BIT, CARDS, COLOUR_OF, COPIES, needed_of_colour, playable_cards
from playfield.hanabi.view import Event, View

COUNTS = ("plays", "known_plays", "misplays", "discards", "last_copies_discarded", "hints_given")


def count_move(counts: dict[str, float], view: View, event: Event) -> None:
    """Add the move that was made from `view`."""
    kind = event.kind
    if kind == "hint":
        counts["hints_given"] += 1
    elif kind == "discard":
        counts["discards"] += 1
        card = event.card
        if view.discards.count(card) == COPIES[card] - 1:
            needed = needed_of_colour(COLOUR_OF[card], view.fireworks, view.discards)
            counts["last_copies_discarded"] += bool(BIT[card] & needed)
    elif kind == "play":
        counts["plays"] += 1
        counts["known_plays"] += _known_playable(view, int(event.move[1]))
    elif kind == "misplay":
        counts["misplays"] += 1


def _known_playable(view: View, slot: int) -> bool:
    doubts = view.knowledge[view.seat][slot] & ~playable_cards(view.fireworks)
    while doubts:
        index = doubts.bit_length() - 1
        if view.unseen_copies(CARDS[index]):
            return False
        doubts ^= 1 << index
    return True
