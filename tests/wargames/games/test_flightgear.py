from pathlib import Path

import pytest

import playfield
from playfield.episode import GameError
from playfield.wargames.bots import reply_of
from playfield.wargames.games.flightgear import GAME
from playfield.wargames.games.flightgear.airfield import AIRFIELDS, scenery_files
from playfield.wargames.games.flightgear.session import SCENERY_VARIABLE, real_scenery
from playfield.wargames.scripts import click, press, wait
from tests.endpoint import tool_calls

installed = pytest.mark.skipif(
    not GAME.installer.installed(), reason="needs `playfield install flightgear`"
)

CONFIGS = Path(__file__).parents[3] / "environments/prime/configs/flightgear"
ANCHOR_BOX = (507, 329)


@pytest.mark.parametrize(
    ("airport", "tile"), [("PHTO", "w160n10/w156n19/400239"), ("PHNL", "w160n20/w158n21/367568")]
)
def test_an_airfield_lies_in_its_tile(airport, tile):
    assert f"Objects/{tile}.stg" in scenery_files(AIRFIELDS[airport])


def test_the_users_scenery_must_have_terrain(tmp_path, monkeypatch):
    monkeypatch.setenv(SCENERY_VARIABLE, str(tmp_path))
    with pytest.raises(GameError, match="no Terrain folder"):
        real_scenery()
    (tmp_path / "Terrain").mkdir()
    assert real_scenery() == tmp_path


def test_no_key_pauses_quits_or_changes_the_speed():
    assert not GAME.keys & {"p", "a", "t", "Escape", "Control", "Alt", "F10", "/", ";", "-"}


@installed
def test_the_anchor_is_raised_without_the_menu():
    mission = "flightgear.c172p.tutorial.amphibious-takeoff"
    with playfield.make("wargames", mission=mission) as episode:
        for step in (press("o"), *[[wait(5000)]] * 4):
            episode.submit(reply_of(step))
        assert episode.view.total_reward <= 0
        for step in (click(*ANCHOR_BOX), *[[wait(5000)]] * 2):
            episode.submit(reply_of(step))
        assert episode.view.total_reward > 0


@installed
def test_a_flight_that_is_left_to_itself_ends_in_the_sea_and_earns_nothing():
    with playfield.make("wargames", mission="flightgear.c172p.tutorial.engine-failure") as episode:
        while episode.turn:
            episode.submit(reply_of([wait(5000)]))
    assert (episode.result.end_reason, episode.result.metrics["progress"]) == ("defeat", 0)


@installed
@pytest.mark.parametrize("config", ["eval-c172p-takeoff.toml", "rl-c172p-takeoff.toml"])
def test_a_config_runs_against_an_endpoint(cli, endpoint, config):
    endpoint.script = lambda request: tool_calls(("wait", {"ms": 250}))
    line = f"eval wargames -m scripted -b {endpoint.url} -n 1 -r 1 --json"
    done = cli(*line.split(), "--config", CONFIGS / config, "-a", '{"max_steps": 2}')
    assert (done.code, done.json["metrics"]["steps"], endpoint.count) == (0, 2, 2)
