"""One running task.

Luanti is a client and a server, on threads that talk over UDP. The shim holds the client, the mod
holds the server, and they take turns. Between turns all threads come to rest, so that every packet
arrives on the same tick in every run.
"""

import json
import math
from pathlib import Path
from random import Random

from playfield.wargames.game import Launch
from playfield.wargames.games.craftium.building import build
from playfield.wargames.games.craftium.judge import Judge
from playfield.wargames.games.craftium.tasks import TICK_MS, TOOL_TRACK
from playfield.wargames.games.craftium.view import View
from playfield.wargames.missions import State
from playfield.wargames.runtime.activity import settle
from playfield.wargames.runtime.channel import Channel
from playfield.wargames.runtime.installer import DebianInstaller
from playfield.wargames.runtime.launcher import HOME
from playfield.wargames.runtime.sandbox import START_SECONDS
from playfield.wargames.runtime.session import LockstepSession

_HERE = Path(__file__).parent
_GAME = ".minetest/games/playfield"
_WORLD = f"{HOME}/world"
_CLOCK_MONOTONIC_RAW = "4"
_LOADING_TICKS = 4000
# For the world to reach the client, and the player to stand still.
_OPENING_TICKS = 20
# Luanti gives these to a single player whatever a mod says. All but one need the chat.
_PRIVILEGES = {"basic_privs", "interact", "privs", "shout"}
_FEROCITY = {"easy": 0.75, "normal": 1.0, "hard": 1.25}


class CraftiumSession(LockstepSession):
    cursor = False

    def __init__(self, installer: DebianInstaller, launch: Launch) -> None:
        self.world = build(launch.mission.start, launch.seed)
        self.view = View(launch.width, launch.height)
        self._judge = Judge(launch.mission.start["task"], self.world)
        super().__init__(installer, launch)

    def begin(self) -> None:
        self._write_files()
        self._orders = Channel.fifo(self.sandbox, "game", f"{_WORLD}/orders")
        self._reports = Channel.fifo(self.sandbox, "game", f"{_WORLD}/reports")
        # Luanti draws its port at random, so episodes on one loopback need unlike random numbers.
        # The play takes its own from the plan.
        command = ["env", f"PLAYFIELD_SEED={self.sandbox.free_port(0)}"]
        command += ["/usr/libexec/luanti/luanti", "--config", f"{HOME}/luanti.conf"]
        command += ["--world", _WORLD, "--go", "--logfile", ""]
        self.start_game(command, {"PLAYFIELD_SHARED_CLOCK": _CLOCK_MONOTONIC_RAW}, tick_ms=TICK_MS)
        self._load()
        self._reports.read_until()
        for _ in range(_OPENING_TICKS):
            self._tick(b"wait", draw=False)
        self._report(self._tick(b"begin", draw=True))

    def _write_files(self) -> None:
        launch, world, write = self.launch, self.world, self.sandbox.write
        write(f"{_GAME}/game.conf", "title = Playfield\n")
        write(f"{_GAME}/mods/task/mod.conf", "name = task\n")
        for script in (_HERE / "mod").glob("*.lua"):
            write(f"{_GAME}/mods/task/{script.name}", script.read_text())
        backends = "".join(f"{kind}backend = dummy\n" for kind in ("", "player_", "mod_storage_"))
        write(f"{_WORLD}/world.mt", f"gameid = playfield\nauth_backend = files\n{backends}")
        own = {
            "screen_w": launch.width,
            "screen_h": launch.height,
            "hud_scaling": max(0.5, launch.height / 720),
            "mouse_sensitivity": self.view.sensitivity,
        }
        lines = "".join(f"{name} = {value}\n" for name, value in own.items())
        write("luanti.conf", (_HERE / "luanti.conf").read_text() + lines)
        rng = Random(launch.seed)
        plan = {
            "boxes": world.boxes,
            "spawn": world.above(world.spawn),
            "yaw": rng.uniform(0, math.tau),
            "seed": rng.getrandbits(30),
            "tool": world.tool,
            "rounds": world.rounds,
            "ferocity": _FEROCITY[launch.mission.difficulty],
            "track": TOOL_TRACK if launch.mission.start["task"] == "open-world" else [],
        }
        write(f"{_WORLD}/plan.json", json.dumps(plan))

    def _load(self) -> None:
        """The server runs free until the player is in the world."""
        for _ in range(_LOADING_TICKS):
            self.clock.run(1, timeout=START_SECONDS)
            settle(self.sandbox, [self.clock.pid], 0.005, START_SECONDS)
            if self.sandbox.path(f"{_WORLD}/ready").exists():
                return
        self.sandbox.fail("The world did not load.", "game")

    def _tick(self, order: bytes, draw: bool) -> bytes:
        self.clock.run(1, drawn=draw)
        settle(self.sandbox, [self.clock.pid], quiet=0)
        self._orders.send(order + b"\n")
        report = self._reports.read_until()
        settle(self.sandbox, [self.clock.pid], quiet=0)
        return report

    def _report(self, line: bytes) -> None:
        report = json.loads(line)
        self._state: State = {**report, **self._judge.judge(report)}

    def move_mouse(self, x: int, y: int) -> None:
        # X must first have taken the pointer back to the middle, as the game asked.
        self.display.x.sync()
        self.display.move_mouse(*self.view.pointer_for(x, y, self._state["player.pitch"]))

    def advance(self, ticks: int, draw: bool) -> int:
        self.display.flush()
        for played in range(ticks):
            if self._state["mission.finished"] or self._state["mission.failed"]:
                return played
            self._report(self._tick(b"play", draw and played == ticks - 1))
        return ticks

    def state(self) -> State:
        return self._state

    def tampering(self) -> str | None:
        if gained := set(self._state["player.privileges"].split(",")) - _PRIVILEGES:
            return f"the player may {', '.join(gained)}"
        if not math.isclose(self._state["mt_dtime"], TICK_MS / 1000, rel_tol=1e-3):
            return "the game's speed has changed"
        return "something was typed or sent" if self._state["player.messages"] else None
