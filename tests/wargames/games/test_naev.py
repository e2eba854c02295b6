from pathlib import Path

import pytest

import playfield
from playfield.wargames.bots import reply_of, scripted_player
from playfield.wargames.catalogue import Catalogue
from playfield.wargames.games.naev import GAME, exceptions, plays
from playfield.wargames.games.naev.files import to_lua
from playfield.wargames.games.naev.pilots import prepare
from playfield.wargames.scripts import click, press, wait
from tests.endpoint import tool_calls

installed = pytest.mark.skipif(
    not GAME.installer.installed(), reason="needs `playfield install naev`"
)

CONFIGS = Path(__file__).parents[3] / "environments/prime/configs/naev"
TUTORIAL = "naev.mission.missions-tutorial-tutorial.easy"
SHORT = [f"naev.short.{name}" for name in ("cargo", "jump", "voyage", "duel", "ambush")]
MISSIONS_TAB, ABORT = (646, 645), (872, 545)


def write_header(folder, name, avail):
    header = f'--[[\n<mission name="{name}"><avail>{avail}</avail></mission>\n--]]'
    (folder / f"{name}.lua").write_text(header)


def test_a_pilot_is_prepared_from_the_missions_header(tmp_path):
    condition = (
        'faction.playerStanding("Empire") &gt; 5 and faction.playerStanding("FLF") &lt; 10 and '
        'var.peek("runs") &gt;= 2 and diff.isApplied("war") and not diff.isApplied( "peace" )'
    )
    write_header(tmp_path, "first", "")
    write_header(tmp_path, "second", "<done>first</done>")
    avail = f"<done>second</done><faction>Sirius</faction><cond>{condition}</cond>"
    write_header(tmp_path, "third", avail)
    pilot = prepare(tmp_path, "third", "")
    assert (pilot.planet, pilot.done, pilot.changes) == ("Arashu", ["second", "first"], ["war"])
    assert (pilot.variables, pilot.standings) == ({"runs": 2}, {"Empire": 10})


def test_every_exception_names_a_script():
    scripts = {mission.start["script"] for mission in GAME.missions()}
    tables = ("UNPLAYABLE", "IN_FLIGHT", "SHIPS", "OUTFITS", "PLANETS", "SUCCESS")
    assert len(scripts) == 128
    assert {name for table in tables for name in getattr(exceptions, table)} <= scripts


def test_short_missions_rise_in_difficulty():
    short = [each for each in Catalogue(GAME).missions.values() if ".short." in each.id]
    assert len(short) >= 5
    assert {each.difficulty for each in short} == {"easy", "normal", "hard"}


def test_a_users_text_stays_text_in_lua():
    assert to_lua({"a": ['"\n', True, 2]}) == r'{["\097"] = {"\034\010", true, 2}}'


@pytest.mark.parametrize(
    "change", [{"script": "../x"}, {"credits": "many"}, {"enemies": ["x"], "in_flight": False}]
)
def test_a_bad_start_is_refused(change):
    with pytest.raises(ValueError, match=next(iter(change))):
        GAME.check_start({**next(GAME.missions()).start, **change})


@installed
@pytest.mark.parametrize("mission", [TUTORIAL, *SHORT])
def test_the_reference_wins(mission):
    with playfield.make("wargames", seed=0, mission=mission) as episode:
        player = scripted_player(GAME.reference(episode.mission), episode)
        while episode.turn:
            episode.submit(player(episode.turn))
    assert episode.result.end_reason == "objective_complete"


@installed
def test_aborting_is_a_defeat_even_where_the_script_calls_it_done():
    mission = "naev.mission.missions-neutral-spacefamily.normal"
    with playfield.make("wargames", mission=mission) as episode:
        for step in (press("Enter") * 6, press("i"), click(*MISSIONS_TAB), click(*ABORT)):
            episode.submit(reply_of([*step, wait(250)]))
        assert episode.turn
        episode.submit(reply_of([*press("y"), wait(100), *press("Enter"), wait(500)]))
    assert episode.result.end_reason == "defeat"


@installed
@pytest.mark.parametrize(("planet", "end"), [("Anecu", "objective_complete"), ("Em 1", "defeat")])
def test_the_dvaered_crew_must_be_taken_to_a_dvaered_world(tmp_path, planet, end):
    """Its script calls itself done wherever the ship lands."""
    file = tmp_path / "naev/missions/crew.yaml"
    file.parent.mkdir(parents=True)
    base = "naev.mission.missions-dvaered-dv-antiflf01.hard"
    file.write_text(f"{{id: naev.crew, base: {base}, start: {{planet: {planet}}}}}")
    with playfield.make("wargames", mission="naev.crew", scenarios_dir=str(tmp_path)) as episode:
        player = scripted_player(lambda session: plays.land(session, planet), episode)
        while episode.turn:
            episode.submit(player(episode.turn))
    assert episode.result.end_reason == end


@installed
@pytest.mark.parametrize("name", ["neutral-aristodrink.normal", "sirius-achack-achack02.hard"])
def test_taking_off_neither_pays_nor_loses(name):
    """One lists its objectives only in flight, and the other fails a slow ship."""
    with playfield.make("wargames", seed=0, mission=f"naev.mission.missions-{name}") as episode:
        episode.submit(reply_of([*press("Enter") * 8, wait(5000)]))
        assert episode.turn
        assert not episode.session.state()["player.landed"]
        assert episode.view.total_reward <= 0


@installed
@pytest.mark.parametrize("config", ["eval-tutorial.toml", "rl-tutorial.toml"])
def test_a_config_runs_against_an_endpoint(cli, endpoint, config):
    endpoint.script = lambda request: tool_calls(("wait", {"ms": 250}))
    line = f"eval wargames -m scripted -b {endpoint.url} -n 1 -r 1 --json"
    done = cli(*line.split(), "--config", CONFIGS / config, "-a", '{"max_steps": 2}')
    assert (done.code, done.json["metrics"]["steps"], endpoint.count) == (0, 2, 2)
