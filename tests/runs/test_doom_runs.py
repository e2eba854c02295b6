"""Runs of a real game."""

import asyncio
import base64
import json
import signal
from fractions import Fraction
from pathlib import Path

import av
import psutil
import pytest

from playfield.runs import suite
from playfield.runs.prompts import saved_prompts
from playfield.wargames.catalogue import find_game
from tests.commands import count_lines, records, started, wait_until
from tests.endpoint import Raw, tool_calls

CONFIGS = Path(__file__).parents[2] / "environments/prime/configs"
SMALL = {"width": 320, "height": 180}
WALK = tool_calls(("key_down", {"key": "ArrowUp"}), ("wait", {"ms": 200}))


def small(**args):
    return "-a", json.dumps(SMALL | args)


def test_the_demo_plays_all_three(cli):
    done = cli("demo")
    hanabi, lewis, doom = done.out.splitlines()
    assert done.code == 0 and "hanabi-xml" in hanabi and "lewis-signaling" in lewis
    assert doom.endswith("doom.map.map01.easy: won")
    assert not list(Path().iterdir())


def test_the_specs_config_is_won_by_the_reference(cli):
    config = CONFIGS / "doom/eval-map01.toml"
    line = "eval wargames -n 1 -r 1 --agent reference --out run --json"
    assert cli(*line.split(), "--config", config).json["metrics"]["win"] == 1
    assert [file.name for file in Path("run/episodes/0-0").iterdir()] == ["summary.json"]


def test_a_configs_rollouts_take_effect(cli):
    config = CONFIGS / "doom/rl-map01.toml"
    line = "eval wargames -n 1 --agent idle --json"
    assert cli(*line.split(), "--config", config, *small(max_steps=1)).json["episodes"] == 8


def test_the_folder_holds_exactly_what_the_model_was_sent(cli, endpoint):
    endpoint.script = lambda request: WALK | {"reasoning_content": "Onwards."}
    line = f"eval wargames -m scripted -b {endpoint.url} -n 1"
    args = small(max_steps=12, max_context_frames=4, max_context_turns=6)
    assert cli(*line.split(), *args, "--out", "run").code == 0
    folder = Path("run", records("run")[0]["folder"])
    saved = json.dumps(list(saved_prompts(folder)))
    frames = sorted((folder / "frames").iterdir())
    for frame in frames:
        url = f"data:image/jpeg;base64,{base64.b64encode(frame.read_bytes()).decode()}"
        saved = saved.replace(f"frames/{frame.name}", url)
    assert json.loads(saved) == [request["messages"] for request in endpoint.requests]
    assert len(frames) == 12

    assert cli(*line.split(), *args, "--out", "bare", "--no-frames").code == 0
    assert not Path("bare/episodes").exists()


def test_a_video_has_every_tick_at_game_speed(cli):
    cli("eval", "wargames", "--agent", "random", "-n", 2, "--out", "run", *small(max_steps=8))
    done = cli("replay", "run", "--video", "--seed", 1, "--json")
    assert (done.code, done.json["videos"]) == (0, ["run/videos/1-0.mp4"])
    [seconds] = [r["metrics"]["game_seconds"] for r in records("run") if r["seed"] == 1]
    with av.open("run/videos/1-0.mp4") as video:
        assert video.streams.video[0].average_rate == Fraction(35)
        pictures = [frame.to_ndarray(format="rgb24") for frame in video.decode(video=0)]
    assert len(pictures) == round(seconds * 35) + 1
    assert pictures[0].shape == (180, 320, 3)
    assert len({picture.tobytes() for picture in pictures}) > 20


