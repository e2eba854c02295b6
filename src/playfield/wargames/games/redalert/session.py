"""One running mission."""

import json
from typing import Any

from playfield.wargames.games.redalert import staging
from playfield.wargames.games.redalert.install import CONTENT, ENGINE
from playfield.wargames.games.redalert.plays import TICK_MS
from playfield.wargames.games.redalert.scoring import Credit
from playfield.wargames.missions import State
from playfield.wargames.runtime.launcher import HOME
from playfield.wargames.runtime.sandbox import START_SECONDS
from playfield.wargames.runtime.session import LockstepSession

_OUTPUT = "/tmp/game.log"
_PRINTED = "Lua debug: "
_OPENING_FRAMES = 300
# The side bar slides into place, and the first survey is in.
_FIRST_TICK = 5
_STALLED_FRAMES = 50
_SETTINGS = (
    f"Game.Mod={staging.MOD}",
    f"Launch.Map={staging.MAP}",
    f"Engine.SupportDir={HOME}/support",
    "Game.EnableDiscordService=false",
    "Game.ViewportEdgeScroll=false",
    "Graphics.CapFramerateToGameFps=true",
    "Graphics.DisableHardwareCursors=true",
    "Graphics.Mode=Windowed",
    "Graphics.VSync=false",
    "Graphics.ViewportDistance=Native",
)
_ENVIRONMENT = {
    # One thread draws, and every order passes through the game's own server on others.
    "PLAYFIELD_THREADED": "1",
    "ALSOFT_DRIVERS": "none",
    "DOTNET_EnableDiagnostics": "0",
    "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1",
    "DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY": "0",
    # Idle workers would spin, and every tick waits for them.
    "DOTNET_ThreadPool_UnfairSemaphoreSpinLimit": "0",
}


class RedAlertSession(LockstepSession):
    cursor = False
    freezes = True

    def begin(self) -> None:
        launch = self.launch
        for path, content in staging.files(self.sandbox.root / ENGINE, launch).items():
            self.sandbox.write(path, content)
        art = self.sandbox.path("support/Content/ra/v2")
        art.parent.mkdir(parents=True)
        art.symlink_to(f"/{CONTENT}")
        size = f"Graphics.WindowedSize={launch.width},{launch.height}"
        self.start_game([f"/{ENGINE}/OpenRA", *_SETTINGS, size], _ENVIRONMENT, tick_ms=TICK_MS)
        # No key opens the chat, so only the game and its scripts write here.
        self._output = self.sandbox.path(_OUTPUT).open(errors="replace")
        self.sandbox.on_close(self._output.close)
        self._tick, self._result = 0, "playing"
        self._survey: dict[str, Any] = {}
        self._credit = Credit()
        self._play_opening()

    def _play_opening(self) -> None:
        for _ in range(_OPENING_FRAMES):
            self.clock.run(1, drawn=1, timeout=START_SECONDS)
            self._read_output()
            if self._tick >= _FIRST_TICK:
                break
        else:
            self.sandbox.fail("The mission did not begin.", "game")
        wanted = self.launch.mission.start.get("difficulty", self._difficulty)
        if self._difficulty != wanted:
            self.sandbox.fail(f"The mission began on {self._difficulty}, not on {wanted}.")

    def key(self, name: str, down: bool) -> None:
        self._credit.open(self._survey)
        super().key(name, down)

    def button(self, name: str, down: bool) -> None:
        self._credit.open(self._survey)
        super().button(name, down)

    def advance(self, ticks: int, draw: bool) -> int:
        """A frame in which the game waits for its server is no tick, and is made up for."""
        first = self._tick
        for _ in range(_STALLED_FRAMES):
            super().advance(first + ticks - self._tick, draw)
            self._read_output()
            if self._tick >= first + ticks or self._result != "playing":
                break
        else:
            self.sandbox.fail("Red Alert's probe has stopped answering.", "game")
        return self._tick - first

    def _read_output(self) -> None:
        for line in self._output.read().splitlines():
            if line.startswith("Fatal Lua Error"):
                self.sandbox.fail(f"The mission's script failed. {line}")
            if line.startswith(f"{_PRINTED}survey "):
                self._survey = json.loads(line.removeprefix(f"{_PRINTED}survey "))
                self._difficulty = self._survey.pop("difficulty")
            elif line.startswith(f"{_PRINTED}tick "):
                tick, self._result, x, y = line.split()[-4:]
                self._tick, self._camera = int(tick), (int(x) / 1024, int(y) / 1024)

    def state(self) -> State:
        self.sandbox.pause(0)
        return {
            **self._survey,
            **self._credit.fields(self._survey),
            "mission.finished": self._result == "won",
            "mission.failed": self._result == "lost",
            "mission.elapsed_ticks": self._tick,
            "camera.x": self._camera[0],
            "camera.y": self._camera[1],
        }

    def tampering(self) -> str | None:
        """A pause, or a menu, which pauses, ends the episode as an error by itself."""
        support = self.sandbox.path("support")
        if any(support.glob("Saves/**/*.orasav")) or any(support.glob("Screenshots")):
            return "a game or a screenshot was saved"
        if self._survey["us.cash"] > 10_000:
            return "the player was given cash"
        return None
