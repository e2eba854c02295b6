import json
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.adapters.commands import BIN, ROOT, v1_episodes

LATEST = ("verifiers==0.4.0",)


@pytest.fixture(scope="session")
def latest_bin(request):
    """A second environment, with this checkout and verifiers 0.4. pytest's cache keeps it."""
    if not shutil.which("uv"):
        pytest.skip("uv builds the environment for verifiers 0.4")
    from filelock import FileLock

    folder = request.config.cache.mkdir("verifiers-latest")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wanted = json.dumps([sys.version, str(ROOT), LATEST, project["project"]])
    venv, stamp = folder / "venv", folder / "stamp"
    with FileLock(folder / "lock"):
        if not stamp.exists() or stamp.read_text() != wanted:
            shutil.rmtree(venv, ignore_errors=True)
            # The checkout's own uv settings pin the older release.
            outside = {"cwd": ROOT.anchor, "check": True}
            subprocess.run(["uv", "venv", "-q", "--python", sys.executable, venv], **outside)
            newest = f"--exclude-newer={project['tool']['uv']['exclude-newer']}"
            install = ["uv", "pip", "install", "-q", "--python", venv, newest]
            subprocess.run([*install, *LATEST, "-e", ROOT], **outside)
            stamp.write_text(wanted)
    return venv / "bin"


@pytest.fixture(params=["0.3.1", "0.4.0"])
def v1_program(request):
    old = request.param == "0.3.1"
    return BIN / "eval" if old else request.getfixturevalue("latest_bin") / "vf-eval"


@pytest.fixture
def v1(v1_program, endpoint, tmp_path):
    def evaluate(line):
        episodes = v1_episodes(v1_program, line, endpoint.url, tmp_path)
        versions = {t["verifiers"]["version"] for e in episodes for t in e["traces"]}
        assert versions == {"0.3.1" if v1_program.name == "eval" else "0.4.0"}
        return {episode["task"]["data"]["seed"]: episode for episode in episodes}

    return evaluate
