"""The runs that the page shows, as the documents that it asks for."""

import os
import re
import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from playfield.agents.wire import from_json
from playfield.runs.folder import EPISODES, HEADER, SUMMARY, Run
from playfield.runs.records import Outcome, Record
from playfield.runs.summary import summarize
from playfield.viewer.steps import file_within, steps_of

Document = dict[str, Any]

_COLUMNS = ("example", "rollout", "seed", "mission", "reward", "end_reason")
_DEEPEST_RUN = 4


def _run_folders(root: Path) -> Iterator[Path]:
    for folder, inner, files in os.walk(root):
        if HEADER in files:
            yield Path(folder)
        deepest = HEADER in files or len(Path(folder).relative_to(root).parts) >= _DEEPEST_RUN
        inner[:] = [] if deepest else sorted(name for name in inner if not name.startswith("."))


def _state_of(folder: Path) -> tuple[int, int]:
    """Changes whenever the run gains an episode."""
    file = folder / EPISODES
    return (file.stat().st_size, file.stat().st_mtime_ns) if file.exists() else (0, 0)


@lru_cache(maxsize=1024)
def _summary(folder: Path, state: tuple[int, int]) -> Document:
    saved = folder / SUMMARY
    summary: Document = from_json(saved.read_bytes()) if saved.exists() else summarize(Run(folder))
    # A site that is shared shouldn't tell where the run lay.
    return summary | {"run": None}


@lru_cache(maxsize=4)
def _table(folder: Path, state: tuple[int, int]) -> tuple[Document, dict[str, int]]:
    """The episodes as rows, and where each one's line is."""
    outcomes = list(Run(folder).read(Outcome))
    metrics = list({name: None for _, outcome in outcomes for name in outcome.metrics})
    rows = [
        [getattr(each, name) for name in _COLUMNS] + list(map(each.metrics.get, metrics))
        for _, each in sorted(outcomes, key=lambda pair: pair[1].key)
    ]
    offsets = {f"{each.example}-{each.rollout}": offset for offset, each in outcomes}
    return {"columns": [*_COLUMNS, *metrics], "rows": rows}, offsets


class Library:
    """A document or file that isn't there raises LookupError."""

    def __init__(self, roots: Sequence[Path]) -> None:
        for root in roots:
            if not root.is_dir():
                raise ValueError(f"There is no folder {root}. `playfield eval` writes runs.")
        self._roots = roots
        self._runs: dict[str, tuple[str, Path]] = {}

    def document(self, name: str) -> Document:
        """`runs`, `<run>/run` or `<run>/<example>-<rollout>`."""
        if name == "runs":
            return {"runs": [self._heading(run_id) for run_id in self.find_runs()]}
        run_id, _, part = name.partition("/")
        folder = self._folder(run_id)
        table, offsets = _table(folder, _state_of(folder))
        if part == "run":
            summary = _summary(folder, _state_of(folder))
            header = Run(folder).header.model_dump(
                include={"settings", "arguments", "versions"},
                # A person may be playing with it.
                exclude={"settings": {"args": {"deck"}}, "arguments": {"deck"}},
            )
            return {**self._heading(run_id), "summary": summary, **header, **table}
        run = Run(folder)
        [line] = run.lines(iter([offsets[part]]))
        record = Record.model_validate_json(line)
        return {
            **self._heading(run_id),
            "outcome": record.model_dump(exclude={"replies", "args", "folder"}),
            **steps_of(run, record),
        }

    def frame(self, name: str) -> Path:
        """`<run>/<path of an image in its folder>`."""
        run_id, _, path = name.partition("/")
        file = file_within(self._folder(run_id), path)
        if file is None or file.suffix not in (".jpg", ".png"):
            raise LookupError(name)
        return file

    def find_runs(self) -> list[str]:
        runs = {}
        for root in self._roots:
            for folder in _run_folders(root):
                path = folder.resolve()
                name = folder.relative_to(root).as_posix() if folder != root else path.name
                slug = "-".join(re.findall("[A-Za-z0-9]+", name))[-60:]
                runs[f"{slug}-{zlib.crc32(os.fsencode(path)):08x}"] = (name, path)
        self._runs = runs
        return list(runs)

    def _folder(self, run_id: str) -> Path:
        if run_id not in self._runs:
            self.find_runs()
        return self._runs[run_id][1]

    def _heading(self, run_id: str) -> Document:
        name, folder = self._runs[run_id]
        try:
            header, summary = Run(folder).header, _summary(folder, _state_of(folder))
        except (ValueError, OSError) as error:
            return {"id": run_id, "name": name, "fault": str(error)}
        settings = header.settings
        return {
            "id": run_id,
            "name": name,
            "env": settings.env,
            "created": header.created,
            "player": settings.model or settings.agent,
            "partner": settings.partner_model or settings.args.get("partner"),
            **{key: summary[key] for key in ("planned", "episodes", "errors", "reward")},
        }
