"""One running level."""

import json
import math
import re
from pathlib import Path
from typing import Any

from playfield.wargames.games.opensurge.plays import TICK_MS
from playfield.wargames.missions import State
from playfield.wargames.platformers import idle_ticks
from playfield.wargames.runtime.launcher import HOME
from playfield.wargames.runtime.query import Call, Query, Read, Text, Value
from playfield.wargames.runtime.sandbox import ANSWER_SECONDS, START_SECONDS
from playfield.wargames.runtime.session import LockstepSession

_DATA = "usr/share/games/opensurge"
_PROBE = Path(__file__).with_name("probe.ss")
_NATIVE_WIDTH, _NATIVE_HEIGHT = 426, 240
_LARGEST_SCALE = 4
_OPENING_CHECKS = 120
_GOAL = re.compile(r'^entity "Goal(?: Capsule)?" (\d+) (\d+)', re.MULTILINE)
_BRICK = re.compile(r"^brick \d+ (\d+) (\d+)", re.MULTILINE)
# Allegro's codes.
_KEYCODES = {"Space": 75, "ArrowLeft": 82, "ArrowRight": 83, "ArrowUp": 84, "ArrowDown": 85}
_KEYBOARD_STATE_BYTES = 256
# As a call's type: it returns nothing.
_VOID = "0s"


class SurgeSession(LockstepSession):
    cursor = False
    # Its sound threads can't be turned off.
    freezes = True

    def begin(self) -> None:
        launch = self.launch
        file = f"levels/{launch.mission.start['level']}.lev"
        self.sandbox.write("surge/scripts/probe.ss", _PROBE.read_text())
        self.sandbox.write(".allegro5rc", "[audio]\ndriver=openal\n")
        fits = min(launch.width // _NATIVE_WIDTH, launch.height // _NATIVE_HEIGHT)
        command = ["opensurge", "--windowed", "--quality", "low", "--hide-fps", "--level", file]
        command += ["--resolution", str(max(1, min(fits, _LARGEST_SCALE)))]
        self.start_game(command, {"OPENSURGE_USER_PATH": f"{HOME}/surge"}, tick_ms=TICK_MS)
        self.display.focus(fill=True)
        self._unseen_keys: dict[str, bool] = {}
        self.clock.run(3, drawn=3, timeout=START_SECONDS)
        self._find_probe()
        self._play_opening()
        self.clock.watch(self._ask("ended"))

        level = (self.sandbox.root / _DATA / file).read_text()
        self._goals = [(int(x), int(y)) for x, y in _GOAL.findall(level)]
        across, down = zip(*_BRICK.findall(level), strict=True)
        self._size = {"level.width": max(map(int, across)), "level.height": max(map(int, down))}
        self._whole_way = self._way_left(self._report())

    def _find_probe(self) -> None:
        machine = Read("playfield_surgescript_vm")
        self._probe = self.clock.get(Call("surgescript_vm_find_object", machine, "PlayfieldProbe"))
        self._answer = self.clock.get(Call("surgescript_var_create"))
        text = Text(Call("surgescript_var_fast_get_string", self._answer))
        self._reporting = Query({"call": self._call("report"), "text": text})
        keyboard = self.clock.get(Call("malloc", _KEYBOARD_STATE_BYTES))
        self._keys_down = Query(
            {"call": Call("al_get_keyboard_state", keyboard, returns=_VOID)}
            | {key: Call("al_key_down", keyboard, _KEYCODES[key], returns="?") for key in _KEYCODES}
        )

    def _call(self, function: str) -> Value:
        arguments = (self._probe, function, 0, 0, self._answer)
        return Call("surgescript_object_call_function", *arguments, returns=_VOID)

    def _ask(self, function: str) -> Query:
        yes = Call("surgescript_var_get_bool", self._answer, returns="?")
        return Query({"call": self._call(function), "yes": yes})

    def _play_opening(self) -> None:
        """Wait out the title card, until Surge has landed and obeys the keys."""
        ready = self._ask("ready")
        for _ in range(_OPENING_CHECKS):
            if self.clock.ask(ready)["yes"]:
                self.clock.run(idle_ticks(self.launch.seed) + 1, drawn=1)
                return
            self.clock.run(10)
        self.sandbox.fail("The level did not begin.", "game")

    def key(self, name: str, down: bool) -> None:
        super().key(name, down)
        self._unseen_keys[name] = down

    def advance(self, ticks: int, draw: bool) -> int:
        if self._unseen_keys:
            # Allegro reads X on a thread of its own, which must be done before the tick begins.
            self.clock.thaw()
            self.display.flush()
            self.sandbox.wait_until("game", self._keys_arrived, ANSWER_SECONDS)
            self._unseen_keys.clear()
        return super().advance(ticks, draw)

    def _keys_arrived(self) -> bool:
        return self._unseen_keys.items() <= self.clock.ask(self._keys_down).items()

    def _report(self) -> dict[str, Any]:
        report: dict[str, Any] = json.loads(self.clock.ask(self._reporting)["text"])
        return report

    def _way_left(self, now: State) -> float:
        return min(math.dist((now["player.x"], now["player.y"]), goal) for goal in self._goals)

    def state(self) -> State:
        now = self._report()
        return {
            **now,
            **self._size,
            "mission.failed": now["player.dying"],
            "mission.progress": max(0.0, 1 - self._way_left(now) / self._whole_way),
            "level.elapsed_ticks": round(now["level.elapsed_seconds"] * 1000 / TICK_MS),
            "player.alive": not now["player.dying"],
        }

    def tampering(self) -> str | None:
        return "debug mode is on" if self.clock.ask(self._ask("debugging"))["yes"] else None
