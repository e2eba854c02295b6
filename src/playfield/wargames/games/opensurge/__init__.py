"""Open Surge: a fast side-scrolling platform game."""

from collections.abc import Iterator

from playfield.wargames.game import Game, Launch, Session
from playfield.wargames.games.opensurge import plays
from playfield.wargames.missions import Mission
from playfield.wargames.platformers import level_missions
from playfield.wargames.primitives import Primitive
from playfield.wargames.runtime.installer import DebianInstaller
from playfield.wargames.scripts import Script
from playfield.wargames.trials import Trials

INSTALLER = DebianInstaller("opensurge", ["opensurge"], download_mb=210, suite="testing")

# Each zone's title, and its number of acts. A third act ends with a boss.
_ZONES = {
    "demo": ("Demo Level", 2),
    "sunshine": ("Sunshine Paradise", 3),
    "waterworks": ("Waterworks Zone", 3),
    "waterworks-zone": ("Waterworks Zone (classic)", 3),
}
_SECONDS_ON_HARD = 300
_GOAL = (
    "Bring Surge, the rabbit, to the end of the level, which mostly lies to the right: pass the "
    "goal sign, or jump on the capsule's button. A boss in the way must be defeated. A hit "
    "scatters the collectibles that Surge carries, and kills him if he has none. So do pits, and "
    "too long under water. You have one life."
)

_FIELDS = {
    "level.file": "The level's file",
    "level.name": "Its zone",
    "level.act": "Its number in the zone",
    "level.elapsed_ticks": "The game's own clock, in ticks",
    "level.elapsed_seconds": "The same in seconds",
    "level.width": "The rightmost brick's place, in the game's pixels",
    "level.height": "The lowest brick's place",
    "player.x": "Surge's middle, in the game's pixels: the screen is 426 wide",
    "player.y": "The same, growing downwards",
    "player.xsp": "Pixels a second to the right",
    "player.ysp": "Pixels a second downwards",
    "player.gsp": "Speed along the ground",
    "player.speed": "gsp on the ground, and xsp in the air",
    "player.rings": "Collectibles in hand",
    "player.score": "The score",
    "player.lives": "The game's count of lives",
    "player.alive": "Surge lives",
    "player.dying": "Surge has been killed",
    "player.winning": "Surge has cleared the level",
    "player.rolling": "Surge is rolling",
    "player.jumping": "Surge is jumping",
}
_PRIMITIVES = {
    # Records, as scattered rings can be picked up again, and speed can be had by pacing.
    "delta_rings": Primitive("record", ("player.rings",)),
    "delta_score": Primitive("record", ("player.score",)),
    "progress_x": Primitive("record", ("player.x",)),
    "speed": Primitive("record", ("player.speed",)),
    "death_penalty": Primitive("rise", ("player.dying",), scale=-1),
}


class OpenSurge(Game):
    id = "opensurge"
    title = "Open Surge"
    release = "0.6.1.3"
    installer = INSTALLER
    memory_mb = 500
    verified = True

    tick_ms = plays.TICK_MS
    probe_ticks = 15

    keys = frozenset({"ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Space"})
    controls = (
        "ArrowLeft and ArrowRight run, and Surge speeds up while one is held: loops and steep "
        "slopes need a run-up. Space jumps, higher if it is held, and a jump defeats most enemies. "
        "ArrowDown rolls while running. At a standstill, hold ArrowDown, tap Space and let go to "
        "dash off. ArrowUp looks up."
    )
    fields = _FIELDS
    primitives = _PRIMITIVES

    def missions(self) -> Iterator[Mission]:
        ticks = _SECONDS_ON_HARD * 1000 / self.tick_ms
        for zone, (title, acts) in _ZONES.items():
            for act in range(1, acts + 1):
                level = f"{zone}-{act}"
                yield from level_missions(
                    f"opensurge.level.{level}", f"{title} {act}", _GOAL, ticks, {"level": level}
                )

    def start(self, launch: Launch) -> Session:
        from playfield.wargames.games.opensurge.session import SurgeSession

        return SurgeSession(INSTALLER, launch)

    def reference(self, mission: Mission) -> Script | None:
        return plays.reference(mission)

    def trials(self) -> Trials:
        return plays.TRIALS


GAME = OpenSurge()
