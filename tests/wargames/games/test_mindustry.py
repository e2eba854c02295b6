import hashlib
import zipfile

import pytest

import playfield
from playfield.episode import GameError
from playfield.wargames.bots import reply_of
from playfield.wargames.games.mindustry import GAME, plays, session
from playfield.wargames.games.mindustry.install import JAR, MindustryInstaller
from playfield.wargames.scripts import click, press, wait
from playfield.wargames.verify.bench import Bench
from playfield.wargames.verify.lockstep import step_cuts

installed = pytest.mark.skipif(
    not GAME.installer.installed(), reason="needs `playfield install mindustry`"
)
LAUNCHER = "mindustry/desktop/DesktopLauncher.class"


def pack(path, version="build=146\nmodifier=release", launcher=LAUNCHER):
    with zipfile.ZipFile(path, "w") as jar:
        jar.writestr(launcher, "")
        jar.writestr("version.properties", version)
    return path


def test_a_download_must_have_the_pinned_checksum(release_server, tmp_path):
    folder, url = release_server
    served = pack(folder / "Mindustry.jar").read_bytes()
    installer = MindustryInstaller()
    installer.url = f"{url}/Mindustry.jar"
    with pytest.raises(GameError, match="not the pinned release"):
        installer.add_files(tmp_path / "refused", print, None)
    installer.sha256 = hashlib.sha256(served).hexdigest()
    installer.add_files(tmp_path / "root", print, None)
    assert (tmp_path / "root" / JAR).read_bytes() == served


def test_a_copy_must_be_the_desktop_game_of_the_release(tmp_path):
    (tmp_path / "text.jar").write_text("no archive")
    for source in (
        pack(tmp_path / "newer.jar", "build=146.1"),
        pack(tmp_path / "steam.jar", "build=146\nmodifier=steam"),
        pack(tmp_path / "server.jar", launcher="mindustry/server/ServerLauncher.class"),
        tmp_path / "text.jar",
        tmp_path,
    ):
        with pytest.raises(GameError, match=r"not the Mindustry\.jar of v146"):
            MindustryInstaller().add_files(tmp_path / "root", print, source)
    MindustryInstaller().add_files(tmp_path / "root", print, pack(tmp_path / "own.jar"))
    assert (tmp_path / "root" / JAR).is_file()


def test_the_last_wave_comes_within_the_time_limit():
    for mission in GAME.missions():
        start = mission.start
        GAME.check_start(start)
        last_wave_s = start["first_s"] + (start["wave"] - 2) * start["between_s"]
        assert mission.time_limit_ticks * GAME.tick_ms / 1000 >= last_wave_s + 240


@pytest.mark.parametrize("change", [{"map": "../x"}, {"map": []}, {"wave": 1}, {"first_s": "9"}])
def test_a_bad_start_is_refused(change):
    with pytest.raises(ValueError, match=next(iter(change))):
        GAME.check_start({**next(GAME.missions()).start, **change})


@installed
@pytest.mark.timeout(300)
def test_dialogs_stay_shut_and_a_called_wave_pays_nothing():
    with playfield.make("wargames", game="mindustry") as episode:
        for button in plays.DIALOG_BUTTONS:
            episode.submit(reply_of([*press("1"), *press("1"), *click(*button), wait(500)]))
            assert episode.session.tampering() is None
        episode.submit(reply_of([*plays.CALL_WAVE, wait(3000)]))
        state = episode.driver.referee.state
        assert (state["game.wave"], state["game.enemies"], state["mission.progress"]) == (2, 1, 0)
        assert episode.driver.ledger.total < 0


@installed
@pytest.mark.timeout(300)
def test_a_probe_that_does_not_load_is_an_error(monkeypatch):
    monkeypatch.setattr(session, "_MOD", "elsewhere")
    monkeypatch.setattr(session, "_LOADING_TICKS", 20)
    with pytest.raises(GameError, match="probe did not start"):
        playfield.make("wargames", game="mindustry", width=640, height=360)


@installed
@pytest.mark.timeout(300)
def test_drawing_a_frame_does_not_change_where_a_wave_lands():
    """`verify` would put a difference down to the game's drift."""
    assert "the same" in step_cuts(Bench(GAME))
