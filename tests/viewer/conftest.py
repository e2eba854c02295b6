import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from playfield.agents.model import Access
from playfield.runs.evaluate import Evaluation
from playfield.runs.options import Options
from playfield.runs.settings import Settings
from tests.endpoint import ScriptedEndpoint, tool_calls

MARKUP = '</script><img src=x onerror="window.hacked = 1"><b>bold</b>'


@pytest.fixture(scope="session")
def markup():
    return MARKUP


@pytest.fixture(scope="session")
def runs(tmp_path_factory):
    """A folder with a run of each environment."""
    root = tmp_path_factory.mktemp("viewer") / "runs"

    def run(name, options=None, **settings):
        Evaluation(Settings(**settings), root / name, options).run()

    run("hanabi", env="hanabi-xml", agent="conventions", num_examples=12, args={"num_players": 3})
    run("lewis", env="lewis-signaling", agent="memory", num_examples=3, args={"num_rounds": 40})
    with ScriptedEndpoint() as endpoint:
        served = Options(model=Access(endpoint.url))
        endpoint.script = lambda request: MARKUP
        run("rude", served, env="hanabi-xml", model=MARKUP, num_examples=1)
        endpoint.script = lambda request: tool_calls(
            ("move_mouse", {"x": 170, "y": 90}), ("key_down", {"key": "w"}), ("wait", {"ms": 300})
        )
        args = {"width": 320, "height": 180, "max_steps": 4}
        run("doom", served, env="wargames", model="scripted", num_examples=1, args=args)
    return root


@pytest.fixture(scope="session")
def serving():
    """Runs `playfield ARGS` until Ctrl-C, and gives the address that it prints."""

    @contextmanager
    def start(*args):
        command = [Path(sys.executable).with_name("playfield"), *map(str, args)]
        # A shell's background job inherits Ctrl-C as ignored.
        previous = signal.signal(signal.SIGINT, signal.default_int_handler)
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            signal.signal(signal.SIGINT, previous)
            try:
                yield server.stdout.readline().strip()
            finally:
                server.send_signal(signal.SIGINT)
                server.communicate(timeout=60)
        assert server.returncode == 0

    return start


@pytest.fixture(scope="package")
def site(runs, serving):
    with serving("view", runs) as url:
        yield url


@pytest.fixture(scope="module")
def browser(runs):
    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    if not path:
        pytest.skip("Needs chromium on PATH, or its path in CHROMIUM.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1360, "height": 800})
    errors = []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert errors == []
