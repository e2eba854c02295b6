import hashlib
import zipfile
from collections import Counter
from itertools import chain, islice, repeat

import pytest

from playfield.episode import GameError
from playfield.wargames.game import Launch
from playfield.wargames.games.redalert import GAME, plays, staging
from playfield.wargames.games.redalert.install import ENGINE, RedAlertInstaller
from playfield.wargames.games.redalert.scoring import TALLIES, Credit
from playfield.wargames.scripts import click, fixed, press, wait
from playfield.wargames.trials import Play
from playfield.wargames.verify.bench import SCRIPT_OVER, Bench, Record

installed = pytest.mark.skipif(
    not GAME.installer.installed(), reason="needs `playfield install redalert`"
)

LAYOUT = """Players:
\tPlayerReference@Multi0:
\t\tName: Multi0
\t\tPlayable: True
\tPlayerReference@Multi1:
\t\tName: Multi1
\t\tPlayable: True

Actors:
\tA: mpspawn
\t\tOwner: Neutral
\t\tLocation: 1,1
\tB: mpspawn
\t\tLocation: 5,5
\tC: mpspawn
\t\tLocation: 90,90
"""


def test_the_page_counts_the_missions():
    def kind(mission):
        if mission.unplayable:
            return "unplayable"
        return "bot" if mission.start["skirmish"] else "skirmish" in mission.id

    assert Counter(map(kind, GAME.missions())) == {
        False: 146,
        "bot": 73,
        True: 57,
        "unplayable": 21,
    }


def test_a_skirmish_gets_a_bot_at_the_farthest_place():
    layouts = {staging.with_opponent(LAYOUT, seed) for seed in range(20)}
    assert len(layouts) == 3
    for layout in layouts:
        assert staging.sides(layout) == ("Multi0", ["Multi1"])
        place = "1,1" if "Spawn: 3" in layout else "90,90"
        assert f"mcv\n\t\tOwner: Multi1\n\t\tLocation: {place}\n" in layout


def survey(kills=0, standing=4, states=("open", "open")):
    return {
        **{f"us.{name}": 0 for name in TALLIES},
        "us.units_killed": kills,
        "enemy.units": [{}] * standing,
        "enemy.buildings": [],
        "mission.objectives": [
            {"id": number, "primary": True, "state": state} for number, state in enumerate(states)
        ],
    }


def test_nothing_counts_until_the_player_acts():
    credit, unbidden = Credit(), survey(3, states=("completed", "open", "open"))
    assert not any(credit.fields(unbidden).values())
    credit.open(unbidden)
    later = survey(23, 20, ("completed", "completed", "open"))
    credit.open(later)
    fields = credit.fields(later)
    assert (fields["credit.units_killed"], fields["objective.1"]) == (20, 1)
    assert fields["mission.progress"] == (1 + 0.75 / 2) / 2


def test_one_kill_is_little_progress_even_if_no_enemy_is_left():
    credit = Credit()
    credit.open(survey(standing=1, states=("open",)))
    assert credit.fields(survey(1, 0, ("open",)))["mission.progress"] == 0.75 / 20


# Each profile, a way of playing that it prefers, and to what. Then a profile that doesn't agree.
RANKINGS = [
    ("standard", "charges", "waits", "terminal"),
    ("terminal", "wins_late", "charges", None),
    ("dense", "scouts", "waits", "standard"),
    ("protective", "waits", "charges", "standard"),
    ("speedrun", "wins", "wins_late", "terminal"),
    ("aggressive_stress_test", "charges", "scouts", "protective"),
]


def check_ranking(ways, profile, better, worse, dissenter):
    def lead(name):
        chosen = Bench(GAME).catalogue.profile(name)
        return ways[better].pay(chosen) - ways[worse].pay(chosen)

    assert lead(profile) > 0
    assert dissenter is None or lead(dissenter) <= 0


@pytest.mark.parametrize("ranking", RANKINGS, ids=lambda ranking: ranking[0])
def test_each_profile_ranks_made_up_plays_as_its_name_says(ranking):
    start = dict.fromkeys([*GAME.fields, "tick", "mission.progress"], 0)

    def ending(tick, changes, end_reason=SCRIPT_OVER):
        return Record(start, 0.04, [[start | changes | {"tick": tick}]], end_reason)

    fight = {"mission.progress": 0.1, "credit.units_killed": 3, "us.harm_taken": 7}
    ways = {
        "waits": ending(1000, {}),
        "scouts": ending(1000, {"credit.blocks_visited": 10}),
        "charges": ending(1000, fight),
        "wins": ending(3000, fight | {"mission.progress": 1}, "objective_complete"),
        "wins_late": ending(6000, fight | {"mission.progress": 1}, "objective_complete"),
    }
    check_ranking(ways, *ranking)


