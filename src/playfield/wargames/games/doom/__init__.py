"""Doom, on the `vizdoom` wheel and its two Freedoom WADs."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from pathlib import Path
from shutil import rmtree

from playfield.wargames.game import Game, Installer, Lack, Launch, Session
from playfield.wargames.games.doom.inputs import KEYS
from playfield.wargames.missions import DIFFICULTIES, Mission
from playfield.wargames.primitives import Primitive
from playfield.wargames.runtime.host import cache_folder
from playfield.wargames.scripts import Script
from playfield.wargames.trials import Trials

SKILLS = {"easy": 2, "normal": 3, "hard": 4}
TIME_LIMITS = {"easy": 12_600, "normal": 21_000, "hard": 31_500}
SIZES = (
    *((256, 144), (320, 180), (400, 225), (512, 288), (640, 360), (800, 450), (1024, 576)),
    *((1280, 720), (1400, 787), (1600, 900), (1920, 1080)),
    *((256, 160), (320, 200), (400, 250), (512, 320), (640, 400), (800, 500), (1024, 640)),
    *((1280, 800), (1400, 875), (1600, 1000)),
    *((160, 120), (200, 150), (256, 192), (320, 240), (400, 300), (512, 384), (640, 480)),
    *((800, 600), (1024, 768), (1280, 960), (1400, 1050), (1600, 1200)),
)
_LEVELS = [
    *(("map", "freedoom2", f"MAP{number:02}") for number in range(1, 33)),
    *(("episode", "freedoom1", f"E{part}M{number}") for part in "1234" for number in range(1, 10)),
]
_GOAL = (
    "Find the level's exit and use it: most are a switch on a wall, and some a teleporter or the "
    "death of a boss. Keys and switches open the way. Monsters attack you, and death is a defeat."
)


def routes_folder() -> Path:
    return cache_folder() / "doom-routes"


class _Wheel(Installer):
    """Doom comes with Playfield."""

    download_mb = 0

    def installed(self) -> bool:
        return True

    def lacks(self) -> list[Lack]:
        return []

    def install(self, report: Callable[[str], None], source: Path | None = None) -> None:
        if source:
            raise ValueError("Doom comes with Playfield, and takes no copy of your own.")

    def uninstall(self) -> None:
        rmtree(routes_folder(), ignore_errors=True)


class Doom(Game):
    id = "doom"
    title = "Doom"
    release = "ViZDoom 1.3.4, Freedoom"
    installer = _Wheel()
    memory_mb = 80
    verified = True
    tick_ms = Fraction(1000, 35)
    probe_ticks = None
    keys = KEYS
    buttons = frozenset({"left"})
    uses_pointer = True
    uses_wheel = True
    controls = (
        "ArrowUp or w walks forward, ArrowDown or s back. ArrowLeft and ArrowRight turn. a and d "
        "(or , and .) sidestep, as do the turning keys with Alt. Shift runs. Control or the left "
        "button fires. Space or e opens doors and presses switches. 1 to 7 and the wheel choose a "
        "weapon. move_mouse turns you to face that column of the "
        "frame, and the pointer then returns to the middle. Aim up and down is automatic."
    )
    fields = {  # noqa: RUF012
        "level.map": "The level's name",
        "level.elapsed_ticks": "The level's own clock",
        "level.kills": "Monsters dead, but no more than the player's hits",
        "level.items": "Bonus items picked up",
        "level.secrets": "Secrets found",
        "player.x": "Position, in map units",
        "player.y": "Position, in map units",
        "player.angle": "Degrees anticlockwise from east",
        "player.health": "Health, 100 at the start",
        "player.armor": "Armour",
        "player.ammo": "Ammunition for the weapon in hand",
        "player.weapons": "Weapons held",
        "player.keys": "Keys held",
        "player.damage_taken": "Damage taken in all",
        "player.dead": "The player is dead",
    }
    primitives = {  # noqa: RUF012
        "delta_kills": Primitive("record", ("level.kills",)),
        "delta_items": Primitive("record", ("level.items",)),
        "delta_secrets": Primitive("record", ("level.secrets",)),
        "health_preservation": Primitive("change", ("player.health",), scale=0.01),
        "damage_penalty": Primitive("change", ("player.damage_taken",), scale=-1),
    }
    default_mission = "doom.map.map01.easy"

    def missions(self) -> Iterator[Mission]:
        for family, wad, level in _LEVELS:
            for difficulty in DIFFICULTIES:
                yield Mission(
                    id=f"doom.{family}.{level.lower()}.{difficulty}",
                    title=f"Freedoom: Phase {wad[-1]}, {level}",
                    goal=_GOAL,
                    difficulty=difficulty,
                    time_limit_ticks=TIME_LIMITS[difficulty],
                    start={"wad": wad, "map": level, "skill": SKILLS[difficulty]},
                )

    def start(self, launch: Launch) -> Session:
        from playfield.wargames.games.doom.session import DoomSession

        return DoomSession(launch)

    def reference(self, mission: Mission) -> Script | None:
        from playfield.wargames.games.doom.scripts import follow_route

        return follow_route if mission.id == self.default_mission else None

    def trials(self) -> Trials:
        from playfield.wargames.games.doom.scripts import TRIALS

        return TRIALS

    def check_size(self, width: int, height: int) -> None:
        if (width, height) not in SIZES:
            sizes = ", ".join(f"{w}x{h}" for w, h in sorted(SIZES))
            raise ValueError(f"Doom can't draw {width}x{height}. Its sizes: {sizes}")


GAME = Doom()
