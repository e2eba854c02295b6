"""The real verifiers commands, against the scripted endpoint."""

import json
import shlex

import pytest

import playfield
from playfield.agents.sent_prompt import SILENCE
from tests.adapters.commands import BIN, ROOT, branches, paid, run, saved, v1_episodes
from tests.endpoint import DROP, Raw, completion
from tests.playbook import DOOM, OVERFLOW, Playbook

UNPARSED = Raw(400, {"error": {"code": "tool_use_failed", "message": "tool_use_failed"}})
SMALL_DOOM = DOOM | {"width": 320, "height": 180}


@pytest.fixture
def legacy(endpoint, tmp_path):
    def evaluate(line):
        program, *args = shlex.split(line)
        extra = ["-b", endpoint.url, "--save-results", "--state-columns", "trajectory"]
        return saved(run([BIN / program, *args, *extra], tmp_path), tmp_path, "results.jsonl")

    return evaluate


def score_after(playbook, seed, turns, **args):
    with playfield.make("hanabi-xml", seed=seed, **args) as episode:
        for _ in range(turns):
            episode.submit(playbook({"messages": episode.turn.messages}))
        episode.truncate()
    return episode.result.reward


class Troubled:
    """Three-player Hanabi in which each seed but the first meets a trouble, most on turn 9."""

    CALM, OVERFLOWS, FAILS, FLAKY, SILENT, NEVER_FITS = range(6)
    TURN = 9

    def __init__(self, second_silence=""):
        self.second_silence = second_silence
        self.playbook = Playbook("hanabi-xml", range(6), "conventions", num_players=3, max_turns=15)
        self.flaws = [Raw(429), Raw(503), DROP, Raw(200, completion("") | {"choices": []})]
        self.silent = False

    def __call__(self, request):
        if any(m.get("content") == SILENCE["content"] for m in request["messages"]):
            return self.second_silence
        seed, turn = self.playbook.place(request)
        if seed == self.NEVER_FITS:
            return OVERFLOW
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
        errors = (self.FAILS, self.NEVER_FITS)
        return {seed: r for seed, r in (self.playbook.rewards | cut).items() if seed not in errors}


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
    endpoint.script = script = Troubled(second_silence=UNPARSED)
    rows = legacy("""vf-eval hanabi-xml -n 6 -r 1 -a '{"num_players": 3, "max_turns": 15}'""")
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
        "hanabi-xml -n 6 --env.taskset.num-players 3 --env.taskset.max-turns 15 "
        "--sampling.max-tokens 1024 --sampling.temperature 0.7"
    )
    assert not episodes.pop(script.NEVER_FITS)["ok"]
    failed = episodes.pop(script.FAILS)
    assert not failed["ok"] and len(failed["traces"]) == 3
    assert not any(trace["ok"] or trace.get("rewards") for trace in failed["traces"])
    assert {seed: paid(episode) for seed, episode in episodes.items()} == {
        seed: dict.fromkeys(range(3), reward) for seed, reward in script.rewards.items()
    }
    for seed, episode in episodes.items():
        assert episode["ok"]
        samples = [1, 1, 2 if seed == script.SILENT else 1]  # Silence is sent back as words.
        assert [branches(trace) for trace in episode["traces"]] == samples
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
    config = SMALL_DOOM | {"recorder_mode": "none"}
    (tmp_path / "doom.toml").write_text("".join(f"{k} = {v!r}\n" for k, v in config.items()))
    episodes = v1("wargames -n 1 --env.taskset @ doom.toml")
    assert paid(episodes[0]) == {0: doom.rewards[0]}
    [trace] = episodes[0]["traces"]
    assert trace["metrics"]["win"] == 1
    assert 1 < branches(trace) <= len(doom.seats[0]) / 4


def test_a_configs_rollouts_take_effect_in_legacy(legacy):
    args = SMALL_DOOM | {"max_steps": 1, "rollouts_per_example": 2}
    rows = legacy(f"vf-eval wargames -n 2 -a '{json.dumps(args)}'")
    assert sorted(row["info"]["seed"] for row in rows) == [0, 0, 1, 1]


def test_a_configs_rollouts_take_effect_in_v1(v1_program, endpoint, tmp_path):
    config = ROOT / "environments/prime/configs/doom/rl-map01.toml"
    line = f"wargames -n 1 --env.taskset @ {config} --env.taskset.max-steps 1"
    episodes = v1_episodes(v1_program, line, endpoint.url, tmp_path)
    assert [(each["task"]["data"]["seed"], each["ok"]) for each in episodes] == [(0, True)] * 8


def test_every_config_loads_as_a_taskset(tmp_path):
    code = """if True:
        import sys, tomllib, pathlib, wargames
        from verifiers.v1.utils.loaders import taskset_config_type
        for path in map(pathlib.Path, sys.argv[1:]):
            fields = tomllib.loads(path.read_text())
            task = next(iter(wargames.Taskset(taskset_config_type("wargames")(**fields))))
            assert task.data.mission == fields["mission"]
    """
    configs = list(ROOT.glob("environments/prime/configs/*/*.toml"))
    done = run([BIN / "python", "-c", code, *configs], tmp_path)
    assert configs and done.returncode == 0, done.stderr
