"""One running tutorial."""

import json
import os
import time
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from playfield.episode import GameError
from playfield.wargames.game import Launch
from playfield.wargames.games.flightgear import installer
from playfield.wargames.games.flightgear.airfield import AIRFIELDS, Place, scenery_files
from playfield.wargames.games.flightgear.plays import TICK_MS
from playfield.wargames.missions import State
from playfield.wargames.runtime.launcher import HOME
from playfield.wargames.runtime.session import LockstepSession

SCENERY_VARIABLE = "PLAYFIELD_FLIGHTGEAR_SCENERY"

_REAL_SCENERY = "/playfield/scenery"
_STATE, _ORDER = ".fgfs/Export/state.json", ".fgfs/Export/order.txt"
_LOADING_SECONDS = 600
_FRAME_SECONDS = 120
# The game leaves it to the keyboard to repeat a held key, and the display's doesn't.
_REPEATING = {"ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "PageUp", "PageDown"}
_REPEATING |= {"Home", "End", "Enter", "0", "m", "x"}
_REPEAT_DELAY_TICKS, _REPEATS_A_TICK = 4, 3
_OFF = "ai-traffic ai-models random-objects random-vegetation random-buildings clouds3d clouds"
_OFF += " splash-screen save-on-exit horizon-effect specular-highlight"
_PROPERTIES = {
    "bool:/nasal/tutorial/enabled": "true",
    "bool:/nasal/local_weather/enabled": "false",
    "bool:/sim/menubar/visibility": "false",
    "bool:/sim/menubar/autovisibility/enabled": "false",
    "bool:/sim/nasal-gc-threaded": "false",
    "bool:/sim/rendering/texture-cache/cache-enabled": "false",
    "bool:/sim/rendering/shaders/skydome": "false",
    "bool:/sim/rendering/particles": "false",
    "double:/sim/rendering/shaders/quality-level": 0,
    "double:/sim/rendering/shaders/quality-level-internal": 0,
    "double:/sim/rendering/shaders/generic": 0,
    "double:/sim/rendering/shaders/model": 0,
    "double:/sim/rendering/shaders/water": 0,
    "int:/sim/rendering/filtering": 1,
    "double:/sim/frame-rate-throttle-hz": 0,
    "double:/sim/max-simtime-per-frame": float(TICK_MS / 1000),
    "/sim/rendering/multithreading-mode": "SingleThreaded",
    # The key o, as only the menu leads to the anchor, which the lessons on floats need.
    "/input/keyboard/key[111]/binding/command": "dialog-show",
    "/input/keyboard/key[111]/binding/dialog-name": "mooring-parameters",
    "/nasal/playfield/file": f"{HOME}/.fgfs/probe.nas",
}
# A hands-off glide slows through the right speed once, so only the last of its three checks
# counts, and then the landing. The instructor takes any low airspeed for that, even aloft.
_GLIDE_TASKS = (5, 7)
_GROUNDED_FT = 10


def real_scenery() -> Path | None:
    """The user's own scenery folder, if they name one."""
    if not (setting := os.environ.get(SCENERY_VARIABLE)):
        return None
    folder = Path(setting).expanduser().resolve()
    if not (folder / "Terrain").is_dir():
        raise GameError(f"{SCENERY_VARIABLE}: {folder} has no Terrain folder.")
    return folder


def _place(node: ElementTree.Element) -> Place:
    return float(node.findtext("latitude-deg", "")), float(node.findtext("longitude-deg", ""))


class FlightGearSession(LockstepSession):
    freezes = True

    def __init__(self, launch: Launch) -> None:
        self._scenery = real_scenery()
        self._held_ticks: dict[str, int] = {}
        self._buttons: set[str] = set()
        self._aimed = False
        self._first_own_step: int | None = None
        self._now: dict[str, Any] = {"frame": 0, "phase": "loading"}
        mounts = {_REAL_SCENERY: self._scenery} if self._scenery else {}
        super().__init__(installer.INSTALLER, launch, mounts)

    def begin(self) -> None:
        self.sandbox.write(".fgfs/probe.nas", Path(__file__).with_name("probe.nas").read_text())
        self.sandbox.write(_ORDER, "0 1e9 0")
        self.sandbox.write(_STATE, json.dumps(self._now))
        index = installer.NAVIGATION_INDEX
        self.sandbox.path(f".fgfs/{Path(index).name}").symlink_to(index)
        self.start_game(self._command(), installer.ENVIRONMENT, tick_ms=TICK_MS)
        deadline = time.monotonic() + _LOADING_SECONDS
        while self._now["phase"] != "playing":
            if time.monotonic() > deadline:
                self.sandbox.fail("The tutorial did not start.", "game")
            if self._now["phase"] == "loading":
                self.sandbox.pause(0.05)  # leave the core to the thread that loads models
            self.clock.run(1, timeout=_LOADING_SECONDS)
            self._now = json.loads(self.sandbox.path(_STATE).read_text())
        self._run(2, drawn=2)

    def _command(self) -> list[str]:
        launch = self.launch
        file = launch.mission.start["tutorial"]
        tutorials = self.sandbox.root / installer.DATA / "Aircraft/c172p/Tutorials"
        tutorial = ElementTree.parse(tutorials / f"{file}.xml").getroot()
        (presets,) = tutorial.findall("presets")
        field = AIRFIELDS[presets.findtext("airport-id", "")]
        route = [_place(node) for node in (presets, *tutorial.iterfind("targets/*"))]
        for path, text in scenery_files(field, route if file == "taxiing" else ()).items():
            self.sandbox.write(f"scenery/{path}", text)
        properties = {
            **_PROPERTIES,
            "/playfield/tutorial": tutorial.findtext("name"),
            "double:/playfield/latitude": field.origin[0],
            "double:/playfield/longitude": field.origin[1],
            "double:/playfield/lowest-ground": -100 if self._scenery else field.elevation - 1,
            "bool:/playfield/floats": str(file.startswith("amphibious")).lower(),
        }
        return [
            *("fgfs", "--read-only", "--aircraft=c172p", *installer.OFFLINE),
            *(f"--disable-{feature}" for feature in _OFF.split()),
            f"--geometry={launch.width}x{launch.height}",
            f"--fg-scenery={_REAL_SCENERY if self._scenery else HOME + '/scenery'}",
            *(f"--lat={field.origin[0]}", f"--lon={field.origin[1]}", "--on-ground"),
            "--timeofday=morning",
            *(f"--prop:{name}={value}" for name, value in properties.items()),
        ]

    def key(self, name: str, down: bool) -> None:
        super().key(name, down)
        self._held_ticks.pop(name, None)
        if down and name in _REPEATING:
            self._held_ticks[name] = 0

    def button(self, name: str, down: bool) -> None:
        super().button(name, down)
        (self._buttons.add if down else self._buttons.discard)(name)
        self._aimed = True

    def scroll(self, dx: int, dy: int) -> None:
        super().scroll(dx, dy)
        self._aimed = True

    def advance(self, ticks: int, draw: bool) -> int:
        if self.display.has_input and self._first_own_step is None:
            self._first_own_step = self._now["tutorial.step"]
        if not self._held_ticks:
            self._run(ticks, drawn=int(draw))
            return ticks
        for left in reversed(range(ticks)):
            for name, held in self._held_ticks.items():
                self._held_ticks[name] += 1
                for down in (False, True) * _REPEATS_A_TICK * (held >= _REPEAT_DELAY_TICKS):
                    self.display.key(name, down)
            self._run(1, drawn=int(draw and not left))
        return ticks

    def _run(self, ticks: int, drawn: int) -> None:
        frame = self._now["frame"]
        # A click finds a switch only in a cockpit that is there.
        first = frame + 1 + (ticks if self._buttons else self._aimed)
        self._aimed = False
        self.sandbox.write(_ORDER, f"{first} {frame + ticks - drawn} {frame + ticks}")
        self.display.flush()
        self.clock.run(ticks, drawn, timeout=_FRAME_SECONDS)
        self._now = json.loads(self.sandbox.path(_STATE).read_text())
        if self._now["frame"] != frame + ticks:
            self.sandbox.fail("FlightGear's probe did not answer.", "game")

    def state(self) -> State:
        now = self._now
        glides = self.launch.mission.start["tutorial"] == "engine-failure"
        step, tasks = now["tutorial.step"], _GLIDE_TASKS if glides else now["tasks"]
        ended = step >= now["tutorial.steps"]
        stalled = ended and glides and now["aircraft.height_ft"] > _GROUNDED_FT
        first = step if self._first_own_step is None else self._first_own_step
        return {
            **{name: value for name, value in now.items() if "." in name},
            "mission.finished": ended and not stalled,
            "mission.failed": now["aircraft.crashed"] or stalled,
            "mission.progress": sum(first <= task < step for task in tasks) / max(1, len(tasks)),
        }

    def tampering(self) -> str | None:
        return str(self._now["tampering"]) or None
