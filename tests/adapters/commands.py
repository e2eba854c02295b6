"""Runs verifiers' commands, and reads what they saved."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent


def run(command, cwd):
    # Their own home, so that the commands find no login and leave nothing behind.
    env = os.environ | {"HOME": str(cwd), "SCRIPTED_KEY": "scripted"}
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=300)


def saved(done, folder, name):
    files = list(folder.rglob(name))
    assert done.returncode == 0 and len(files) == 1, done.stdout[-3000:] + done.stderr[-3000:]
    return [json.loads(line) for line in files[0].read_text().splitlines()]


def v1_episodes(program, line, url, folder):
    extra = ["-m", "scripted", "--no-push", "--no-rich", "--client.base-url", url]
    extra += ["--client.api-key-var", "SCRIPTED_KEY"]
    return saved(run([program, *shlex.split(line), *extra], folder), folder, "traces.jsonl")


def paid(episode):
    return {
        trace["info"]["seat"]: trace["rewards"]["reward"]["score"]
        for trace in episode["traces"]
        if trace["ok"] and trace["agent"]["trainable"]
    }


def branches(trace):
    return len(trace["nodes"]) - len({node.get("parent") for node in trace["nodes"]} - {None})
