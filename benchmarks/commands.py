"""How long the commands that only list things take, beside a Python that does nothing."""

import json
import resource
import subprocess
import sys
from pathlib import Path

from playfield.wargames.catalogue import game_ids

PLAYFIELD = Path(sys.executable).with_name("playfield")


def _cpu_seconds(*command: object, repeats: int = 3) -> float:
    def so_far() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    def once() -> float:
        before = so_far()
        subprocess.run(list(map(str, command)), check=True, capture_output=True)
        return so_far() - before

    return round(min(once() for _ in range(repeats)), 3)


def measure() -> list[dict[str, object]]:
    missions = {game: _cpu_seconds(PLAYFIELD, "missions", game) for game in game_ids()}
    return [
        {"command": "python -c pass", "seconds": _cpu_seconds(sys.executable, "-c", "pass")},
        {"command": "--help", "seconds": _cpu_seconds(PLAYFIELD, "--help")},
        {"command": "games", "seconds": _cpu_seconds(PLAYFIELD, "games")},
        *({"command": f"missions {game}", "seconds": each} for game, each in missions.items()),
    ]


if __name__ == "__main__":
    for row in measure():
        print(json.dumps(row))
