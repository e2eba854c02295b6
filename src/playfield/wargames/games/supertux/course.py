"""How far a point of a level is from its goal, by way of its doors."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

_SECTOR = re.compile(r'\(sector\s+\(name "([^"]*)"')
# An object's properties are flat, but its script may hold brackets.
_OBJECT = re.compile(
    r"\((sequencetrigger|scripttrigger|door|spawnpoint)"
    r'((?:\s*\((?:[^()"]|"(?:[^"\\]|\\.)*")*\))+)',
    re.DOTALL,
)
_PROPERTY = re.compile(r'\(([\w-]+)\s+(?:"((?:[^"\\]|\\.)*)"|([^()]*))\)', re.DOTALL)
_WINS = re.compile(r"endsequence|fireworks|stoptux|Level\.finish\(true")
_SPAWN = re.compile(r'Level\.spawn\(\s*\\"(.*?)\\"\s*,\s*\\"(.*?)\\"')


class _Area(NamedTuple):
    sector: str
    x: float
    y: float
    width: float
    height: float

    def distance(self, sector: str, x: float, y: float) -> float:
        if sector != self.sector:
            return math.inf
        across = max(self.x - x, 0, x - self.x - self.width)
        return math.hypot(across, max(self.y - y, 0, y - self.y - self.height))


class Course:
    """Distances are straight lines within a sector: walls don't count."""

    def __init__(self, level: str) -> None:
        # For each goal and door, the distance that is left on reaching it.
        self._left: dict[_Area, float] = {}
        doors: dict[_Area, tuple[str, str]] = {}
        arrivals: dict[tuple[str, str], _Area] = {}
        for kind, area, properties in _objects(level):
            action = properties.get("sequence") or properties.get("script", "")
            if kind == "spawnpoint":
                arrivals[area.sector, properties.get("name", "")] = area
            elif _WINS.search(action):
                self._left[area] = 0
            elif spawn := _SPAWN.search(action):
                doors[area] = (spawn[1], spawn[2])
            elif kind == "door":
                doors[area] = (properties.get("sector", ""), properties.get("spawnpoint", ""))
        for _ in doors:
            for door, destination in doors.items():
                if arrival := arrivals.get(destination):
                    self._left[door] = self.distance(arrival.sector, arrival.x, arrival.y)

    def distance(self, sector: str, x: float, y: float) -> float:
        """Infinite where no goal can be reached, as in a boss's arena."""
        ways = (area.distance(sector, x, y) + left for area, left in self._left.items())
        return min(ways, default=math.inf)


def _objects(level: str) -> Iterator[tuple[str, _Area, dict[str, str]]]:
    parts = _SECTOR.split(level)
    for sector, text in zip(parts[1::2], parts[2::2], strict=True):
        for kind, body in _OBJECT.findall(text):
            properties = {key: quoted or bare for key, quoted, bare in _PROPERTY.findall(body)}
            box = (float(properties.get(key, 0)) for key in ("x", "y", "width", "height"))
            yield kind, _Area(sector, *box), properties
