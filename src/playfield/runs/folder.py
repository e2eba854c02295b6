"""Reads and writes a run folder, so that no episode that ended is ever lost."""

import errno
import os
import re
import secrets
import shutil
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any, Self, overload

from filelock import FileLock, Timeout
from pydantic import ValidationError

from playfield.agents.wire import from_json, to_json
from playfield.runs.records import Header, Outcome, Record
from playfield.validation import validated

HEADER = "run.json"
EPISODES = "episodes.jsonl"
SUMMARY = "summary.json"
EPISODE_FOLDERS = "episodes"
LOCK = ".lock"

DISK_FULL = (errno.ENOSPC, errno.EDQUOT)
SYNC_EVERY_S = 1.0
# Held back, and given up when the disk fills, for the episodes that have ended by then.
RESERVE_BYTES = 8 * 2**20


def new_folder(env: str, player: str) -> Path:
    name = re.sub(r"[^\w.-]+", "-", f"{env}-{player}")[:100]
    return Path("runs", f"{name}-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(2)}")


class Run:
    """A run folder to read. Another process may still be writing it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        file = path / HEADER
        if not file.is_file():
            raise ValueError(f"{path} is not a run folder: it has no {HEADER}.")
        try:
            data = from_json(file.read_text("utf-8-sig").encode())
        except ValueError as error:
            raise ValueError(f"{file} is not JSON: {error}") from None
        self.header = validated(Header, data, str(file))

    def read[OutcomeT: Outcome](self, model: type[OutcomeT]) -> Iterator[tuple[int, OutcomeT]]:
        """Each episode, with the offset of its line. A last line that was torn is left out."""
        file = self.path / EPISODES
        if not file.exists():
            return
        with file.open("rb") as lines:
            offset = 0
            for number, line in enumerate(lines, 1):
                if line.strip():
                    try:
                        yield offset, model.model_validate_json(line)
                    except ValidationError as error:
                        if line.endswith(b"\n"):
                            cause = error.errors()[0]["msg"]
                            raise ValueError(f"{file}, line {number}: {cause}.") from None
                offset += len(line)

    def scored_records(self, min_reward: float | None = None) -> Iterator[Record]:
        """In the order of the examples, whatever order they ended in."""
        places = sorted(
            (outcome.key, offset)
            for offset, outcome in self.read(Outcome)
            if outcome.reward is not None and (min_reward is None or outcome.reward >= min_reward)
        )
        for line in self.lines(offset for _, offset in places):
            yield Record.model_validate_json(line)

    def lines(self, offsets: Iterator[int]) -> Iterator[bytes]:
        with (self.path / EPISODES).open("rb") as file:
            for offset in offsets:
                file.seek(offset)
                yield file.readline().rstrip()


class Details(Sequence[dict[str, Any]]):
    """Episodes' `details`, read when asked for, since a large run's don't fit in memory."""

    def __init__(self, run: Run, offsets: list[int]) -> None:
        self._run = run
        self._offsets = offsets

    def __len__(self) -> int:
        return len(self._offsets)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (from_json(line)["details"] for line in self._run.lines(iter(self._offsets)))

    @overload
    def __getitem__(self, index: int) -> dict[str, Any]: ...
    @overload
    def __getitem__(self, index: slice) -> "Details": ...
    def __getitem__(self, index: int | slice) -> "dict[str, Any] | Details":
        if isinstance(index, slice):
            return Details(self._run, self._offsets[index])
        [details] = Details(self._run, [self._offsets[index]])
        return details


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Write a file whole or not at all."""
    draft = path.with_name(f".{path.name}.draft")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def claimed(path: Path, marker: str, *, resume: bool) -> Iterator[bool]:
    """Locks a new folder, or one to resume. Yields whether it has its `marker` file already."""

    def require_empty() -> None:
        if (path / marker).exists():
            raise ValueError(f"{path} holds a run. Add --resume, or choose another --out.")
        if path.exists() and any(f.name not in (LOCK, f".{marker}.draft") for f in path.iterdir()):
            raise ValueError(f"{path} is not empty. Choose another --out.")

    if resume and not path.is_dir():
        raise ValueError(f"There is no run to resume at {path}.")
    # A run that died before it wrote anything left an empty folder.
    resume = resume and (path / marker).exists()
    if not resume:
        require_empty()
        path.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(path / LOCK, timeout=0))
        except Timeout:
            raise ValueError(f"Another process is writing to {path}.") from None
        if not resume:
            require_empty()  # Another process may have come and gone meanwhile.
        yield resume


def changed_settings(path: Path, changes: dict[str, tuple[Any, Any]]) -> ValueError:
    named = "; ".join(f"{name} was {old!r} and is {new!r}" for name, (old, new) in changes.items())
    return ValueError(f"Can't resume {path} with other settings: {named}.")


class RunWriter:
    """The one process that may write a run folder."""

    def __init__(self, path: Path, header: Header, *, resume: bool = False) -> None:
        self.path = path
        # What a resumed run already holds: its scored episodes, and those to try again.
        self.scored: set[tuple[int, int]] = set()
        self.erred: set[tuple[int, int]] = set()
        self.recorded_tokens = self.lost_tokens = 0
        with ExitStack() as stack:
            if stack.enter_context(claimed(path, HEADER, resume=resume)):
                self._reopen(header)
            else:
                self._save_header(header)
            self._file = stack.enter_context((path / EPISODES).open("ab", buffering=0))
            self._reserve = stack.enter_context(tempfile.TemporaryFile(dir=path, buffering=0))
            with suppress(OSError):
                self._reserve.write(bytes(RESERVE_BYTES))
            self._synced_at = time.monotonic()
            self._stack = stack.pop_all()

    def _reopen(self, header: Header) -> None:
        run = Run(self.path)
        changes = run.header.settings.differences(header.settings)
        if changes := changes or run.header.changed_versions(header):
            raise changed_settings(self.path, changes)
        kept = []
        spent = run.header.lost_tokens
        for offset, outcome in run.read(Outcome):
            spent += outcome.usage.total
            if outcome.reward is None:
                self.erred.add(outcome.key)
            elif outcome.key not in self.scored:
                self.scored.add(outcome.key)
                self.recorded_tokens += outcome.usage.total
                kept.append(offset)
        (self.path / EPISODES).touch()
        size = sum(len(line) + 1 for line in run.lines(iter(kept)))
        if size != (self.path / EPISODES).stat().st_size:
            with replacing(self.path / EPISODES) as file:
                file.writelines(line + b"\n" for line in run.lines(iter(kept)))
        if (summary := self.path / SUMMARY).exists():
            # It also knows of the episodes that were under way.
            spent = max(spent, sum(from_json(summary.read_bytes())["usage"].values()))
        self.lost_tokens = spent - self.recorded_tokens
        now = {"endpoints": header.endpoints, "lost_tokens": self.lost_tokens}
        self._save_header(run.header.model_copy(update=now))
        summary.unlink(missing_ok=True)

    def _save_header(self, header: Header) -> None:
        with replacing(self.path / HEADER) as file:
            file.write(to_json(header.model_dump(), indent=True))

    def append(self, record: Record) -> None:
        """On a full disk, saves the record in the reserve and then raises OSError."""
        line = to_json({**vars(record), "usage": vars(record.usage)}) + b"\n"
        try:
            self._write(line)
        except OSError as error:
            if error.errno in DISK_FULL and not self._reserve.closed:
                self._reserve.close()
                self._write(line)
            raise
        # The system has the line, which is enough for a kill. This is for a power cut.
        if time.monotonic() - self._synced_at > SYNC_EVERY_S:
            os.fsync(self._file.fileno())
            self._synced_at = time.monotonic()

    def _write(self, line: bytes) -> None:
        size = self._file.seek(0, os.SEEK_END)
        try:
            while line:
                line = line[os.write(self._file.fileno(), line) :]
        except OSError:
            self._file.truncate(size)
            raise

    def save_summary(self, summary: dict[str, Any]) -> None:
        self._reserve.close()
        with replacing(self.path / SUMMARY) as file:
            file.write(to_json(summary, indent=True))

    def discard(self) -> None:
        """Take back a new run in which no episode has ended."""
        shutil.rmtree(self.path / EPISODE_FOLDERS, ignore_errors=True)
        (self.path / EPISODES).unlink()
        (self.path / HEADER).unlink()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exc_info: object) -> None:
        with self._stack:
            os.fsync(self._file.fileno())
