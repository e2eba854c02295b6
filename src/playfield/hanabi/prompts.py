"""The rules and a seat's view, as text."""

from functools import cache, lru_cache

from playfield.hanabi.cards import (
    ANY_CARD,
    COLOUR_NAMES,
    COLOURS,
    RANKS,
    TOUCHED_BY,
    CardSet,
    cards_in,
    last_copies,
    needed_cards,
    playable_cards,
)
from playfield.hanabi.rules import hand_size
from playfield.hanabi.view import Event, View

MAX_NOTES_LENGTH = 2000
# No game lasts this many moves, so a higher `max_turns` is not worth the model's attention.
_NEVER_REACHED = 100
_MAX_LISTED_CARDS = 10

_RULES = """\
You are playing Hanabi, a cooperative card game, with seats 0 to {last_seat}. Each seat holds \
{size} cards and sees every hand but its own. Together, build five fireworks (R red, Y yellow, \
G green, W white, B blue), each from rank 1 up to 5. Each card added scores 1 for the team, up \
to 25. Each colour has three 1s, two each of 2, 3 and 4, and one 5.

On your turn, make one move:
- P0 plays your slot 0. If the card is not the next of its colour, it is discarded and the team \
loses one of 3 lives. A played 5 returns a hint token.
- D3 discards your slot 3 and returns a hint token. Not allowed with all 8 tokens.
- 1HR or 1H3 spends a hint token to show seat 1 all its red cards, or all its 3s. It must touch \
a card.
Slots count from 0. After a play or discard, your cards shift left and a new one takes the last \
slot. The game ends at 25, at no lives, or once each seat has had a turn after the last card is \
drawn{turn_limit}.

A hidden card is shown as the colours/ranks that hints leave possible: RG/1 is a red or green 1, \
and ? is any. {others}"""
_OTHERS_KNOWLEDGE = "Brackets after another seat's card hold what hints have told that seat. "
_ANSWER = "End your reply with one legal move, as in <action>P0</action>."
QUESTION = "Your move, in <action></action>?"
_ASK_FOR_NOTES = (
    f" Before it, write what you want to remember in <notes></notes>, in up to {MAX_NOTES_LENGTH}"
    " characters. Only you see your notes, on your next turn."
)


class Style:
    """One way to put a game into words."""

    def __init__(
        self, num_players: int, prompt_style: str, recent_moves: int | None, max_turns: int
    ) -> None:
        self._deduces = prompt_style == "deductions"
        # Without the earlier hints, a seat could not work out what the others know.
        self._shows_knowledge = self._deduces or recent_moves is not None
        # A round's worth starts with the seat's own last move, whose card it has yet to see.
        self._moves_shown = recent_moves or num_players
        rules = _RULES.format(
            last_seat=num_players - 1,
            size=hand_size(num_players),
            turn_limit=f", and after turn {max_turns}" if max_turns < _NEVER_REACHED else "",
            others=_OTHERS_KNOWLEDGE if self._shows_knowledge else "",
        )
        self.system_prompt = rules + _ANSWER + (_ASK_FOR_NOTES if prompt_style == "notes" else "")

    def render(self, view: View) -> str:
        seat, knowledge, history = view.seat, view.knowledge, view.history
        lines = [*map(_describe, history[-self._moves_shown :])]
        lines.append(
            f"Turn {len(history) + 1}. {_counters(view.hint_tokens, view.lives, view.deck_size)}\n"
            f"{_fireworks(view.fireworks)}\nDiscards: {' '.join(view.discards) or 'none'}"
        )
        for other, hand in enumerate(view.hands):
            if other == seat:
                lines.append(_OWN_SEATS[seat] + "".join(map(_own_slot, _SLOTS, knowledge[seat])))
            elif self._shows_knowledge:
                cards = zip(hand, map(_hinted, knowledge[other]), strict=True)
                shown = (card if told == "?" else f"{card}[{told}]" for card, told in cards)
                lines.append(_SEATS[other] + " ".join(shown))
            else:
                lines.append(_SEATS[other] + " ".join(hand))
        if self._deduces:
            lines += _deductions(view)
        if view.notes:
            lines.append(f"Your notes: {view.notes}")
        lines.append("Legal: " + " ".join(view.legal_moves))
        return "\n".join(lines)


style_for = lru_cache(maxsize=64)(Style)

_SEATS = tuple(f"Seat {seat}: " for seat in range(5))
_OWN_SEATS = tuple(f"Seat {seat} (you):" for seat in range(5))
_SLOTS = tuple(range(5))


def reminder(view: View) -> str:
    return f"Try again, with one of these in <action></action>: {' '.join(view.legal_moves)}"


@cache
def _describe(event: Event) -> str:
    seat, move, kind, card, touched = event
    if kind == "hint":
        clue = COLOUR_NAMES.get(move[2], f"{move[2]}s")
        slots = f"slot{'s' * (len(touched) > 1)} {' '.join(map(str, touched))}"
        return f"Seat {seat} hinted seat {move[0]} {clue}: {slots}."
    if kind == "pass":
        return f"Seat {seat} made no legal move and lost a life."
    verb = "discarded" if kind == "discard" else f"{kind}ed"
    return f"Seat {seat} {verb} {card} from slot {move[1]}."


@cache
def _counters(tokens: int, lives: int, deck_size: int) -> str:
    return f"Hint tokens {tokens}, lives {lives}, deck {deck_size or '0, your last turn'}."


@cache
def _fireworks(fireworks: tuple[int, ...]) -> str:
    return "Fireworks: " + " ".join(map("{}{}".format, COLOURS, fireworks))


@cache
def _hinted(cards: CardSet) -> str:
    if cards == ANY_CARD:
        return "?"
    colours = "".join(colour for colour in COLOURS if cards & TOUCHED_BY[colour])
    ranks = "".join(rank for rank in RANKS if cards & TOUCHED_BY[rank])
    return f"{'?' if colours == COLOURS else colours}/{'?' if ranks == RANKS else ranks}"


@cache
def _own_slot(slot: int, cards: CardSet) -> str:
    return f" {slot}={_hinted(cards)}"


def _deductions(view: View) -> list[str]:
    playable = playable_cards(view.fireworks)
    needed = needed_cards(view.fireworks, view.discards)
    critical = needed & last_copies(view.discards)
    unseen = view.unseen()

    def copies(cards: CardSet) -> int:
        return sum(unseen[card] for card in cards_in(cards))

    def percent(part: int, whole: int) -> int:
        # With at most 50 copies, rounding never turns a doubt into 0% or 100%.
        return round(100 * copies(part & whole) / copies(whole))

    lines = [
        f"Playable now: {' '.join(cards_in(playable & needed)) or 'none'}",
        f"Last copies: {' '.join(cards_in(critical)) or 'none'}",
        "Your slots, counting the cards you see:",
    ]
    for slot, possible in enumerate(view.possible_cards()):
        cards = cards_in(possible)
        odds = {"playable": playable, "last copy": critical, "useless": ~needed}
        facts = [f"{name} {percent(cs, possible)}%" for name, cs in odds.items() if cs & possible]
        if len(cards) <= _MAX_LISTED_CARDS:
            facts.insert(0, "|".join(cards))
        lines.append(f"{slot}: {', '.join(facts) or 'needed later'}")
    return lines
