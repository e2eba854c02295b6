"""What holds of every game."""

import json
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from playfield.wargames.catalogue import Catalogue, find_game, game_ids
from playfield.wargames.controls import BUTTONS, KEYS
from playfield.wargames.environment import ENVIRONMENT
from playfield.wargames.files import read_document
from playfield.wargames.mission_schema import read_checked
from playfield.wargames.verify import verify
from playfield.wargames.verify.pay import most_on_the_side

REPOSITORY = Path(__file__).parents[2]
# How many ids WarGames' users already have.
KNOWN_IDS = {
    "craftium": 96,
    "doom": 204,
    "flightgear": 14,
    "freeciv": 12,
    "ikemen": 9,
    "mindustry": 27,
    "naev": 128,
    "opensurge": 33,
    "quaver": 70,
    "redalert": 297,
    "supertux": 321,
    "supertuxkart": 63,
    "zeroad": 390,
}


@pytest.fixture(params=game_ids())
def game(request):
    return find_game(request.param)


def playfield(*arguments):
    command = [Path(sys.executable).with_name("playfield"), *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.timeout(3600)
def test_verify_passes_on_the_real_game(game, tmp_path, monkeypatch):
    if not game.can_start(Catalogue(game).mission(game.trials().mission)):
        pytest.skip(f"Not installed: playfield install {game.id}")
    monkeypatch.chdir(tmp_path)
    assert [check for check in verify(game) if check.ok is False] == []


def test_missions_are_listed_without_the_game(game):
    listed = json.loads(playfield("missions", game.id, "--json").stdout)
    assert len({each["id"] for each in listed}) == len(listed) >= KNOWN_IDS[game.id]
    assert all(each["id"].startswith(f"{game.id}.") for each in listed)
    assert all(each["playable"] or each["reason"] for each in listed)


def test_profiles_have_no_clamp_and_standard_pays_most_for_a_win(game):
    profiles = Catalogue(game).profiles
    assert all(each.step_min is None and each.step_max is None for each in profiles.values())
    (outcome,) = profiles["standard"].outcomes
    assert outcome.defeat < 0 <= most_on_the_side(profiles["standard"]) < outcome.win


def test_a_defeat_costs_more_than_all_the_time(game):
    catalogue = Catalogue(game)
    ticks = max(each.time_limit_ticks for each in catalogue.missions.values())
    for profile in catalogue.profiles.values():
        time = sum(term.weight * ticks for term in profile.terms if term.id == "time_penalty")
        assert time < -profile.outcomes[0].defeat


def test_under_standard_stalling_saves_no_more_than_a_twentieth_of_the_way_pays(game):
    standard = Catalogue(game).profiles["standard"]
    (progress,) = (term for term in standard.terms if term.id == "progress")
    assert -standard.outcomes[0].defeat <= progress.weight / 20


def test_primitives_and_controls_name_what_exists(game):
    assert all(game.has_field(name) for each in game.primitives.values() for name in each.fields)
    assert game.keys <= set(KEYS)
    assert game.buttons <= set(BUTTONS)


def test_an_eval_and_an_rl_config_load(game):
    paths = sorted((REPOSITORY / "environments/prime/configs" / game.id).glob("*.toml"))
    assert {path.name.partition("-")[0] for path in paths} == {"eval", "rl"}
    for path in paths:
        assert ENVIRONMENT.check(tomllib.loads(path.read_text())).catalogue.game is game


def test_its_page_gives_every_primitive(game):
    page = (REPOSITORY / "docs/games" / f"{game.id}.md").read_text()
    assert [name for name in game.primitives if f"`{name}`" not in page] == []


def test_the_page_of_profiles_gives_its_fields_and_primitives(game):
    fields, primitives = (
        ", ".join(f"`{name}`" for name in names) for names in (game.fields, game.primitives)
    )
    row = f"| [`{game.id}`](games/{game.id}.md) | {fields} | {primitives} |"
    assert row in (REPOSITORY / "docs/reward_profiles.md").read_text().splitlines()


def test_the_readme_gives_its_true_state(game):
    rows = [line.split(" | ") for line in (REPOSITORY / "README.md").read_text().splitlines()]
    ((_, playable, verified, *_),) = [row for row in rows if f"games/{game.id}.md" in row[0]]
    missions = Catalogue(game).missions.values()
    assert playable == f"{sum(not each.unplayable for each in missions)} of {len(missions)}"
    assert verified.startswith("Yes") == game.verified


def test_all_13_games_and_26_configs_are_there():
    assert sorted(game_ids()) == sorted(KNOWN_IDS)
    assert len(list(REPOSITORY.glob("environments/prime/configs/*/*.toml"))) == 26


def test_our_mission_files_fit_the_schema():
    paths = list(REPOSITORY.glob("src/playfield/wargames/games/*/missions/*"))
    assert paths
    for path in paths:
        assert read_document(path).keys() <= read_checked(path).keys()


def test_listing_loads_no_heavy_library():
    code = (
        "import sys; from playfield.cli import app;"
        "app(['games'], standalone_mode=False); app(['missions', 'zeroad'], standalone_mode=False);"
        "assert not {'numpy', 'pydantic', 'vizdoom', 'verifiers', 'Xlib'} & set(sys.modules)"
    )
    listing = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert listing.returncode == 0, listing.stderr
    assert all(game_id in listing.stdout for game_id in game_ids())


def test_verify_reports_json_and_refuses_an_unknown_check():
    report = json.loads(playfield("verify", "doom", "--only", "wait", "--json").stdout)
    assert [(check["name"], check["ok"]) for check in report["checks"]] == [("wait", True)]
    refusal = playfield("verify", "doom", "--only", "wiat")
    assert (refusal.returncode, "Did you mean 'wait'?" in refusal.stderr) == (1, True)