def test_datasets_loads_frames_and_tool_calls(cli, tmp_path):
    import datasets

    cli("eval", "wargames", "--agent", "random", "-n", 1, "--out", "run", *small(max_steps=3))
    assert cli("export", "run", "--out", "sft.jsonl").code == 0
    [row] = datasets.Dataset.from_json("sft.jsonl", cache_dir=tmp_path / "cache")
    assert len(row["tools"]) == 7
    assert row["messages"][1]["content"][-1]["image_url"]["url"].startswith("data:image/jpeg")
    assert row["messages"][-1]["tool_calls"] == records("run")[0]["replies"][-1]["tool_calls"]


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_run_leaves_no_game_behind_and_resumes(cli, endpoint, stop):
    async def stalling(request):
        if endpoint.count > 5:
            await asyncio.sleep(600)
        return WALK

    endpoint.script = stalling
    command = [*f"eval wargames -m scripted -b {endpoint.url} -n 3".split(), *small(max_steps=4)]
    with started(*command, "-c", 1, "--out", "run") as process:
        wait_until(lambda: endpoint.count == 6)
        games = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(stop)
        process.wait(timeout=60)

    def ended(game):
        try:
            return game.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(lambda: all(map(ended, games)), timeout_s=10)
    assert games and count_lines("run") == 1
    endpoint.script = lambda request: WALK
    assert cli(*command, "--out", "run", "--resume").code == 0
    assert [len(list(saved_prompts(Path("run", r["folder"])))) for r in records("run")] == [4] * 3
    assert cli("replay", "run").out == "3 of 3 rewards match.\n"


def test_a_game_that_is_not_installed_stops_the_run_before_it_starts(cli, monkeypatch):
    monkeypatch.setattr(type(find_game("doom").installer), "installed", lambda self: False)
    done = cli("eval", "wargames", "--agent", "idle")
    assert done.code == 1 and "playfield install doom" in done.err
    assert not list(Path().iterdir())


@pytest.fixture
def tiny_suite(monkeypatch):
    missions = {"doom.map.map01.easy": 3, "absent.level.easy": 3}
    monkeypatch.setitem(suite.SUITES, "tiny-v1", suite.Suite(missions, seeds=2))
    return "eval", "--suite", "tiny-v1", "--out", "suite"


def test_a_suite_survives_a_wrong_key_and_a_token_limit(cli, endpoint, tiny_suite):
    model = ("-m", "scripted", "-b", endpoint.url, *small())
    endpoint.script = lambda request: Raw(401)
    assert cli(*tiny_suite, *model).code == 1

    endpoint.script = lambda request: WALK
    cut = cli(*tiny_suite, *model, "--max-total-tokens", 330, "--json").json
    assert (cut["stopped"], cut["episodes"], cut["mean"]["player"]) == ("max_total_tokens", 1, None)
    assert "holds a run" in cli(*tiny_suite, *model).err
    assert "temperature was None and is 1.0" in cli(*tiny_suite, "--resume", "-T", 1).err

    table = cli(*tiny_suite, "--resume", "--json").json
    [row] = table["rows"]
    assert (table["episodes"], table["errors"], table["tokens"]) == (6, 0, 660)
    assert table["skipped"] == {"absent": "not installed"}
    walked = [line["metrics"]["progress"] for line in records("suite/doom/player")]
    assert row["player"]["progress"]["mean"] == pytest.approx(sum(walked) / 2)
    assert row["player"]["progress"]["mean"] > row["idle"]["progress"]["mean"] == 0
    assert table["mean"]["player"] == row["player"]
    printed = cli("eval", "--out", "suite", "--resume").out
    assert all(word in printed for word in ("win", "progress", "scripted", "random", "idle"))


def test_the_standard_suite_is_each_games_eval_config():
    import tomllib

    missions = suite.SUITES["standard-v1"].missions
    assert len({mission.partition(".")[0] for mission in missions}) == 13
    configs = [tomllib.loads(file.read_text()) for file in CONFIGS.glob("*/eval-*.toml")]
    games = {config["game"] for config in configs}
    assert "doom" in games
    assert {(config["mission"], config["max_steps"]) for config in configs} >= {
        (mission, steps) for mission, steps in missions.items() if mission.split(".")[0] in games
    }
