"""How many episodes this machine can hold at once."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from playfield.environment import Needs

DEFAULT_REQUESTS = 32
# A game is frozen while its model thinks, so one core serves several.
WAITING_GAMES_PER_CORE = 8
MEMORY_SHARE = 0.75
FILES_PER_EPISODE = 16

CGROUP = Path("/sys/fs/cgroup")


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    with suppress(OSError, ValueError):  # Outside a container, there is no file or it says "max".
        quota, period = map(int, (CGROUP / "cpu.max").read_text().split())
        cores = min(cores, max(1, quota // period))
    return cores


def free_memory_mb() -> int:
    free = psutil.virtual_memory().available
    with suppress(OSError, ValueError):
        used = dict(line.split() for line in (CGROUP / "memory.stat").read_text().splitlines())
        free = min(free, int((CGROUP / "memory.max").read_text()) - int(used["anon"]))
    return free // 2**20


def episodes_per_core(needs: Needs, waits_for_model: bool) -> int:
    if not waits_for_model:
        return 1
    return WAITING_GAMES_PER_CORE if needs.blocking else DEFAULT_REQUESTS


def default_concurrency(needs: Needs, waits_for_model: bool) -> int:
    # Text games all run in one thread.
    limit = episodes_per_core(needs, waits_for_model) * (usable_cores() if needs.blocking else 1)
    if needs.memory_mb:
        limit = min(limit, int(free_memory_mb() * MEMORY_SHARE / needs.memory_mb))
    return max(1, limit)


def allow_open_files(episodes: int) -> None:
    """Each episode holds a connection, and the usual limit of 1,024 or 256 is soon met."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 256 + episodes * FILES_PER_EPISODE
    if hard != resource.RLIM_INFINITY:
        wanted = min(wanted, hard)
    if 0 <= soft < wanted:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
