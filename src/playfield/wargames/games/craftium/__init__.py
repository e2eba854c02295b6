"""Craftium's tasks, rebuilt as a mod of our own on stock Luanti."""

from collections.abc import Iterator

from playfield.wargames.game import Game, Launch, Session
from playfield.wargames.games.craftium import plays, tasks
from playfield.wargames.missions import Mission
from playfield.wargames.primitives import Primitive
from playfield.wargames.runtime.installer import DebianInstaller
from playfield.wargames.scripts import Script
from playfield.wargames.trials import Trials

INSTALLER = DebianInstaller("craftium", ["luanti", "luanti-game-minetest"], download_mb=190)

_FIELDS = {
    "player.position": "The feet's x, y and z, in blocks. y is up",
    "player.velocity": "Blocks a second along each",
    "player.yaw": "Degrees to the left of +z",
    "player.pitch": "Degrees below the horizon",
    "player.distance": "Blocks from the start, on the level",
    "player.health": "From 20 to 0",
    "player.stage": "Stages done of the open world's four",
    "player.kills": "Monsters and animals killed",
    "player.messages": "Chat lines, commands and forms sent, which no allowed input can do",
    "player.privileges": "What Luanti lets the player do",
    "dug.*": "Blocks dug: `tree`, `stone`, `iron` and `diamond`",
    "killed.*": "Kills of each kind, such as `spider`",
    "monsters.count": "Monsters alive",
    "monsters.nearest": "The nearest one's x, y and z, or false",
    "voxel.nonzero_nodes": "Blocks that aren't air, in the 7x7x7 round the player",
    "reward": "The task's own reward in the last tick",
    "total_reward": "Its sum",
    "mt_dtime": "Seconds of the server's last step",
    "mt_time": "Their sum",
}
_PRIMITIVES = {
    "delta_reward": Primitive("change", ("total_reward",)),
    "total_reward": Primitive("change", ("total_reward",)),
    # Records, so that pacing earns nothing.
    "movement_delta": Primitive("record", ("player.distance",)),
    "voxel_discovery": Primitive("record", ("voxel.nonzero_nodes",)),
    "damage_penalty": Primitive("fall", ("player.health",), scale=-1),
}


class Craftium(Game):
    id = "craftium"
    title = "Craftium's tasks on Luanti"
    release = "Luanti 5.10"
    installer = INSTALLER
    memory_mb = 400
    verified = True
    caveat = "Our own rebuild of the tasks. Scores don't compare with the Craftium paper's."

    tick_ms = tasks.TICK_MS
    probe_ticks = 1

    keys = frozenset({*"wasd12345", "Space", "Shift"})
    buttons = frozenset({"left", "right"})
    uses_pointer = True
    controls = (
        "You see through the player's eyes. move_mouse turns the view so that the given point of "
        "the frame comes under the crosshair, in the middle: a point at the left or right edge "
        "turns by about 50 degrees, and each call turns anew. w, a, s and d walk, at 4 blocks a "
        "second. Space jumps one block high, and Shift sneaks. Hold the left button to dig or hit "
        "what is under the crosshair, up to 4 blocks away: a block takes 1 to 3 seconds. The right "
        "button places the block in hand. 1 to 5 choose a slot."
    )
    fields = _FIELDS
    primitives = _PRIMITIVES

    def missions(self) -> Iterator[Mission]:
        return tasks.missions()

    def start(self, launch: Launch) -> Session:
        from playfield.wargames.games.craftium.session import CraftiumSession

        return CraftiumSession(INSTALLER, launch)

    def reference(self, mission: Mission) -> Script | None:
        return None if mission.win or mission.lose else plays.win

    def trials(self) -> Trials:
        return plays.TRIALS


GAME = Craftium()
