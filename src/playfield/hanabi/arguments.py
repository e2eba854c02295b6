"""The arguments of `hanabi-xml`."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from playfield.environment import ExampleCount, Whole
from playfield.hanabi.bots import BOTS
from playfield.hanabi.cards import checked_deck
from playfield.text_episode import TextArguments, one_of


class HanabiArguments(TextArguments):
    num_train_examples: ExampleCount = Field(2000, description="Training games, each its own seed.")
    num_eval_examples: ExampleCount = Field(20, description="Evaluation games.")
    num_players: Annotated[Whole, Field(ge=2, le=5)] = Field(
        2, description="Seats. A hand has 5 cards with 2 or 3 players, and 4 with more."
    )
    max_turns: Annotated[Whole, Field(ge=1, le=1_000_000)] = Field(
        100, description="Moves of all seats after which the episode is truncated."
    )
    deck: Annotated[tuple[str, ...], AfterValidator(checked_deck)] | None = Field(
        None,
        description='50 cards such as "R1", top first, in place of the seed\'s shuffle. '
        "Seat 0's hand is dealt first.",
    )
    on_invalid: Literal["end_game", "lose_life"] = Field(
        "end_game",
        description="What follows the last retry: the game ends with the score so far, "
        "or the seat loses its turn and the team a life.",
    )
    partner: Annotated[str | None, one_of(BOTS)] = Field(
        None, description="A bot for all seats but one. The model's is seed % num_players."
    )
    prompt_style: Literal["bare", "deductions", "notes"] = Field(
        "bare",
        description="The state alone, with the engine's deductions, or with the model's own notes.",
    )
    history: Literal["full", "recent"] = Field(
        "full",
        description="A conversation that grows, or only the present state and the recent moves.",
    )
    recent_moves: Annotated[Whole, Field(ge=5, le=100)] = Field(
        10, description='The moves shown when history is "recent".'
    )
