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
