"""The two formats of a run folder: `run.json`, and a line of `episodes.jsonl`."""

from datetime import UTC, datetime
from typing import Any, Literal

from pydantic import BaseModel, Field

from playfield import __version__
from playfield.agents.failures import EndpointError
from playfield.chat import Message
from playfield.episode import Episode, GameError
from playfield.runs.settings import Job, Settings


class Header(BaseModel):
    format_version: Literal[1] = 1
    created: str
    settings: Settings
    # The environment's arguments with their defaults filled in, for readers of the file.
    arguments: dict[str, Any]
    versions: dict[str, str]
    planned_episodes: int
    # By role. Not settings: a server may move between a run and its resumption.
    endpoints: dict[str, dict[str, str | None]] = {}
    # What earlier sittings spent on episodes that erred or were left unfinished.
    lost_tokens: int = 0

    @classmethod
    def new(cls, settings: Settings) -> "Header":
        args = settings.arguments()
        return cls(
            created=datetime.now(UTC).isoformat(timespec="seconds"),
            settings=settings,
            arguments=args.model_dump(mode="json"),
            versions={"playfield": __version__, **settings.environment.versions(args)},
            planned_episodes=settings.count_examples() * settings.rollouts(args),
        )

    def changed_versions(self, now: "Header") -> dict[str, tuple[Any, Any]]:
        """Playfield's own version is left out: an environment's rises when its results change."""
        return {
            f"the version of {name}": (then, now.versions.get(name))
            for name, then in self.versions.items()
            if name != "playfield" and then != now.versions.get(name)
        }


def describe(failure: Exception) -> str:
    """A record's `error`."""
    known = isinstance(failure, EndpointError | GameError)
    return str(failure) if known else f"{type(failure).__name__}: {failure}"


class Usage(BaseModel):
    input_tokens: int = 0
    output_tokens: int = 0

    @property
    def total(self) -> int:
        return self.input_tokens + self.output_tokens

    def add(self, input_tokens: int, output_tokens: int) -> None:
        self.input_tokens += input_tokens
        self.output_tokens += output_tokens


class Outcome(BaseModel):
    """The small part of a record, which is all that statistics need. An error has no reward."""

    example: int
    seed: int
    mission: str | None = None
    rollout: int
    reward: float | None = None
    metrics: dict[str, float | None] = Field(default_factory=dict)
    terminated: bool = False
    truncated: bool = False
    end_reason: str = "error"
    error: str | None = None
    usage: Usage = Field(default_factory=Usage)
    # Replies that ran into the limit of output tokens.
    cut_replies: int = 0

    @property
    def key(self) -> tuple[int, int]:
        return self.example, self.rollout


class Record(Outcome):
    lead_seat: int = 0
    # Arguments of this episode alone, such as an imported game's deck.
    args: dict[str, Any] = Field(default_factory=dict)
    # The episode's own files, relative to the run's folder.
    folder: str | None = None
    # Assistant messages in the order of play, each with its `seat`.
    replies: list[Message] = Field(default_factory=list)
    details: dict[str, Any] = Field(default_factory=dict)

    @classmethod
    def of(cls, job: Job) -> "Record":
        example = job.example
        return cls(
            example=job.index, seed=example.seed, mission=example.mission, rollout=job.rollout
        )

    def score(self, episode: Episode[Any]) -> None:
        result = episode.result
        self.details = episode.details()
        self.lead_seat = episode.lead_seat
        self.metrics = {name: float(value) for name, value in result.metrics.items()}
        self.terminated = result.terminated
        self.truncated = result.truncated
        self.end_reason = result.end_reason
        self.reward = float(result.reward)
