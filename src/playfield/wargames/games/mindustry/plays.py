"""Scripted play, which reads the trusted state, and the trials of `verify`."""

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, cast

from playfield.wargames.game import Session
from playfield.wargames.scripts import Step, click, fixed, press, wait
from playfield.wargames.trials import Play, Trials

if TYPE_CHECKING:
    from playfield.wargames.games.mindustry.session import MindustrySession

TICK_MS = Fraction(50, 3)
WON = ("mindustry.survival.veins.easy",)


def defend(session: Session) -> Iterator[Step]:
    yield []


TRIALS = Trials(
    mission=WON[0],
    act=[press("w", ms=600)],
    lap=[[*press("w", ms=300), wait(400)], [*press("s", ms=300), wait(400)]],
    loss=Play(WON[0], fixed(*[[wait(5000)]] * 20)),
    clock=("game.tick", 1),
    difficulties="x",
    break_ins=[fixed(click(1, 1))],
    tampering=lambda session: cast("MindustrySession", session).tampering(),
)
