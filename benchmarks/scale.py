"""CPU time and peak memory of whole commands, at a usual size and at ten times that."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

PLAYFIELD = Path(sys.executable).with_name("playfield")

_DATASET = "import hanabi_xml; hanabi_xml.load_environment(num_train_examples={}).get_dataset()"
_ROUNDS = """
import playfield
episode = playfield.make("lewis-signaling", num_rounds={})
while turn := episode.turn:
    assert turn.messages
    answers = turn.view.candidates if turn.seat else turn.view.signals
    episode.submit(f"<answer>{{answers[0]}}</answer>")
assert not episode.result.metrics["invalid_replies"]
"""
_STEPS = """
import playfield
from playfield.wargames.bots import reply_of
from playfield.wargames.scripts import press
with playfield.make("wargames", game="doom", max_steps={}) as episode:
    while turn := episode.turn:
        assert turn.messages
        episode.submit(reply_of(press("ArrowLeft", ms=0)))
assert episode.result.end_reason == "max_steps"
"""


def _python(code: str) -> Callable[[int], list[object]]:
    return lambda size: [sys.executable, "-c", code.format(size)]


def _run(size: int) -> list[object]:
    return [PLAYFIELD, "eval", "lewis-signaling", "--agent", "random", "-n", size]


WORK = {
    "examples under verifiers": (2000, _python(_DATASET)),
    "Doom steps": (500, _python(_STEPS)),
    "Lewis rounds": (100, _python(_ROUNDS)),
    "episodes in a run": (10_000, _run),
}


def _cost(command: list[object]) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        process = subprocess.Popen(list(map(str, command)), cwd=folder, stdout=subprocess.DEVNULL)
        _, process.returncode, usage = os.wait4(process.pid, 0)
    assert process.returncode == 0, command
    return {"seconds": round(sum(usage[:2]), 2), "peak_mb": usage.ru_maxrss // 1000}


def measure() -> Iterator[dict[str, object]]:
    for work, (usual, command) in WORK.items():
        for size in (usual, 10 * usual):
            yield {"work": work, "size": size, **_cost(command(size))}


if __name__ == "__main__":
    for row in measure():
        print(json.dumps(row), flush=True)
