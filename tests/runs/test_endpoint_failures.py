"""`playfield eval` against an endpoint that misbehaves."""

import asyncio
import socket
import time
from pathlib import Path
from random import Random

import pytest

from playfield.agents import failures
from playfield.runs.folder import Run
from playfield.runs.summary import summarize
from tests.commands import records, rewards
from tests.endpoint import DROP, Raw, ScriptedEndpoint, completion
from tests.playbook import OVERFLOW, Playbook

FLAWS = (
    Raw(429, headers={"Retry-After": "0"}),
    Raw(500),
    Raw(502, b"<html>Bad gateway</html>", {"Content-Type": "text/html"}),
    Raw(200, completion("") | {"choices": []}),
    Raw(200, {"error": {"code": 503, "message": "The provider failed."}}),
    Raw(200, b'{"choices": [{"mess'),
    DROP,
)


@pytest.fixture
def evaluate(cli, endpoint):
    return lambda env, *args: cli(
        "eval", env, "-m", "scripted", "-b", endpoint.url, "--out", "run", "--json", *args
    )


def test_a_thousand_games_at_once_end_as_in_a_calm_run_when_a_fifth_of_requests_fail(
    evaluate, endpoint, monkeypatch
):
    monkeypatch.setattr(failures, "FIRST_WAIT_S", 0.001)
    playbook, rng = Playbook("hanabi-xml", range(1000), max_turns=6), Random(0)
    everyone, first_turns = asyncio.Event(), set()

    async def script(request):
        if not everyone.is_set():
            first_turns.add(id(request))
            if len(first_turns) == 1000:
                everyone.set()
            await everyone.wait()
        return rng.choice(FLAWS) if rng.random() < 0.2 else playbook(request)

    endpoint.script = script
    done = evaluate("hanabi-xml", "-n", 1000, "-c", 1000, "-a", '{"max_turns": 6}')
    assert (done.code, done.json["errors"]) == (0, 0)
    assert {r["seed"]: (r["reward"], r["metrics"]) for r in records("run")} == {
        seed: (result.reward, result.metrics) for seed, result in playbook.results.items()
    }
    turns = sum(map(len, playbook.seats.values()))
    assert done.json["usage"]["output_tokens"] == 10 * turns < 10 * endpoint.count / 1.2


def test_retry_after_is_obeyed_and_a_slow_reply_is_asked_for_again(evaluate, endpoint):
    playbook, times = Playbook("lewis-signaling", [0]), []

    async def script(request):
        times.append(time.monotonic())
        if len(times) == 1:
            return Raw(429, headers={"Retry-After": "0.5"})
        if len(times) == 2:
            await asyncio.sleep(60)
        return playbook(request)

    endpoint.script = script
    assert evaluate("lewis-signaling", "-n", 1, "--timeout", 1).code == 0
    assert times[1] - times[0] >= 0.5
    assert rewards("run") == playbook.rewards


@pytest.mark.parametrize(
    "answer",
    [
        Raw(401, {"error": {"message": "Incorrect API key provided: top-secret-key"}}),
        Raw(404, {"error": {"message": "The model `scripted` does not exist."}}),
        Raw(400, {"error": {"message": "scripted is not a valid model ID"}}),
        Raw(200, b"<html>\nWelcome</html>", {"Content-Type": "text/html"}),
    ],
)
def test_a_wrong_key_model_or_url_stops_the_run_with_one_line(
    evaluate, endpoint, monkeypatch, answer
):
    monkeypatch.setenv("MY_KEY", "top-secret-key")
    endpoint.script = lambda request: answer
    done = evaluate("lewis-signaling", "-k", "MY_KEY", "-c", 4)
    assert (done.code, done.out, done.err.count("\n")) == (1, "", 1)
    assert endpoint.url in done.err and "top-secret" not in done.err
    assert endpoint.count <= 4
    endpoint.script = Playbook("lewis-signaling", range(2))
    assert evaluate("lewis-signaling", "-n", 2).code == 0


def test_a_server_that_is_not_there_stops_the_run(cli):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unheard.getsockname()[1]}/v1"
        done = cli("eval", "hanabi-xml", "-m", "scripted", "-b", url)
    assert done.code == 1 and done.err.startswith(f"Error: Can't connect to {url}")


@pytest.mark.parametrize(
    "reply",
    [
        "",
        None,
        "\ud83d",
        Raw(200, completion("<action>P", "length")),
        Raw(500, {"error": "error parsing tool call"}),
    ],
    ids=["empty", "null", "half a character", "cut short", "unparsed"],
)
def test_a_bad_reply_is_scored_and_not_asked_for_again(evaluate, endpoint, reply):
    endpoint.script = lambda request: reply
    done = evaluate("hanabi-xml", "-n", 1)
    assert (done.code, done.json["end_reasons"], endpoint.count) == (0, {"forfeit": 1}, 2)


