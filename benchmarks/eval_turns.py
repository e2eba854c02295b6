"""`playfield eval` beside `vf-eval`, against an endpoint that answers at once.

Each command plays the same games twice, few and many. The difference in CPU time, over the
difference in turns, leaves out its start-up, which is reported apart. The endpoint runs in this
process, so its time is not counted. Our share under verifiers comes from sampling the same runs.
Run from the repository's root: python -m benchmarks.eval_turns
"""

import json
import operator
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import playfield
from playfield.registry import find_environment
from tests.endpoint import ScriptedEndpoint

BIN = Path(sys.executable).parent
# For each environment, the bot whose games the endpoint plays, and how many.
GAMES = {"hanabi-xml": ("conventions", 40), "lewis-signaling": ("random", 600)}
FEW = 2


def _rehearse(env_id: str, agent: str, games: int) -> tuple[dict[int, str], list[int]]:
    """The reply to each prompt, and each game's number of turns."""
    answers: dict[int, str] = {}
    turns = [0] * games
    for seed in range(games):
        episode = playfield.make(env_id, seed)
        player = find_environment(env_id).bots[agent]().player(episode, Random(seed))
        while turn := episode.turn:
            episode.submit(answers.setdefault(_key(turn.messages), player(turn)))
            turns[seed] += 1
    return answers, turns


def _key(messages: list[dict[str, Any]]) -> int:
    return hash(tuple(message["content"] for message in messages))


def _commands(env_id: str, url: str, games: int) -> dict[str, list[Any]]:
    shared = [env_id, "-m", "scripted", "-n", str(games), "-r", "1", "-c", "32"]
    v1 = ["--no-push", "--no-rich", "--client.base-url", url, "--client.api-key-var", "NO_KEY"]
    # verifiers plays no more games than the environment has examples.
    v1 += ["--env.taskset.num-eval-examples", str(games)]
    legacy = ["-b", url, "--save-results", "-a", json.dumps({"num_eval_examples": games})]
    return {
        "playfield eval": [BIN / "playfield", "eval", *shared, "-b", url],
        "vf-eval": [BIN / "vf-eval", *shared, *legacy],
        "verifiers.v1": [BIN / "eval", *shared, *v1],
    }


class Cost(NamedTuple):
    seconds: float
    samples: int
    our_samples: int


def _cost(command: list[Any]) -> Cost:
    def so_far() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    with tempfile.TemporaryDirectory() as home:
        file = Path(home, "samples")
        file.touch()
        env = {"HOME": home, "NO_KEY": "none", "PRIME_RUNS_MODE": "disabled", "HF_HUB_OFFLINE": "1"}
        env |= {"PYTHONPATH": str(Path(__file__).parent / "sampler"), "CPU_SAMPLES": str(file)}
        before = so_far()
        subprocess.run(command, cwd=home, env=os.environ | env, check=True, capture_output=True)
        samples = file.read_bytes()
        return Cost(so_far() - before, len(samples), samples.count(b"1"))


def measure() -> list[dict[str, Any]]:
    """A row for each environment and each of verifiers' two commands."""
    rows, ours = [], "playfield eval"
    for env_id, (agent, games) in GAMES.items():
        answers, turns = _rehearse(env_id, agent, games)
        start, play = {}, {}
        with ScriptedEndpoint(
            lambda request, answers=answers: answers[_key(request["messages"])], keep_requests=False
        ) as endpoint:
            few, many = (_commands(env_id, endpoint.url, count) for count in (FEW, games))
            for name in many:
                # Our play is so short that the noise of one start-up would swamp it.
                repeats = 5 if name == ours else 1
                start[name] = min(_cost(few[name]) for _ in range(repeats))
                endpoint.count = 0
                whole = min(_cost(many[name]) for _ in range(repeats))
                play[name] = Cost(*map(operator.sub, whole, start[name]))
                assert endpoint.count == repeats * sum(turns), f"{name} played other games"
        for peer in ("vf-eval", "verifiers.v1"):
            rows.append(
                {
                    "env": env_id,
                    "peer": peer,
                    "playfield_turns_per_s": round(sum(turns[FEW:]) / play[ours].seconds),
                    "peer_turns_per_s": round(sum(turns[FEW:]) / play[peer].seconds),
                    "ratio": round(play[peer].seconds / play[ours].seconds, 1),
                    "playfield_start_s": round(start[ours].seconds, 2),
                    "peer_start_s": round(start[peer].seconds, 2),
                    "our_share_of_peer": round(play[peer].our_samples / play[peer].samples, 3),
                }
            )
    return rows


if __name__ == "__main__":
    for row in measure():
        print(json.dumps(row))
