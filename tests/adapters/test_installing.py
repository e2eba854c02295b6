"""Installs outside the checkout, with none of its pins. PYTHONS lists interpreters to try."""

import json
import os
import subprocess
import sys
import zipfile
from functools import partial

import pytest

from tests.adapters.commands import ROOT, paid, v1_episodes
from tests.adapters.training import train_hanabi, trained_spans
from tests.playbook import Playbook

PYTHONS = os.environ.get("PYTHONS", sys.executable).split()


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(["uv", "build", "--quiet", "--wheel", "--out-dir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def test_the_wheel_is_pure_and_typed_and_holds_every_file(wheel):
    assert wheel.name.endswith("py3-none-any.whl")
    files = (path.relative_to(ROOT / "src") for path in ROOT.glob("src/**/*.*") if path.is_file())
    wanted = {file.as_posix() for file in files if "__pycache__" not in file.parts}
    assert "playfield/py.typed" in wanted
    with zipfile.ZipFile(wheel) as archive:
        assert wanted - set(archive.namelist()) == set()


@pytest.mark.opt_in
@pytest.mark.timeout(1800)
@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.parametrize("installer", ["pip", "uv"])
def test_an_install_plays_evaluates_and_trains(
    python, source, installer, wheel, endpoint, tmp_path
):
    run, programs = partial(subprocess.run, cwd=tmp_path, check=True), tmp_path / "env/bin"
    run(["uv", "venv", "--quiet", "--seed", "--python", python, "env"])
    install = {
        "pip": [programs / "pip", "install", "--quiet", "--no-compile"],
        "uv": ["uv", "pip", "install", "--quiet", "--python", "env"],
    }
    run([*install[installer], wheel if source == "wheel" else f"git+{ROOT.as_uri()}"])
    demo = json.loads(run([programs / "playfield", "demo", "--json"], capture_output=True).stdout)
    assert [each["reward"]["mean"] > 0 for each in demo] == [True] * 3

    for name in ("eval", "train"):
        (tmp_path / name).mkdir()
    endpoint.script = playbook = Playbook("lewis-signaling", [0])
    line = "lewis-signaling -n 1"
    [episode] = v1_episodes(programs / "vf-eval", line, endpoint.url, tmp_path / "eval")
    assert paid(episode) == dict.fromkeys((0, 1), playbook.rewards[0])
    episode, sampler = train_hanabi(programs / "vf-eval", endpoint, tmp_path / "train")
    assert trained_spans(episode["traces"][0]).items() < sampler.sampled.items()


@pytest.mark.opt_in
def test_the_prime_folder_installs_the_checkout(tmp_path):
    subprocess.run(["uv", "venv", "--quiet", "--python", sys.executable, tmp_path], check=True)
    install = [
        "uv",
        "pip",
        "install",
        "--quiet",
        "--python",
        tmp_path,
        "-e",
        "./environments/prime",
    ]
    subprocess.run(install, cwd=ROOT, check=True)
    code = "import wargames; wargames.Taskset; print(wargames.__file__)"
    found = subprocess.check_output([tmp_path / "bin/python", "-c", code], cwd=tmp_path, text=True)
    assert found.strip() == str(ROOT / "src/wargames/__init__.py")
