import json
import sys
from dataclasses import dataclass

import pytest

from tests.endpoint import ScriptedEndpoint


def pytest_addoption(parser):
    parser.addoption("--opt-in", action="store_true", help="Also run the tests marked opt_in.")


def pytest_runtest_setup(item):
    if item.get_closest_marker("opt_in") and not item.config.getoption("--opt-in"):
        pytest.skip("Runs with --opt-in.")


@pytest.fixture(autouse=True)
def no_real_endpoint(monkeypatch):
    """No test may spend a developer's key, or upload anything."""
    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL", "PRIME_API_KEY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PRIME_RUNS_MODE", "disabled")
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")


@pytest.fixture
def endpoint():
    with ScriptedEndpoint() as server:
        yield server


@dataclass
class Printed:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(monkeypatch, capsys, tmp_path):
    """Runs `playfield ARGS` in this process, in an empty working directory."""
    from playfield.cli import main

    monkeypatch.chdir(tmp_path)

    def run(*args):
        monkeypatch.setattr(sys, "argv", ["playfield", *map(str, args)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Printed(stop.value.code or 0, *capsys.readouterr())

    return run
