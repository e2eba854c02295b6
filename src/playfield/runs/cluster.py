"""Plays a run's episodes on a Ray cluster. Only the driver writes the run folder."""

import asyncio
import logging
import os
import socket
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from playfield.agents.endpoint import CONNECT_TIMEOUT_S, Completion
from playfield.agents.failures import EndpointError, FatalError
from playfield.environment import Needs
from playfield.episode import GameError
from playfield.runs.budget import Budget
from playfield.runs.hosts import Host, LocalHost, NoNodeError, Plan
from playfield.runs.machine import episodes_per_core
from playfield.runs.records import Header, Record, describe
from playfield.runs.settings import Job, Settings

# Ray reads these as it is imported. Under `uv run`, it would upload the working directory.
os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
os.environ.setdefault("RAY_ENABLE_UV_RUN_RUNTIME_ENV", "0")

try:
    import ray
except ModuleNotFoundError:
    raise ValueError("--ray needs Ray: install playfield[ray].") from None

WORKER_MB = 150
# An episode that takes down this many workers is an error.
MAX_TRIES = 4
WAIT_FOR_WORKER_S = 120.0


@dataclass(frozen=True)
class Played:
    record: Record
    failure: Exception | None
    files: dict[str, bytes]


class Worker:
    """One process on the cluster, which plays several episodes at a time."""

    async def start(self, plan: Plan, slots: int) -> None:
        self._host = LocalHost(plan, Budget(None, spent=0, episodes=0))
        await self._host.open(slots)

    async def play(self, job: Job) -> Played:
        record, failure = Record.of(job), None
        with tempfile.TemporaryDirectory(prefix="playfield-worker-") as scratch:
            folder = Path(scratch, "episode")
            try:
                await self._host.play(job, record, folder)
            except Exception as error:
                # Not every exception survives pickling.
                failure = error if isinstance(error, EndpointError) else GameError(describe(error))
            paths = (path for path in folder.rglob("*") if path.is_file())
            files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        return Played(record, failure, files)


def unfit(settings: Settings, header: Header) -> str | None:
    """Why the machine that this runs on would not give the run's results."""
    try:
        settings.environment.require_installed(settings.arguments())
        changed = header.changed_versions(Header.new(settings))
    except (ValueError, GameError) as error:
        return str(error)
    return "; ".join(f"{k} is {new} there, not {old}" for k, (old, new) in changed.items()) or None


