"""A level's route, and how far along it a player has come."""

from collections.abc import Container
from dataclasses import dataclass
from math import inf
from typing import Any

from numpy.typing import NDArray

CELL = 8
OUT_OF_REACH = 0xFFFF
_AROUND = [(dx * CELL, dy * CELL) for dx in (0, -1, 1) for dy in (0, -1, 1)]


@dataclass(frozen=True)
class Route:
    """Errands in order, of which the last is the exit, over a grid of cells `CELL` wide."""

    corner: NDArray[Any]
    # By column and row, a cell's number, or -1 where nobody can stand.
    cell_at: NDArray[Any]
    # By errand and cell, the walking distance, once the errands before it are done.
    distances: NDArray[Any]
    # By errand, its distance from the one before, and the colour of its key if it fetches one.
    legs: NDArray[Any]
    keys: NDArray[Any]
    # By cell, the errand that opens the way to it, or a negative number.
    opened_by: NDArray[Any]
    # Points near the level's own start, of which the seed picks one.
    starts: NDArray[Any]
    # The share of progress that the whole walk is worth.
    worth: NDArray[Any]

    def cell(self, x: float, y: float) -> int:
        column, row = round(x / CELL) - self.corner.item(0), round(y / CELL) - self.corner.item(1)
        cell: int = self.cell_at.item(column, row)
        return cell


class Journey:
    """The best share of a route that a player has covered."""

    def __init__(self, route: Route, x: float, y: float) -> None:
        self.route = route
        self._keys: list[str] = route.keys.tolist()
        self._legs: list[float] = route.legs.tolist()
        self.errands = list(range(len(self._legs)))
        self.visits = 0
        self._length = self._shortest = self._left(route.cell(x, y))

    @property
    def progress(self) -> float:
        """Short of 1, which only leaving the level earns."""
        return min(0.99, (1 - self._shortest / self._length) * float(self.route.worth))

    def visit(self, x: float, y: float, keys: Container[str]) -> None:
        self.visits += 1
        if (cell := self.route.cell(x, y)) < 0:
            return
        opened_by = self.route.opened_by.item(cell)
        for errand in self.errands[:-1]:
            if self._keys[errand]:
                done = self._keys[errand] in keys
            else:
                # The engine doesn't tell of switches, so coming within reach of the next counts.
                done = errand == self.errands[0] and self.route.distances.item(errand, cell) == 0
            if done or errand == opened_by:
                self.errands.remove(errand)
        self._shortest = min(self._shortest, self._left(cell))

    def ahead(self, x: float, y: float, cells: int) -> tuple[float, float]:
        """Where the shortest way from a point leads, within some cells."""

        def left(point: tuple[float, float]) -> float:
            return self._left(cell) if (cell := self.route.cell(*point)) >= 0 else inf

        for _ in range(cells):
            around = [(x + dx, y + dy) for dx, dy in _AROUND]
            # A cell that gains more than the step to it lies up a ledge.
            least = left((x, y)) - 2 * CELL
            x, y = min([point for point in around if left(point) > least] or around, key=left)
        return x, y

    def _left(self, cell: int) -> float:
        first, *later = self.errands
        distance: int = self.route.distances.item(first, cell)
        if distance == OUT_OF_REACH:
            return inf
        return distance + sum(self._legs[errand] for errand in later)
