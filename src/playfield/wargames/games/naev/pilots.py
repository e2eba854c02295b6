"""Prepares a pilot to whom the game would offer a mission, from what the mission's file asks."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from playfield.episode import GameError
from playfield.validation import unknown
from playfield.wargames.games.naev.exceptions import PLANETS, STANDINGS, VARIABLES

_HEADER = re.compile(r"<mission name=.*?</mission>", re.DOTALL)
_VARIABLE = re.compile(r'var\.peek\("(\w+)"\) (?:==|>=) (true|\d+)')
_STANDING = re.compile(r'playerStanding\("([^"]+)"\) (>=|>|<) (\d+)')
_CHANGE = re.compile(r'(?<!not )diff\.isApplied\( *"(\w+)"')
_HOMES = {
    "Empire": "Semper",
    "Dvaered": "Anecu",
    "Sirius": "Arashu",
    "Soromid": "Agino",
    "Za'lek": "Andors",
    "Proteron": "Protera Sigma",
    "Pirate": "Vorca",
    "FLF": "Sindbad",
}
# Those who let a pilot land on their bases only as a friend.
_HOSTS = {"Vorca": "Pirate", "Efferey": "Pirate", "Sindbad": "FLF", "Protera Sigma": "Proteron"}


@dataclass
class Pilot:
    planet: str = "Em 1"
    # The mission's name, and the game's own test for offering it, in Lua.
    mission: str = ""
    condition: str = "true"
    done: list[str] = field(default_factory=list)
    # Lasting changes to the galaxy.
    changes: list[str] = field(default_factory=list)
    variables: dict[str, bool | int | str] = field(default_factory=dict)
    standings: dict[str, int] = field(default_factory=dict)


def _header(file: Path) -> ElementTree.Element | None:
    match = _HEADER.search(file.read_text())
    return ElementTree.fromstring(match[0]) if match else None


def _earlier(folder: Path, header: ElementTree.Element) -> Iterator[str]:
    """The missions that must be done first."""
    headers = (_header(file) for file in folder.rglob("*.lua"))
    needs = {each.get("name"): each.findtext("avail/done") for each in headers if each is not None}
    name = header.findtext("avail/done")
    while name:
        yield name
        name = needs[name]


def stock_cores(folder: Path, model: str) -> list[str]:
    """The systems, engine and hull with which a ship is sold. `folder` holds the game's ships."""
    ships = (ElementTree.parse(file).getroot() for file in folder.glob("*.xml"))
    by_name = {ship.attrib["name"]: ship for ship in ships}
    if model not in by_name:
        raise GameError(unknown("ship", model, by_name))
    return [slot.text for slot in by_name[model].iterfind("slots/*") if slot.text]


def prepare(folder: Path, script: str, planet: str) -> Pilot:
    """`folder` holds the game's missions. An empty `script` is free flight."""
    if not script:
        return Pilot(planet or Pilot.planet)
    header = _header(folder / f"{script}.lua")
    assert header is not None
    factions = [node.text for node in header.iterfind("avail/faction")]
    home = next((home for name, home in _HOMES.items() if name in factions), _HOMES["Empire"])
    pilot = Pilot(
        planet or PLANETS.get(script) or header.findtext("avail/planet") or home,
        header.attrib["name"],
        header.findtext("avail/cond") or "true",
        list(_earlier(folder, header)) if header.findtext("avail/done") else [],
    )
    pilot.changes = _CHANGE.findall(pilot.condition)
    for name, value in _VARIABLE.findall(pilot.condition):
        pilot.variables[name] = value == "true" or int(value)
    if pilot.planet in _HOSTS:
        pilot.standings[_HOSTS[pilot.planet]] = 25
    for faction, comparison, bound in _STANDING.findall(pilot.condition):
        if comparison != "<":
            pilot.standings[faction] = max(int(bound) + 5, pilot.standings.get(faction, 0))
        elif bound == "0":
            pilot.standings[faction] = -5
    for prefix, variables in VARIABLES.items():
        pilot.variables |= variables if script.startswith(prefix) else {}
    for prefix, standings in STANDINGS.items():
        pilot.standings = (standings if script.startswith(prefix) else {}) | pilot.standings
    if pilot.planet == "Sindbad" or script.startswith(("shark/sh05", "dvaered/dv_antiflf03")):
        pilot.changes.insert(0, "FLF_base")
    return pilot
