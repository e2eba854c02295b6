"""Installs a bundle's source archive in a clean environment, and plays an episode with it."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

PLAY = """
import importlib, random, sys
import playfield
from playfield.registry import find_environment

name = sys.argv[1]
assert playfield.__file__.startswith(sys.prefix)
assert importlib.import_module(name.replace("-", "_")).Taskset
with playfield.make(name) as episode:
    agent = "reference" if name == "wargames" else "random"
    player = find_environment(name).bots[agent]().player(episode, random.Random(0))
    while turn := episode.turn:
        assert turn.messages
        episode.submit(player(turn))
assert episode.result.metrics.get("win", 1)
print(f"{name}: {episode.result.end_reason}, reward {episode.result.reward:g}")
"""

if __name__ == "__main__":
    bundle = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as scratch:
        # Away from the checkout, whose pins a user doesn't have.
        run = partial(subprocess.run, cwd=scratch, check=True)
        run(["uv", "build", "--quiet", "--sdist", "--out-dir", scratch, bundle])
        run(["uv", "venv", "--quiet", "--python", sys.executable, "env"])
        run(["uv", "pip", "install", "--quiet", "--python", "env", *Path(scratch).glob("*.tar.gz")])
        run([Path(scratch, "env/bin/python"), "-c", PLAY, bundle.name])
