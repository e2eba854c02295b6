"""A corridor in plain Python, for testing what surrounds a game. `GAME.fault` breaks it."""

import subprocess
import sys
import tempfile
import time
from fractions import Fraction
from itertools import count
from typing import ClassVar

import numpy as np

from playfield.wargames.frames import Frame
from playfield.wargames.game import Game, Installer, Session
from playfield.wargames.missions import Mission
from playfield.wargames.primitives import Primitive
from playfield.wargames.scripts import fixed, key_down, press, wait
from playfield.wargames.trials import Play, Trials

GOAL, PIT, COIN_EVERY = 1000, -300, 100
NOISE = np.random.default_rng(0).integers(256, size=(1200, 1920, 3), dtype=np.uint8)
launches = count()
alive = []


class ToySession(Session):
    def __init__(self, launch, fault):
        self.launch, self.fault = launch, fault
        self.x = self.start = 0 if fault == "seed" else launch.seed % 7
        self.speed = 1 if fault == "difficulty" else launch.mission.start["speed"]
        self.luck = next(launches) if fault == "repeats" else 0
        self.ticks = self.coins = self.walked = 0
        self.cheating = False
        self.held, self.inputs, self.drawn = set(), [], []
        self.opened = time.monotonic()
        alive.append(self)
        if fault == "file":
            tempfile.mkdtemp()
        if fault == "process":
            GAME.strays.append(subprocess.Popen([sys.executable, "-c", "input()"], stdin=-1))

    def key(self, name, down):
        self.inputs.append((self.ticks, name, down))
        for session in alive if self.fault == "shared" else [self]:
            (session.held.add if down else session.held.discard)(name)
        self.cheating |= name == "c" and self.fault == "cheat"
        if name == "c" and self.fault == "false win":
            self.x = GOAL

    button = key

    def move_mouse(self, x, y):
        self.inputs.append((self.ticks, x, y))

    def scroll(self, dx, dy):
        self.inputs.append((self.ticks, dx, dy))

    def advance(self, ticks, draw):
        for ran in range(ticks):
            if self.x >= GOAL or (self.x <= PIT and self.fault != "immortal"):
                return ran
            move = (("ArrowRight" in self.held) - ("ArrowLeft" in self.held)) * self.speed
            move = {"deaf": 0, "conveyor": move + 0.01}.get(self.fault, move)
            self.x = min(self.x + move, GOAL - (self.fault == "wall"))
            self.walked += abs(move)
            self.ticks += 2 if self.fault == "fast" else 1
            reach = self.walked if self.fault == "farm" else self.x
            self.coins = 0 if self.fault == "no coins" else max(self.coins, reach // COIN_EVERY)
        if draw:
            self.drawn.append(self.ticks)
            self.luck += self.fault == "drawing"
        return ticks

    def frame(self):
        pixels = NOISE[: self.launch.height, : self.launch.width].copy()
        pixels[0, 0] = int(self.x) % 256
        return Frame(pixels * np.uint8(self.fault != "blank"))

    def state(self):
        return {
            "mission.finished": self.x >= GOAL,
            "mission.failed": self.x <= PIT and self.fault != "immortal",
            "mission.progress": max(0, (self.x - self.start) / (GOAL - self.start)),
            "player.x": self.x,
            "player.coins": self.coins,
            "level.ticks": self.ticks,
            "level.luck": time.monotonic() if self.fault == "runs on" else self.luck,
        }

    def close(self):
        if self in alive:
            alive.remove(self)


class Present(Installer):
    download_mb = 0

    def installed(self):
        return True

    def lacks(self):
        return []

    def install(self, report, source=None):
        pass

    uninstall = lacks


class Toy(Game):
    id, title, release = "toy", "Toy", "1"
    installer = Present()
    memory_mb = 1
    tick_ms = Fraction(50, 3)
    probe_ticks = 3
    keys = frozenset({"ArrowLeft", "ArrowRight", "c", "Shift"})
    buttons = frozenset({"left"})
    uses_pointer = uses_wheel = True
    controls = "The arrows walk."
    fields = dict.fromkeys(("player.x", "player.coins", "level.ticks", "level.luck"), "")
    primitives: ClassVar = {
        "delta_coins": Primitive("record", ("player.coins",)),
        "steps_right": Primitive("rise", ("player.x",)),
    }
    fault = None
    strays: ClassVar = []

    def missions(self):
        for difficulty, speed in (("easy", 2), ("hard", 1)):
            yield Mission(
                f"toy.{difficulty}", "Toy", "Go right.", difficulty, 6000, {"speed": speed}
            )
        yield Mission("toy.shut", "Toy", "Go right.", "easy", 1, unplayable="it has no door.")

    def start(self, launch):
        return ToySession(launch, self.fault)

    def reference(self, mission):
        return fixed([key_down("ArrowRight")], *[[wait(1000)]] * 20)

    def trials(self):
        return Trials(
            mission="toy.easy",
            act=[press("ArrowRight", ms=500)],
            lap=[press("ArrowRight", ms=1000), press("ArrowLeft", ms=1050)],
            loss=Play("toy.easy", fixed(press("ArrowLeft", ms=5000))),
            clock=("level.ticks", 1),
            difficulties=("toy.easy", "toy.hard"),
            break_ins=[],
            tampering=lambda session: "a cheat is on" if session.cheating else None,
            idle_steps=2,
        )


GAME = Toy()
