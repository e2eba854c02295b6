"""Freeciv: a turn-based game of building an empire."""

import re
import string
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from playfield.wargames.game import Game, Launch, Session
from playfield.wargames.games.freeciv import plays
from playfield.wargames.missions import Condition, Difficulty, Mission
from playfield.wargames.primitives import Primitive
from playfield.wargames.runtime.installer import DebianInstaller
from playfield.wargames.scripts import Script
from playfield.wargames.trials import Trials

INSTALLER = DebianInstaller(
    "freeciv",
    [
        "adwaita-icon-theme",
        "fontconfig",
        "fonts-dejavu-core",
        "freeciv-client-gtk3",
        "freeciv-server",
    ],
    download_mb=135,
    setup=[
        "/usr/lib/*/gdk-pixbuf-2.0/gdk-pixbuf-query-loaders --update-cache",
        "update-mime-database /usr/share/mime",
        "/usr/lib/*/glib-2.0/glib-compile-schemas /usr/share/glib-2.0/schemas",
        "fc-cache --system-only",
    ],
)

# Each scenario's file, title, and own level of computer player.
_SCENARIOS: dict[str, tuple[str, Difficulty]] = {
    "british-isles": ("British Isles", "normal"),
    "earth-large": ("Earth (large)", "normal"),
    "earth-small": ("Earth (small)", "normal"),
    "europe": ("Europe", "normal"),
    "europe_1900_WWI": ("Europe 1900", "hard"),
    "france": ("France", "normal"),
    "hagworld": ("Hagworld", "easy"),
    "iberian-peninsula": ("Iberian Peninsula", "normal"),
    "italy": ("Italy", "easy"),
    "japan": ("Japan", "normal"),
    "north_america": ("North America", "normal"),
    "tutorial": ("Tutorial", "easy"),
}
_UNPLAYABLE = {
    "europe_1900_WWI": "Its 26 computer players think for minutes over a single turn.",
}
_MOST_RIVALS = 4
_GOAL = (
    "Be the last nation standing: you lose once you have neither cities nor units. On the way, "
    "gain 8 cities and 30 citizens, learn 10 advances, uncover 500 tiles and destroy 10 units."
)
_MILESTONES = (
    "us.new_cities >= 8",
    "us.new_citizens >= 30",
    "us.new_techs >= 10",
    "us.new_tiles >= 500",
    "us.units_killed >= 10",
)

_FIELDS = {
    "game.turn": "The turn, from 1",
    "game.year": "The year, negative for BCE",
    "game.server_state": "running, or over",
    "game.ruleset": "The rules in use",
    "game.ai_level": "The level of the computer players",
    "us.nation": "The player's nation",
    "us.gold": "Gold in the treasury",
    "us.city_count": "Cities",
    "us.citizens": "The cities' sizes, added up",
    "us.unit_count": "Units",
    "us.units_killed": "Units of others destroyed",
    "us.techs": "Advances known",
    "us.known_tiles": "Tiles that have been seen",
    "us.science_rate": "Percent of trade that goes to research",
    "us.tax_rate": "Percent of trade that goes to gold",
    "us.new_cities": "Cities, less those at the start",
    "us.new_citizens": "Citizens, less those at the start",
    "us.new_techs": "Advances, less those at the start",
    "us.new_tiles": "Known tiles, less those at the start",
    "players": "Each nation's `nation`, `alive`, `gold`, `city_count` and `unit_count`",
    "enemies": "The same, for the living rivals",
    "enemy.count": "Living rivals, not counting barbarians",
}
_PRIMITIVES = {
    # Records, so that giving a thing up and getting it again pays nothing.
    "delta_city_count": Primitive("record", ("us.city_count",)),
    "delta_unit_count": Primitive("record", ("us.unit_count",)),
    "delta_gold": Primitive("record", ("us.gold",)),
    "delta_known_tiles": Primitive("record", ("us.known_tiles",)),
    "turn_progress": Primitive("record", ("game.turn",)),
}


class Freeciv(Game):
    id = "freeciv"
    title = "Freeciv"
    release = "3.1.4"
    installer = INSTALLER
    memory_mb = 400
    verified = True

    tick_ms = Fraction(100)
    probe_ticks = 1

    keys = frozenset(
        {
            *string.ascii_lowercase,
            *string.digits,
            *"'/",
            "Shift",
            "Control",
            "Enter",
            "Escape",
            "Space",
        }
        | {"ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Backspace", "Tab"}
        | {f"F{number}" for number in range(1, 7)}
    )
    buttons = frozenset({"left", "middle", "right"})
    uses_pointer = True
    uses_wheel = True
    controls = (
        "Nothing happens until you act, so there is no need to wait. Shift+Enter, or the Turn Done "
        "button, ends the turn. Orders go to the unit in the white ring: 1-4 and 6-9 move it, as "
        "on a number pad (8 is up the screen), and moving onto an enemy attacks it. b has Settlers "
        "found a city, at least 3 tiles from any other. g and a click sends a unit to a tile, x "
        "has it explore, a has a worker choose its jobs, f fortifies, w passes to the next unit, "
        "and Space skips its turn. Left-click a unit to select it, or a city to choose what it "
        "builds. Right-click centres the map. F1 shows the map, F2 units, F3 nations, F4 cities, "
        "F5 the economy and F6 research. Escape closes a dialog. The menus list all other orders."
    )
    fields = _FIELDS
    primitives = _PRIMITIVES

    def missions(self) -> Iterator[Mission]:
        for file, (title, difficulty) in _SCENARIOS.items():
            yield Mission(
                f"freeciv.scenario.{file.lower().replace('_', '-')}",
                title,
                _GOAL,
                difficulty,
                time_limit_ticks=360_000,
                start={"scenario": file, "rivals": None, "units": None},
                milestones=tuple(map(Condition.parse, _MILESTONES)),
                unplayable=_UNPLAYABLE.get(file),
            )

    def check_start(self, start: Mapping[str, Any]) -> None:
        scenario, rivals, units = start["scenario"], start["rivals"], start["units"]
        playable = [file for file in _SCENARIOS if file not in _UNPLAYABLE]
        if scenario not in playable:
            raise ValueError(f"scenario must be one of {', '.join(playable)}")
        if rivals is not None and not (type(rivals) is int and 1 <= rivals <= _MOST_RIVALS):
            raise ValueError(f"rivals must be a whole number from 1 to {_MOST_RIVALS}")
        if units is not None and not re.fullmatch("c[cwxsdDaA]{0,18}", str(units)):
            raise ValueError("units must be c and then up to 18 of the letters cwxsdDaA")

    def start(self, launch: Launch) -> Session:
        from playfield.wargames.games.freeciv.session import FreecivSession

        return FreecivSession(INSTALLER, launch)

    def reference(self, mission: Mission) -> Script | None:
        return plays.REFERENCES.get(mission.id)

    def trials(self) -> Trials:
        return plays.TRIALS


GAME = Freeciv()
