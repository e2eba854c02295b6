"""Reads Quaver's `.qua` charts, and the `.qp` archives that hold them."""

import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator
from pydantic.alias_generators import to_pascal

from playfield.validation import validated

MAX_CHART_BYTES = 4_000_000
MAX_CHARTS = 200
MAX_DEPTH = 8
LONGEST_MS = 3_500_000


def _infinity(value: object) -> object:
    return value.replace(".inf", "inf") if isinstance(value, str) else value


Time = Annotated[float, Field(allow_inf_nan=False, ge=-1e9, le=1e9)]
NoteTime = Annotated[float, Field(ge=-LONGEST_MS, le=LONGEST_MS)]
Factor = Annotated[float, BeforeValidator(_infinity)]


class _Model(BaseModel):
    """The format leaves out whatever is 0, and holds much that only the real client uses."""

    model_config = ConfigDict(alias_generator=to_pascal, frozen=True)


class Note(_Model):
    start_time: NoteTime = 0
    end_time: NoteTime = 0
    lane: int = Field(ge=1)
    type: Literal["Normal", "Mine"] = "Normal"
    timing_group: str = ""

    @property
    def is_long(self) -> bool:
        return self.end_time > 0

    @property
    def last_time(self) -> float:
        return self.end_time if self.is_long else self.start_time


class TimingPoint(_Model):
    start_time: Time = 0
    bpm: Factor = 0


class Velocity(_Model):
    start_time: Time = 0
    multiplier: Factor = 0


class ScrollGroup(_Model):
    initial_scroll_velocity: Factor = 0
    scroll_velocities: list[Velocity] = []


class Chart(_Model):
    map_id: int = -1
    mode: Literal["Keys4", "Keys7"]
    has_scratch_key: bool = False
    title: str = ""
    artist: str = ""
    difficulty_name: str = ""
    normalized: bool = Field(False, alias="BPMDoesNotAffectScrollVelocity")
    initial_scroll_velocity: Factor = 0
    timing_points: list[TimingPoint] = []
    slider_velocities: list[Velocity] = []
    timing_groups: dict[str, ScrollGroup] = {}
    hit_objects: list[Note]

    @property
    def key_count(self) -> int:
        return int(self.mode[-1])

    @property
    def notes(self) -> list[Note]:
        """What is to be hit, in order."""
        return sorted((n for n in self.hit_objects if n.type != "Mine"), key=lambda n: n.start_time)

    @property
    def length_ms(self) -> float:
        return max(note.last_time for note in self.hit_objects)

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if self.has_scratch_key:
            raise ValueError("charts with a scratch key are not supported")
        if not self.notes:
            raise ValueError("the chart has no notes")
        for note in self.hit_objects:
            if note.lane > self.key_count:
                raise ValueError(f"the note at {note.start_time:g} ms is in lane {note.lane}")
            if note.is_long and note.end_time <= note.start_time:
                raise ValueError(f"the long note at {note.start_time:g} ms ends before it starts")
        return self


def _plain_data(content: bytes) -> Any:
    """Lists, dicts and strings, built from events: charts are too long for PyYAML's own loader."""
    stack: list[list[Any]] = [[]]
    for event in yaml.parse(content.decode().lstrip("\ufeff"), yaml.CBaseLoader):
        if isinstance(event, yaml.ScalarEvent):
            stack[-1].append(event.value)
        elif isinstance(event, yaml.CollectionStartEvent):
            stack.append([])
            if len(stack) > MAX_DEPTH:
                raise ValueError(f"nested more than {MAX_DEPTH} deep")
        elif isinstance(event, yaml.SequenceEndEvent):
            stack[-2].append(stack.pop())
        elif isinstance(event, yaml.MappingEndEvent):
            items = stack.pop()
            pairs = zip(map(str, items[::2]), items[1::2], strict=True)
            stack[-1].append({key: value for key, value in pairs if value != ""})
        elif isinstance(event, yaml.AliasEvent):
            raise ValueError("a chart has no aliases")
    return next(iter(stack[0]), None)


def parse_chart(content: bytes, source: str) -> Chart:
    if len(content) > MAX_CHART_BYTES:
        raise ValueError(f"{source}: larger than {MAX_CHART_BYTES:,} bytes.")
    try:
        data = _plain_data(content)
    except (yaml.YAMLError, ValueError) as error:
        raise ValueError(f"{source}: {' '.join(str(error).split())}.") from None
    return validated(Chart, data, source)


def chart_files(path: Path) -> Iterator[tuple[str, bytes]]:
    """The name and content of each chart in a `.qua`, a `.qp`, or a folder of them."""
    if path.is_dir():
        for file in sorted(path.rglob("[!.]*")):
            if file.suffix.lower() in (".qua", ".qp") and file.is_file():
                yield from chart_files(file)
    elif path.suffix.lower() == ".qua":
        with path.open("rb") as chart:
            yield str(path), chart.read(MAX_CHART_BYTES + 1)
    else:
        try:
            with zipfile.ZipFile(path) as archive:
                names = [n for n in archive.namelist() if Path(n.lower()).match("[!.]*.qua")]
                if len(names) > MAX_CHARTS:
                    raise ValueError(f"{path}: more than {MAX_CHARTS} charts.")
                for name in names:
                    with archive.open(name) as member:
                        yield f"{path}: {name}", member.read(MAX_CHART_BYTES + 1)
        except (RuntimeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise ValueError(f"{path}: not a .qua chart or a .qp archive ({error}).") from None
