"""Missions written as data: a start, and a goal over the trusted state."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from playfield.validation import unknown, validated
from playfield.wargames.files import read_document
from playfield.wargames.game import COMMON_FIELDS, Game
from playfield.wargames.missions import Condition, Difficulty, Mission

_Conditions = Annotated[
    list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
]


class _MissionFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    id: str = Field(pattern=r"^[\w.-]+$")
    base: str
    title: str | None = None
    goal: str | None = None
    difficulty: Difficulty | None = None
    time_limit_ticks: int | None = Field(None, gt=0)
    start: dict[str, Any] = {}
    win: _Conditions = []
    lose: _Conditions = []
    milestones: _Conditions = []


def load_mission(path: Path, game: Game, bases: Mapping[str, Mission]) -> Mission:
    """The mission in `path`. Whatever it leaves out is as in its base."""
    file = validated(_MissionFile, read_document(path), str(path))
    try:
        return _derive(file, game, bases)
    except ValueError as error:
        raise ValueError(f"{path}: {str(error).rstrip('.')}.") from None


def _derive(file: _MissionFile, game: Game, bases: Mapping[str, Mission]) -> Mission:
    if not file.id.lower().startswith(f"{game.id}."):
        raise ValueError(f"id must start with '{game.id}.'")
    if (base := bases.get(file.base.lower())) is None:
        raise ValueError(unknown("base mission", file.base, bases))
    if file.win and not file.goal:
        raise ValueError("a mission with `win` needs a `goal` that tells the model of it")
    if extra := [key for key in file.start if key not in base.start]:
        raise ValueError(unknown("start setting", extra[0], base.start))
    start = {**base.start, **file.start}
    if file.start:
        game.check_start(start)
    return replace(
        base,
        id=file.id.lower(),
        title=file.title or file.id,
        goal=file.goal or base.goal,
        difficulty=file.difficulty or base.difficulty,
        time_limit_ticks=file.time_limit_ticks or base.time_limit_ticks,
        start=start,
        win=_conditions(file.win, game) or base.win,
        lose=_conditions(file.lose, game) or base.lose,
        milestones=_conditions(file.milestones, game) or (() if file.win else base.milestones),
    )


def _conditions(texts: list[str], game: Game) -> tuple[Condition, ...]:
    conditions = tuple(map(Condition.parse, texts))
    for condition in conditions:
        if not game.has_field(condition.field):
            raise ValueError(unknown("field", condition.field, [*COMMON_FIELDS, *game.fields]))
    return conditions
