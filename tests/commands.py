"""For tests that run `playfield` as a process of its own, or read what it wrote."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

PLAYFIELD = Path(sys.executable).parent / "playfield"


def records(folder):
    return [json.loads(line) for line in Path(folder, "episodes.jsonl").read_bytes().splitlines()]


def rewards(folder):
    """By seed. Fails if a seed is there twice."""
    lines = records(folder)
    by_seed = {line["seed"]: line["reward"] for line in lines}
    assert len(by_seed) == len(lines)
    return by_seed


def count_lines(folder):
    file = Path(folder, "episodes.jsonl")
    return file.read_bytes().count(b"\n") if file.exists() else 0


def wait_until(condition, timeout_s=120):
    deadline = time.monotonic() + timeout_s
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)


@contextmanager
def started(*args, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([PLAYFIELD, *map(str, args)], **pipes, **options) as process:
        try:
            yield process
        finally:
            process.kill()
