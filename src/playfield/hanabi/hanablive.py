"""Reads and writes games in the JSON format of hanab.live (version 3).

Its suits are red, yellow, green, blue and purple. Purple stands for our white.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from playfield.environment import Whole
from playfield.hanabi.cards import RANK_OF, RANKS, checked_deck
from playfield.hanabi.moves import ACTION, PASS, Move
from playfield.hanabi.rules import Game, hand_size, why_illegal
from playfield.validation import unknown, validated

MAX_FILE_BYTES = 1_000_000

_SUITS = "RYGBW"
_VARIANT = "No Variant"
_PLAY, _DISCARD, _COLOUR_HINT, _RANK_HINT, _END, _END_BY_VOTE = range(6)
_ENDED_BY_PLAYER = 4


class _Card(BaseModel):
    suit: Annotated[Whole, Field(ge=0, le=4)] = Field(alias="suitIndex")
    rank: Annotated[Whole, Field(ge=1, le=5)]


class _Action(BaseModel):
    type: Annotated[Whole, Field(ge=_PLAY, le=_END_BY_VOTE)]
    target: Whole
    value: Whole | None = None


class _Options(BaseModel):
    model_config = ConfigDict(extra="allow")

    variant: str = _VARIANT
    starting_player: Annotated[Whole, Field(ge=0, le=4)] = Field(0, alias="startingPlayer")


class _Header(BaseModel):
    """Read first, so that another variant is refused by its name and not by its sixth suit."""

    model_config = ConfigDict(extra="allow")

    options: _Options | None = None
    characters: list[Any] | None = None


class _Record(BaseModel):
    players: list[str] = Field(min_length=2, max_length=5)
    deck: list[_Card] = Field(max_length=100)
    actions: list[_Action] = Field(max_length=1000)


_RULE_CHANGES = ("oneExtraCard", "oneLessCard", "allOrNothing", "detrimentalCharacters")
# These change no rule, or only allow a move that is refused where it occurs.
_HARMLESS = (
    *("timed", "timeBase", "timePerTurn", "speedrun", "cardCycle", "deckPlays", "emptyClues"),
    *("numPlayers", "tableName", "maxPlayers"),
)


@dataclass(frozen=True, slots=True)
class RecordedGame:
    """`playfield.make("hanabi-xml", **arguments)` and these `replies`, in order, play the game."""

    arguments: dict[str, Any]
    replies: list[str]
    players: list[str]
    # False if the record stops before the rules end the game. The episode then has a turn left.
    finished: bool


def read_game(path: Path | str) -> RecordedGame:
    """The game in a file, or a ValueError that names the file and the cause."""
    with Path(path).open("rb") as file:
        content = file.read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise ValueError(f"{path}: a hanab.live game has at most {MAX_FILE_BYTES:,} bytes.")
    try:
        data = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path}: not valid JSON: {error}.") from None
    return from_json(data, str(path))


def from_json(data: object, source: str = "hanab.live game") -> RecordedGame:
    if not isinstance(data, Mapping):
        raise ValueError(f"{source}: expected one JSON object with players, deck and actions.")
    header = validated(_Header, data, source)
    options = header.options or _Options()
    if change := _changed_rule(header, options):
        raise ValueError(f"{source}: {change}")
    record = validated(_Record, data, source)
    try:
        return _replay(record, options.starting_player)
    except ValueError as error:
        raise ValueError(f"{source}: {str(error).rstrip('.')}.") from None


def _changed_rule(header: _Header, options: _Options) -> str | None:
    refusal = f"Playfield plays only {_VARIANT!r}, not "
    if options.variant.strip().lower() != _VARIANT.lower():
        return f"{refusal}the variant {options.variant[:100]!r}."
    if header.characters:
        return f"{refusal}'characters'."
    for name, value in (options.model_extra or {}).items():
        if name in _RULE_CHANGES:
            if value:
                return f"{refusal}the option {name!r}."
        elif name not in _HARMLESS:
            # It may be a misspelt rule change, which would give another game in silence.
            return unknown(
                "option", name, ("variant", "startingPlayer", *_RULE_CHANGES, *_HARMLESS)
            )
    for name in header.model_extra or {}:
        if name.lower() in ("options", "option", "variant"):
            return f"the variant and the other options belong under 'options', not {name!r}."
    return None


class _Hands:
    """Where each card of the deck is held. hanab.live names a card by its index in the deck."""

    def __init__(self, num_players: int) -> None:
        size = hand_size(num_players)
        self.held = [list(range(seat * size, (seat + 1) * size)) for seat in range(num_players)]
        self._next = num_players * size

    def replace(self, seat: int, slot: int, deck_size: int) -> int:
        if deck_size:
            self.held[seat].append(self._next)
            self._next += 1
        return self.held[seat].pop(slot)


def _replay(record: _Record, first: int) -> RecordedGame:
    count = len(record.players)
    if first >= count:
        raise ValueError(f"startingPlayer is {first}, but there are {count} players")
    deck = checked_deck(f"{_SUITS[card.suit]}{card.rank}" for card in record.deck)
    # Our seat 0 always starts, so the table is turned until the starting player sits there.
    dealt, shift = count * hand_size(count), first * hand_size(count)
    deck = deck[shift:dealt] + deck[:shift] + deck[dealt:]
    hands = _Hands(count)
    hands.held = hands.held[first:] + hands.held[:first]

    game = Game(deck, count)
    for number, action in enumerate(record.actions):
        if action.type in (_END, _END_BY_VOTE):
            break
        try:
            game.apply(_legal_move(action, game, hands, first))
        except ValueError as error:
            raise ValueError(f"actions.{number}: {error}") from None
    return RecordedGame(
        arguments={"num_players": count, "deck": list(deck)},
        replies=[ACTION.wrap(event.move) for event in game.history],
        players=record.players[first:] + record.players[:first],
        finished=game.end_reason is not None,
    )


def _legal_move(action: _Action, game: Game, hands: _Hands, first: int) -> Move:
    if game.end_reason:
        raise ValueError("The game is already over")
    if action.type in (_PLAY, _DISCARD):
        if action.target not in hands.held[game.seat]:
            raise ValueError(f"Card {action.target} is not in the hand of the player to move")
        slot = hands.held[game.seat].index(action.target)
        hands.replace(game.seat, slot, game.deck_size)
        move = f"{'P' if action.type == _PLAY else 'D'}{slot}"
    else:
        clues = dict(enumerate(_SUITS) if action.type == _COLOUR_HINT else enumerate(RANKS, 1))
        if action.value not in clues:
            raise ValueError(
                f"This hint's value is {min(clues)} to {max(clues)}, not {action.value}"
            )
        if not 0 <= action.target < game.num_players:
            raise ValueError(f"There is no player {action.target}")
        move = f"{(action.target - first) % game.num_players}H{clues[action.value]}"
    view = game.view()
    if move not in view.legal_moves:
        raise ValueError(f"{move} is not legal. {why_illegal(view, move)}")
    return move


def to_json(details: Mapping[str, Any]) -> dict[str, Any]:
    """An episode's `details()` as a hanab.live game. One that stopped early gets an end action."""
    count, deck = details["players"], details["deck"].split()
    game, hands = Game(deck, count), _Hands(count)
    actions = []
    for move in details["moves"].split():
        if move == PASS:
            raise ValueError("hanab.live has no move for a turn lost under on_invalid='lose_life'.")
        if move[1] != "H":
            kind = _PLAY if move[0] == "P" else _DISCARD
            target, value = hands.replace(game.seat, int(move[1]), game.deck_size), 0
        elif move[2] in RANKS:
            kind, target, value = _RANK_HINT, int(move[0]), int(move[2])
        else:
            kind, target, value = _COLOUR_HINT, int(move[0]), _SUITS.index(move[2])
        actions.append({"type": kind, "target": target, "value": value})
        game.apply(move)
    if not game.end_reason:
        actions.append({"type": _END, "target": game.seat, "value": _ENDED_BY_PLAYER})
    return {
        "players": [f"Seat {seat}" for seat in range(count)],
        "deck": [{"suitIndex": _SUITS.index(card[0]), "rank": RANK_OF[card]} for card in deck],
        "actions": actions,
        "options": {"variant": _VARIANT},
    }
