"""What a mission's file may hold."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from playfield.validation import validated
from playfield.wargames.files import read_document
from playfield.wargames.mission_files import as_list
from playfield.wargames.missions import Difficulty

_Conditions = Annotated[list[str], BeforeValidator(as_list)]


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


def read_checked(path: Path) -> dict[str, Any]:
    return validated(_MissionFile, read_document(path), str(path)).model_dump()
