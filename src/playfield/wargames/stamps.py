"""Remembers, in the user's cache, whether `verify` last passed on this machine."""

from pathlib import Path

from playfield.wargames.game import Game
from playfield.wargames.runtime.host import cache_folder


def _stamp(game: Game) -> Path:
    return cache_folder() / "verified" / f"{game.id}-{game.version}"


def record_verdict(game: Game, passed: bool) -> None:
    _stamp(game).parent.mkdir(parents=True, exist_ok=True)
    _stamp(game).write_text("passed" if passed else "failed")


def is_verified(game: Game) -> bool:
    """This machine's verdict, or else the one that Playfield ships with."""
    stamp = _stamp(game)
    return stamp.read_text() == "passed" if stamp.exists() else game.verified
