"""What a run plays: everything that decides its results."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, field_validator

from playfield.environment import Arguments, Environment, Example, Split
from playfield.registry import find_environment
from playfield.validation import unknown

MAX_EXAMPLES = 1_000_000


@dataclass(frozen=True, slots=True)
class Job:
    """One episode to play. `index` is the example's place in the dataset."""

    index: int
    example: Example
    rollout: int

    @property
    def key(self) -> tuple[int, int]:
        return self.index, self.rollout


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    env: str
    # As the user gave them. A bot as a partner is here, since the episode plays it.
    args: dict[str, Any] = {}
    split: Split = "eval"
    model: str | None = None
    agent: str | None = None
    partner_model: str | None = None
    num_examples: int | None = Field(None, ge=1, le=MAX_EXAMPLES)
    rollouts_per_example: int | None = Field(None, ge=1, le=10**6)
    max_tokens: int | None = Field(None, ge=1)
    temperature: float | None = Field(None, ge=0, allow_inf_nan=False)
    sampling_args: dict[str, Any] = {}

    @field_validator("sampling_args")
    @classmethod
    def _holds_no_key(cls, fields: dict[str, Any]) -> dict[str, Any]:
        for name in fields:
            if re.search("api.?key|authorization|headers", name, re.IGNORECASE):
                raise ValueError(f"{name} would be saved with the run. Name a key's variable in -k")
        return fields

    @property
    def environment(self) -> Environment[Any]:
        return find_environment(self.env)

    def with_partner(self, name: str) -> "Settings":
        """A built-in agent of that name, or else a model."""
        environment = self.environment
        if "partner" not in environment.arguments.model_fields:
            raise ValueError(f"{self.env} has one seat, and so no partner.")
        args = {key: value for key, value in self.args.items() if key != "partner"}
        if name in environment.bots:
            return self.model_copy(update={"args": args | {"partner": name}, "partner_model": None})
        # Many servers take any model name, so a slip would pass for a score with the bot.
        bots = [*find_environment("hanabi-xml").bots, *find_environment("lewis-signaling").bots]
        if get_close_matches(name.lower(), bots, cutoff=0.8):
            raise ValueError(unknown("partner", name, environment.bots))
        return self.model_copy(update={"args": args, "partner_model": name})

    def arguments(self) -> Any:
        """The checked arguments. Unless they fix the number of examples, it grows to fit -n."""
        args = self.environment.check(self.args)
        count = f"num_{self.split}_examples"
        if count not in self.args and (self.num_examples or 0) > getattr(args, count):
            args = self.environment.check({**self.args, count: self.num_examples})
        return args

    def rollouts(self, args: Arguments) -> int:
        return self.rollouts_per_example or getattr(args, "rollouts_per_example", None) or 1

    def examples(self, args: Arguments) -> Iterator[Example]:
        return islice(self.environment.examples(args, self.split), self.num_examples)

    def count_examples(self) -> int:
        count = sum(1 for _ in islice(self.examples(self.arguments()), MAX_EXAMPLES + 1))
        if count > MAX_EXAMPLES:
            raise ValueError(f"A run has at most {MAX_EXAMPLES:,} examples. Choose fewer with -n.")
        return count

    def jobs(self, args: Arguments) -> Iterator[Job]:
        rollouts = range(self.rollouts(args))
        for index, example in enumerate(self.examples(args)):
            for rollout in rollouts:
                yield Job(index, example, rollout)

    def sampling(self) -> dict[str, Any]:
        named = {"max_tokens": self.max_tokens, "temperature": self.temperature}
        return self.sampling_args | {name: v for name, v in named.items() if v is not None}

    def differences(self, other: "Settings") -> dict[str, tuple[Any, Any]]:
        """By name, the settings that differ in effect, with this one's value and the other's."""
        if self.env != other.env:
            return {"env": (self.env, other.env)}
        mine, theirs = self._in_effect(), other._in_effect()
        return {name: (mine[name], theirs[name]) for name in mine if mine[name] != theirs[name]}

    def _in_effect(self) -> dict[str, Any]:
        args = self.arguments()
        counts = {"num_train_examples", "num_eval_examples"}
        return {
            **args.model_dump(mode="json", exclude=counts),
            **self.model_dump(exclude={"args"}),
            "num_examples": self.count_examples(),
            "rollouts_per_example": self.rollouts(args),
        }
