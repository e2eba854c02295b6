"""Naev: trading and combat in space, seen from above."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from playfield.wargames.game import Game, Launch, Session
from playfield.wargames.games.naev import exceptions, plays
from playfield.wargames.missions import DIFFICULTIES, Mission
from playfield.wargames.primitives import Primitive
from playfield.wargames.runtime.installer import DebianInstaller
from playfield.wargames.scripts import Script
from playfield.wargames.trials import Trials

INSTALLER = DebianInstaller("naev", ["naev"], download_mb=430)

# By difficulty: the ship, credits, and minutes of play.
_OUTFITTING = {
    "easy": ("Llama", 30_000, 30),
    "normal": ("Admonisher", 500_000, 40),
    "hard": ("Pacifier", 2_000_000, 40),
}

_FIELDS = {
    "game.seconds": "The game's own clock, which stops in port and runs fast under autonav",
    "mission.name": "The mission's name in the game, or empty in free flight",
    "mission.objective": "Which of its listed objectives is the current one, from 1",
    "mission.completed_count": "1 once it has been finished",
    "mission.failed_count": "1 once it has been failed or aborted",
    "player.system": "The star system",
    "player.landed": "The ship is in port",
    "player.planet": "Where it has landed, or empty",
    "player.x": "Position, to the right",
    "player.y": "Position, upwards",
    "player.vx": "Velocity, to the right",
    "player.vy": "Velocity, upwards",
    "player.speed": "Its size",
    "player.heading": "Degrees anticlockwise from the right",
    "player.credits": "Money",
    "player.wealth": "Money, and the price of the ship and of all outfits",
    "player.cargo": "Tonnes in the hold",
    "player.fuel": "Fuel",
    "player.armour": "Percent. At 0 the ship is destroyed.",
    "player.shield": "Percent",
    "player.disabled": "The ship is adrift",
    "player.target": "The targeted ship, or empty",
    "player.target_distance": "How far away it is, or 0",
    "player.landings": "Landings made",
    "player.jumps": "Jumps made",
    "player.kills": "Ships of `start.enemies` that the player has destroyed",
    "player.tonnes_sold": "Tonnes of goods sold",
}
_PRIMITIVES = {
    # Records, as buying and selling back would pay for every rise.
    "delta_credits": Primitive("record", ("player.credits",)),
    "delta_wealth": Primitive("record", ("player.wealth",)),
    "delta_mission_completed": Primitive("record", ("mission.completed_count",)),
    "damage_penalty": Primitive("fall", ("player.armour", "player.shield"), scale=-1),
    "fuel_penalty": Primitive("fall", ("player.fuel",), scale=-1),
}


@cache
def _scripts() -> list[list[str]]:
    """Each mission's script, difficulty and name."""
    lines = Path(__file__).with_name("scripts.txt").read_text().splitlines()
    return [line.split(" ", 2) for line in lines]


class Naev(Game):
    id = "naev"
    title = "Naev"
    release = "0.8.2"
    installer = INSTALLER
    memory_mb = 1200
    verified = True

    tick_ms = plays.TICK_MS
    probe_ticks = 10

    keys = frozenset(
        {
            *("ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "PageUp", "PageDown"),
            *("Space", "Shift", "Control", "Tab", "Enter", "Escape", "Backspace"),
            *"abcdehijlmnpqrstwy0123456789",
        }
    )
    buttons = frozenset({"left", "right"})
    uses_pointer = True
    uses_wheel = True
    controls = (
        "a and d turn, and w thrusts: the ship keeps its speed. Holding s "
        "turns it against its motion, and Control+s brakes to a stop. Tab shows or hides a map of "
        "the system: right-click a planet, jump point or spot there to fly to it by autonav, which "
        "speeds time up, and lets go when you should brake. "
        "p targets the next planet, and l lands once you are over it and slow. m "
        "opens the star map: click a system, and then Autonav. h targets the next jump point, and "
        "Control+j flies there and jumps. r targets the nearest enemy and t the nearest ship. "
        "Holding q faces the target, Space fires, and Shift fires secondary weapons. "
        "y hails and b boards. "
        "i shows your missions and cargo. In port and in dialogues, use the mouse. Enter presses a "
        "dialogue's button, Escape closes a window, and t takes off."
    )
    fields = _FIELDS
    primitives = _PRIMITIVES

    def missions(self) -> Iterator[Mission]:
        for script, label, name in _scripts():
            (difficulty,) = (each for each in DIFFICULTIES if each == label)
            ship, credits, minutes = _OUTFITTING[difficulty]
            yield Mission(
                f"naev.mission.missions-{re.sub('[/_]', '-', script)}.{difficulty}",
                name,
                f'Finish the mission "{name}", which you have already accepted. Read its briefing, '
                "and follow the objectives that are listed at the top left in flight. Failing it, "
                "aborting it or losing your ship is a defeat.",
                difficulty,
                minutes * 60_000 // self.tick_ms,
                {
                    "script": script,
                    "planet": "",
                    "in_flight": script in exceptions.IN_FLIGHT,
                    "ship": exceptions.SHIPS.get(script, ship),
                    "credits": credits,
                    "destination": "",
                    "enemies": [],
                },
                unplayable=exceptions.UNPLAYABLE.get(script),
            )

    def check_start(self, start: Mapping[str, Any]) -> None:
        for name, usual in next(self.missions()).start.items():
            if type(start[name]) is not type(usual):
                raise ValueError(f"start.{name} must be a {type(usual).__name__}")
        if start["script"] not in ("", *(script for script, *_ in _scripts())):
            raise ValueError(f"start.script: Naev has no mission script {start['script']!r}")
        if start["enemies"] and not start["in_flight"]:
            raise ValueError("start.enemies needs in_flight: true")

    def start(self, launch: Launch) -> Session:
        from playfield.wargames.games.naev.session import NaevSession

        return NaevSession(INSTALLER, launch)

    def reference(self, mission: Mission) -> Script | None:
        return plays.reference(mission)

    def trials(self) -> Trials:
        return plays.TRIALS


GAME = Naev()
