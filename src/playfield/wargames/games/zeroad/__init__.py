"""0 A.D.: a real-time strategy game of ancient warfare."""

import string
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from playfield.wargames.game import Game, Launch, Session
from playfield.wargames.games.zeroad import plays
from playfield.wargames.games.zeroad.maps import SCENARIOS, SKIRMISHES, UNPLAYABLE
from playfield.wargames.missions import DIFFICULTIES, Condition, Mission
from playfield.wargames.primitives import Primitive
from playfield.wargames.runtime.installer import DebianInstaller
from playfield.wargames.scripts import Script
from playfield.wargames.trials import Trials

INSTALLER = DebianInstaller("zeroad", ["0ad"], download_mb=1540)

_KINDS = (("scenario", "scenarios", SCENARIOS), ("skirmish", "skirmishes", SKIRMISHES))
_MOST_RESOURCES, _LARGEST_CAMP = 100_000, 60
_GOAL = (
    "Destroy or capture every enemy's units and buildings before they do so to yours. A victory "
    "counts only if units under your orders have fought. On the way, gather 3000 resources, train "
    "40 units, finish 10 buildings, reach the Town Phase and deal 5000 damage."
)
_MILESTONES = (
    "us.gathered >= 3000",
    "us.units_trained >= 40",
    "us.buildings_built >= 10",
    "us.phase >= 2",
    "us.damage_dealt >= 5000",
)

_FIELDS = {
    "mission.elapsed_ticks": "The game's own clock, in turns",
    "mission.elapsed_seconds": "The same, in seconds",
    "us.civ": "The player's civilisation",
    "us.population": "Population, with the units in training",
    "us.population_limit": "Population that is housed",
    "us.resources": "Food, wood, stone and metal in stock",
    "us.phase": "1 for Village, 2 for Town, 3 for City",
    "us.selected": "Units and buildings selected",
    "us.gathered": "Resources that workers have gathered",
    "us.units_trained": "Units trained",
    "us.buildings_built": "Buildings finished",
    "us.damage_dealt": "Hitpoints that enemies lost to units under the player's orders",
    "us.enemy_units_killed": "Enemy units killed",
    "us.enemy_buildings_destroyed": "Enemy buildings destroyed",
    "gathered.*": "Gathered, of food, wood, stone or metal",
    "built.*": "Buildings finished, by class, such as house",
    "trained.*": "Units trained, by class, such as infantry",
    "camera.x": "Where the camera looks, in metres east",
    "camera.z": "The same, in metres north",
    "camp.left": "Soldiers left of the start's camp",
    "enemies": "Each undefeated enemy's `player`, `level`, `population` and `resources`",
    "entities": "How many the player owns of each template",
    "map_size": "The map's width, in metres",
    "victory_conditions": "The match's victory conditions",
}
_PRIMITIVES = {
    # What is gathered, not what is in stock: spending costs nothing.
    "delta_resources": Primitive("record", ("us.gathered",)),
    "delta_population": Primitive("record", ("us.units_trained",)),
    "enemy_damage": Primitive("record", ("us.damage_dealt",)),
}


class ZeroAD(Game):
    id = "zeroad"
    title = "0 A.D."
    release = "0.27.0"
    installer = INSTALLER
    memory_mb = 1000
    verified = True

    tick_ms = Fraction(plays.TICK_MS)
    probe_ticks = 1

    keys = frozenset(
        {*string.ascii_lowercase, *string.digits, *"[]-;,./\\", "Shift", "Control", "Escape"}
        | {"ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Space", "Tab", "Delete"}
    )
    buttons = frozenset({"left", "middle", "right"})
    uses_pointer = True
    uses_wheel = True
    controls = (
        "Left-click a unit or building to select it, or drag a box around units. Right-click to "
        "send them: to a tree, bush, animal or mine to gather, to an enemy to attack, to a "
        "foundation to build. Shift queues an order, and Control with a right-click attacks all on "
        "the way. The panel at the bottom right shows what the selection can train, research or "
        "build: click a building's icon, and then the ground. Shift trains five at once. The arrow "
        "keys or a click on the minimap move the camera, and the wheel zooms. . selects an idle "
        "worker, Control+1 saves a group and 1 recalls it, h stops, and Escape cancels. Delete "
        "destroys what is selected at once."
    )
    fields = _FIELDS
    primitives = _PRIMITIVES

    def missions(self) -> Iterator[Mission]:
        milestones = tuple(map(Condition.parse, _MILESTONES))
        for kind, folder, files in _KINDS:
            for file in files.split():
                name = file.strip("_").replace("_", "-")
                start = {
                    "map": f"{folder}/{file}",
                    "opponent": "petra",
                    "resources": None,
                    "camp": 0,
                }
                for difficulty in DIFFICULTIES:
                    yield Mission(
                        f"zeroad.{kind}.{name}.{difficulty}",
                        name.replace("-", " ").capitalize(),
                        _GOAL,
                        difficulty,
                        time_limit_ticks=36_000,
                        start=start,
                        milestones=milestones,
                        unplayable=UNPLAYABLE.get(file),
                    )

    def check_start(self, start: Mapping[str, Any]) -> None:
        if start["map"] not in [
            each.start["map"] for each in self.missions() if not each.unplayable
        ]:
            raise ValueError("map must be that of a playable mission, such as scenarios/arcadia")
        if start["opponent"] not in ("petra", "none"):
            raise ValueError("opponent must be petra or none")
        resources = 0 if start["resources"] is None else start["resources"]
        for name, value, most in (
            ("resources", resources, _MOST_RESOURCES),
            ("camp", start["camp"], _LARGEST_CAMP),
        ):
            if type(value) is not int or not 0 <= value <= most:
                raise ValueError(f"{name} must be a whole number from 0 to {most}")

    def check_size(self, width: int, height: int) -> None:
        if width < 1024 or height < 720:
            raise ValueError("0 A.D.'s panels need a frame of at least 1024x720.")

    def start(self, launch: Launch) -> Session:
        from playfield.wargames.games.zeroad.session import ZeroADSession

        return ZeroADSession(INSTALLER, launch)

    def reference(self, mission: Mission) -> Script | None:
        return plays.REFERENCES.get(mission.id)

    def trials(self) -> Trials:
        return plays.TRIALS


GAME = ZeroAD()
