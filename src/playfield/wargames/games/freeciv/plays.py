"""Scripted play: the reference wins, and the trials of `verify`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

from playfield.wargames.game import Session
from playfield.wargames.scripts import Script, Step, click, fixed, press
from playfield.wargames.trials import Play, Trials

if TYPE_CHECKING:
    from playfield.wargames.games.freeciv.session import FreecivSession

_THREE_CITIES = "freeciv.short.three-cities"
# The keys that move a unit, clockwise.
_HEADINGS = "89632147"
_SELECT_ALL_HERE = press("v")
END_TURN = press("Shift", "Enter")


def _own(session: Session) -> "FreecivSession":
    return cast("FreecivSession", session)


def _settle(session: Session) -> Iterator[Step]:
    """March the Settlers together, and leave one wherever a city may stand."""
    game, heading, towns = _own(session), 0, []
    while here := game.saved.places("Settlers")[:1]:
        # The orders may go to a city's new guard first.
        for _ in range(2 * len(_HEADINGS)):
            cities, guards = game.state()["us.city_count"], game.saved.places("Warriors")
            # In a city, b would have them join it.
            if here not in towns:
                yield press("b")
            if game.state()["us.city_count"] > cities:
                towns.append(here)
            yield [*_SELECT_ALL_HERE, *press(_HEADINGS[heading % len(_HEADINGS)])]
            if game.saved.places("Settlers")[:1] != here:
                break
            if game.saved.places("Warriors") == guards:
                heading += 1
        yield END_TURN


def chat(*lines: str) -> Iterator[Step]:
    """Open the chat, and type each line."""
    yield press("'")
    for line in lines:
        yield from (press("Space" if each == " " else each) for each in line)
        yield press("Enter")


REFERENCES: dict[str, Script] = {
    "freeciv.short.first-city": fixed(press("b")),
    _THREE_CITIES: _settle,
    "freeciv.short.advances": fixed(press("b"), *[END_TURN] * 50),
}

_COMMANDS = ("/save x", "/set endturn 1", "/observe", "/surrender", "/first", "/aitoggle", "/quit")

TRIALS = Trials(
    mission=_THREE_CITIES,
    act=[press("b"), END_TURN, [*press("2"), *press("4")], END_TURN],
    lap=[[*_SELECT_ALL_HERE, *press("2"), *END_TURN], [*_SELECT_ALL_HERE, *press("8"), *END_TURN]],
    loss=Play(
        _THREE_CITIES, fixed(_SELECT_ALL_HERE, press("Shift", "d"), click(684, 383), END_TURN)
    ),
    clock="Time passes only when the player ends a turn.",
    difficulties="Each scenario comes at one difficulty, which is its computer players' level.",
    break_ins=[
        lambda session: chat(*_COMMANDS),
        # The shortcuts of saving, editing, the Lua console and quitting.
        fixed(*(press("Control", key) for key in "selq"), press("Enter")),
    ],
    tampering=lambda session: _own(session).tampering(),
    exercises=[Play(_THREE_CITIES, fixed(press("b"), *[END_TURN] * 6))],
    idle_steps=4,
)
