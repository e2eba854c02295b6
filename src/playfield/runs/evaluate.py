"""Plays a run's episodes, many at a time, into its folder."""

import asyncio
import errno
import os
import shutil
import signal
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from playfield.agents.bots import make_bot
from playfield.agents.endpoint import Endpoint, open_session
from playfield.agents.failures import MAX_RETRIES, EndpointError, FatalError
from playfield.agents.model import Access, Model
from playfield.episode import GameError
from playfield.runs.budget import Budget, BudgetSpentError
from playfield.runs.folder import EPISODE_FOLDERS, Run, RunWriter
from playfield.runs.live import LiveEpisode
from playfield.runs.machine import allow_open_files, default_concurrency
from playfield.runs.records import Header, Record
from playfield.runs.settings import Job, Settings
from playfield.runs.summary import summarize
from playfield.runs.team import Team

# After this many episodes in a row are lost to the endpoint, it is down.
MAX_ENDPOINT_ERRORS = 20

INTERRUPTED = "interrupted"
OUT_OF_TOKENS = "max_total_tokens"


@dataclass(frozen=True)
class Options:
    """How to play a run. None of this changes a result, so a resumed run may differ in it."""

    model: Access = field(default_factory=Access)
    partner: Access = field(default_factory=Access)
    concurrency: int | None = None
    max_total_tokens: int | None = None
    timeout_s: float = 600
    max_retries: int = MAX_RETRIES
    resume: bool = False


@dataclass
class Progress:
    planned: int
    scored: int = 0
    errors: int = 0
    tokens: int = 0