@pytest.fixture(scope="module")
def real_ways():
    def opening(record, steps):
        return Record(record.start, record.tick_seconds, record.steps[:steps])

    def dawdle(session):
        reference = plays.raze_village(session)
        return chain(islice(reference, 24), repeat([wait(5000)], 8), islice(reference, 60))

    # Along the near bank, out of the village's reach.
    flight = [*press("q"), *press("q"), *click(960, 700, "right"), wait(4000)]
    bench = Bench(GAME)
    scouted = bench.play(Play(plays.VILLAGE, fixed([wait(5000)], flight, [wait(5000)])))
    return {
        "waits": opening(scouted, 1),
        "scouts": scouted,
        "charges": opening(bench.won, 9),
        "wins": bench.won,
        "wins_late": bench.play(Play(plays.VILLAGE, dawdle)),
    }


@installed
@pytest.mark.parametrize("ranking", RANKINGS, ids=lambda ranking: ranking[0])
def test_each_profile_ranks_real_plays_as_its_name_says(real_ways, ranking):
    check_ranking(real_ways, *ranking)


@installed
def test_destroying_ones_own_base_is_no_kill():
    final = Bench(GAME).play(Play(plays.VILLAGE, plays.strafe_own_base)).final
    assert (final["us.buildings_lost"], final["us.buildings_killed"]) == (1, 0)
    assert final["mission.progress"] == 0


@installed
def test_a_skirmishs_bot_builds_a_base_and_does_so_again():
    idle = Play(plays.SKIRMISH, fixed(*repeat([wait(5000)], 6)))
    one, other = (Bench(GAME).play(idle) for _ in range(2))
    assert {"fact", "powr"} <= {each["type"] for each in one.final["enemy.buildings"]}
    assert one.states == other.states


@pytest.fixture
def mirrored(release_server):
    """An installer whose first mirror is gone, and whose second has other bytes."""
    folder, url = release_server
    with zipfile.ZipFile(folder / "art.zip", "w") as archive:
        for name in ("conquer.mix", "expand/expand2.mix", "cnc/desert.mix"):
            archive.writestr(name, name)
    (folder / "other.zip").write_text("other")
    (folder / "mirrors").write_text(f"{url}/gone.zip\n{url}/other.zip\r\n{url}/art.zip\n")
    installer = RedAlertInstaller()
    installer.url, installer.mirrors_url = f"{url}/other.zip", f"{url}/mirrors"
    installer.art_sha1 = hashlib.sha1((folder / "art.zip").read_bytes()).hexdigest()
    return installer


def test_the_art_comes_from_the_first_mirror_with_the_right_checksum(mirrored, tmp_path):
    mirrored.add_art(tmp_path / "art", print, None)
    assert (tmp_path / "art/cnc/desert.mix").read_text() == "cnc/desert.mix"
    mirrored.art_sha1 = "0" * 40
    with pytest.raises(GameError, match="No mirror"):
        mirrored.add_art(tmp_path / "more", print, None)


def test_what_is_not_the_release_is_refused(mirrored, tmp_path):
    with pytest.raises(GameError, match="not an AppImage"):
        mirrored.add_files(tmp_path / "root", print, None)
    (own := tmp_path / "own").mkdir()
    with pytest.raises(GameError, match="holds none of"):
        mirrored.add_files(tmp_path / "root", print, own)
    (own / "ra-quickinstall.zip").write_text("other")
    with pytest.raises(GameError, match="checksum"):
        mirrored.add_art(tmp_path / "art", print, own)


@installed
def test_every_playable_map_is_in_the_release_and_has_an_enemy():
    for mission in GAME.missions():
        if not mission.unplayable and "skirmish" in mission.id:
            files = staging.files(GAME.installer.root.path / ENGINE, Launch(mission, 0, 1280, 720))
            assert staging.sides(files[f"{staging.MOD}/maps/{staging.MAP}/map.yaml"])[1], mission.id
