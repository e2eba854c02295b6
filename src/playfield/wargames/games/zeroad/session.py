"""One running match."""

import json
import math
from pathlib import Path
from random import Random
from typing import Any

from playfield.wargames.games.zeroad.plays import TICK_MS
from playfield.wargames.missions import State
from playfield.wargames.runtime.sandbox import START_SECONDS
from playfield.wargames.runtime.session import LockstepSession

_MOD = Path(__file__).with_name("mod")
_MODS = ".local/share/0ad/mods"
_REPORT = f"{_MODS}/user/moddata/playfield.json"
_LEVELS = {"easy": 2, "normal": 3, "hard": 5}
_LOADING_FRAMES = 300
# The first turn sets the mission up.
_OPENING_TICKS = 2
# The minimap is redrawn only after half a second, and would be stale if that fell on a skipped
# frame. So each frame lasts that long, and the mod slows the match to one turn a frame.
_FRAME_MS = 501
# Further than a Civic Center's half-width, and near enough to keep it in view.
_CAMERA_SHIFT_METRES = (22, 32)

_OFF = """shadows watereffects waterfancyeffects waterrealdepth waterrefraction waterreflection
postproc particles fog silhouettes showsky smoothlos gpuskinning pauseonfocusloss"""
_SETTINGS = {
    **dict.fromkeys(_OFF.split(), "false"),
    "windowed": "true",
    "locale": "en_US",
    "textures.quality": 0,
    "textures.maxanisotropy": 1,
    "materialmgr.quality": 0,
    "max_actor_quality": 100,
    "variant_diversity": "none",
    "hotkey.console.toggle": "unused",
    # The camera moves by the frame's length, not the turn's.
    "view.scroll.speed": 40,
    "view.rotate.x.speed": 0.4,
    "view.rotate.y.speed": 0.6,
    "view.zoom.speed": 80,
    "view.scroll.mouse.detectdistance": 0,
}


def _opening_view(seed: int) -> dict[str, float] | None:
    """A map is the same for every seed, so the camera moves, or memorised clicks would win."""
    if seed == 0:
        return None
    rng = Random(seed)
    bearing, metres = rng.uniform(0, math.tau), rng.uniform(*_CAMERA_SHIFT_METRES)
    turn = rng.uniform(math.tau / 12, math.tau * 11 / 12)
    return {"turn": turn, "x": metres * math.cos(bearing), "z": metres * math.sin(bearing)}


class ZeroADSession(LockstepSession):
    def begin(self) -> None:
        launch, start = self.launch, self.launch.mission.start
        level = _LEVELS[launch.mission.difficulty]
        config = "".join(f'{name} = "{value}"\n' for name, value in _SETTINGS.items())
        self.sandbox.write(".config/0ad/config/user.cfg", config)
        for file in _MOD.rglob("*.js*"):
            self.sandbox.write(f"{_MODS}/playfield/{file.relative_to(_MOD)}", file.read_bytes())
        self.sandbox.write(
            f"{_MODS}/playfield/simulation/data/playfield.json",
            json.dumps({**start, "level": level, "view": _opening_view(launch.seed)}),
        )
        seed = launch.seed % 2**32
        command = ["pyrogenesis", "-mod=public", "-mod=playfield", "-quickstart", "-nosound"]
        command += [f"-xres={launch.width}", f"-yres={launch.height}", "-autostart-disable-replay"]
        command += [f"-autostart={start['map']}", f"-autostart-seed={seed}"]
        command += [f"-autostart-aiseed={seed}"]
        env = {
            "PLAYFIELD_SHARED_CLOCK": "1",
            # A double click spans two frames.
            "SDL_MOUSE_DOUBLE_CLICK_TIME": str(2 * _FRAME_MS + 100),
        }
        self.start_game(command, env, tick_ms=_FRAME_MS)
        self._load()

    def _load(self) -> None:
        for _ in range(_LOADING_FRAMES):
            self.clock.run(1, timeout=START_SECONDS)
            if self.sandbox.path(_REPORT).exists():
                self.clock.run(_OPENING_TICKS, drawn=1, timeout=START_SECONDS)
                self._began_ms = self._report()["ms"]
                self._began_tick = self.clock.ticks
                return
        self.sandbox.fail("The match did not begin.", "game")

    def _report(self) -> dict[str, Any]:
        report: dict[str, Any] = json.loads(self.sandbox.path(_REPORT).read_bytes())
        return report

    def state(self) -> State:
        now = self._report()
        outcome, struck, ms = now.pop("outcome"), now.pop("struck"), now.pop("ms") - self._began_ms
        del now["tampering"]
        if ms != (self.clock.ticks - self._began_tick) * TICK_MS:
            self.sandbox.fail("The match's clock is out of step with its frames.", "game")
        # Allies, or units that only defend themselves, can win a match for an idler.
        won = outcome == "won" and struck
        return {
            **now,
            "mission.finished": won,
            "mission.failed": outcome != "active" and not won,
            # Every mission has milestones, from which the referee works this out.
            "mission.progress": float(won),
            "mission.elapsed_ticks": ms // TICK_MS,
            "mission.elapsed_seconds": ms / 1000,
        }

    def tampering(self) -> str | None:
        if any(self.sandbox.path(".local/share/0ad").rglob("*.0adsave")):
            return "a game was saved"
        sign: str | None = self._report()["tampering"]
        return sign
