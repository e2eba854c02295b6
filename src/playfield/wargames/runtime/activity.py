"""Tells when processes that no shim holds have finished what they were given."""

import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from playfield.wargames.runtime.sandbox import ANSWER_SECONDS, Sandbox


def settle(
    sandbox: Sandbox, pids: Sequence[int], quiet: float, timeout: float = ANSWER_SECONDS
) -> None:
    """Wait until no thread of `pids` has run, or wanted to, for `quiet` seconds."""
    deadline = time.monotonic() + timeout
    after = _cpu_ns(pids)
    while time.monotonic() < deadline:
        before = after
        sandbox.pause(quiet)
        after = _cpu_ns(pids)
        if after is not None and after == before:
            return
    sandbox.fail(f"The game did not come to rest within {timeout:g} s.", "game")


def _cpu_ns(pids: Sequence[int]) -> int | None:
    """None while a thread is awake: on a busy machine it may be waiting for a core."""
    total = 0
    for thread in (thread for pid in pids for thread in Path(f"/proc/{pid}/task").glob("*")):
        with suppress(FileNotFoundError, ProcessLookupError):
            if (thread / "stat").read_text().rpartition(") ")[2][0] in "RD":
                return None
            total += int((thread / "schedstat").read_text().split()[0])
    return total
