"""One running match."""

import json
import random
import struct
import time
from pathlib import Path
from typing import Any

from playfield.wargames.games.ikemen.install import FOLDER, PROGRAM
from playfield.wargames.games.ikemen.plays import TICK_MS
from playfield.wargames.missions import State
from playfield.wargames.runtime.sandbox import START_SECONDS
from playfield.wargames.runtime.session import LockstepSession

# The game's lead over the real clock at the start, in seconds: see boot.lua.
LEAD_SECONDS = 6 * 3600
_SPARE_LEAD_SECONDS = 60
_OPENING_TICKS = 2000
_CONFIG = {
    "System": "boot.lua",
    "CommonLua": ["loop()", "probe()"],
    "DebugKeys": False,
    "DebugMode": False,
    "Framerate": 1,
    "GameFramerate": 1,
    "VRetrace": -1,
    "WindowIcon": [],
}


class IkemenSession(LockstepSession):
    cursor = False
    hidden_swaps = 1

    def begin(self) -> None:
        self._furnish_home()
        start = self.launch.mission.start
        command = [f"/{FOLDER}/{PROGRAM}", "-config", "config.json", "-windowed", "-nosound"]
        command += ["-p1", "kfm", "-p1.color", "1", "-p2", start["opponent"], "-p2.color", "4"]
        command += ["-p2.ai", str(start["level"]), "-s", "stages/stage1.def", "-time", "99"]
        # Past its limit of draws, the game would give a drawn round to both sides.
        command += ["-rounds", str(start["rounds"]), "-draws", "99"]
        self.start_game(command, {"GOMAXPROCS": "1"}, tick_ms=TICK_MS)
        self._begun = time.monotonic()
        self.key("z", True)
        self.advance(30, draw=False)
        self.key("z", False)
        self.display.flush()
        self.clock.run(LEAD_SECONDS, timeout=START_SECONDS)
        self._play_opening()

    def _furnish_home(self) -> None:
        """The game writes beside its files, so it runs among links to them."""
        for name in ("chars", "data", "external", "font", "sound", "stages"):
            self.sandbox.path(name).symlink_to(f"/{FOLDER}/{name}")
        size = {"GameWidth": self.launch.width, "GameHeight": self.launch.height}
        self.sandbox.write("config.json", json.dumps(_CONFIG | size))
        # Near seeds would begin with near numbers in the game's own generator.
        seed = random.Random(self.launch.seed).randrange(1, 2**31 - 1)
        self.sandbox.write("seed", struct.pack("<i", seed))
        boot = Path(__file__).with_name("boot.lua").read_text()
        self.sandbox.write("boot.lua", f"local WINDINGS = {LEAD_SECONDS} {boot}")

    def _play_opening(self) -> None:
        for _ in range(_OPENING_TICKS):
            self.clock.run(1, timeout=START_SECONDS)
            now = self._report()
            if now and now["match"]["round_state"] == 2 and now["p1"]["has_control"]:
                self._ticks_before_match = self.clock.ticks - now["frames"]
                self.clock.run(1, drawn=1)
                return
        self.sandbox.fail("The match did not begin.", "game")

    def advance(self, ticks: int, draw: bool) -> int:
        lead = LEAD_SECONDS + max(0, self.clock.ticks - LEAD_SECONDS)
        if time.monotonic() - self._begun > lead - _SPARE_LEAD_SECONDS:
            self.sandbox.fail(f"IKEMEN GO can't be held for over {LEAD_SECONDS // 3600} hours.")
        return super().advance(ticks, draw)

    def _report(self) -> dict[str, Any]:
        file = self.sandbox.path("/tmp/state")
        line = file.read_text().partition("\n")[0] if file.exists() else ""
        return dict(json.loads(line or "{}"))

    def state(self) -> State:
        self.sandbox.pause(0)
        now = self._report()
        if now.get("frames") != self.clock.ticks - self._ticks_before_match:
            self.sandbox.fail("IKEMEN GO's probe is out of step with its frames.", "game")
        match, us, rival = now["match"], now["p1"], now["p2"]
        this_round = 0 if match.pop("round_judged") else 1 - rival["life"] / rival["life_max"]
        return {
            "mission.finished": match["winner_team"] == 1,
            "mission.failed": match["match_over"] and match["winner_team"] != 1,
            "mission.progress": (us["rounds_won"] + this_round)
            / self.launch.mission.start["rounds"],
            **{
                f"{part}.{name}": value
                for part in ("match", "p1", "p2")
                for name, value in now[part].items()
            },
        }

    def tampering(self) -> str | None:
        if self._report()["tampered"]:
            return "the game is paused, runs at another speed, or plays for the player"
        return "a screenshot was saved" if any(self.sandbox.path("").glob("*.png")) else None
