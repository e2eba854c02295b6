"""Missions written as data: a start, and a goal over the trusted state."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from playfield.validation import unknown
from playfield.wargames.files import read_document
from playfield.wargames.game import COMMON_FIELDS, Game
from playfield.wargames.missions import Condition, Mission


def as_list(conditions: Any) -> Any:
    return [conditions] if isinstance(conditions, str) else conditions


def load_mission(
    path: Path, game: Game, bases: Mapping[str, Mission], ours: bool = False
) -> Mission:
    """The mission in `path`. Whatever it leaves out is as in its base."""
    if ours:
        # The tests hold ours to the schema. Loading it would double the time to list them.
        file = read_document(path)
    else:
        from playfield.wargames.mission_schema import read_checked

        file = read_checked(path)
    try:
        return _derive(file, game, bases)
    except ValueError as error:
        raise ValueError(f"{path}: {str(error).rstrip('.')}.") from None


def _derive(file: Mapping[str, Any], game: Game, bases: Mapping[str, Mission]) -> Mission:
    if not file["id"].lower().startswith(f"{game.id}."):
        raise ValueError(f"id must start with '{game.id}.'")
    if (base := bases.get(file["base"].lower())) is None:
        raise ValueError(unknown("base mission", file["base"], bases))
    if file.get("win") and not file.get("goal"):
        raise ValueError("a mission with `win` needs a `goal` that tells the model of it")
    changes = file.get("start", {})
    if extra := [key for key in changes if key not in base.start]:
        raise ValueError(unknown("start setting", extra[0], base.start))
    start = {**base.start, **changes}
    if changes:
        game.check_start(start)
    win, lose, milestones = (
        _conditions(as_list(file.get(key, [])), game) for key in ("win", "lose", "milestones")
    )
    return replace(
        base,
        id=file["id"].lower(),
        title=file.get("title") or file["id"],
        goal=file.get("goal") or base.goal,
        difficulty=file.get("difficulty") or base.difficulty,
        time_limit_ticks=file.get("time_limit_ticks") or base.time_limit_ticks,
        start=start,
        win=win or base.win,
        lose=lose or base.lose,
        milestones=milestones or (() if win else base.milestones),
    )


def _conditions(texts: list[str], game: Game) -> tuple[Condition, ...]:
    conditions = tuple(map(Condition.parse, texts))
    for condition in conditions:
        if not game.has_field(condition.field):
            raise ValueError(unknown("field", condition.field, [*COMMON_FIELDS, *game.fields]))
    return conditions
