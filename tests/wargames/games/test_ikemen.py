import time
import zipfile

import pytest

import playfield
from playfield.episode import GameError
from playfield.wargames.bots import reply_of
from playfield.wargames.games.ikemen import GAME, plays, session
from playfield.wargames.games.ikemen.install import FOLDER, PROGRAM, IkemenInstaller
from playfield.wargames.scripts import press, wait
from playfield.wargames.trials import Play
from playfield.wargames.verify.bench import Bench, checksum

installed = pytest.mark.skipif(
    not GAME.installer.installed(), reason="needs `playfield install ikemen`"
)


def pack(path, version):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(PROGRAM, "program")
        archive.writestr("external/script/version", f"{version}\n")
    return path


def test_the_release_is_downloaded_and_unpacked(release_server, tmp_path):
    folder, url = release_server
    pack(folder / "game.zip", "v0.99.0")
    installer = IkemenInstaller()
    installer.url = f"{url}/game.zip"
    installer.add_files(tmp_path / "root", print, None)
    assert (tmp_path / "root" / FOLDER / PROGRAM).stat().st_mode & 0o100


def test_another_release_or_a_folder_is_refused(tmp_path):
    for source in (pack(tmp_path / "old.zip", "v0.98.2"), tmp_path):
        with pytest.raises(GameError, match=r"Ikemen_GO-v0\.99\.0-linux\.zip"):
            IkemenInstaller().add_files(tmp_path / "root", print, source)


def start():
    return playfield.make("wargames", game="ikemen", width=640, height=360)


@installed
def test_a_frame_is_never_stale():
    """Not after a pause, in which the game would fall behind its clock and drop frames."""
    seen = []
    for pause in (0, 0.3):
        with start() as episode:
            episode.submit(reply_of(press("ArrowUp", ms=100)))
            seen.append([])
            for _ in range(6):
                time.sleep(pause)
                episode.submit(reply_of([wait(34)]))
                seen[-1].append(checksum(episode.view.frame))
    assert seen[0] == seen[1]
    assert len(set(seen[0])) == 6


@installed
def test_an_episode_that_outlasts_the_lead_is_an_error(monkeypatch):
    with start() as episode:
        monkeypatch.setattr(session, "_SPARE_LEAD_SECONDS", 2 * session.LEAD_SECONDS)
        with pytest.raises(GameError, match="6 hours"):
            episode.session.advance(1, draw=True)


@installed
def test_a_match_of_two_rounds_goes_on_after_the_first():
    lost = Bench(GAME).play(Play("ikemen.vs.kfmz.hard", plays.stand_still))
    assert (lost.end_reason, lost.final["p2.rounds_won"]) == ("defeat", 2)
    assert lost.final["p1.damage_taken"] > lost.final["p1.life_max"]
    assert lost.final["mission.progress"] == 0
