"""Cards such as "R1", and sets of them as 25-bit masks."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from playfield.shuffling import shuffled

Card = str
# Bit `5 * colour + rank - 1` is set if that card is in the set.
CardSet = int

COLOURS = "RYGWB"
RANKS = "12345"
CLUES = COLOURS + RANKS
COLOUR_NAMES = dict(zip(COLOURS, ("red", "yellow", "green", "white", "blue"), strict=True))

CARDS = tuple(colour + rank for colour in COLOURS for rank in RANKS)
COPIES = {card: {"1": 3, "5": 1}.get(card[1], 2) for card in CARDS}
FULL_DECK = tuple(card for card in CARDS for _ in range(COPIES[card]))
COLOUR_OF = {card: COLOURS.index(card[0]) for card in CARDS}
RANK_OF = {card: int(card[1]) for card in CARDS}

BIT = {card: 1 << index for index, card in enumerate(CARDS)}
ANY_CARD: CardSet = (1 << len(CARDS)) - 1
TOUCHED_BY = {clue: sum(BIT[card] for card in CARDS if clue in card) for clue in CLUES}


def cards_in(cards: CardSet) -> list[Card]:
    found = []
    while cards:
        lowest = cards & -cards
        found.append(CARDS[lowest.bit_length() - 1])
        cards ^= lowest
    return found


@cache
def playable_cards(fireworks: tuple[int, ...]) -> CardSet:
    return sum(1 << 5 * colour + top for colour, top in enumerate(fireworks) if top < 5)


def needed_of_colour(colour: int, fireworks: Sequence[int], discards: Sequence[Card]) -> CardSet:
    """The cards that are not yet played, and whose firework can still reach them."""
    needed = 0
    for card in CARDS[5 * colour + fireworks[colour] : 5 * colour + 5]:
        if discards.count(card) == COPIES[card]:
            break
        needed |= BIT[card]
    return needed


def needed_cards(fireworks: Sequence[int], discards: Sequence[Card]) -> CardSet:
    return sum(needed_of_colour(colour, fireworks, discards) for colour in range(len(COLOURS)))


def last_copies(discards: Sequence[Card]) -> CardSet:
    """The cards of which all copies but one are discarded."""
    return sum(BIT[card] for card in CARDS if discards.count(card) == COPIES[card] - 1)


def shuffled_deck(seed: int) -> list[Card]:
    return shuffled(FULL_DECK, f"hanabi deck {seed}")


def checked_deck(cards: Iterable[str]) -> tuple[Card, ...]:
    """`cards` in canonical spelling, or a ValueError that says why they are not a deck."""
    deck = tuple(card.strip().upper() for card in cards)
    if len(deck) != len(FULL_DECK):
        raise ValueError(f"A deck has {len(FULL_DECK)} cards, not {len(deck)}")
    for card in deck:
        if card not in BIT:
            raise ValueError(f"{card[:20]!r} is not a card: write one of {COLOURS}, then 1 to 5")
    counts = Counter(deck)
    for card in CARDS:
        if counts[card] != COPIES[card]:
            raise ValueError(f"A deck has {COPIES[card]} of {card}, not {counts[card]}")
    return deck
