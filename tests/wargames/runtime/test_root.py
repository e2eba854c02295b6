"""Installing, with a script in mmdebstrap's place: CI runs the real one for SuperTux."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from playfield.episode import GameError
from playfield.wargames.runtime.root import Root

pytestmark = pytest.mark.skipif(not shutil.which("apt-config"), reason="needs apt")

ROOT = Root("toy", ("toy",), download_mb=1)
BOOTSTRAP = """#!/bin/sh
for target; do :; done
echo run >>"$PLAYFIELD_CACHE/runs"
mkdir -p "$target/etc/apt"
sleep 0.1
[ -z "$BROKEN" ] || { echo "E: no route to the mirror"; exit 1; }
"""


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    (tmp_path / "mmdebstrap").write_text(BOOTSTRAP)
    (tmp_path / "mmdebstrap").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setenv("PLAYFIELD_CACHE", str(tmp_path))
    monkeypatch.delenv("PLAYFIELD_DEBIAN_MIRROR", raising=False)
    return tmp_path


def folders():
    return [path.name for path in ROOT.path.parent.iterdir() if path.is_dir()]


def test_two_installs_at_once_fetch_once(cache):
    with ThreadPoolExecutor() as pool:
        list(pool.map(ROOT.install, [print, print]))
    assert ROOT.installed()
    assert (cache / "runs").read_text() == "run\n"
    ROOT.uninstall()
    assert not ROOT.installed()
    assert folders() == []


def test_a_failed_install_keeps_what_was_there(monkeypatch):
    ROOT.install(print)
    newer = replace(ROOT, packages=("toy", "more"))
    monkeypatch.setenv("BROKEN", "1")
    with pytest.raises(GameError, match="no route to the mirror"):
        newer.install(print)
    assert (ROOT.installed(), newer.installed(), folders()) == (True, False, ["toy"])
    monkeypatch.delenv("BROKEN")
    newer.install(print)
    assert (ROOT.installed(), newer.installed(), folders()) == (False, True, ["toy"])


def test_a_killed_install_is_not_installed_and_is_swept_up():
    script = (
        "import os; from playfield.wargames.runtime.root import Root; "
        "Root('toy', ('toy',), 1).install(print, lambda draft: os.kill(os.getpid(), 9))"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == -9
    assert not ROOT.installed()
    ROOT.install(print)
    assert folders() == ["toy"]
