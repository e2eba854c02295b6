"""The trusted state, read from a game that the server has saved. No chat can write there."""

import csv
import re
from typing import Any

from playfield.episode import GameError

USER = "agent"

_SECTION = re.compile(r"^\[(\w+)\]$", re.MULTILINE)
_UNKNOWN_TILE = "u"


class SavedGame:
    """Text that a player typed, such as a city's name, is quoted and stays on its own line."""

    def __init__(self, text: str) -> None:
        parts = _SECTION.split(text)
        self._sections = dict(zip(parts[1::2], parts[2::2], strict=True))
        self.settings = self._sections["settings"]
        self._seats = [name for name in self._sections if re.fullmatch(r"player\d+", name)]
        self._us = next((s for s in self._seats if self._text(s, "username") == USER), None)

    def fields(self) -> dict[str, Any] | None:
        """None if the player has no seat."""
        seats, us = self._seats, self._us
        if us is None:
            return None
        players = {seat: self._player(seat) for seat in seats if not self._is_barbarian(seat)}
        rivals = [seat for seat in players if seat != us]
        enemies = [players[seat] for seat in rivals if players[seat]["alive"]]
        team = self._text(us, "team_no")
        research = next(row for row in self._table("research", "r") if row["number"] == team)
        rows = re.findall(r'^map_t\d+="(.*)"$', self._sections[us], re.MULTILINE)
        cities = self._table(us, "c")
        if len(cities) != players[us]["city_count"]:
            raise GameError("Freeciv's saved game doesn't list the player's cities in one table.")
        return {
            "alive": players[us]["alive"],
            "game.turn": self._number("game", "turn"),
            "game.year": self._number("game", "year"),
            "game.ruleset": self._text("savefile", "rulesetdir"),
            "game.ai_level": self._text(rivals[0], "ai.level").lower(),
            **{f"us.{name}": value for name, value in players[us].items() if name != "alive"},
            "us.citizens": sum(int(city["size"]) for city in cities),
            "us.units_killed": self._number(us.replace("player", "score"), "units_killed"),
            # The first flag stands for no advance.
            "us.techs": research["done"][1:].count("1"),
            "us.known_tiles": sum(len(row) - row.count(_UNKNOWN_TILE) for row in rows),
            "us.science_rate": self._number(us, "rates.science"),
            "us.tax_rate": self._number(us, "rates.tax"),
            "players": list(players.values()),
            "enemies": enemies,
            "enemy.count": len(enemies),
        }

    def places(self, kind: str) -> list[tuple[str, str]]:
        """Where the player's units of one kind stand."""
        units = self._table(self._us or "", "u")
        return [(unit["x"], unit["y"]) for unit in units if unit["type_by_name"] == kind]

    def _player(self, seat: str) -> dict[str, Any]:
        return {
            "nation": self._text(seat, "nation"),
            "alive": self._text(seat, "is_alive") == "TRUE",
            "gold": self._number(seat, "gold"),
            "city_count": self._number(seat, "ncities"),
            "unit_count": self._number(seat, "nunits"),
        }

    def _is_barbarian(self, seat: str) -> bool:
        return self._text(seat, "ai.barb_type") != "None"

    def _text(self, section: str, key: str) -> str:
        return self._sections[section].split(f"\n{key}=", 1)[1].partition("\n")[0].strip('"')

    def _number(self, section: str, key: str) -> int:
        return int(self._text(section, key))

    def _table(self, section: str, key: str) -> list[dict[str, str]]:
        lines = self._sections[section].partition(f"\n{key}={{")[2].partition("\n}")[0]
        return list(csv.DictReader(lines.split("\n"), escapechar="\\", doublequote=False))
