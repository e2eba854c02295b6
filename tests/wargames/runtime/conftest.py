"""The runtime is tested in SuperTux's root, as CI installs that one, on a toy game of our own."""

from pathlib import Path

import pytest

from playfield.wargames.game import Launch
from playfield.wargames.games.supertux import INSTALLER
from playfield.wargames.missions import Mission
from playfield.wargames.runtime.compiler import COMPILER
from playfield.wargames.runtime.sandbox import Sandbox
from playfield.wargames.runtime.session import LockstepSession


@pytest.fixture(scope="session")
def root():
    if not INSTALLER.installed():
        pytest.skip("needs `playfield install supertux`")
    return INSTALLER.root.path


@pytest.fixture
def sandbox(root):
    with Sandbox(root) as sandbox:
        yield sandbox


@pytest.fixture(scope="session")
def toy_binary(root, tmp_path_factory):
    binary = tmp_path_factory.mktemp("toy") / "toy"
    build = (
        "gcc -rdynamic -o /tmp/toy /source/toy.c /game/usr/lib/*/libSDL2-2.0.so.0 "
        "-Wl,--allow-shlib-undefined"
    )
    with Sandbox(COMPILER.path, {"/source": Path(__file__).parent, "/game": root}) as sandbox:
        sandbox.run("compiler", ["sh", "-c", build])
        binary.write_bytes(sandbox.path("/tmp/toy").read_bytes())
    binary.chmod(0o755)
    return binary


@pytest.fixture
def start_toy(toy_binary):
    sessions = []

    def start(seed=0, **env):
        class Toy(LockstepSession):
            cursor = False

            def begin(self):
                self.start_game(["/toy"], env, tick_ms=20)
                self.clock.run(3, drawn=3)

            def state(self):
                return {}

        launch = Launch(Mission("toy", "Toy", "", "normal", 100), seed, 320, 200)
        sessions.append(Toy(INSTALLER, launch, {"/toy": toy_binary}))
        return sessions[-1]

    yield start
    for session in sessions:
        session.close()
