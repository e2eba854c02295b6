"""A Doom step of 250 ms through `playfield.make`, beside bare ViZDoom and one JPEG."""

import json
import os
import tempfile
import time
from contextlib import chdir
from itertools import cycle, islice

import psutil
import simplejpeg
import vizdoom

import playfield
from playfield.wargames.bots import reply_of
from playfield.wargames.frames import JPEG_QUALITY
from playfield.wargames.games.doom.wad import wad_path
from playfield.wargames.scripts import press

# Turning on the spot, so that both see the same room and neither dies. 9 tics are 257 ms.
TICS = 9
TURNS = ("ArrowLeft", "ArrowRight")


def cpu_seconds() -> float:
    children = psutil.Process().children(recursive=True)
    return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in children)


def _ours(steps: int, width: int, height: int) -> tuple[float, float]:
    replies = [reply_of(press(key, ms=(TICS - 2) * 1000 / 35)) for key in TURNS]
    began = time.perf_counter()
    with playfield.make("wargames", game="doom", width=width, height=height) as episode:
        start, cpu = time.perf_counter() - began, cpu_seconds()
        for reply in islice(cycle(replies), steps):
            episode.submit(reply)
            assert episode.turn.messages
        return start, (cpu_seconds() - cpu) / steps


def _bare(steps: int, width: int, height: int) -> tuple[float, float]:
    began = time.perf_counter()
    game = vizdoom.DoomGame()
    game.set_doom_game_path(os.fspath(wad_path("freedoom2")))
    game.set_doom_skill(2)
    game.set_seed(0)
    game.set_window_visible(False)
    game.set_render_hud(True)
    game.set_screen_format(vizdoom.ScreenFormat.RGB24)
    game.set_screen_resolution(getattr(vizdoom.ScreenResolution, f"RES_{width}X{height}"))
    game.set_available_buttons([vizdoom.Button.TURN_LEFT, vizdoom.Button.TURN_RIGHT])
    game.init()
    start, cpu = time.perf_counter() - began, cpu_seconds()
    for action in islice(cycle(([1, 0], [0, 1])), steps):
        game.make_action(action, TICS)
        pixels = game.get_state().screen_buffer
        simplejpeg.encode_jpeg(pixels, JPEG_QUALITY, colorsubsampling="420", fastdct=True)
    step = (cpu_seconds() - cpu) / steps
    game.close()
    return start, step


def measure(steps: int = 300, repeats: int = 5) -> list[dict[str, object]]:
    """A row for each frame size, from the best of `repeats`."""
    rows: list[dict[str, object]] = []
    # Bare ViZDoom writes into the working directory.
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for size in ((1280, 720), (320, 240)):
            runs = [(*_ours(steps, *size), *_bare(steps, *size)) for _ in range(repeats)]
            start, step, bare_start, bare_step = map(min, zip(*runs, strict=True))
            rows.append(
                {
                    "frame": "x".join(map(str, size)),
                    "step_ms": round(step * 1000, 2),
                    "floor_ms": round(bare_step * 1000, 2),
                    "ratio": round(step / bare_step, 2),
                    "start_s": round(start, 2),
                    "own_start_s": round(bare_start, 2),
                }
            )
    return rows


if __name__ == "__main__":
    for row in measure():
        print(json.dumps(row))
