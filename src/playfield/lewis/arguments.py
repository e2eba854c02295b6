"""The arguments of `lewis-signaling`."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from playfield.environment import ExampleCount, Split, Whole
from playfield.lewis.bots import BOTS
from playfield.lewis.objects import MAX_OBJECTS, num_held_out, objects_by_split
from playfield.lewis.vocabulary import ATTRIBUTES, MAX_VALUES, SIGNALS, WORDS
from playfield.text_episode import TextArguments, one_of


class LewisArguments(TextArguments):
    num_train_examples: ExampleCount = Field(1000, description="Training games, each its own seed.")
    num_eval_examples: ExampleCount = Field(100, description="Evaluation games.")
    num_real_words: Annotated[Whole, Field(ge=2, le=len(WORDS))] = Field(
        32, description="The words that targets and distractors are drawn from."
    )
    num_alien_words: Annotated[Whole, Field(ge=1, le=len(SIGNALS))] = Field(
        32, description="The signals that a sender may use."
    )
    num_distractors: Annotated[Whole, Field(ge=1, lt=len(WORDS))] = Field(
        3, description="Wrong candidates beside the target."
    )
    num_rounds: Annotated[Whole, Field(ge=1, le=10_000)] = Field(
        1, description="Rounds in an episode, with feedback to both seats after each."
    )
    scramble: bool = Field(
        False, description="Rename the signals on their way to the receiver, anew in each episode."
    )
    message_length: Annotated[Whole, Field(ge=1, le=6)] = Field(
        1, description="The signals in a message."
    )
    num_attributes: Annotated[Whole, Field(ge=2, le=len(ATTRIBUTES))] | None = Field(
        None, description='Play with objects such as "red cube" in place of words.'
    )
    num_values: Annotated[Whole, Field(ge=2, le=MAX_VALUES)] = Field(
        8, description="The values of each attribute."
    )
    holdout: float = Field(
        0.25,
        ge=0,
        le=0.9,
        description="The share of objects that only evaluation seeds use. With 0, all are shared.",
    )
    show_distractors: bool | None = Field(
        None, description="Whether the sender sees them. Unset, it does with words and not objects."
    )
    partner: Annotated[str | None, one_of(BOTS)] = Field(
        None, description="A bot for one seat. The model sends on even seeds and receives on odd."
    )

    @model_validator(mode="after")
    def _check_enough_candidates(self) -> Self:
        if self.num_attributes is None:
            available, source = self.num_real_words, "num_real_words gives"
        else:
            available, source = self.num_values**self.num_attributes, "the attributes give"
            if available > MAX_OBJECTS:
                raise ValueError(
                    f"num_values ** num_attributes is {available:,}: the limit is {MAX_OBJECTS:,}"
                )
            if self.holdout:
                held_out = num_held_out(self.num_attributes, self.num_values, self.holdout)
                available = min(held_out, available - held_out)
                source = "num_values, num_attributes and holdout give the smaller split"
        if available <= self.num_distractors:
            raise ValueError(
                f"num_distractors={self.num_distractors} needs {self.num_distractors + 1} "
                f"candidates, but {source} only {available}"
            )
        return self

    @property
    def sender_sees_distractors(self) -> bool:
        """If it does, "the second in the alphabet" wins, which makes held-out objects no test."""
        if self.show_distractors is None:
            return self.num_attributes is None
        return self.show_distractors

    def referents(self, split: Split) -> tuple[str, ...]:
        """What the target and the distractors are drawn from."""
        if self.num_attributes is None:
            return WORDS[: self.num_real_words]
        return objects_by_split(self.num_attributes, self.num_values, self.holdout)[split]
