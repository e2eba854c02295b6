"""The real verifiers commands, against the scripted endpoint."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import playfield
from tests.endpoint import DROP, Raw, completion
from tests.playbook import DOOM, OVERFLOW, Playbook

ROOT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent
LATEST = ("verifiers==0.4.0", "renderers==0.1.12")
SMALL_DOOM = DOOM | {"width": 320, "height": 180}


@pytest.fixture(scope="session")
def latest_bin(request):
    """A second environment, with this checkout and verifiers 0.4. pytest's cache keeps it."""
    if not shutil.which("uv"):
        pytest.skip("uv builds the environment for verifiers 0.4")
    from filelock import FileLock

    folder = request.config.cache.mkdir("verifiers-latest")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wanted = json.dumps([sys.version, str(ROOT), LATEST, project["project"]])
    venv, stamp = folder / "venv", folder / "stamp"
    with FileLock(folder / "lock"):
        if not stamp.exists() or stamp.read_text() != wanted:
            shutil.rmtree(venv, ignore_errors=True)
            # The checkout's own uv settings pin the older release.
            outside = {"cwd": ROOT.anchor, "check": True}
            subprocess.run(["uv", "venv", "-q", "--python", sys.executable, venv], **outside)
            newest = f"--exclude-newer={project['tool']['uv']['exclude-newer']}"
            install = ["uv", "pip", "install", "-q", "--python", venv, newest]
            subprocess.run([*install, *LATEST, "-e", ROOT], **outside)
            stamp.write_text(wanted)
    return venv / "bin"


def run(command, cwd):
    # Their own home, so that the commands find no login and leave nothing behind.
    env = os.environ | {"HOME": str(cwd), "SCRIPTED_KEY": "scripted"}
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=300)


def saved(done, folder, name):
    files = list(folder.rglob(name))
    assert done.returncode == 0 and len(files) == 1, done.stdout[-3000:] + done.stderr[-3000:]
    return [json.loads(line) for line in files[0].read_text().splitlines()]


@pytest.fixture
def legacy(endpoint, tmp_path):
    def evaluate(line):
        program, *args = shlex.split(line)
        extra = ["-b", endpoint.url, "--save-results", "--state-columns", "trajectory"]
        return saved(run([BIN / program, *args, *extra], tmp_path), tmp_path, "results.jsonl")

    return evaluate


@pytest.fixture(params=["0.3.1", "0.4.0"])
def v1(request, endpoint, tmp_path):
    old = request.param == "0.3.1"
    program = BIN / "eval" if old else request.getfixturevalue("latest_bin") / "vf-eval"

    def evaluate(line):
        extra = ["-m", "scripted", "--no-push", "--no-rich", "--client.base-url", endpoint.url]
        extra += ["--client.api-key-var", "SCRIPTED_KEY"]
        done = run([program, *shlex.split(line), *extra], tmp_path)
        episodes = saved(done, tmp_path, "traces.jsonl")
        versions = {t["verifiers"]["version"] for e in episodes for t in e["traces"]}
        assert versions <= {request.param}
        return {episode["task"]["data"]["seed"]: episode for episode in episodes}

    return evaluate


def paid(episode):
    return {
        trace["info"]["seat"]: trace["rewards"]["reward"]["score"]
        for trace in episode["traces"]
        if trace["ok"] and trace["agent"]["trainable"]
    }


def branches(trace):
    return len(trace["nodes"]) - len({node.get("parent") for node in trace["nodes"]} - {None})


def score_after(playbook, seed, turns, **args):
    with playfield.make("hanabi-xml", seed=seed, **args) as episode:
        for _ in range(turns):
            episode.submit(playbook({"messages": episode.turn.messages}))
        episode.truncate()
    return episode.result.reward


class Troubled:
    """Three-player Hanabi in which each seed but the first meets one trouble, on turn 9."""

    CALM, OVERFLOWS, FAILS, FLAKY, SILENT = range(5)
    TURN = 9

    def __init__(self):
        self.playbook = Playbook("hanabi-xml", range(5), "conventions", num_players=3, max_turns=15)
        self.flaws = [Raw(429), Raw(503), DROP, Raw(200, completion("") | {"choices": []})]
        self.silent = False

    def __call__(self, request):
        if any(m["role"] == "assistant" and not m.get("content") for m in request["messages"]):
            return ""
        seed, turn = self.playbook.place(request)
        if turn == self.TURN and seed == self.FLAKY and self.flaws:
            return self.flaws.pop()
        troubles = {self.OVERFLOWS: OVERFLOW, self.FAILS: Raw(422), self.SILENT: ""}
        if turn == self.TURN and seed in troubles:
            return troubles[seed]
        return self.playbook(request) | {"reasoning_content": f"Thought {turn}."}

    @property
    def rewards(self):
        cut = {
            seed: score_after(self.playbook, seed, self.TURN, num_players=3, max_turns=15)
            for seed in (self.OVERFLOWS, self.SILENT)
        }
        assert all(cut.values())
        return {seed: r for seed, r in (self.playbook.rewards | cut).items() if seed != self.FAILS}


