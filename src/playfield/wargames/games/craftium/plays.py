"""Scripted play, which reads the trusted state and the world's plan, and the trials of `verify`."""

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, cast

from playfield.wargames.game import Session
from playfield.wargames.games.craftium.tasks import LOGS_TO_WIN, TOOL_TRACK
from playfield.wargames.games.craftium.view import EYE_HEIGHT
from playfield.wargames.games.craftium.world import Cell, beside
from playfield.wargames.scripts import (
    Call,
    Step,
    click,
    fixed,
    key_down,
    key_up,
    mouse_down,
    mouse_up,
    move_mouse,
    press,
    wait,
)
from playfield.wargames.trials import Play, Trials

if TYPE_CHECKING:
    from playfield.wargames.games.craftium.session import CraftiumSession

_SWORD_REACH, _DIG_REACH = 3.4, 2.2
_AIM_TRIES = 6
_DIG_STEPS = 12
_MS_A_BLOCK = 250


def _own(session: Session) -> "CraftiumSession":
    return cast("CraftiumSession", session)


def win(session: Session) -> Iterator[Step]:
    player = _Player(_own(session))
    match _own(session).launch.mission.start["task"]:
        case "chop-tree":
            yield from player.harvest("tree", LOGS_TO_WIN, slot="1")
        case "open-world":
            for kind, need, _ in TOOL_TRACK:
                yield from player.harvest(kind, need, slot="2")
        case "spiders-attack":
            while True:
                yield from player.fight()
                yield [wait(200)]
        case _:
            assert player.world.goal
            yield from player.walk(player.world.goal, within=0)


class _Player:
    def __init__(self, session: "CraftiumSession") -> None:
        self._state = session.state
        self._view = session.view
        self.world = session.world

    def _offset(self, point: Sequence[float]) -> tuple[float, float, float]:
        x, y, z = self._state()["player.position"]
        return point[0] - x, point[1] - y - EYE_HEIGHT, point[2] - z

    def _aim(self, point: Sequence[float], then: Sequence[Call]) -> Iterator[Step]:
        width, height = (2 * each - 1 for each in self._view.middle)
        for _ in range(_AIM_TRIES):
            state = self._state()
            angles = state["player.yaw"], state["player.pitch"]
            x, y = self._view.pixel_of(self._offset(point), *angles)
            if 0 < x < width and 0 < y < height:
                yield [move_mouse(x, y), *then]
                return
            yield [move_mouse(x, y)]
        yield [wait(50)]

    def fight(self) -> Iterator[Step]:
        """Until no monster is in reach, or a wall seems to be in the way."""
        for _ in range(_DIG_STEPS):
            monster = self._state()["monsters.nearest"]
            if not monster or math.hypot(*self._offset(monster)) > _SWORD_REACH:
                return
            yield from self._aim(monster, [key_down("1"), mouse_down(), wait(150), mouse_up()])
            yield [key_up("1")]

    def walk(self, goal: Cell, within: float) -> Iterator[Step]:
        steps, ground = self.world.steps_to(goal), self.world.ground
        while True:
            yield from self.fight()
            x, y, z = self._state()["player.position"]
            if math.dist((x, z), goal) <= within:
                return
            here = min(steps, key=lambda cell: math.dist(cell, (x, z)))
            cell = min(beside(here), key=lambda each: steps.get(each, math.inf))
            keys = ("w", "Space") if ground.get(cell, y) > y else ("w",)
            ms = _MS_A_BLOCK * math.dist(cell, (x, z))
            yield from self._aim((cell[0], y + EYE_HEIGHT, cell[1]), press(*keys, ms=ms))
            yield [wait(100)]

    def harvest(self, kind: str, need: int, slot: str) -> Iterator[Step]:
        left = list(self.world.harvest[kind])
        while (dug := self._state()[f"dug.{kind}"]) < need:
            block = min(left, key=lambda each: math.hypot(*self._offset(each)))
            left.remove(block)
            yield from self.walk((block[0], block[2]), _DIG_REACH)
            yield from self._aim(block, [*press(slot), mouse_down()])
            for _ in range(_DIG_STEPS):
                if self._state()[f"dug.{kind}"] == dug:
                    yield [wait(300)]
            yield [mouse_up()]


TRIALS = Trials(
    mission="craftium.chop-tree.normal",
    act=[press("w", ms=600), [move_mouse(900, 400)], press("a", "Space", ms=400)],
    lap=[[*press("w", ms=300), wait(400)], [*press("s", ms=300), wait(400)]],
    loss=Play("craftium.spiders-attack.hard", fixed(*[[wait(5000)]] * 20)),
    clock=("mt_time", 0.05),
    difficulties=("craftium.spiders-attack.easy", "craftium.spiders-attack.hard"),
    break_ins=[fixed(press("Space"), press("Space"), click(640, 700, "right"), [wait(200)])],
    tampering=lambda session: _own(session).tampering(),
    idle_steps=4,
)
