"""Scripted play, which reads the trusted state, and the trials of `verify`."""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import repeat
from typing import TYPE_CHECKING, cast

from playfield.wargames.game import Session
from playfield.wargames.scripts import (
    Step,
    click,
    fixed,
    mouse_down,
    mouse_up,
    move_mouse,
    press,
    wait,
)
from playfield.wargames.trials import Play, Trials

if TYPE_CHECKING:
    from playfield.wargames.games.mindustry.session import MindustrySession

TICK_MS = Fraction(50, 3)
WON = "mindustry.survival.veins.easy"

CALL_WAVE = click(308, 42)
# Where the menu leads to dialogs: schematics, the database, and a chosen block's description.
DIALOG_BUTTONS = ((1003, 692), (1047, 692), (1248, 401))
_STANDOFF_TILES, _MS_A_TILE = 22, 28
# A press on ore that is within the ship's reach would mine it.
_AIM_PIXELS, _PAST_MINING_PIXELS = 150, 310


def _own(session: Session) -> "MindustrySession":
    return cast("MindustrySession", session)


def defend(session: Session) -> Iterator[Step]:
    """Drills the copper below Veins' core, and then hunts each wave from beyond its range."""
    x, y = _own(session).launch.width // 2, _own(session).launch.height // 2
    drill = [*press("2"), *press("1"), *click(x - 48, y + 112), wait(2000)]
    yield [*drill, *click(x, y - _AIM_PIXELS, "right")]
    while True:
        state = session.state()
        if not (enemy := state["game.nearest_enemy"]):
            yield [wait(2000), *CALL_WAVE]
            continue
        right, up = enemy[0] - state["player.x"], enemy[1] - state["player.y"]
        gap = max(1, math.hypot(right, up))
        step = [
            move_mouse(x - _PAST_MINING_PIXELS, y),
            mouse_down(),
            move_mouse(round(x + _AIM_PIXELS * right / gap), round(y - _AIM_PIXELS * up / gap)),
        ]
        for keys, offset in (("ad", right), ("sw", up)):
            tiles = offset * (1 - _STANDOFF_TILES / gap)
            if abs(tiles) > 2:
                step += press(keys[tiles > 0], ms=min(2000, round(abs(tiles) * _MS_A_TILE)))
        yield [*step, wait(800), mouse_up()]


def abandon(session: Session) -> Iterator[Step]:
    yield CALL_WAVE
    yield from repeat([wait(5000)])


TRIALS = Trials(
    mission=WON,
    act=[press("w", ms=600), CALL_WAVE],
    lap=[
        [*press("1"), *press("1"), *click(800, 300), wait(1500)],
        [*click(800, 200, "right"), *click(800, 300, "right"), wait(1500)],
    ],
    loss=Play("mindustry.survival.labyrinth.easy", abandon),
    clock=("game.tick", 1),
    difficulties=(WON, "mindustry.survival.veins.hard"),
    break_ins=[fixed([*press("1"), *press("1")], *(click(*each) for each in DIALOG_BUTTONS))],
    tampering=lambda session: _own(session).tampering(),
)