def share_out(
    nodes: list[dict[str, Any]], needs: Needs, per_core: int, limit: int
) -> dict[str, tuple[int, int]]:
    """By node, how many workers it gets and how many episodes each plays at once."""
    cores = sum(int(node["Resources"]["CPU"]) for node in nodes)
    per_core = min(per_core, ceil(limit / cores))
    shares = {}
    for node in nodes:
        memory_mb = int(node["Resources"].get("memory", 0)) // 2**20
        workers = min(int(node["Resources"]["CPU"]), memory_mb // (WORKER_MB + needs.memory_mb))
        if workers := min(workers, ceil(max(0, limit) / per_core)):
            slots = min(per_core, (memory_mb // workers - WORKER_MB) // max(1, needs.memory_mb))
            shares[node["NodeID"]] = workers, max(1, slots)
            limit -= workers * slots
    return shares


def _on(*nodes: str) -> dict[str, str]:
    return {"ray.io/node-id": f"in({','.join(nodes)})"}


def _check_address(address: str) -> None:
    """Ray would try a wrong one for many minutes, and for `local` start a cluster of its own."""
    if address == "auto":
        return
    parts = urlsplit(address if "://" in address else f"//{address}")
    if not (parts.hostname and parts.port):
        raise ValueError(f"--ray takes a running cluster's HOST:PORT, or auto, not {address!r}.")
    try:
        socket.create_connection((parts.hostname, parts.port), CONNECT_TIMEOUT_S).close()
    except OSError as error:
        raise FatalError(f"Can't connect to the Ray cluster at {address}: {error}") from None


@contextmanager
def _stdout_to_stderr() -> Iterator[None]:
    """Ray logs to standard output, from C++ too, and that is kept for results."""
    sys.stdout.flush()
    saved = os.dup(1)
    os.dup2(2, 1)
    try:
        yield
    finally:
        sys.stdout.flush()
        os.dup2(saved, 1)
        os.close(saved)


class RayHost(Host):
    def __init__(self, plan: Plan, budget: Budget, header: Header) -> None:
        self._plan = plan
        self._budget = budget
        self._header = header
        self._needs = plan.settings.environment.needs(plan.settings.arguments())
        # Each worker that is ready, with how many episodes it may play, and how many it does.
        self._slots: dict[Any, int] = {}
        self._busy: Counter[Any] = Counter()
        self._changed = asyncio.Event()
        self._starting: set[asyncio.Task[None]] = set()
        self._stack = ExitStack()
        self._last_loss = "none has started"

    async def open(self, episodes: int) -> int:
        plan = self._plan
        _check_address(str(plan.options.ray))
        self._stack.enter_context(_stdout_to_stderr())
        self._stack.callback(ray.shutdown)
        try:
            ray.init(plan.options.ray, log_to_driver=False, logging_level=logging.ERROR)
        except (ConnectionError, RuntimeError) as error:
            raise FatalError(f"Can't join the Ray cluster at {plan.options.ray}: {error}") from None
        nodes = await self._fit_nodes()
        limit = min(plan.options.concurrency or episodes, episodes)
        per_core = (
            limit if plan.options.concurrency else episodes_per_core(self._needs, plan.has_model)
        )
        shares = share_out(nodes, self._needs, per_core, limit)
        if not shares:
            wanted = WORKER_MB + self._needs.memory_mb
            raise NoNodeError(
                f"No node of the cluster has the {wanted:,} MB that an episode needs."
            )
        self._nodes = [node["NodeID"] for node in nodes]
        for node, (workers, slots) in shares.items():
            for _ in range(workers):
                self._hire(slots, _on(node))
        return min(limit, sum(workers * slots for workers, slots in shares.values()))

    async def _fit_nodes(self) -> list[dict[str, Any]]:
        nodes = [n for n in ray.nodes() if n["Alive"] and n["Resources"].get("CPU", 0) >= 1]  # type: ignore[no-untyped-call]
        task: Any = ray.remote(unfit)
        asked = (
            task.options(num_cpus=0, label_selector=_on(node["NodeID"])).remote(
                self._plan.settings, self._header
            )
            for node in nodes
        )
        answers = await asyncio.gather(
            *(asyncio.wait_for(each, WAIT_FOR_WORKER_S) for each in asked), return_exceptions=True
        )
        fit = [node for node, answer in zip(nodes, answers, strict=True) if answer is None]
        if not fit:
            why = str(answers[0]).strip().rpartition("\n")[2] if answers else "None has a CPU."
            raise NoNodeError(f"No node of the cluster can play this run. {why}")
        return fit

    def _hire(self, slots: int, where: dict[str, str]) -> None:
        async def start() -> None:
            actor: Any = ray.remote(Worker)
            worker = actor.options(
                num_cpus=1,
                memory=(WORKER_MB + slots * self._needs.memory_mb) * 2**20,
                max_concurrency=slots,
                label_selector=where,
            ).remote()
            try:
                await worker.start.remote(self._plan, slots)
            except ray.exceptions.RayError as error:
                self._last_loss = str(error).strip().rpartition("\n")[2]
                return
            self._slots[worker] = slots
            self._changed.set()

        task = asyncio.create_task(start())
        self._starting.add(task)
        task.add_done_callback(self._starting.discard)

    async def _free_worker(self) -> Any:
        while True:
            if free := [w for w, slots in self._slots.items() if self._busy[w] < slots]:
                return min(free, key=self._busy.__getitem__)
            self._changed.clear()
            try:
                async with asyncio.timeout(None if self._slots else WAIT_FOR_WORKER_S):
                    await self._changed.wait()
            except TimeoutError:
                raise FatalError(f"The cluster has no worker for us: {self._last_loss}") from None

    async def play(self, job: Job, record: Record, folder: Path) -> None:
        played = await self._play_somewhere(job)
        for name, content in played.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        vars(record).update(vars(played.record))
        if self._plan.has_model and (record.usage.total or played.failure is None):
            self._budget.charge(Completion({}, None, **record.usage.model_dump()))
        if played.failure is not None:
            raise played.failure

    async def _play_somewhere(self, job: Job) -> Played:
        for _ in range(MAX_TRIES):
            worker = await self._free_worker()
            self._busy[worker] += 1
            try:
                played: Played = await worker.play.remote(job)
                return played
            except ray.exceptions.RayError as error:
                self._last_loss = type(error).__name__
                if slots := self._slots.pop(worker, 0):
                    ray.kill(worker)
                    self._hire(slots, _on(*self._nodes))
            finally:
                self._busy[worker] -= 1
                self._changed.set()
        raise GameError(f"Its worker died {MAX_TRIES} times ({self._last_loss}).")

    async def close(self) -> None:
        for task in self._starting:
            task.cancel()
        self._stack.close()
