"""SuperTux: a side-scrolling platform game."""

from collections.abc import Iterator
from fractions import Fraction

from playfield.wargames.game import Game, Launch, Session
from playfield.wargames.games.supertux import plays
from playfield.wargames.games.supertux.levels import CUTSCENES, LEVELS, NOT_IN_RELEASE
from playfield.wargames.missions import Mission
from playfield.wargames.platformers import level_missions
from playfield.wargames.primitives import Primitive
from playfield.wargames.runtime.installer import DebianInstaller
from playfield.wargames.scripts import Script
from playfield.wargames.trials import Trials

INSTALLER = DebianInstaller("supertux", ["supertux"], download_mb=254)

_REACH_GOAL = (
    "Bring Tux, the penguin, to the end of the level, which mostly lies to the right. Touching an "
    "enemy shrinks a big Tux and kills a small one, and a fall into a pit kills either. You have "
    "one life."
)
_BEAT_BOSS = "Defeat the boss. A hit shrinks a big Tux and kills a small one. You have one life."

_FIELDS = {
    "level.file": "The level's file",
    "level.name": "Its title",
    "level.sector": "The part of it that Tux is in",
    "level.elapsed_ticks": "The game's own clock, in ticks",
    "level.coins": "Coins collected",
    "level.total_coins": "Coins in the level",
    "level.kills": "Enemies killed",
    "level.secrets": "Secret areas found",
    "level.total_secrets": "Secret areas in the level",
    "player.x": "Tux's left edge, in pixels. A tile is 32.",
    "player.y": "Tux's top edge, growing downwards",
    "player.vx": "Pixels a second to the right",
    "player.vy": "Pixels a second downwards",
    "player.on_ground": "Tux stands on something",
    "player.coins": "Coins in hand, from 100 at the start",
    "player.bonus": "none, growup, fire, ice, air or earth",
    "player.alive": "Tux lives",
    "player.dead": "Tux has been killed",
    "player.winning": "Tux has reached the goal",
}
_PRIMITIVES = {
    "delta_coins": Primitive("record", ("level.coins",)),
    "delta_secrets": Primitive("record", ("level.secrets",)),
    "progress_x": Primitive("record", ("player.x",)),
    # Top speed: pay for all speed could be earned by pacing.
    "velocity_x": Primitive("record", ("player.vx",)),
    "death_penalty": Primitive("rise", ("player.dead",), scale=-1),
}


class SuperTux(Game):
    id = "supertux"
    title = "SuperTux"
    release = "0.6.3"
    installer = INSTALLER
    memory_mb = 250
    verified = True

    tick_ms = plays.TICK_MS
    probe_ticks = 8

    keys = frozenset({"ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Space", "Control"})
    controls = (
        "ArrowLeft and ArrowRight move, and Tux speeds up while one is held. Space jumps: hold it "
        "for up to 500 ms to jump higher. Landing on most enemies kills them. ArrowDown ducks. "
        "ArrowUp opens doors, works switches and climbs. Control shoots once Tux has a flower, and "
        "carries things while it is held."
    )
    fields = _FIELDS
    primitives = _PRIMITIVES

    def missions(self) -> Iterator[Mission]:
        for name, level in LEVELS.items():
            goal = _BEAT_BOSS if name.endswith("-boss") else _REACH_GOAL
            ticks = level.seconds * 1000 / self.tick_ms
            start = {"level": level.file}
            yield from level_missions(f"supertux.level.{name}", level.title, goal, ticks, start)
        for names, reason in (
            (CUTSCENES, "It is a cutscene, which plays itself."),
            (NOT_IN_RELEASE, f"The level is not in SuperTux {self.release}, which Debian ships."),
        ):
            for name in names:
                title = name.partition(".")[2].replace("-", " ").capitalize()
                yield from level_missions(
                    f"supertux.level.{name}", title, _REACH_GOAL, Fraction(0), {}, reason
                )

    def start(self, launch: Launch) -> Session:
        from playfield.wargames.games.supertux.session import SuperTuxSession

        return SuperTuxSession(INSTALLER, launch)

    def reference(self, mission: Mission) -> Script | None:
        return plays.reference(mission)

    def trials(self) -> Trials:
        return plays.TRIALS


GAME = SuperTux()
