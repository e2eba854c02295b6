"""What an environment offers around its episodes: arguments, examples and built-in agents."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from playfield.chat import Reply
from playfield.episode import Episode, Turn
from playfield.validation import validated

Split = Literal["train", "eval"]

# Evaluation seeds count up from 0 and training seeds from here. No count may reach it, so the
# two never meet, and every seed fits the 31 bits that games take.
FIRST_TRAIN_SEED = 1_000_000_000
MAX_SEED = 2**31 - 1


def _refuse_bool(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f"Input should be a whole number, not {value}")
    return value


# Not a strict int, since verifiers' command line passes numbers as text.
Whole = Annotated[int, BeforeValidator(_refuse_bool)]
ExampleCount = Annotated[Whole, Field(ge=0, le=FIRST_TRAIN_SEED)]
Seed = Annotated[Whole, Field(ge=0, le=MAX_SEED)]


def split_of(seed: int) -> Split:
    return "train" if seed >= FIRST_TRAIN_SEED else "eval"


class Arguments(BaseModel):
    """An environment's arguments. Every interface checks them with this one model."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    num_train_examples: ExampleCount
    num_eval_examples: ExampleCount

    def split_seeds(self, split: Split) -> range:
        if split == "train":
            return range(FIRST_TRAIN_SEED, FIRST_TRAIN_SEED + self.num_train_examples)
        return range(self.num_eval_examples)


@dataclass(frozen=True, slots=True)
class Example:
    """One row of a dataset. `mission` is set only by environments that have missions."""

    seed: int
    mission: str | None = None


Player = Callable[[Turn[Any]], Reply]


class Bot(ABC):
    """A built-in agent. A run makes one, and asks it for a player for each episode."""

    # True if it carries what it learns from one episode to the next, so that a run must play
    # its episodes in order, one at a time.
    learns = False

    @abstractmethod
    def player(self, episode: Episode[Any], rng: Random) -> Player:
        """Who answers this episode's turns, for any seat. `rng` is its only randomness."""

    def learn(self, episode: Episode[Any]) -> None:  # noqa: B027
        """Called once an episode that it played in has ended."""


@dataclass(frozen=True, slots=True)
class Needs:
    """What one running episode takes from the machine."""

    # True if starting and submitting wait for another process, and so belong in a thread.
    blocking: bool = False
    memory_mb: int = 0


@dataclass(frozen=True)
class Environment[ArgumentsT: Arguments](ABC):
    """One of Playfield's environments. Its `environment` module holds it as `ENVIRONMENT`."""

    id: str
    # Rises whenever the same seed and replies could give another prompt or result.
    version: int
    arguments: type[ArgumentsT]
    bots: Mapping[str, Callable[[], Bot]] = field(default_factory=dict)

    def check(self, args: Mapping[str, Any]) -> ArgumentsT:
        return validated(self.arguments, args, self.id, noun="argument")

    @abstractmethod
    def start(self, args: ArgumentsT, example: Example, folder: Path | None = None) -> Episode[Any]:
        """A new episode. If it writes files, it makes `folder` and puts them there."""

    def examples(self, args: ArgumentsT, split: Split) -> Iterator[Example]:
        return map(Example, args.split_seeds(split))

    def needs(self, args: ArgumentsT) -> Needs:
        return Needs()

    def require_installed(self, args: ArgumentsT) -> None:  # noqa: B027
        """Raise GameError if this machine lacks what the episodes run on."""

    def versions(self, args: ArgumentsT) -> dict[str, str]:
        """The versions that decide a result, for the run's record."""
        return {self.id: str(self.version)}

    def report(self, args: ArgumentsT, details: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
        """JSON about a whole run, from its scored episodes' `details()` in example order."""
        return {}
