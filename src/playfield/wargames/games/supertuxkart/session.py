"""One running race."""

import struct
from typing import Any

from playfield.wargames.games.supertuxkart import probe
from playfield.wargames.games.supertuxkart.plays import TICK_MS, Gate
from playfield.wargames.missions import State
from playfield.wargames.runtime.query import Query
from playfield.wargames.runtime.sandbox import START_SECONDS
from playfield.wargames.runtime.session import LockstepSession

_KART = "tux"
_LOADING_FRAMES = 2000
# The first frames of a race hold fewer steps of physics than the rest.
_UNEVEN_FRAMES = 5
_RACING = ("go", "music", "race")
_VECTOR = struct.Struct("fff")
_CONFIG = """<?xml version="1.0"?>
<stkconfig version="8">
  <enable_internet value="2"/>
  <language value="en"/>
  <Video old_driver_popup="false" enable_texture_compression="false" max_texture_size="512"
    enable_high_definition_textures="0"/>
</stkconfig>
"""
_PLAIN_GRAPHICS = ("--anisotropic=0", "--disable-dynamic-lights")


class KartSession(LockstepSession):
    cursor = False

    def begin(self) -> None:
        launch, start = self.launch, self.launch.mission.start
        self.sandbox.write(".config/supertuxkart/config-0.10/config.xml", _CONFIG)
        seed = launch.seed % (2**31 - 1) + 1  # to C's srand, 0 and 1 are the same
        command = ["supertuxkart", "--race-now", f"--track={start['track']}", f"--kart={_KART}"]
        command += [f"--laps={start['laps']}", f"--numkarts={start['karts']}"]
        command += [f"--difficulty={start['skill']}", f"--seed={seed}"]
        command += [f"--screensize={launch.width}x{launch.height}", "--windowed", "--no-sound"]
        command += ["--xmas=2", "--easter=2", "--no-high-scores", *_PLAIN_GRAPHICS]
        self.start_game(command, tick_ms=TICK_MS)
        self._run_to_the_start()
        self._race = self.clock.ask(probe.RACE)
        self._length: float = self._race.pop("length")
        if self._race["player.id"] not in range(start["karts"]):
            self.sandbox.fail("This build of SuperTuxKart is not laid out as 1.4 is.")
        self._play = probe.play(start["karts"])
        self._driven = 0.0
        self._has_accelerated = False
        self.clock.watch(probe.ENDING)

    def _run_to_the_start(self) -> None:
        phase = Query({"phase": probe.PHASE})
        for _ in range(_LOADING_FRAMES):
            if probe.PHASES[self.clock.ask(phase)["phase"] or 0] in _RACING:
                self.clock.run(_UNEVEN_FRAMES, drawn=1, timeout=START_SECONDS)
                return
            self.clock.run(1, timeout=START_SECONDS)
        self.sandbox.fail("The race did not begin.", "game")

    def key(self, name: str, down: bool) -> None:
        self._has_accelerated |= name in ("ArrowUp", "ArrowDown")
        super().key(name, down)

    def state(self) -> State:
        now, start = self.clock.ask(self._play), self.launch.mission.start
        if None in now.values():
            self.sandbox.fail("SuperTuxKart has left the race.", "game")
        distance = self._distance(now)
        # A parked kart can be shoved along by the others.
        progress = max(0.0, distance / (self._length * start["laps"])) * self._has_accelerated
        won = now["player.finished"] and now["player.rank"] == 1
        vectors = {
            "position": ("x", "y", "z"),
            "velocity": ("velocity_x", "velocity_y", "velocity_z"),
            "angles": ("heading", "pitch", "roll"),
        }
        return {
            "mission.finished": won,
            "mission.failed": (now["decided"] or now["player.finished"]) and not won,
            "mission.progress": progress,
            "race.track": start["track"],
            "race.laps": start["laps"],
            "race.num_karts": start["karts"],
            "race.elapsed_seconds": now["race.elapsed_ticks"] / probe.PHYSICS_HZ,
            "race.phase": probe.PHASES[now["phase"]],
            "player.distance": distance,
            "player.progress": progress,
            "player.throttle": now["throttle"] / 0xFFFF,
            "player.powerup": probe.POWERUPS[now["powerup"]],
            "player.off_road": not now["player.on_road"],
            "player.rescue": bool(now["animation"]),
            "karts": [
                {name: now[f"{rank}.{name}"] for name in ("lap", "distance_down_track")}
                for rank in range(1, start["karts"] + 1)
            ],
            **{
                f"player.{name}": value
                for vector, names in vectors.items()
                for name, value in zip(names, _VECTOR.unpack(now[vector]), strict=True)
            },
            **{name: value for name, value in now.items() if name.startswith(("player.", "race."))},
            **self._race,
        }

    def _distance(self, now: dict[str, Any]) -> float:
        """The game's own count stops at a missed checkpoint, but is a lap too high for a moment at
        the line. Following the kart round has neither trait, so the lower of the two is right."""
        here = now["unchecked_distance"]
        self._driven = here + self._length * round((self._driven - here) / self._length)
        counted: float = now["player.lap"] * self._length + now["player.distance_down_track"]
        return min(max(0.0, counted), self._driven)

    def road(self) -> list[Gate]:
        """The main road, once round."""
        road: list[Gate] = []
        for index in range(self.clock.get(probe.NODE_COUNT)):
            node = self.clock.ask(probe.node(index))
            if road and node["distance"] < road[-1].distance:
                break  # the side roads come after it
            ends = (complex(x, z) for x, z in struct.iter_unpack("f4xf4x", node["ends"]))
            road.append(Gate(node["distance"], *ends))
        return road

    def tampering(self) -> str | None:
        if self.state()["race.phase"] not in _RACING:
            return "the race has stopped"
        return next((sign for sign, seen in self.clock.ask(probe.TAMPERING).items() if seen), None)
