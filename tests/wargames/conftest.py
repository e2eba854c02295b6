import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from playfield.wargames import catalogue, games


@pytest.fixture
def toy(monkeypatch, tmp_path):
    """Lists the toy game, and works in an empty folder."""
    folder = str(Path(__file__).with_name("toy_games"))
    monkeypatch.setattr(games, "__path__", [*games.__path__, folder])
    monkeypatch.chdir(tmp_path)
    catalogue.game_ids.cache_clear()
    game = catalogue.find_game("toy")
    yield game
    game.fault = None
    while game.strays:
        game.strays.pop().communicate(b"\n")
    catalogue.game_ids.cache_clear()


@pytest.fixture
def scenario(toy):
    """Writes a user's own profile or mission for the toy game."""

    def write(name, text):
        path = Path("scenarios/toy") / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())

    return write


@pytest.fixture
def release_server(tmp_path):
    """Serves a folder on loopback. Gives the folder and its URL."""
    folder = tmp_path / "served"
    folder.mkdir()
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