def test_an_overflow_is_scored_and_an_error_is_not(evaluate, endpoint, cli):
    playbook = Playbook("hanabi-xml", range(3), "conventions")
    troubles = {(1, 20): OVERFLOW, (2, 20): Raw(503)}
    endpoint.script = lambda request: troubles.get(playbook.place(request)) or playbook(request)
    done = evaluate("hanabi-xml", "-n", 3, "--max-retries", 1)
    calm, cut, failed = sorted(records("run"), key=lambda line: line["seed"])
    assert (cut["truncated"], cut["end_reason"]) == (True, "context_overflow")
    assert 0 < cut["reward"] < playbook.rewards[1]
    assert (failed["reward"], failed["end_reason"], len(failed["replies"])) == (None, "error", 20)
    assert (done.code, done.json["episodes"], done.json["errors"]) == (1, 3, 1)
    assert done.json["reward"]["mean"] == (calm["reward"] + cut["reward"]) / 2
    assert cli("replay", "run").out == "2 of 2 rewards match.\n"

    endpoint.script, endpoint.count = playbook, 0
    assert cli("eval", "--out", "run", "--resume").code == 0
    assert rewards("run") == playbook.rewards | {1: cut["reward"]}
    assert endpoint.count == len(playbook.seats[2])


def test_an_endpoint_that_stays_down_stops_the_run(evaluate, endpoint):
    endpoint.script = lambda request: Raw(503)
    done = evaluate("lewis-signaling", "-c", 1, "--max-retries", 0)
    assert done.code == 1 and "20 episodes in a row failed" in done.err
    assert endpoint.count == 20


def test_a_model_that_refuses_max_tokens_gets_the_newer_name(evaluate, endpoint):
    playbook = Playbook("lewis-signaling", range(3))
    refusal = Raw(400, {"error": "Not supported with this model. Use 'max_completion_tokens'."})
    endpoint.script = lambda request: refusal if "max_tokens" in request else playbook(request)
    assert evaluate("lewis-signaling", "-n", 3, "-t", 50).code == 0
    assert endpoint.requests[-1]["max_completion_tokens"] == 50


def test_the_token_limit_stops_a_run_that_can_be_resumed(evaluate, endpoint, cli):
    endpoint.script = playbook = Playbook("lewis-signaling", range(30))
    done = evaluate("lewis-signaling", "-n", 30, "--max-total-tokens", 2200)
    assert (done.code, done.json["stopped"], done.json["episodes"]) == (0, "max_total_tokens", 10)
    assert done.json["usage"] == {
        "input_tokens": 2000,
        "output_tokens": 200,
        "unfinished_tokens": 0,
    }
    assert cli("eval", "--out", "run", "--resume").code == 0
    assert rewards("run") == playbook.rewards and endpoint.count == 60


def test_a_first_prompt_that_does_not_fit_stops_the_run(evaluate, endpoint):
    endpoint.script = lambda request: OVERFLOW
    done = evaluate("lewis-signaling", "-n", 5)
    assert done.code == 1 and "don't fit the model's context" in done.err


def test_silence_is_scored_by_a_server_that_refuses_an_empty_message(evaluate, endpoint):
    def script(request):
        return "" if all(each["content"] for each in request["messages"]) else Raw(422)

    endpoint.script = script
    done = evaluate("lewis-signaling", "-n", 5).json
    assert (done["errors"], done["end_reasons"]) == (0, {"forfeit": 5})


def test_short_episodes_that_end_ahead_of_a_long_one_are_in_no_mean(evaluate, endpoint, cli):
    endpoint.script = Playbook("lewis-signaling", range(6), "codebook")
    evaluate("lewis-signaling", "-n", 6, "-c", 1)
    file = Path("run/episodes.jsonl")
    lines = file.read_text().replace('"reward":1.0', '"reward":0.0', 2).splitlines(keepends=True)
    file.write_text("".join(lines[:2] + lines[3:]))
    summary = summarize(Run(file.parent))
    assert (summary["episodes"], summary["ahead"], summary["reward"]["mean"]) == (5, 3, 0)
    summary = cli("eval", "--out", "run", "--resume", "--json").json
    assert (summary["ahead"], summary["reward"]["mean"]) == (0, pytest.approx(4 / 6))


def test_the_token_limit_remembers_what_unfinished_episodes_spent(evaluate, endpoint, cli):
    endpoint.script = Playbook("hanabi-xml", range(1), "conventions")
    cut = evaluate("hanabi-xml", "-n", 1, "--max-total-tokens", 1100).json
    assert (cut["usage"]["unfinished_tokens"], endpoint.count) == (1100, 10)
    for _ in range(2):
        again = cli("eval", "--out", "run", "--resume", "--max-total-tokens", 1100, "--json").json
        assert (again["usage"], endpoint.count) == (cut["usage"], 10)


def test_a_resumed_run_keeps_its_new_endpoint_for_both_models(evaluate, endpoint, cli):
    endpoint.script = lambda request: Raw(422)
    assert evaluate("lewis-signaling", "-n", 2, "--partner", "other").json["errors"] == 2
    with ScriptedEndpoint(lambda request: Raw(422)) as moved:
        cli("eval", "--out", "run", "--resume", "-b", moved.url)
        cli("eval", "--out", "run", "--resume")
        assert (endpoint.count, moved.count) == (2, 4)
        cli("eval", "--out", "run", "--resume", "-b", f"{moved.url}?api-version=1")
        assert "Give -b again" in cli("eval", "--out", "run", "--resume").err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["-S", '{"api_key": "k"}'], "would be saved"), (["--partner", "codebook"], "conventions")],
)
def test_a_key_as_a_setting_and_another_games_bot_are_refused(evaluate, flags, cause):
    done = evaluate("hanabi-xml", *flags)
    assert done.code == 1 and cause in done.err
