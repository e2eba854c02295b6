"""The arguments of `wargames`, which are also the fields of its TOML configs."""

from functools import cached_property
from typing import Literal, Self

from pydantic import Field, model_validator

from playfield.environment import Arguments, ExampleCount, Seed, Whole
from playfield.wargames.catalogue import Catalogue, find_game
from playfield.wargames.missions import Mission
from playfield.wargames.profiles import Profile

DEFAULT_GAME = "doom"


class WarGamesArguments(Arguments):
    game: str | None = Field(None, description="The game. By default the mission's, or doom.")
    mission: str | None = Field(None, description="The mission. Each game has a default.")
    missions: list[str] | None = Field(None, min_length=1, description="Several missions.")
    seed: Seed | None = Field(None, description="One seed, for training and evaluation alike.")
    seeds: list[Seed] | None = Field(None, min_length=1, description="Several such seeds.")
    num_train_examples: ExampleCount = Field(1000, description="Training seeds for each mission.")
    num_eval_examples: ExampleCount = Field(20, description="Evaluation seeds for each mission.")
    rollouts_per_example: Whole | None = Field(None, gt=0, description="Episodes of each example.")

    reward_profile: str = Field("standard", description="What is paid for.")
    scenarios_dir: str | None = Field(None, description="Your own missions and profiles.")
    max_steps: Whole = Field(512, gt=0, description="Replies before the episode is truncated.")
    clock: Literal["lockstep", "realtime"] = Field(
        "lockstep", description="Whether game time passes while the model thinks."
    )

    tool_format: Literal["tools", "text"] = Field(
        "tools", description="Whether calls come as tool calls, or are written in the reply."
    )

    width: Whole = Field(1280, ge=160, le=1920, description="The frame's width in pixels.")
    height: Whole = Field(720, ge=120, le=1200, description="The frame's height in pixels.")
    image_format: Literal["jpeg", "png"] = Field("jpeg", description="How frames are encoded.")
    max_context_frames: Whole = Field(8, gt=0, description="Most frames in a prompt.")
    max_context_turns: Whole = Field(32, gt=0, description="Most past turns in a prompt.")
    max_context_chars: Whole = Field(60_000, gt=0, description="Most text of past turns.")

    recorder_mode: Literal["none", "summary_only", "full"] = Field(
        "none", description="What each episode writes."
    )
    record_dir: str = Field("recordings", description="Where it writes, outside a run folder.")

    @model_validator(mode="after")
    def _names_what_exists(self) -> Self:
        for one, many in (("mission", "missions"), ("seed", "seeds")):
            values = getattr(self, many)
            if values and getattr(self, one) is not None:
                raise ValueError(f"give {one} or {many}, not both")
            if values and len(set(values)) < len(values):
                raise ValueError(f"{many} names one of them twice")
        _ = self.chosen_missions, self.profile
        self.catalogue.game.check_size(self.width, self.height)
        return self

    @property
    def _mission_ids(self) -> list[str]:
        return self.missions or ([] if self.mission is None else [self.mission])

    @cached_property
    def catalogue(self) -> Catalogue:
        named = next((each.partition(".")[0] for each in self._mission_ids), DEFAULT_GAME)
        return Catalogue(find_game(named if self.game is None else self.game), self.scenarios_dir)

    @cached_property
    def chosen_missions(self) -> list[Mission]:
        ids = self._mission_ids or [self.catalogue.game.default_mission]
        return [self.catalogue.mission(each) for each in ids]

    @cached_property
    def profile(self) -> Profile:
        return self.catalogue.profile(self.reward_profile)
