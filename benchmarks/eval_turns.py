"""`playfield eval` beside `vf-eval`, against an endpoint that answers at once.

Each command plays the same games twice, few and many. The difference in CPU time, over the
difference in turns, leaves out its start-up, which is reported apart. The endpoint runs in this
process, so its time is not counted. Run from the repository's root: python -m benchmarks.eval_turns
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from typing import Any

import playfield
from playfield.registry import find_environment
from tests.endpoint import ScriptedEndpoint

BIN = Path(sys.executable).parent
# For each environment, the bot whose games the endpoint plays, and how many.
GAMES = {"hanabi-xml": ("conventions", 40), "lewis-signaling": ("random", 600)}
FEW = 2


def _rehearse(env_id: str, agent: str, games: int) -> tuple[dict[Any, str], list[list[str]]]:
    """The reply to each prompt, and each game's replies."""
    answers: dict[Any, str] = {}
    replies = []
    for seed in range(games):
        episode = playfield.make(env_id, seed)
        player = find_environment(env_id).bots[agent]().player(episode, Random(seed))
        replies.append([])
        while turn := episode.turn:
            replies[-1].append(answers.setdefault(_key(turn.messages), player(turn)))
            episode.submit(replies[-1][-1])
    return answers, replies


def _key(messages: list[dict[str, Any]]) -> int:
    return hash(tuple(message["content"] for message in messages))


def _commands(env_id: str, url: str, games: int) -> dict[str, list[Any]]:
    shared = [env_id, "-m", "scripted", "-n", str(games), "-r", "1", "-c", "32"]
    v1 = ["--no-push", "--no-rich", "--client.base-url", url, "--client.api-key-var", "NO_KEY"]
    return {
        "playfield eval": [BIN / "playfield", "eval", *shared, "-b", url],
        "vf-eval": [BIN / "vf-eval", *shared, "-b", url, "--save-results"],
        "verifiers.v1": [BIN / "eval", *shared, *v1],
    }


def _cpu_seconds(command: list[Any]) -> float:
    def so_far() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    with tempfile.TemporaryDirectory() as home:
        env = {"HOME": home, "NO_KEY": "none", "PRIME_RUNS_MODE": "disabled", "HF_HUB_OFFLINE": "1"}
        before = so_far()
        subprocess.run(command, cwd=home, env=os.environ | env, check=True, capture_output=True)
        return so_far() - before


def _own_seconds_a_turn(env_id: str, replies: list[list[str]]) -> float:
    """All that the adapter does for a turn, which includes building verifiers' message objects."""
    from playfield.adapters.verifiers.legacy import Table

    start = time.process_time()
    for seed, game in enumerate(replies):
        episode, seats = playfield.make(env_id, seed), Table(None).seats
        for reply in game:
            sent = seats[episode.turn.seat]
            sent.replied(reply, sent.update(episode.turn.messages)[-1])
            episode.submit(reply)
    return (time.process_time() - start) / sum(map(len, replies))


def measure() -> list[dict[str, Any]]:
    """A row for each environment and each of verifiers' two commands."""
    rows = []
    for env_id, (agent, games) in GAMES.items():
        answers, replies = _rehearse(env_id, agent, games)
        turn_s, start_s = {}, {}
        with ScriptedEndpoint(
            lambda request, answers=answers: answers[_key(request["messages"])], keep_requests=False
        ) as endpoint:
            few, many = (_commands(env_id, endpoint.url, count) for count in (FEW, games))
            for name in many:
                start_s[name] = _cpu_seconds(few[name])
                endpoint.count = 0
                seconds = _cpu_seconds(many[name]) - start_s[name]
                assert endpoint.count == sum(map(len, replies)), f"{name} played other games"
                turn_s[name] = seconds / sum(map(len, replies[FEW:]))
        own_s = _own_seconds_a_turn(env_id, replies)
        for peer in ("vf-eval", "verifiers.v1"):
            rows.append(
                {
                    "env": env_id,
                    "peer": peer,
                    "playfield_turns_per_s": round(1 / turn_s["playfield eval"]),
                    "peer_turns_per_s": round(1 / turn_s[peer]),
                    "ratio": round(turn_s[peer] / turn_s["playfield eval"], 1),
                    "playfield_start_s": round(start_s["playfield eval"], 2),
                    "peer_start_s": round(start_s[peer], 2),
                    "our_share_of_peer": round(own_s / turn_s[peer], 3),
                }
            )
    return rows


if __name__ == "__main__":
    for row in measure():
        print(json.dumps(row))