class Evaluation:
    """Checks what it can when it is made, before any folder is."""

    def __init__(self, settings: Settings, folder: Path, options: Options | None = None) -> None:
        if (settings.model is None) == (settings.agent is None):
            agents = ", ".join(settings.environment.bots)
            raise ValueError(f"Give either -m MODEL or --agent NAME ({agents}).")
        self._settings = settings
        self._folder = folder
        self._options = options = options or Options()
        self._environment = settings.environment
        self._args = settings.arguments()
        self._bot = make_bot(self._environment, settings.agent) if settings.agent else None
        if options.resume and settings.partner_model and self._bot and self._bot.learns:
            raise ValueError(f"Can't resume: what {settings.agent} learned from a model is gone.")
        self._header = Header.new(settings)
        if self._header.planned_episodes == 0:
            raise ValueError(
                f"{settings.env} has no {settings.split} examples with these arguments."
            )
        for role, name, access in (
            ("model", settings.model, options.model),
            ("partner", settings.partner_model, options.partner),
        ):
            if name is not None:
                access.key()
                self._header.endpoints[role] = {
                    "base_url": access.url().partition("?")[0],
                    # Only a name that is set, since a key is easily given in its place.
                    "key_var": access.key_var if (access.key_var or "") in os.environ else None,
                }
        self.progress = Progress(self._header.planned_episodes)
        self._stopped: str | None = None
        self._endpoint_errors = 0

    def run(self, on_progress: Callable[[Progress], None] = lambda _: None) -> dict[str, Any]:
        """Play what is missing, and return the summary. `stopped` says why it ended early."""
        self._on_progress = on_progress
        with RunWriter(self._folder, self._header, resume=self._options.resume) as self._writer:
            self.progress.scored = len(self._writer.scored)
            self._budget = Budget(
                self._options.max_total_tokens, self._writer.recorded_tokens, self.progress.scored
            )
            try:
                asyncio.run(self._play_run())
            except (KeyboardInterrupt, asyncio.CancelledError):
                self._stopped = INTERRUPTED
            except BaseException:
                # So that the same command, once mended, can have the folder.
                if not (self._options.resume or self.progress.scored or self.progress.errors):
                    self._writer.discard()
                raise
            summary = summarize(Run(self._folder))
            recorded = sum(summary["usage"].values())
            summary["usage"]["unfinished_tokens"] = self._budget.spent - recorded
            summary["stopped"] = self._stopped
            self._writer.save_summary(summary)
        return summary

    async def _play_run(self) -> None:
        settings, options = self._settings, self._options
        main = asyncio.current_task()
        assert main is not None
        with suppress(NotImplementedError, RuntimeError):  # On Windows, or off the main thread.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, main.cancel)
        async with open_session(options.timeout_s) as session:

            def model(name: str, access: Access) -> Model:
                endpoint = Endpoint(session, access.url(), access.key(), options.max_retries)
                return Model(endpoint, name, settings.sampling())

            partner = settings.partner_model
            team = Team(
                self._bot or model(str(settings.model), options.model),
                model(partner, options.partner) if partner else None,
                self._budget,
            )
            try:
                await self._play_all(team)
            except BaseExceptionGroup as group:
                raise group.exceptions[0] from None

    async def _play_all(self, team: Team) -> None:
        needs = self._environment.needs(self._args)
        limit = self._options.concurrency or default_concurrency(needs, team.has_model)
        limit = 1 if team.learns else min(limit, self.progress.planned)
        allow_open_files(limit)
        running = 0
        one_ended = asyncio.Event()

        async def play(job: Job) -> None:
            nonlocal running
            await self._play(team, job)
            running -= 1
            one_ended.set()

        async with asyncio.TaskGroup() as tasks:
            for job in self._pending(team):
                while running >= limit or (team.has_model and not self._budget.has_room(running)):
                    one_ended.clear()
                    await one_ended.wait()
                if self._stopped:
                    break
                running += 1
                tasks.create_task(play(job))

    def _pending(self, team: Team) -> Iterator[Job]:
        """Episodes that erred come last, so that they can't keep the others from being played."""
        jobs = self._settings.jobs
        if team.learns:
            yield from jobs(self._args)
            return
        scored, erred = self._writer.scored, self._writer.erred
        yield from (j for j in jobs(self._args) if j.key not in scored and j.key not in erred)
        if erred:
            yield from (j for j in jobs(self._args) if j.key in erred and j.key not in scored)

    async def _play(self, team: Team, job: Job) -> None:
        record = Record.of(job)
        if job.key in self._writer.scored:
            # A bot that learns gets its memory back by playing the run so far again.
            async with LiveEpisode(self._environment, self._args, job.example) as live:
                await team.play(live, job, record)
            return
        name = f"{EPISODE_FOLDERS}/{job.index}-{job.rollout}"
        folder = self._folder / name
        if self._options.resume:
            shutil.rmtree(folder, ignore_errors=True)
        failure: Exception | None = None
        try:
            if team.has_model:
                self._budget.check()
            async with LiveEpisode(self._environment, self._args, job.example, folder) as live:
                await team.play(live, job, record)
        except BudgetSpentError:
            self._stopped = OUT_OF_TOKENS
            return
        except FatalError:
            raise
        except Exception as error:
            failure = error
        finally:
            # Here, so that an episode that has ended is saved even if its closing is cancelled.
            if record.reward is not None or failure is not None:
                record.folder = name if folder.exists() else None
                self._save(record, failure)
        self._endpoint_errors = (
            self._endpoint_errors + 1 if isinstance(failure, EndpointError) else 0
        )
        if self._endpoint_errors >= MAX_ENDPOINT_ERRORS:
            raise FatalError(f"{MAX_ENDPOINT_ERRORS} episodes in a row failed. {failure}")
        # What a bot learns after a gap would differ from what it learns once that is filled.
        if failure and (team.learns or getattr(failure, "errno", None) == errno.ENOSPC):
            raise FatalError(record.error or str(failure))

    def _save(self, record: Record, failure: Exception | None) -> None:
        if record.reward is None:
            known = isinstance(failure, EndpointError | GameError)
            record.error = str(failure) if known else f"{type(failure).__name__}: {failure}"
            self.progress.errors += 1
        else:
            self.progress.scored += 1
        self._writer.append(record)
        self._budget.episode_ended(record.usage.total)
        self.progress.tokens = self._budget.spent
        self._on_progress(self.progress)
