"""One running level."""

import math
from pathlib import PurePosixPath

from playfield.wargames.games.supertux import probe
from playfield.wargames.games.supertux.course import Course
from playfield.wargames.games.supertux.plays import TICK_MS
from playfield.wargames.missions import State
from playfield.wargames.platformers import idle_ticks
from playfield.wargames.runtime.session import LockstepSession

_LEVELS = "usr/share/games/supertux2/levels"
_BONUSES = ("none", "growup", "fire", "ice", "air", "earth")
_OPENING_TICKS = 1000
# The date follows the seed, and must not bring out the Christmas sprites.
_CONFIG = """(supertux-config
  (locale "en") (pause_on_focusloss #f) (christmas #f) (transitions_enabled #f) (editor)
  (audio (sound_enabled #f) (music_enabled #f)))
"""
_ENVIRONMENT = {
    "SDL_RENDER_DRIVER": "software",
    "SDL_FRAMEBUFFER_ACCELERATION": "0",
    # With no sound device at all, no mixer thread runs while the game is held.
    "ALSOFT_DRIVERS": "none",
}


class SuperTuxSession(LockstepSession):
    gl = False
    cursor = False

    def begin(self) -> None:
        launch = self.launch
        file = PurePosixPath(_LEVELS, launch.mission.start["level"] + ".stl")
        self.sandbox.write(".local/share/supertux2/config", _CONFIG)
        command = ["supertux2", "--renderer", "sdl", "--window"]
        command += ["--geometry", f"{launch.width}x{launch.height}", f"/{file}"]
        self.start_game(command, _ENVIRONMENT, tick_ms=TICK_MS)
        self._level = self.clock.ask(probe.LEVEL)
        if self._level["level.file"] != file.name:
            self.sandbox.fail("This build of SuperTux is not laid out as 0.6.3 is.")
        self._play_opening()
        self.clock.watch(probe.ENDING)
        self._course = Course((self.sandbox.root / file).read_text())
        now = self.clock.ask(probe.PLAY)
        self._whole_way = self._course.distance(now["level.sector"], *now["position"])

    def _play_opening(self) -> None:
        """Pass the title card, and wait until Tux has landed and obeys the keys."""
        self.clock.run(2)
        if not self.clock.ask(probe.OPENING)["begun"]:
            for down in (True, False):
                self.key("Enter", down)
                self.advance(1, draw=False)
        for _ in range(_OPENING_TICKS):
            now = self.clock.ask(probe.OPENING)
            if now["begun"] and now["on_ground"] and not now["scripted"]:
                self.clock.get(probe.END_FADE)
                self.clock.run(idle_ticks(self.launch.seed) + 1, drawn=1)
                return
            self.clock.run(2)
        self.sandbox.fail("The level did not begin.", "game")

    def state(self) -> State:
        now = self.clock.ask(probe.PLAY)
        if None in now.values():
            self.sandbox.fail("SuperTux has left the level.", "game")
        x, y = now.pop("position")
        vx, vy = now.pop("velocity")
        dead = now.pop("dying")
        won = now.pop("winning") | now.pop("finished")
        left = self._course.distance(now["level.sector"], x, y)
        return {
            "mission.finished": won,
            "mission.failed": dead,
            "mission.progress": max(0.0, 1 - left / self._whole_way) if left < math.inf else 0.0,
            "level.elapsed_ticks": round(now.pop("seconds") * 1000 / TICK_MS),
            "player.x": x,
            "player.y": y,
            "player.vx": vx,
            "player.vy": vy,
            "player.bonus": _BONUSES[now.pop("bonus")],
            "player.alive": not dead,
            "player.dead": dead,
            "player.winning": won,
            **self._level,
            **now,
        }

    def tampering(self) -> str | None:
        return next((sign for sign, seen in self.clock.ask(probe.TAMPERING).items() if seen), None)
