import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.commands import records, rewards
from tests.endpoint import ScriptedEndpoint
from tests.playbook import Playbook


def test_help_loads_nothing_heavy():
    code = "import sys, playfield.cli; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert not loaded & {"pydantic", "numpy", "verifiers", "vizdoom", "aiohttp", "ray", "av"}


def test_every_flag_of_the_specs_line_reaches_the_endpoint(cli, endpoint, monkeypatch):
    monkeypatch.setenv("MY_KEY", "top-secret-key")
    endpoint.script = playbook = Playbook("hanabi-xml", range(4), num_players=3)
    line = f"eval hanabi-xml -m mini -n 4 -r 3 -t 1024 -T 0.7 -c 5 -b {endpoint.url} -k MY_KEY"
    done = cli(*line.split(), "-a", '{"num_players": 3}', "-S", '{"top_p": 0.5}', "--json")
    assert (done.code, done.json["episodes"], done.json["errors"]) == (0, 12, 0)
    assert done.json["reward"]["mean"] == sum(playbook.rewards.values()) / 4
    assert {(r["seed"], r["rollout"]): r["reward"] for r in records(done.json["run"])} == {
        (seed, rollout): reward for seed, reward in playbook.rewards.items() for rollout in range(3)
    }
    sent = {(r["model"], r["max_tokens"], r["temperature"], r["top_p"]) for r in endpoint.requests}
    assert sent == {("mini", 1024, 0.7, 0.5)}
    assert {h["Authorization"] for h in endpoint.headers} == {"Bearer top-secret-key"}
    assert not any(b"top-secret" in f.read_bytes() for f in Path(done.json["run"]).iterdir())


def test_the_last_line_is_the_mean_with_its_interval(cli):
    last = cli("eval", "hanabi-xml", "--agent", "random").out.splitlines()[-1]
    assert last.startswith("Mean reward ") and "(95% interval: " in last


def test_a_bots_run_is_the_same_at_any_concurrency_and_its_rollouts_differ(cli):
    for concurrency in (1, 7):
        cli(
            "eval",
            "hanabi-xml",
            "--agent",
            "random",
            "-r",
            2,
            "-c",
            concurrency,
            "--out",
            concurrency,
        )
    assert records("1") == records("7")
    assert records("1")[0]["replies"] != records("1")[1]["replies"]


def test_training_seeds_are_not_evaluation_seeds(cli):
    cli("eval", "lewis-signaling", "--agent", "random", "-n", 2, "--split", "train", "--out", "run")
    assert list(rewards("run")) == [10**9, 10**9 + 1]


def test_with_a_bot_as_partner_the_model_has_one_seat_that_rotates(cli, endpoint):
    args = {"num_players": 3, "partner": "conventions", "max_turns": 12}
    endpoint.script = playbook = Playbook("hanabi-xml", range(3), "conventions", **args)
    line = f"eval hanabi-xml -m mini -b {endpoint.url} -n 3 --partner conventions --out run"
    assert cli(*line.split(), "-a", '{"num_players": 3, "max_turns": 12}').code == 0
    assert rewards("run") == playbook.rewards
    assert all({reply["seat"] for reply in r["replies"]} == {r["seed"]} for r in records("run"))


def test_another_model_as_partner_has_the_other_seats_and_not_our_key(cli, endpoint, monkeypatch):
    monkeypatch.setenv("MY_KEY", "top-secret-key")
    endpoint.script = playbook = Playbook("hanabi-xml", range(4), "conventions", max_turns=8)
    with ScriptedEndpoint(playbook) as other:
        line = f"eval hanabi-xml -m mini -b {endpoint.url} -k MY_KEY -n 4 --out run"
        partner = ["--partner", "maxi", "--partner-base-url", other.url]
        assert cli(*line.split(), *partner, "-a", '{"max_turns": 8}').code == 0
    assert rewards("run") == playbook.rewards
    for server, name, parity in ((endpoint, "mini", 0), (other, "maxi", 1)):
        assert {(r["model"], sum(playbook.place(r)) % 2) for r in server.requests} == {
            (name, parity)
        }
    assert not any("Authorization" in headers for headers in other.headers)


def test_the_urn_learns_across_a_run_and_the_report_shows_it(cli):
    report = cli("eval", "lewis-signaling", "--agent", "urn", "-n", 2000, "--json").json["report"]
    curve = [point["success"] for point in report["learning_curve"]]
    assert curve[0] < 0.6 and curve[-1] >= 0.9
    assert report["mutual_information"] > 3 and len(report["word_by_signal"]) == 32


def test_a_compositional_run_prints_its_measures(cli):
    args = json.dumps({"num_attributes": 2, "message_length": 2})
    printed = cli("eval", "lewis-signaling", "--agent", "codebook", "-a", args).out
    assert all(name in printed for name in ("topsim", "posdis", "bosdis", "learning_curve"))


@pytest.mark.parametrize(
    "text", [b"num_players = 3\nmax_turns = 9\n", b"\xef\xbb\xbfnum_players = 3\r\nmax_turns = 9"]
)
def test_a_config_gives_arguments_and_the_command_line_overrides_them(cli, text):
    Path("game.toml").write_bytes(text)
    line = "eval hanabi-xml --agent random --config game.toml -n 1 --out run"
    assert cli(*line.split(), "-a", '{"max_turns": 2}').code == 0
    arguments = json.loads(Path("run/run.json").read_text())["arguments"]
    assert (arguments["num_players"], arguments["max_turns"]) == (3, 2)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hanabi --agent random", "Did you mean 'hanabi-xml'?"),
        ("--agent random", "Name an environment"),
        ("hanabi-xml", "Give either -m MODEL or --agent NAME"),
        ("hanabi-xml --agent randon", "Did you mean 'random'?"),
        ("hanabi-xml --agent random --partner convention", "Did you mean 'conventions'?"),
        ('hanabi-xml --agent random -a {"players":3}', "Did you mean 'num_players'?"),
        ("hanabi-xml --agent random -a [3]", "-a takes a JSON object"),
        ("hanabi-xml --agent random -n 0", "num_examples"),
        ("hanabi-xml --agent random -n 999999999", "num_examples"),
        ("hanabi-xml --agent random --config missing.toml", "missing.toml"),
        ("hanabi-xml --agent random --resume", "--resume needs --out"),
        ("hanabi-xml -m mini", "OPENAI_API_KEY is not set"),
        ("hanabi-xml -m mini -b localhost:8000", "must look like http://"),
        ("hanabi-xml --agent random --suite quick-v1", "evaluation seeds of wargames"),
        ("--agent random --suite quick", "Did you mean 'quick-v1'?"),
        ('--agent random --suite quick-v1 -a {"max_steps":1}', "decides max_steps itself"),
    ],
)
def test_a_wrong_command_names_its_cause_and_writes_nothing(cli, line, cause):
    done = cli("eval", *line.split())
    assert (done.code, done.out, done.err.count("\n")) == (1, "", 1)
    assert cause in done.err
    assert not list(Path().iterdir())
