"""Game environments for training and evaluating language models."""

from typing import TYPE_CHECKING, Any

from playfield import gymnasium_id
from playfield.episode import Episode, GameError, Result, Turn

if TYPE_CHECKING:
    from playfield.registry import make

__all__ = ["Episode", "GameError", "Result", "Turn", "make"]
__version__ = "0.1.0"

gymnasium_id.register_when_imported()


def __getattr__(name: str) -> Any:
    # Lazy, so that `playfield --help` doesn't wait for pydantic.
    if name == "make":
        from playfield.registry import make

        return make
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
