"""A task's world: its blocks, what is in it, and the ways through it."""

from collections import deque
from dataclasses import dataclass, field

Cell = tuple[int, int]
Block = tuple[int, int, int]

# Every world lies in Luanti's first chunk, which spans this on each axis.
LOWEST, HIGHEST = -32, 47


@dataclass
class World:
    # Two corners and a kind of block. A later box overwrites an earlier one.
    boxes: list[tuple[Block, Block, str]] = field(default_factory=list)
    # The height of the ground, wherever one can stand.
    ground: dict[Cell, int] = field(default_factory=dict)
    spawn: Cell = (0, 0)
    tool: str = ""
    # The cell to walk up to, if that is the task.
    goal: Cell | None = None
    # Each round's creatures. A round begins when those before it are dead.
    rounds: list[list[tuple[str, Block]]] = field(default_factory=list)
    # For each kind of block, some that can be dug from the ground.
    harvest: dict[str, list[Block]] = field(default_factory=dict)

    def put(self, kind: str, corner: Block, other: Block | None = None) -> None:
        self.boxes.append((corner, other or corner, kind))

    def above(self, cell: Cell, height: int = 1) -> Block:
        return cell[0], self.ground[cell] + height, cell[1]

    def steps_to(self, goal: Cell) -> dict[Cell, int]:
        """From each cell, along the ground. One block can be climbed by a jump."""
        steps, queue = {goal: 0}, deque([goal])
        while queue:
            here = queue.popleft()
            for cell in beside(here):
                if cell in steps or cell not in self.ground:
                    continue
                if here == goal or abs(self.ground[cell] - self.ground[here]) <= 1:
                    steps[cell] = steps[here] + 1
                    queue.append(cell)
        return steps


def beside(cell: Cell) -> list[Cell]:
    x, z = cell
    return [(x + 1, z), (x - 1, z), (x, z + 1), (x, z - 1)]


def square(low: Cell, high: Cell) -> list[Cell]:
    return [(x, z) for x in range(low[0], high[0] + 1) for z in range(low[1], high[1] + 1)]
