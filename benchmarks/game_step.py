"""What a game on the runtime costs: a step of 250 ms, holding it, starting it, and its memory.

    python benchmarks/game_step.py [GAME ...]    # by default, every one that is installed

All times are CPU time, with child processes included. The floor is the game's session alone, which
runs the same ticks, draws the last, and encodes one JPEG. The game's own start is what its own
processes spend until the first frame of play, without Python, the sandbox and the display.
"""

import json
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psutil

import playfield
from playfield.wargames.bots import reply_of
from playfield.wargames.catalogue import find_game, game_ids
from playfield.wargames.episode import WarGamesEpisode
from playfield.wargames.runtime.installer import DebianInstaller
from playfield.wargames.scripts import wait

STEP_MS = 250
HOLD_SECONDS = 2
HARNESS = {"bwrap", "sh", "Xvfb", "socat"}


def _children() -> list[psutil.Process]:
    return psutil.Process().children(recursive=True)


def _cpu_seconds(processes: list[psutil.Process]) -> float:
    """From each process's own clock, as psutil's hundredths are too coarse for one step."""
    seconds = 0.0
    for process in processes:
        with suppress(OSError, psutil.NoSuchProcess):
            clock = ~process.pid << 3 | 2  # as clock_getcpuclockid(3) makes it
            seconds += time.clock_gettime(clock) + sum(process.cpu_times()[2:4])
    return seconds


def _cost(work: Callable[[], object], times: int = 1) -> float:
    children = _children()
    before = _cpu_seconds(children) + time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() + _cpu_seconds(children) - before) / times


def _through_make(episode: WarGamesEpisode, ticks: int) -> None:
    episode.submit(reply_of([wait(-(-ticks * episode.game.tick_ms // 1))]))
    assert episode.turn and episode.turn.messages, "The mission ended: measure fewer steps."


def _floor(episode: WarGamesEpisode, ticks: int) -> None:
    episode.session.advance(ticks, draw=True)
    episode.session.frame().encode()


def _every_frame(episode: WarGamesEpisode, ticks: int) -> None:
    for _ in range(ticks):
        episode.session.advance(1, draw=True)
    episode.session.frame().encode()


def _one_episode(game_id: str, way: Callable[..., None], steps: int) -> dict[str, float]:
    """Each way plays the same ticks of an episode of its own, so all draw the same scenes."""
    python = time.process_time()
    with playfield.make("wargames", game=game_id) as episode:
        python = time.process_time() - python
        assert isinstance(episode, WarGamesEpisode)
        children = _children()
        figures = {
            "start": python + _cpu_seconds(children),
            "own_start": _cpu_seconds([each for each in children if each.name() not in HARNESS]),
        }
        if way is _through_make:
            figures["held"] = _cost(lambda: time.sleep(HOLD_SECONDS)) / HOLD_SECONDS
        ticks = max(1, round(STEP_MS / episode.game.tick_ms))
        way(episode, ticks)
        figures[way.__name__] = _cost(lambda: way(episode, ticks), steps)
        figures["memory"] = sum(each.memory_info().rss for each in _children())
        return figures


def measure(game_id: str, steps: int = 20, repeats: int = 3) -> dict[str, Any]:
    """The best of `repeats`, on the game's default mission at 1280x720."""
    runs = [
        _one_episode(game_id, way, steps)
        for _ in range(repeats)
        for way in (_through_make, _floor, _every_frame)
    ]
    best = {name: min(run.get(name, 1e99) for run in runs) for name in set().union(*runs)}
    step, floor, every_frame = best["_through_make"], best["_floor"], best["_every_frame"]
    return {
        "game": game_id,
        "step_ms": round(step * 1000, 2),
        "floor_ms": round(floor * 1000, 2),
        "ratio": round(step / floor, 2),
        "every_frame_ms": round(every_frame * 1000, 2),
        "times_less_than_every_frame": round(every_frame / step, 1),
        "held_percent_of_core": round(best["held"] * 100, 2),
        "start_s": round(best["start"], 2),
        "own_start_s": round(best["own_start"], 2),
        "memory_mb": round(best["memory"] / 1e6),
    }


def installed_games() -> list[str]:
    installers = {game_id: find_game(game_id).installer for game_id in game_ids()}
    return [
        game_id
        for game_id, installer in installers.items()
        if isinstance(installer, DebianInstaller) and installer.installed()
    ]


if __name__ == "__main__":
    for chosen in sys.argv[1:] or installed_games():
        print(json.dumps(measure(chosen)), flush=True)
