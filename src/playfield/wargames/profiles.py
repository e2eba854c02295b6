"""Reward profiles: their schema, and what each entry's `fn` stands for."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from playfield.validation import unknown, validated
from playfield.wargames.files import read_document
from playfield.wargames.game import Game
from playfield.wargames.primitives import COMMON_PRIMITIVES, Primitive

_CORE = "wargames.core.missions.rewards"

Amount = Annotated[float, Field(ge=-1e9, le=1e9)]


class _Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class _EntryArguments(_Model):
    cap: Annotated[Amount, Field(gt=0)] | None = None
    defeat_weight: Amount | None = None
    id: str | None = None


class _Entry(_Model):
    id: str
    fn: str
    args: Annotated[_EntryArguments, BeforeValidator(lambda args: args or {})] = _EntryArguments()
    weight: Amount = 1
    when: Literal["per_step", "terminal"] | None = None


class _ProfileFile(_Model):
    id: str
    game: str
    description: str = ""
    step_reward_min: Amount | None = None
    step_reward_max: Amount | None = None
    dense_reward_weight: Amount = 1
    terminal_reward_weight: Amount = 1
    entries: list[_Entry] = Field(min_length=1)

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        low, high = self.step_reward_min, self.step_reward_max
        if low is not None and high is not None and low > high:
            raise ValueError("step_reward_min is above step_reward_max")
        ids = [entry.id for entry in self.entries]
        if repeated := [each for each in ids if ids.count(each) > 1]:
            raise ValueError(f"two entries have the id {repeated[0]!r}")
        return self


@dataclass(frozen=True)
class Term:
    id: str
    primitive: Primitive
    weight: float
    # The primitive's total over an episode is held between -cap and cap.
    cap: float | None
    # Paid when the episode ends, not step by step.
    at_end: bool


@dataclass(frozen=True)
class OutcomeTerm:
    id: str
    win: float
    defeat: float


@dataclass(frozen=True)
class Profile:
    """A profile with its weights multiplied out."""

    id: str
    description: str
    terms: tuple[Term, ...]
    outcomes: tuple[OutcomeTerm, ...]
    step_min: float | None
    step_max: float | None


def primitives_of(game: Game) -> dict[str, Primitive]:
    return {**COMMON_PRIMITIVES, **game.primitives}


def load_profile(path: Path, game: Game) -> Profile:
    file = validated(_ProfileFile, read_document(path), str(path))
    if file.game.lower() != game.id:
        raise ValueError(f"{path}: game is {file.game!r}, but the file lies in {game.id}'s folder.")
    if file.id.lower() != path.stem.lower():
        raise ValueError(f"{path}: id is {file.id!r}, but the file is named {path.stem!r}.")
    terms = []
    for entry in file.entries:
        try:
            terms.append(_resolve(entry, file, game))
        except ValueError as error:
            raise ValueError(f"{path}: entry {entry.id!r}: {error}") from None
    return Profile(
        id=file.id.lower(),
        description=file.description,
        terms=tuple(term for term in terms if isinstance(term, Term)),
        outcomes=tuple(term for term in terms if isinstance(term, OutcomeTerm)),
        step_min=file.step_reward_min,
        step_max=file.step_reward_max,
    )


def _resolve(entry: _Entry, file: _ProfileFile, game: Game) -> Term | OutcomeTerm:
    """Look `fn` up among the registered primitives. It is never imported."""
    primitives = primitives_of(game)
    names = [*primitives, "terminal", *["on_objective"] * game.has_field("objective.*")]
    module, _, name = entry.fn.replace(":", ".").rpartition(".")
    if module not in ("", _CORE, f"wargames.games.{game.id}.rewards") or name not in names:
        raise ValueError(unknown("primitive", entry.fn if name in names else name, names))

    allowed = {"terminal": ["defeat_weight"], "on_objective": ["id", "cap"]}.get(name, ["cap"])
    if extra := sorted(entry.args.model_fields_set - set(allowed)):
        raise ValueError(unknown("argument", extra[0], allowed))

    if name == "terminal":
        if entry.when == "per_step":
            raise ValueError("terminal pays when the episode ends, so its `when` is terminal.")
        defeat = -1 if entry.args.defeat_weight is None else entry.args.defeat_weight
        scale = file.terminal_reward_weight
        return OutcomeTerm(entry.id, entry.weight * scale, defeat * scale)
    if name == "on_objective":
        if entry.args.id is None:
            raise ValueError("on_objective needs args.id.")
        primitives[name] = Primitive("record", (f"objective.{entry.args.id}",))
    at_end = entry.when == "terminal"
    scale = file.terminal_reward_weight if at_end else file.dense_reward_weight
    return Term(entry.id, primitives[name], entry.weight * scale, entry.args.cap, at_end)
