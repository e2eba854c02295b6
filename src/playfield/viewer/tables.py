"""What a seat sees, as data for the page to draw."""

from collections.abc import Sequence
from typing import Any

from playfield.hanabi.cards import Card, cards_in
from playfield.hanabi.view import View


def hanabi_table(view: View, all_hands: Sequence[Sequence[Card]] | None = None) -> dict[str, Any]:
    """Without `all_hands`, it holds nothing that the view's seat may not know."""

    def hinted(cards: int) -> list[str]:
        return ["".join(dict.fromkeys(part)) for part in zip(*cards_in(cards), strict=True)]

    return {
        "seat": view.seat,
        "hands": list(all_hands or view.hands),
        # By seat and slot, the colours and the ranks that hints leave possible.
        "knowledge": [list(map(hinted, hand)) for hand in view.knowledge],
        "fireworks": view.fireworks,
        "discards": view.discards,
        "hints": view.hint_tokens,
        "lives": view.lives,
        "deck": view.deck_size,
    }
