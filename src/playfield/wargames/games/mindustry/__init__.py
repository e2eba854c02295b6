"""Mindustry: build a factory that feeds turrets, and hold a core against waves."""

from collections.abc import Iterator, Mapping
from typing import Any

from playfield.wargames.game import Game, Launch, Session
from playfield.wargames.games.mindustry import plays
from playfield.wargames.games.mindustry.install import BUILD, MindustryInstaller
from playfield.wargames.missions import Difficulty, Mission
from playfield.wargames.primitives import Primitive
from playfield.wargames.scripts import Script
from playfield.wargames.trials import Trials

INSTALLER = MindustryInstaller()

# Seconds to the first wave, which are the map's own, and between waves, which are half its own.
_USUAL = (240, 60)
_MAPS = {
    "fork": _USUAL,
    "fortress": _USUAL,
    "islands": _USUAL,
    "labyrinth": _USUAL,
    "maze": _USUAL,
    "ravine": (660, 55),
    "shattered": _USUAL,
    "triad": (360, 90),
    "veins": _USUAL,
}
_HINTS = {"ravine": " Here your ship repairs and can't shoot, so you need turrets."}
_TARGET_WAVES: dict[Difficulty, int] = {"easy": 10, "normal": 20, "hard": 40}
_LAST_FIGHT_SECONDS = 300
_TICKS_A_SECOND = 60

_FIELDS = {
    "game.map": "The map's name",
    "game.tick": "The game's own clock, in ticks",
    "game.wave": "The wave counter: 1, and 1 more for each wave that has come",
    "game.target_wave": "What it must reach",
    "game.waves_cleared": "Waves of which no enemy is left",
    "game.enemies": "Enemies alive",
    "game.nearest_enemy": "The x and y of the one nearest to the core, or false",
    "game.won": "The game has declared a victory",
    "game.game_over": "It has declared a victory or a defeat",
    "us.cores": "Cores",
    "us.core_health": "Their health",
    "us.core": "The first one's x and y, or false",
    "us.units": "Units, with the player's ship",
    "us.buildings": "Finished buildings",
    "us.items": "Items in the core",
    "player.x": "In tiles, from the left",
    "player.y": "In tiles, from the bottom",
    "player.health": "The ship's health, and 0 until it is back",
}
_PRIMITIVES = {
    # The counter itself rises with time alone.
    "delta_wave": Primitive("change", ("game.waves_cleared",)),
    # Records, so that building and taking down again earns nothing.
    "delta_items": Primitive("record", ("us.items",)),
    "delta_buildings": Primitive("record", ("us.buildings",)),
    "core_health": Primitive("fall", ("us.core_health",), scale=-1),
    "enemy_pressure": Primitive("seconds", ("game.enemies",), scale=-1),
}


class Mindustry(Game):
    id = "mindustry"
    title = "Mindustry"
    release = f"v{BUILD}"
    installer = INSTALLER
    memory_mb = 900
    caveat = "Tried on a build of the release's source, and not on the official download."
    drift = "Units that the player commands find their way in real time."

    tick_ms = plays.TICK_MS
    probe_ticks = 30

    keys = frozenset({*"wasdqermv0123456789,.", "Shift", "Control"})
    buttons = frozenset({"left", "middle", "right"})
    uses_pointer = True
    uses_wheel = True
    controls = (
        "w, a, s and d fly your ship, which comes back at the core if it is shot down. Hold the "
        "left button to shoot at the pointer. Click on ore to mine it: near the core it goes "
        "straight in. To build, click a block in the menu at the bottom right, and click or drag "
        "on the ground. The wheel turns the block, or else zooms. The right button puts the block "
        "away, or takes down a building. Drills on ore fill conveyors, which feed turrets and the "
        "core. q drops your building plans, e pauses them, and m opens and closes the map. The "
        "arrow beside the wave counter calls the next wave early."
    )
    fields = _FIELDS
    primitives = _PRIMITIVES

    def missions(self) -> Iterator[Mission]:
        for name, (first, between) in _MAPS.items():
            for difficulty, wave in _TARGET_WAVES.items():
                seconds = first + (wave - 2) * between + _LAST_FIGHT_SECONDS
                yield Mission(
                    id=f"mindustry.survival.{name}.{difficulty}",
                    title=name.title(),
                    goal=(
                        f"Keep your core standing until the wave counter shows {wave} and no "
                        f"enemy is left. The first wave comes after {first} seconds, and then one "
                        f"every {between}.{_HINTS.get(name, '')}"
                    ),
                    difficulty=difficulty,
                    time_limit_ticks=seconds * _TICKS_A_SECOND,
                    start={"map": name, "wave": wave, "first_s": first, "between_s": between},
                )

    def check_start(self, start: Mapping[str, Any]) -> None:
        if start["map"] not in list(_MAPS):
            raise ValueError(f"map must be one of {', '.join(_MAPS)}")
        for name, least in (("wave", 2), ("first_s", 1), ("between_s", 3)):
            if type(start[name]) is not int or not least <= start[name] <= 10_000:
                raise ValueError(f"{name} must be a whole number from {least} to 10,000")

    def start(self, launch: Launch) -> Session:
        from playfield.wargames.games.mindustry.session import MindustrySession

        return MindustrySession(INSTALLER, launch)

    def reference(self, mission: Mission) -> Script | None:
        return plays.defend if mission.id == plays.WON else None

    def trials(self) -> Trials:
        return plays.TRIALS


GAME = Mindustry()