@pytest.mark.parametrize(
    ("env_id", "args"),
    [("hanabi-xml", {"num_players": 3}), ("lewis-signaling", {"num_distractors": 4})],
)
def test_the_specs_lines_run_as_written(legacy, endpoint, env_id, args):
    endpoint.script = playbook = Playbook(env_id, range(20), **args)
    rows = legacy(
        f"vf-eval {env_id} -m gpt-4.1-mini -n 20 -r 3 -t 1024 -T 0.7 -a '{json.dumps(args)}'"
    )
    assert len(rows) == 60
    assert len(set(playbook.rewards.values())) > 1
    for row in rows:
        result = playbook.results[row["info"]["seed"]]
        assert (row["reward"], row["error"]) == (result.reward, None)
        assert row["metrics"].items() >= result.metrics.items()
        steps = [(step["extras"]["seat"], step["reward"]) for step in row["trajectory"]]
        assert steps == [(seat, result.reward) for seat in playbook.seats[row["info"]["seed"]]]
    sent = {(r["model"], r["max_completion_tokens"], r["temperature"]) for r in endpoint.requests}
    assert sent == {("gpt-4.1-mini", 1024, 0.7)}


def test_legacy_scores_overflow_and_silence_but_no_error(legacy, endpoint):
    endpoint.script = script = Troubled()
    rows = legacy("""vf-eval hanabi-xml -n 5 -r 1 -a '{"num_players": 3, "max_turns": 15}'""")
    rows = {row["info"]["seed"]: row for row in rows}
    failed = rows.pop(script.FAILS)
    assert failed["error"] and failed["trajectory"] == [] and failed["reward"] == 0
    assert {seed: row["reward"] for seed, row in rows.items() if not row["error"]} == script.rewards
    assert rows[script.OVERFLOWS]["is_truncated"]
    assert rows[script.OVERFLOWS]["info"]["end_reason"] == "context_overflow"
    assert rows[script.SILENT]["info"]["end_reason"] == "forfeit"


@pytest.fixture(scope="module")
def doom():
    playbook = Playbook("wargames", [0], "reference", **SMALL_DOOM)
    assert playbook.results[0].metrics["win"] == 1
    return playbook


def test_legacy_wins_doom(legacy, endpoint, doom):
    endpoint.script = doom
    [row] = legacy(f"vf-eval wargames -n 1 -r 1 -a '{json.dumps(SMALL_DOOM)}'")
    assert (row["reward"], row["win"], row["error"]) == (doom.rewards[0], 1, None)


def test_v1_pays_each_seat_of_hanabi_unless_one_erred(v1, endpoint):
    endpoint.script = script = Troubled()
    episodes = v1(
        "hanabi-xml -n 5 --env.taskset.num-players 3 --env.taskset.max-turns 15 "
        "--sampling.max-tokens 1024 --sampling.temperature 0.7"
    )
    failed = episodes.pop(script.FAILS)
    assert not failed["ok"] and len(failed["traces"]) == 3
    assert not any(trace["ok"] or trace.get("rewards") for trace in failed["traces"])
    assert {seed: paid(episode) for seed, episode in episodes.items()} == {
        seed: dict.fromkeys(range(3), reward) for seed, reward in script.rewards.items()
    }
    for episode in episodes.values():
        assert episode["ok"]
        assert [branches(trace) for trace in episode["traces"]] == [1, 1, 1]
        assert {trace["agent"]["runtime"]["type"] for trace in episode["traces"]} == {"subprocess"}
    assert {t["stop_condition"] for t in episodes[script.OVERFLOWS]["traces"]} == {"context_length"}
    assert {(r["max_tokens"], r["temperature"]) for r in endpoint.requests} == {(1024, 0.7)}


def test_v1_pays_both_seats_of_lewis_on_training_seeds(v1, endpoint):
    seeds = range(10**9, 10**9 + 8)
    endpoint.script = playbook = Playbook("lewis-signaling", seeds, num_distractors=1)
    episodes = v1("lewis-signaling -n 8 --env.taskset.num-distractors 1 --env.taskset.split train")
    assert set(playbook.rewards.values()) == {0, 1}
    assert {seed: paid(episode) for seed, episode in episodes.items()} == {
        seed: {0: reward, 1: reward} for seed, reward in playbook.rewards.items()
    }


def test_v1_traces_no_bot_and_follows_a_rewritten_history(v1, endpoint):
    args = {"partner": "conventions", "history": "recent", "max_turns": 12}
    endpoint.script = playbook = Playbook("hanabi-xml", range(2), "conventions", **args)
    flags = " ".join(f"--env.taskset.{name.replace('_', '-')} {v}" for name, v in args.items())
    episodes = v1(f"hanabi-xml -n 2 {flags}")
    for seed, episode in episodes.items():
        assert paid(episode) == {seed % 2: playbook.rewards[seed]}
        assert [branches(trace) for trace in episode["traces"]] == [6]
    assert len(episodes) == 2


def test_v1_wins_doom_from_a_flat_config(v1, endpoint, doom, tmp_path):
    endpoint.script = doom
    config = SMALL_DOOM | {"recorder_mode": "none", "rollouts_per_example": 8}
    (tmp_path / "doom.toml").write_text("".join(f"{k} = {v!r}\n" for k, v in config.items()))
    episodes = v1("wargames -n 1 --env.taskset @ doom.toml")
    assert paid(episodes[0]) == {0: doom.rewards[0]}
    [trace] = episodes[0]["traces"]
    assert trace["metrics"]["win"] == 1
    assert 1 < branches(trace) <= len(doom.seats[0]) / 4
