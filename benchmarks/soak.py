"""Plays many short episodes of a game, and says what they leave behind.

python -m benchmarks.soak doom 1000
"""

import gc
import json
import sys
import tempfile
import threading
from pathlib import Path
from random import Random

import psutil

import playfield
from playfield.wargames.bots import Masher

STEPS = 8


def _play(game: str, seed: int) -> None:
    with playfield.make("wargames", seed, game=game, max_steps=STEPS) as episode:
        player = Masher().player(episode, Random(seed))
        while turn := episode.turn:
            assert turn.messages
            episode.submit(player(turn))


def _held(folder: str) -> dict[str, int]:
    gc.collect()
    process = psutil.Process()
    return {
        "memory_mb": process.memory_info().rss // 10**6,
        "files_open": process.num_fds(),
        "threads": threading.active_count(),
        "processes": len(process.children(recursive=True)),
        "temporary_files": len(list(Path(folder).iterdir())),
    }


def measure(game: str, episodes: int) -> dict[str, object]:
    """An episode that errs raises. The first few warm up what is loaded once."""
    with tempfile.TemporaryDirectory() as folder:
        tempfile.tempdir = folder
        for seed in range(episodes):
            if seed == min(3, episodes - 1):
                before = _held(folder)
            _play(game, seed)
        return {"game": game, "episodes": episodes, "before": before, "after": _held(folder)}


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1], int(sys.argv[2]))))
