"""Plays a run's episodes, many at a time, into its folder."""

import asyncio
import os
import shutil
import signal
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playfield.agents.bots import make_bot
from playfield.agents.failures import EndpointError, FatalError
from playfield.runs.budget import Budget, BudgetSpentError
from playfield.runs.folder import DISK_FULL, EPISODE_FOLDERS, Run, RunWriter
from playfield.runs.hosts import Host, LocalHost, Plan, Served
from playfield.runs.options import Options
from playfield.runs.records import Header, Record, describe
from playfield.runs.settings import Job, Settings
from playfield.runs.summary import summarize

# After this many episodes in a row are lost to the endpoint, it is down.
MAX_ENDPOINT_ERRORS = 20

INTERRUPTED = "interrupted"
OUT_OF_TOKENS = "max_total_tokens"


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
        self.folder = folder
        self._options = options = options or Options()
        self._args = settings.arguments()
        self._learns = bool(
            settings.agent and make_bot(settings.environment, settings.agent).learns
        )
        if self._learns and options.resume and settings.partner_model:
            raise ValueError(f"Can't resume: what {settings.agent} learned from a model is gone.")
        if not options.ray:
            settings.environment.require_installed(self._args)
        self._plan = Plan(
            settings,
            options,
            Served.of(settings.model, options.model),
            Served.of(settings.partner_model, options.partner),
        )
        self._header = Header.new(settings)
        if self._header.planned_episodes == 0:
            raise ValueError(
                f"{settings.env} has no {settings.split} examples with these arguments."
            )
        for role, name, access in (
            ("model", settings.model, options.model),
            ("partner", settings.partner_model, options.partner),
        ):
            # A partner that is served with the model moves with it.
            shared = role == "partner" and settings.model and access == options.model
            if name is not None and not shared:
                self._header.endpoints[role] = {
                    # A query may hold a key.
                    "base_url": None if "?" in access.url() else access.url(),
                    # Only a name that is set, since a key is easily given in its place.
                    "key_var": access.key_var if (access.key_var or "") in os.environ else None,
                }
        self.progress = Progress(self._header.planned_episodes)
        self._stopped: str | None = None
        self._endpoint_errors = 0

    def run(self, on_progress: Callable[[Progress], None] = lambda _: None) -> dict[str, Any]:
        """Play what is missing, and return the summary. `stopped` says why it ended early."""
        self._on_progress = on_progress
        with RunWriter(self.folder, self._header, resume=self._options.resume) as self._writer:
            self.progress.scored = len(self._writer.scored)
            limit = self._options.max_total_tokens if self._plan.has_model else None
            kept, lost = self._writer.recorded_tokens, self._writer.lost_tokens
            self._budget = Budget(limit, kept, self.progress.scored, lost)
            try:
                asyncio.run(self._play_run())
            except (KeyboardInterrupt, asyncio.CancelledError):
                self._stopped = INTERRUPTED
            except BaseException:
                # So that the same command, once mended, can have the folder.
                if not (self._options.resume or self.progress.scored or self.progress.errors):
                    self._writer.discard()
                raise
            summary = summarize(Run(self.folder))
            recorded = sum(summary["usage"].values())
            summary["usage"]["unfinished_tokens"] = self._budget.spent - recorded
            summary["stopped"] = self._stopped
            self._writer.save_summary(summary)
        return summary

    async def _play_run(self) -> None:
        main = asyncio.current_task()
        assert main is not None
        missing = self.progress.planned - self.progress.scored
        if missing == 0:
            return
        host = self._host()
        try:
            limit = await host.open(missing)
            # After `open`, since Ray sets a handler of its own.
            with suppress(NotImplementedError, RuntimeError):  # On Windows, or off the main thread.
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, main.cancel)
            await self._play_all(host, 1 if self._learns else limit)
        except BaseExceptionGroup as group:
            raise group.exceptions[0] from None
        finally:
            await host.close()

    def _host(self) -> Host:
        # A bot that learns plays one episode after another, which a cluster can't speed up.
        if self._options.ray is None or self._learns:
            return LocalHost(self._plan, self._budget)
        from playfield.runs.cluster import RayHost

        return RayHost(self._plan, self._budget, self._header)

    async def _play_all(self, host: Host, limit: int) -> None:
        running = 0
        one_ended = asyncio.Event()

        async def play(job: Job) -> None:
            nonlocal running
            await self._play(host, job)
            running -= 1
            one_ended.set()

        async with asyncio.TaskGroup() as tasks:
            for job in self._pending():
                while running >= limit or not self._budget.has_room(running):
                    one_ended.clear()
                    await one_ended.wait()
                if self._stopped:
                    break
                running += 1
                tasks.create_task(play(job))

    def _pending(self) -> Iterator[Job]:
        """Episodes that erred come last, so that they can't keep the others from being played."""
        jobs = self._settings.jobs
        if self._learns:
            yield from jobs(self._args)
            return
        scored, erred = self._writer.scored, self._writer.erred
        yield from (j for j in jobs(self._args) if j.key not in scored and j.key not in erred)
        if erred:
            yield from (j for j in jobs(self._args) if j.key in erred and j.key not in scored)

    async def _play(self, host: Host, job: Job) -> None:
        record = Record.of(job)
        name = f"{EPISODE_FOLDERS}/{job.index}-{job.rollout}"
        folder = self.folder / name
        if job.key in self._writer.scored:
            # A bot that learns gets its memory back by playing the run so far again.
            await host.play(job, record, folder)
            return
        if self._options.resume:
            shutil.rmtree(folder, ignore_errors=True)
        failure: Exception | None = None
        try:
            self._budget.check()
            await host.play(job, record, folder)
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
        if failure and (self._learns or getattr(failure, "errno", None) in DISK_FULL):
            raise FatalError(record.error or str(failure))

    def _save(self, record: Record, failure: Exception | None) -> None:
        if record.reward is None:
            assert failure is not None
            record.error = describe(failure)
            self.progress.errors += 1
        else:
            self.progress.scored += 1
        self._writer.append(record)
        self._budget.episode_ended(record.usage.total)
        self.progress.tokens = self._budget.spent
        self._on_progress(self.progress)
