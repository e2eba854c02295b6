"""A level as a grid of places where the player can stand, and the moves between them."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from scipy.sparse import csgraph, csr_array

from playfield.wargames.games.doom.route import CELL
from playfield.wargames.games.doom.specials import SWITCHES, TELEPORTS, Mechanism
from playfield.wargames.games.doom.wad import Ints, Level

# The player's radius is 16. With a little less, every gap that a player fits holds a cell's
# centre, and no gap of 24 between bars does.
CLEARANCE = 12
STEP_HEIGHT = 24
PLAYER_HEIGHT = 56
SWITCH_REACH = 56
# A running player covers two cells a tic, and in t tics falls t * t / 2.
LONGEST_LEAP = 36
_CELLS_A_TIC = 2

START_SPREAD = 48
_CLEAR_OF_THINGS = 56

PLAYER_START = 1
_STARTS = (1, 2, 3, 4, 11)
_TELEPORT_LANDING = 14
_IMPASSABLE = 1
_MULTIPLAYER_ONLY = 16
_PILLARS = (
    *(25, 26, 27, 28, 29, 30, 31, 32, 33, 35, 36, 37, 41, 42, 43, 44, 45, 46, 47, 48),
    *(54, 55, 56, 57, 70, 85, 86, 2028),
)
_PILLAR_RADIUS = 16
_DIRECTIONS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


class Terrain:
    """Cells are numbered. A region is a connected patch of cells that touch the same sectors,
    so that whatever moves, its cells are all in reach or all out of it."""

    def __init__(self, level: Level, leaps: bool) -> None:
        self.level = level
        self.things = level.things[level.things["flags"] & _MULTIPLAYER_ONLY == 0]
        xs, ys = level.vertices["x"].astype(int), level.vertices["y"].astype(int)
        margin = LONGEST_LEAP + 2
        self.corner = (int(xs.min() // CELL - margin), int(ys.min() // CELL - margin))
        width, height = (int(np.ptp(each)) // CELL + 2 * margin + 2 for each in (xs, ys))
        shape = (width, height)
        standable = self._standable(shape)
        self.columns, self.rows = np.nonzero(standable)
        self.count = len(self.columns)
        self.cell_at = np.full(shape, -1, np.int32)
        self.cell_at[standable] = np.arange(self.count)
        self.x, self.y = (self.columns + self.corner[0]) * CELL, (self.rows + self.corner[1]) * CELL
        self.sector = level.sectors_at(self.x, self.y)
        self._kind, self._kind_sectors, self._kind_starts = self._classify()

        walks = self._walks()
        same = self._kind[walks[0]] == self._kind[walks[1]]
        self.region_count, self.region = csgraph.connected_components(
            self._graph(walks[0][same], walks[1][same], walks[2][same], self.count), directed=False
        )
        teleports = self._teleports()
        moves = np.hstack([teleports, walks, *(self._leaps() if leaps else [])])
        self._from, self._to, self._length = moves
        # A link stands for all the moves from one region to another.
        is_teleport = np.arange(moves.shape[1]) < teleports.shape[1]
        pairs = self.region[self._from].astype(np.int64) * self.region_count + self.region[self._to]
        _, sample, self._link = np.unique(
            pairs * 2 + is_teleport, return_index=True, return_inverse=True
        )
        self._link_from, self._link_to = self._from[sample], self._to[sample]
        self._link_teleports = is_teleport[sample]

    def things_of(self, types: Iterable[int]) -> list[tuple[int, int]]:
        chosen = self.things[np.isin(self.things["type"], list(types))]
        return list(zip(chosen["x"].tolist(), chosen["y"].tolist(), strict=True))

    def cells_near(self, point: tuple[int, int], reach: float) -> Ints:
        columns, rows, _ = self._near((*point, *point), reach)
        return self._cells(columns, rows)

    def nearest_cell(self, point: tuple[int, int]) -> int:
        cells = self.cells_near(point, 64)
        return int(cells[self.gaps(cells, *point).argmin()])

    def gaps(self, cells: Ints, xs: Ints | int, ys: Ints | int) -> NDArray[np.float64]:
        """By cell and point, the straight distance."""
        # Apart, as mypy takes minutes over NumPy's overloads when they are nested.
        across: Ints = self.x[cells, None] - xs
        along: Ints = self.y[cells, None] - ys
        gaps: NDArray[np.float64] = np.hypot(across, along)
        return gaps

    def points_around(self, cell: int) -> Ints:
        """Points near a cell, on the same floor, that are well clear of walls and things."""
        here = (int(self.x[cell]), int(self.y[cell]))
        cells = self.cells_near(here, START_SPREAD)
        others = self.things[~np.isin(self.things["type"], _STARTS)]
        gaps = self.gaps(cells, others["x"], others["y"])
        clear = gaps.min(1) > _CLEAR_OF_THINGS
        for dx, dy in _DIRECTIONS:
            beside = self.cell_at[self.columns[cells] + 2 * dx, self.rows[cells] + 2 * dy]
            clear &= (beside >= 0) & (self.region[beside] == self.region[cell])
        chosen = cells[clear] if clear.any() else [cell]
        return np.column_stack([self.x[chosen], self.y[chosen]])

    def cells_that_work(self, lines: Iterable[int]) -> Ints:
        """Where the player presses or crosses one of these lines."""
        found = [np.empty(0, np.int64)]
        for line in lines:
            is_switch = self.level.lines["special"][line] in SWITCHES
            reach, overhang = (SWITCH_REACH, CELL) if is_switch else (CLEARANCE, 0)
            columns, rows, in_front = self._near(self.level.ends(line), reach, overhang)
            found.append(self._cells(columns, rows, in_front | (not is_switch)))
        return np.concatenate(found)

    def shutters_of(self, line: int) -> set[int]:
        """The closed sectors that lie in front of a switch."""
        if self.level.lines["special"][line] not in SWITCHES:
            return set()
        x1, y1, x2, y2 = self.level.ends(line)
        out = np.arange(2, SWITCH_REACH - CLEARANCE, 2) / np.hypot(x2 - x1, y2 - y1)
        x, y = (x1 + x2) / 2 + out * (y2 - y1), (y1 + y2) / 2 - out * (x2 - x1)
        sectors = self.level.sectors_at(x.astype(np.int64), y.astype(np.int64))
        heights = self.level.sectors[sectors]
        return set(sectors[heights["floor"] >= heights["ceiling"]].tolist())

    def open_links(self, worked: Iterable[Mechanism], climb: int) -> NDArray[np.bool_]:
        """Which links can be passed, if each moving sector is wherever it suits the player."""
        lowest, highest = (self.level.sectors["floor"].astype(int) for _ in range(2))
        ceiling = self.level.sectors["ceiling"].astype(int)
        for mechanism in worked:
            for sector, height in mechanism.floors:
                lowest[sector] = min(lowest[sector], height)
                highest[sector] = max(highest[sector], height)
            for sector, height in mechanism.ceilings:
                ceiling[sector] = max(ceiling[sector], height)
        lowest, highest = self._of_kinds(np.maximum, lowest), self._of_kinds(np.maximum, highest)
        ceiling = self._of_kinds(np.minimum, ceiling)
        here, there = self._kind[self._link_from], self._kind[self._link_to]
        steps_up = lowest[there] - highest[here] <= climb
        fits = ceiling[there] - np.maximum(lowest[there], lowest[here]) >= PLAYER_HEIGHT
        passable: NDArray[np.bool_] = (steps_up & fits) | self._link_teleports
        return passable

    def regions_in_reach(self, links: NDArray[np.bool_], cell: int) -> Ints:
        """Nearest first."""
        ends = (self.region[self._link_from[links]], self.region[self._link_to[links]])
        graph = self._graph(*ends, np.ones(links.sum()), self.region_count)
        order = csgraph.breadth_first_order(
            graph, self.region.item(cell), return_predecessors=False
        )
        return order.astype(np.int64)

    def walks_to(self, links: NDArray[np.bool_], targets: Ints) -> tuple[NDArray[np.float64], Ints]:
        """Each cell's walking distance to the nearest of `targets`, and which that is."""
        usable = links[self._link]
        graph = self._graph(self._to[usable], self._from[usable], self._length[usable], self.count)
        distance, _, nearest = csgraph.dijkstra(
            graph, indices=np.unique(targets), min_only=True, return_predecessors=True
        )
        return distance, nearest.astype(np.int64)

    @staticmethod
    def _graph(origins: Ints, ends: Ints, lengths: NDArray[np.number], size: int) -> csr_array:
        places = (origins.astype(np.int32), ends.astype(np.int32))
        return csr_array((lengths.astype(float), places), shape=(size, size))

    def _near(
        self, ends: tuple[int, int, int, int], reach: float, overhang: int | None = None
    ) -> tuple[Ints, Ints, NDArray[np.bool_]]:
        """Grid places less than `reach` from a line, and whether each is in front of it.

        With `overhang`, only those that face the line, or lie no further beyond its ends.
        """
        x1, y1, x2, y2 = ends
        x, y = np.meshgrid(
            *(
                np.arange((min(a, b) - reach) // CELL, (max(a, b) + reach) // CELL + 1) * CELL
                for a, b in ((x1, x2), (y1, y2))
            )
        )
        dx, dy = x2 - x1, y2 - y1
        along = ((x - x1) * dx + (y - y1) * dy) / max(1, dx * dx + dy * dy)
        on_line = along.clip(0, 1)
        near = np.hypot(x - x1 - on_line * dx, y - y1 - on_line * dy) < reach
        if overhang is not None:
            near &= abs(along - on_line) * np.hypot(dx, dy) <= overhang
        x, y = x[near].astype(np.int64), y[near].astype(np.int64)
        return x // CELL - self.corner[0], y // CELL - self.corner[1], (y - y1) * dx < dy * (x - x1)

    def _cells(self, columns: Ints, rows: Ints, chosen: NDArray[np.bool_] | bool = True) -> Ints:
        cells = self.cell_at[columns, rows].astype(np.int64)
        return cells[(cells >= 0) & chosen]

    def _standable(self, shape: tuple[int, int]) -> NDArray[np.bool_]:
        free = np.ones(shape, bool)
        level = self.level
        for line, flags in enumerate(level.lines["flags"].tolist()):
            if flags & _IMPASSABLE or len(level.sectors_beside(line)) == 1:
                free[self._near(level.ends(line), CLEARANCE)[:2]] = False
        # What no arrival can get to lies outside the level, or is only there to be looked at.
        patches = np.empty(shape, np.int32)
        ndimage.label(free, np.ones((3, 3)), patches)
        arrivals = self.things_of([PLAYER_START, _TELEPORT_LANDING])
        inside = np.concatenate([patches[self._near((*at, *at), CLEARANCE)[:2]] for at in arrivals])
        free &= np.isin(patches, inside)
        for pillar in self.things_of(_PILLARS):
            free[self._near((*pillar, *pillar), _PILLAR_RADIUS + CLEARANCE)[:2]] = False
        return free

    def _classify(self) -> tuple[Ints, Ints, Ints]:
        """Each cell's kind, which is the set of sectors under a player there, and each kind's
        sectors, laid end to end, with where each kind's begin."""
        sector_count = len(self.level.sectors)
        touches = [np.arange(self.count) * sector_count + self.sector]
        for line in range(len(self.level.lines)):
            if len(beside := self.level.sectors_beside(line)) == 2:
                cells = self._cells(*self._near(self.level.ends(line), CLEARANCE)[:2])
                touches += [cells * sector_count + sector for sector in beside]
        cells, sectors = np.divmod(np.unique(np.concatenate(touches)), sector_count)
        marks = np.random.default_rng(0).integers(2**56, size=sector_count)
        signatures = np.add.reduceat(marks[sectors], np.searchsorted(cells, np.arange(self.count)))
        _, samples, kind = np.unique(signatures, return_index=True, return_inverse=True)
        sampled = np.isin(cells, samples)
        kinds = kind[cells[sampled]]
        order = kinds.argsort()
        return kind, sectors[sampled][order], np.searchsorted(kinds[order], np.arange(len(samples)))

    def _of_kinds(self, pick: np.ufunc, heights: Ints) -> Ints:
        return pick.reduceat(heights[self._kind_sectors], self._kind_starts)

    def _walks(self) -> Ints:
        """Rows of origins, ends and lengths, as for the other kinds of move."""
        before, beyond = np.zeros((2, self.count), bool)
        for line in self.level.lines_with(TELEPORTS):
            columns, rows, in_front = self._near(self.level.ends(line), CLEARANCE)
            before[self._cells(columns, rows, in_front)] = True
            beyond[self._cells(columns, rows, ~in_front)] = True
        walks = []
        for dx, dy in _DIRECTIONS:
            ends = self.cell_at[self.columns + dx, self.rows + dy]
            # Nobody walks through a teleporter.
            origins = np.flatnonzero((ends >= 0) & ~(before & ~beyond & beyond[ends]))
            length = round(CELL * np.hypot(dx, dy))
            walks.append(np.array([origins, ends[origins], np.full(len(origins), length)]))
        return np.hstack(walks)

    def _teleports(self) -> Ints:
        tags = self.level.sectors["tag"]
        landings = {}
        for x, y in reversed(self.things_of([_TELEPORT_LANDING])):
            landings[tags[self.level.sectors_at(np.array([x]), np.array([y]))[0]]] = (x, y)
        moves = [np.empty((3, 0), np.int64)]
        for line in self.level.lines_with(TELEPORTS):
            if landing := landings.get(self.level.lines["tag"][line]):
                origins = self._cells(*self._near(self.level.ends(line), CLEARANCE))
                ends = np.full(len(origins), self.nearest_cell(landing))
                moves.append(np.array([origins, ends, np.ones_like(origins)]))
        return np.unique(np.hstack(moves), axis=1)

    def _leaps(self) -> list[Ints]:
        """Straight runs off a ledge, over lower ground, onto another."""
        floor = self._of_kinds(np.maximum, self.level.sectors["floor"].astype(int))[self._kind]
        ceiling = self._of_kinds(np.minimum, self.level.sectors["ceiling"].astype(int))[self._kind]
        leaps = []
        for dx, dy in _DIRECTIONS:
            origins = np.arange(self.count)
            stride = np.hypot(dx, dy)
            for span in range(1, int(LONGEST_LEAP / stride) + 1):
                ends = self.cell_at[
                    self.columns[origins] + span * dx, self.rows[origins] + span * dy
                ]
                clear = (ends >= 0) & (ceiling[ends] - floor[origins] >= PLAYER_HEIGHT)
                drop = floor[origins] - floor[ends]
                # The edges of both ledges hold the player up for a cell more.
                fallen = max(0, (span * stride - 2) / _CELLS_A_TIC) ** 2 / 2
                if span > 1:
                    lands = clear & (drop >= fallen - STEP_HEIGHT)
                    length = np.full(lands.sum(), round(span * stride * CELL))
                    leaps.append(np.array([origins[lands], ends[lands], length]))
                origins = origins[clear & (drop > max(0, fallen - STEP_HEIGHT))]
        return leaps
