import hashlib
import os
import zipfile
from http.server import SimpleHTTPRequestHandler

import pytest

from playfield.episode import GameError
from playfield.wargames.runtime import releases


def zipped(path, name, mode=0o644):
    with zipfile.ZipFile(path, "w") as archive:
        member = zipfile.ZipInfo(name)
        member.external_attr = mode << 16
        archive.writestr(member, "content")
    return path


def test_a_release_is_downloaded_checked_and_unpacked(release_server, tmp_path):
    folder, url = release_server
    digest = hashlib.sha1(zipped(folder / "a.zip", "bin/game", 0o755).read_bytes()).hexdigest()
    releases.download(f"{url}/a.zip", tmp_path / "a.zip", print)
    releases.check_digest(tmp_path / "a.zip", "sha1", digest)
    releases.unzip(tmp_path / "a.zip", tmp_path / "out")
    assert os.access(tmp_path / "out/bin/game", os.X_OK)
    with pytest.raises(GameError, match="not the pinned release"):
        releases.check_digest(tmp_path / "a.zip", "sha1", "0" * 40)


def test_gits_id_of_a_file(tmp_path):
    (tmp_path / "a").write_text("hello\n")
    releases.check_digest(tmp_path / "a", "git", "ce013625030ba8dba906f756967f9e9ca394464a")
    with pytest.raises(GameError, match="checksum is ce0136"):
        releases.check_digest(tmp_path / "a", "git", "")


def test_a_missing_or_cut_download_is_an_error(release_server, tmp_path, monkeypatch):
    folder, url = release_server
    with pytest.raises(GameError, match=r"404.*--from"):
        releases.download(f"{url}/a.zip", tmp_path / "a.zip", print)
    zipped(folder / "a.zip", "game")
    monkeypatch.setattr(SimpleHTTPRequestHandler, "copyfile", lambda _, a, b: b.write(a.read(9)))
    with pytest.raises(GameError, match="closed early"):
        releases.download(f"{url}/a.zip", tmp_path / "a.zip", print)


@pytest.mark.parametrize(("name", "mode"), [("../up", 0o644), ("/top", 0o644), ("link", 0o120777)])
def test_nothing_is_unpacked_outside_the_folder(tmp_path, name, mode):
    with pytest.raises(GameError, match="is a link, or lies outside"):
        releases.unzip(zipped(tmp_path / "a.zip", name, mode), tmp_path / "out")


def test_an_archive_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(releases, "MAX_BYTES", 3)
    with pytest.raises(GameError, match="holds over"):
        releases.unzip(zipped(tmp_path / "a.zip", "game"), tmp_path / "out")
