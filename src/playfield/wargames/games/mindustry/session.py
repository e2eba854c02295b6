"""One running map. The shim holds the game, and the mod is told of each run of ticks."""

import json
from pathlib import Path
from random import Random

from playfield.wargames.games.mindustry.install import JAR
from playfield.wargames.games.mindustry.plays import TICK_MS
from playfield.wargames.missions import State
from playfield.wargames.runtime.channel import Channel
from playfield.wargames.runtime.launcher import HOME
from playfield.wargames.runtime.sandbox import START_SECONDS
from playfield.wargames.runtime.session import LockstepSession

_MOD = "data/mods/playfield"
_LOADING_TICKS = 5000
# For the ship to leave the core.
_OPENING_TICKS = 90
_JAVA_OPTIONS = (
    "-Xmx1g",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    # The optimising compiler costs more than it saves in an episode.
    "-XX:TieredStopAtLevel=1",
    f"-Duser.home={HOME}",
    "-Dnodiscord=true",
    # No host has a name, so the game can't fetch its list of servers even with no sandbox.
    "-Djdk.net.hosts.file=/dev/null",
)


class MindustrySession(LockstepSession):
    freezes = True

    def begin(self) -> None:
        launch, write = self.launch, self.sandbox.write
        write(f"{_MOD}/mod.json", json.dumps({"name": "playfield", "minGameVersion": "146"}))
        write(f"{_MOD}/scripts/main.js", Path(__file__).with_name("probe.js").read_text())
        plan = {**launch.mission.start, "seed": Random(launch.seed).getrandbits(40)}
        write("/tmp/plan.json", json.dumps(plan))
        self._orders = Channel.fifo(self.sandbox, "game", "/tmp/orders")
        self._reports = Channel.fifo(self.sandbox, "game", "/tmp/reports")
        (java,) = self.sandbox.root.glob("usr/lib/jvm/java-21-*/bin/java")
        command = [f"/{java.relative_to(self.sandbox.root)}", *_JAVA_OPTIONS, "-jar", f"/{JAR}"]
        command += ["-width", str(launch.width), "-height", str(launch.height)]
        command += ["-maximized", "false"]
        self.start_game(command, {"MINDUSTRY_DATA_DIR": f"{HOME}/data"}, tick_ms=TICK_MS)
        self._load()
        self.advance(_OPENING_TICKS, draw=True)

    def _load(self) -> None:
        for _ in range(_LOADING_TICKS):
            self.clock.run(1, drawn=1, timeout=START_SECONDS)
            if self.sandbox.path("/tmp/ready").exists():
                return
        self.sandbox.fail("Mindustry's probe did not start the map.", "game")

    def advance(self, ticks: int, draw: bool) -> int:
        self._orders.send(json.dumps({"ticks": ticks, "draw": draw}).encode() + b"\n")
        super().advance(ticks, draw)
        report = json.loads(self._reports.read_until())
        self._tampering: str | None = report.pop("tampering")
        self._state: State = {
            **report,
            "mission.finished": report["game.won"],
            "mission.failed": report["game.game_over"] and not report["game.won"],
            "mission.progress": report["game.waves_cleared"] / (report["game.target_wave"] - 1),
        }
        return ticks

    def state(self) -> State:
        return self._state

    def tampering(self) -> str | None:
        saved = any(self.sandbox.path("data/saves").glob("*.msav"))
        return "the game was saved" if saved else self._tampering
