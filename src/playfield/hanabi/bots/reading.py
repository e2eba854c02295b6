"""What a hint means between people who follow the usual conventions.

- A seat discards its oldest untouched card, the chop.
- A hint is about one card, its focus: the chop if newly touched, else the newest card newly
  touched. It says "play this", or on the chop "play or keep this".
- Nobody touches a useless card on purpose, so a touched card is taken to be needed.
"""

from collections.abc import Sequence
from typing import NamedTuple

from playfield.hanabi.bots.board import Board, following, is_one, narrowed
from playfield.hanabi.cards import ANY_CARD, TOUCHED_BY, CardSet


class Notes(NamedTuple):
    """The common view of one hand, by slot."""

    # What hints have said, and what they have meant.
    facts: list[CardSet]
    meant: list[CardSet]
    touched: list[bool]

    def chop(self) -> int | None:
        return self.touched.index(False) if False in self.touched else None

    def beliefs(self, possible: CardSet, needed: CardSet) -> list[CardSet]:
        """What the holder takes each card for, given the cards that it could hold at all."""
        beliefs = []
        for facts, meant, touched in zip(*self, strict=True):
            cards = facts & meant & possible or facts & possible
            beliefs.append(cards & needed or cards if touched else cards)
        return beliefs


def identified(beliefs: Sequence[CardSet]) -> CardSet:
    return sum({cards for cards in beliefs if is_one(cards)})


def playable_soon(playable: CardSet, queued: CardSet) -> CardSet:
    """What is playable now, or once the `queued` cards have been played."""
    while more := following(playable & queued) & ~playable:
        playable |= more
    return playable


def after_hint(
    notes: Notes, clue: str, slots: tuple[int, ...], board: Board, queued: CardSet
) -> Notes:
    """`queued` holds the touched cards that everyone can name."""
    touched = [was or slot in slots for slot, was in enumerate(notes.touched)]
    after = Notes(narrowed(notes.facts, clue, slots), notes.meant.copy(), touched)
    promise = playable_soon(board.playable, queued) & ~queued
    if new := [slot for slot in slots if not notes.touched[slot]]:
        focus = new[-1]
        if new[0] == notes.chop():
            focus = new[0]
            promise |= _worth_saving(clue, board) & ~queued
    else:
        # Touching the same cards again means "play the newest", unless the facts say enough.
        old, now = (each.beliefs(board.left[0], board.needed) for each in (notes, after))
        for useful in (board.playable, ~board.needed):
            if any(was & ~useful and not is_ & ~useful for was, is_ in zip(old, now, strict=True)):
                return after
        unsure = [i for i in slots if now[i] & promise and now[i] & ~board.playable]
        if not unsure:
            return after
        focus = unsure[-1]
    if after.facts[focus] & promise:
        after.meant[focus] = promise
    return after


def _worth_saving(clue: str, board: Board) -> CardSet:
    if clue == "2":
        return board.needed
    # A 5 is saved by its rank, so a colour never stands for one.
    return board.critical & (ANY_CARD if clue == "5" else ~TOUCHED_BY["5"])
