"""Works out a level's route: the keys and switches that it takes, in order, and then the exit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from playfield.wargames.games.doom.route import OUT_OF_REACH, Route
from playfield.wargames.games.doom.specials import EXITS, KEY_THINGS, Mechanism, mechanisms_of
from playfield.wargames.games.doom.terrain import PLAYER_START, STEP_HEIGHT, Terrain
from playfield.wargames.games.doom.wad import Ints, Level

# A player picks up what lies within 36 along each axis, even in a move that a ledge then stops.
_REACH, _LONG_REACH = 44, 56
_EXIT_FLOOR = 11
# A level with no exit ends when these are dead: the last boss's brain, or the biggest monsters.
_BOSSES = (88, 7, 16)
_BOSS_REACH = 96
# Reaching a boss leaves the fight still to be won.
_BOSS_WALK_WORTH = 0.5
# Running leaps, sectors that move after their neighbours have, the reach for a key, and the climb.
# A higher climb stands in for what is not modelled, such as a leap from a floor that has risen.
_LIBERTIES = (
    (False, False, _REACH, STEP_HEIGHT),
    (True, False, _REACH, STEP_HEIGHT),
    (True, True, _REACH, STEP_HEIGHT),
    *((True, True, _LONG_REACH, climb) for climb in (STEP_HEIGHT, 40, 72, 168)),
)


@dataclass(frozen=True, eq=False)
class _Errand:
    """A place to go: for a key, to work a mechanism, or to leave."""

    cells: Ints
    regions: frozenset[int]
    key: str | None = None
    mechanism: Mechanism | None = None
    # Sectors that must have moved first.
    shutters: frozenset[int] = frozenset()


class _Planner:
    def __init__(self, level: Level, leaps: bool, chained: bool, reach: int, climb: int) -> None:
        self._climb = climb
        self._terrain = terrain = Terrain(level, leaps)
        self._start = terrain.nearest_cell(terrain.things_of([PLAYER_START])[-1])
        mechanisms = mechanisms_of(level, chained)
        self._in_passing = [each for each in mechanisms if each.in_passing]
        self._errands = []
        for mechanism in (each for each in mechanisms if not each.in_passing):
            movable = {s for other in mechanisms if other is not mechanism for s in other.sectors}
            shutters = movable.intersection(*map(terrain.shutters_of, mechanism.lines))
            errand = self._errand(terrain.cells_that_work(mechanism.lines))
            self._errands.append(replace(errand, mechanism=mechanism, shutters=frozenset(shutters)))
        for colour, types in KEY_THINGS.items():
            if cells := [terrain.cells_near(at, reach) for at in terrain.things_of(types)]:
                self._errands.append(self._errand(np.concatenate(cells), key=colour))
        exit_lines = level.lines_with(EXITS)
        exit_floor = np.flatnonzero(level.sectors["special"][terrain.sector] == _EXIT_FLOOR)
        self._exit = self._errand(np.concatenate([terrain.cells_that_work(exit_lines), exit_floor]))
        self._worth = 1.0

    def aim_at_boss(self) -> None:
        """Make the exit the place, of those in reach, that is nearest to the level's boss."""
        terrain = self._terrain
        bosses = next(filter(None, (terrain.things_of([boss]) for boss in _BOSSES)))
        done = self._run(self._errands, self._start)
        regions = terrain.regions_in_reach(self._links(done), self._start)
        cells = np.flatnonzero(np.isin(terrain.region, regions))
        gaps = terrain.gaps(cells, *np.array(bosses).T).min(axis=1)
        self._exit = self._errand(cells[gaps < gaps.min() + _BOSS_REACH])
        self._worth = _BOSS_WALK_WORTH

    def route(self) -> Route | None:
        needed = self._run(self._errands, self._start)
        if self._exit not in needed:
            return None
        needed.remove(self._exit)
        for errand in needed[::-1]:
            others = [each for each in needed if each is not errand]
            if self._exit in self._run(others, self._start):
                needed = others
        return self._walk(needed)

    def _errand(self, cells: Ints, key: str | None = None) -> _Errand:
        return _Errand(cells, frozenset(self._terrain.region[cells].tolist()), key)

    def _worked(self, done: Sequence[_Errand]) -> list[Mechanism]:
        keys = {None, *(errand.key for errand in done)}
        worked = [each for each in self._in_passing if each.key in keys]
        return worked + [errand.mechanism for errand in done if errand.mechanism]

    def _links(self, done: Sequence[_Errand]) -> NDArray[np.bool_]:
        return self._terrain.open_links(self._worked(done), self._climb)

    def _possible(
        self, errands: Sequence[_Errand], done: Sequence[_Errand], cell: int
    ) -> list[_Errand]:
        """Those that can be done next from `cell`, nearest first."""
        regions = self._terrain.regions_in_reach(self._links(done), cell).tolist()
        rank = {region: index for index, region in enumerate(regions)}
        keys = {None, *(errand.key for errand in done)}
        moved = {sector for mechanism in self._worked(done) for sector in mechanism.sectors}
        ranks = {
            errand: min(rank[region] for region in reached)
            for errand in errands
            if errand not in done
            and errand.shutters <= moved
            and (errand.mechanism is None or errand.mechanism.key in keys)
            and (reached := [region for region in errand.regions if region in rank])
        }
        return sorted(ranks, key=ranks.__getitem__)

    def _run(
        self, errands: Sequence[_Errand], cell: int, done: Sequence[_Errand] = ()
    ) -> list[_Errand]:
        """All that can be done from `cell`, in an order that works, up to the exit."""
        done = list(done)
        while self._exit not in done and (
            possible := self._possible([*errands, self._exit], done, cell)
        ):
            done += possible
        return done

    def _walk(self, needed: list[_Errand]) -> Route:
        terrain, here = self._terrain, self._start
        done: list[_Errand] = []
        distances, legs = [], []
        opened_by = np.full(terrain.region_count, -2)
        while self._exit not in done:
            links = self._links(done)
            regions = terrain.regions_in_reach(links, self._start)
            opened_by[regions[opened_by[regions] == -2]] = len(done) - 1
            left = [each for each in needed if each not in done] or [self._exit]
            if not (options := self._possible(left, done, here)):
                # The way back from a one-way drop takes something that the way on doesn't need.
                here = self._start
                options = self._possible(left, done, here)
            for errand in options:
                distance, nearest = terrain.walks_to(links, errand.cells)
                if self._exit in self._run(needed, nearest[here], [*done, errand]):
                    break
            done.append(errand)
            distances.append(np.minimum(distance, OUT_OF_REACH).astype(np.uint16))
            legs.append(distance[here])
            here = nearest[here]
        return Route(
            corner=np.array(terrain.corner),
            cell_at=terrain.cell_at,
            distances=np.array(distances),
            legs=np.array(legs),
            keys=np.array([errand.key or "" for errand in done]),
            opened_by=opened_by[terrain.region].astype(np.int8),
            starts=terrain.points_around(self._start),
            worth=np.array(self._worth),
        )


def plan_route(level: Level) -> Route:
    """The route that takes the fewest liberties."""
    has_exit = level.lines_with(EXITS) or (level.sectors["special"] == _EXIT_FLOOR).any()
    for liberties in _LIBERTIES:
        planner = _Planner(level, *liberties)
        if not has_exit:
            planner.aim_at_boss()
        if route := planner.route():
            return route
    raise ValueError("The level has no route to its exit.")
