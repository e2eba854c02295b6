"""The question that a hat-guessing hint answers about a hand.

It is a decision tree, grown from public knowledge alone, so every seat grows the same one. Each
leaf is an answer, and holds what each slot can be if that answer is true.
"""

from functools import lru_cache
from heapq import heappop, heappush

from playfield.hanabi.bots.board import Copies, following
from playfield.hanabi.cards import CardSet

Knowledge = tuple[CardSet, ...]

# What it is worth to learn of a card whether it is playable, whether it is useless, and which
# card it is. "First" is for a hand in which no card is known to be so.
FIRST_PLAY = 12.0
PLAY = 3.0
FIRST_USELESS = 2.0
USELESS = 1.0
WHICH_PLAYABLE = 1.5
WHICH_NEXT = 1.5
WHICH = 1.0

# The gain, and the cards for which the answer is yes, and its chance.
Split = tuple[float, CardSet, float]


@lru_cache(maxsize=4096)
def answers(
    hand: Knowledge, count: int, left: Copies, playable: CardSet, needed: CardSet
) -> tuple[Knowledge, ...]:
    """At most `count` answers, of which exactly one fits any hand that fits `hand`."""
    leaves: list[Knowledge] = []
    # The likeliest leaf with the best question is split first.
    waiting: list[tuple[float, Knowledge, float, int, CardSet, float]] = []

    def add(leaf: Knowledge, chance: float) -> None:
        has_play = has_useless = False
        for cards in leaf:
            has_play = has_play or not cards & ~playable
            has_useless = has_useless or not cards & needed
        splits = [_split(cards, left, playable, needed, has_play, has_useless) for cards in leaf]
        best = max(splits)
        if best[0]:
            heappush(waiting, (-best[0] * chance, leaf, chance, splits.index(best), *best[1:]))
        else:
            leaves.append(leaf)

    add(hand, 1.0)
    while waiting and len(leaves) + len(waiting) < count:
        _, leaf, chance, slot, yes, share = heappop(waiting)
        add((*leaf[:slot], leaf[slot] & yes, *leaf[slot + 1 :]), chance * share)
        add((*leaf[:slot], leaf[slot] & ~yes, *leaf[slot + 1 :]), chance * (1 - share))
    return (*leaves, *(entry[1] for entry in waiting))


@lru_cache(maxsize=4096)
def _split(
    cards: CardSet,
    left: Copies,
    playable: CardSet,
    needed: CardSet,
    has_play: bool,
    has_useless: bool,
) -> Split:
    total = left.weight(cards)
    if not cards & needed or not total:
        return 0.0, 0, 0.0
    soon = following(playable)
    options = [
        (PLAY if has_play else FIRST_PLAY, playable),
        (USELESS if has_useless or has_play else FIRST_USELESS, ~needed),
    ]
    if not cards & ~playable:
        options.append((WHICH_PLAYABLE, _half(cards)))
    elif not cards & ~soon:
        options.append((WHICH_NEXT, _half(cards)))
    else:
        options += [(WHICH_NEXT, soon), (WHICH, _half(cards & needed))]
    best: Split = (0.0, 0, 0.0)
    for worth, yes in options:
        share = left.weight(cards & yes) / total
        best = max(best, (worth * share * (1 - share), yes, share))
    return best


def _half(cards: CardSet) -> CardSet:
    for _ in range(cards.bit_count() // 2):
        cards &= cards - 1
    return cards
