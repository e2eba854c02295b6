"""What a level's doors, lifts, stairs and switches do to its floors and ceilings."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count

import numpy as np

from playfield.wargames.games.doom.wad import Level

KEY_THINGS = {"blue": (5, 40), "yellow": (6, 39), "red": (13, 38)}

# Line specials, by the numbers that Doom gives them.
EXITS = {11, 51, 52, 124}
TELEPORTS = {39, 97}
SWITCHES = {
    *(1, 7, 9, 11, 14, 15, 18, 20, 21, 23, 26, 27, 28, 29, 31, 32, 33, 34, 45, 51, 55),
    *(60, 61, 62, 63, 64, 65, 66, 67, 68, 69, 70, 71, 99, 101, 102, 103, 111, 112, 114, 115),
    *(117, 118, 122, 123, 127, 131, 132, 133, 134, 135, 136, 137, 140),
}
_SHOT = {24, 46, 47}
_HAND_DOORS = {1, 26, 27, 28, 31, 32, 33, 34, 117, 118}
_LOCKS = {"blue": {26, 32, 99, 133}, "yellow": {27, 34, 136, 137}, "red": {28, 33, 134, 135}}
_DOORS = {
    *(2, 4, 29, 46, 61, 63, 86, 90, 99, 103, 105, 106, 108, 109, 111, 112, 114, 115),
    *(133, 134, 135, 136, 137),
    *_HAND_DOORS,
}
_CEILING_TO_HIGHEST = {40}
_LIFTS = {10, 21, 62, 88, 120, 121, 122, 123}
_TO_LOWEST = {23, 37, 38, 60, 82, 84, *_LIFTS}
_TO_HIGHEST = {19, 45, 83, 102}
_TO_ABOVE_HIGHEST = {36, 70, 71, 98}
_TO_CEILING = {5, 24, 55, 56, 64, 65, 91, 94, 101}
_TO_NEXT = {18, 20, 22, 47, 119, 130, 131}
_TO_NEXT_AGAIN = {68, 69, 95, 128, 129, 132}
_UP_AND_DOWN = {53, 87}
_UP_BY = {14: 32, 15: 24, 58: 24, 59: 24, 66: 24, 67: 32, 92: 24, 93: 24, 140: 512}
_STAIRS = {7: 8, 8: 8, 100: 16, 127: 16}
_DONUT = 9

# Sectors that move when the level's bosses are dead, and doors that open after five minutes.
_BOSS_TAGS = (666, 667)
_TIMED_DOOR = 14


@dataclass
class Mechanism:
    """Moves sectors once one of its lines is reached. Heights are (sector, height)."""

    lines: list[int]
    key: str | None = None
    # True if it is worked in passing or from afar, so that nobody walks out of their way for it.
    in_passing: bool = False
    floors: list[tuple[int, int]] = field(default_factory=list)
    ceilings: list[tuple[int, int]] = field(default_factory=list)

    @property
    def sectors(self) -> set[int]:
        return {sector for sector, _ in (*self.floors, *self.ceilings)}


class _Sectors:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.floor: list[int] = level.sectors["floor"].tolist()
        self.ceiling: list[int] = level.sectors["ceiling"].tolist()
        self.neighbours: dict[int, set[int]] = defaultdict(set)
        # The sectors behind a sector's lines, in the order in which stairs look for a step.
        self.behind: dict[int, list[int]] = defaultdict(list)
        for line in range(len(level.lines)):
            match level.sectors_beside(line):
                case [front, back] if front != back:
                    self.neighbours[front].add(back)
                    self.neighbours[back].add(front)
                    self.behind[front].append(back)

    def tagged(self, tag: int) -> list[int]:
        return np.flatnonzero(self.level.sectors["tag"] == tag).tolist() if tag else []

    def move(self, mechanism: Mechanism, special: int, sector: int) -> None:
        if not (neighbours := self.neighbours[sector]):
            return
        own = self.floor[sector]
        floors = sorted(self.floor[each] for each in neighbours)
        ceilings = sorted(self.ceiling[each] for each in neighbours)
        higher = sorted({floor for floor in floors if floor > own}) or [own]
        targets = []
        if special in _DOORS:
            mechanism.ceilings.append((sector, ceilings[0] - 4))
        elif special in _CEILING_TO_HIGHEST:
            mechanism.ceilings.append((sector, ceilings[-1]))
        elif special in _TO_LOWEST:
            targets = [min(own, floors[0])]
        elif special in _TO_HIGHEST | _TO_ABOVE_HIGHEST:
            targets = [floors[-1] + 8 * (special in _TO_ABOVE_HIGHEST)]
        elif special in _TO_CEILING:
            targets = [min(self.ceiling[sector], ceilings[0])]
        elif special in _TO_NEXT:
            targets = higher[: len(mechanism.lines)]
        elif special in _TO_NEXT_AGAIN:
            targets = higher
        elif special in _UP_AND_DOWN:
            targets = floors
        elif special in _UP_BY:
            targets = [own + _UP_BY[special]]
        elif special in _STAIRS:
            mechanism.floors += zip(
                self._steps(sector), count(own + _STAIRS[special], _STAIRS[special])
            )
        elif special == _DONUT:
            ring = min(neighbours)
            outside = min(self.floor[each] for each in self.neighbours[ring] - {sector})
            mechanism.floors += [(sector, outside), (ring, outside)]
        mechanism.floors += [(sector, target) for target in targets]

    def _steps(self, first: int) -> list[int]:
        texture = [look.tobytes()[:8].upper() for look in self.level.sectors["look"]]
        steps = [first]
        while following := [
            each
            for each in self.behind[steps[-1]]
            if each not in steps and texture[each] == texture[first]
        ]:
            steps.append(following[0])
        return steps

    def worked_in_passing(self, special: int, moved: list[int], lines: list[int]) -> bool:
        beside = [self.level.sectors_beside(line) for line in lines]
        if special in _DOORS:
            # A door that opens from one side only is no way through from the other.
            fronts = {sides[0] for sides in beside if sides[-1] in moved}
            return len(fronts) > 1
        if special in _LIFTS & SWITCHES:
            return any(s[-1] in moved and self.floor[s[0]] < self.floor[s[-1]] for s in beside)
        return False


def mechanisms_of(level: Level, chained: bool) -> list[Mechanism]:
    """If `chained`, a sector also goes where it would once all the others have moved."""
    sectors = _Sectors(level)
    mechanisms = _mechanisms(level, sectors)
    moves = [(each.floors[:], each.ceilings[:]) for each in mechanisms]
    for pick in (min, max) if chained else ():
        sectors = _Sectors(level)
        for floors, ceilings in moves:
            for sector, height in floors:
                sectors.floor[sector] = pick(sectors.floor[sector], height)
            for sector, height in ceilings:
                sectors.ceiling[sector] = max(sectors.ceiling[sector], height)
        for mechanism, later in zip(mechanisms, _mechanisms(level, sectors), strict=True):
            mechanism.floors += later.floors
            mechanism.ceilings += later.ceilings
    return mechanisms


def _mechanisms(level: Level, sectors: _Sectors) -> list[Mechanism]:
    groups: dict[tuple[int, tuple[int, ...]], list[int]] = defaultdict(list)
    for line in np.flatnonzero(level.lines["special"]).tolist():
        special = int(level.lines["special"][line])
        if special in _HAND_DOORS:
            moved = level.sectors_beside(line)[1:]
        else:
            moved = sectors.tagged(level.lines["tag"][line])
        groups[special, tuple(moved)].append(line)

    by_itself = Mechanism([], in_passing=True)
    for tag in _BOSS_TAGS:
        for sector in sectors.tagged(tag):
            for special in (2, 38, 128):
                sectors.move(by_itself, special, sector)
    for sector in np.flatnonzero(level.sectors["special"] == _TIMED_DOOR).tolist():
        sectors.move(by_itself, 2, sector)

    mechanisms = [by_itself]
    for (special, moving), lines in groups.items():
        key = next((colour for colour, locks in _LOCKS.items() if special in locks), None)
        in_passing = special in _SHOT or sectors.worked_in_passing(special, list(moving), lines)
        mechanism = Mechanism(lines, key, in_passing)
        for sector in moving:
            sectors.move(mechanism, special, sector)
        if mechanism.floors or mechanism.ceilings:
            mechanisms.append(mechanism)
    return mechanisms
