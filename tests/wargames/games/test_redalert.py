import hashlib
import zipfile
from collections import Counter

import pytest

from playfield.episode import GameError
from playfield.wargames.game import Launch
from playfield.wargames.games.redalert import GAME, staging
from playfield.wargames.games.redalert.install import ENGINE, RedAlertInstaller
from playfield.wargames.games.redalert.scoring import TALLIES, Credit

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
        False: 149,
        "bot": 75,
        True: 58,
        "unplayable": 15,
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
    later = survey(5, 2, ("completed", "completed", "open"))
    credit.open(later)
    fields = credit.fields(later)
    assert (fields["credit.units_killed"], fields["objective.1"]) == (2, 1)
    assert fields["mission.progress"] == (1 + 0.75 / 2) / 2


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
