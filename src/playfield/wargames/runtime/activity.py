"""Tells when processes that no shim holds have finished what they were given."""

import os
import time
from collections.abc import Sequence
from contextlib import suppress

from playfield.wargames.runtime.sandbox import ANSWER_SECONDS, Sandbox

_BUSY_SECONDS = 0.001


def settle(
    sandbox: Sandbox, pids: Sequence[int], quiet: float, timeout: float = ANSWER_SECONDS
) -> None:
    """Wait until no thread of `pids` has run, or wanted to, for `quiet` seconds."""
    deadline = time.monotonic() + timeout
    after = _cpu_ns(pids)
    while time.monotonic() < deadline:
        before = after
        sandbox.pause(_BUSY_SECONDS if before is None else quiet)
        after = _cpu_ns(pids)
        if after is not None and after == before:
            return
    sandbox.fail(f"The game did not come to rest within {timeout:g} s.", "game")


def _cpu_ns(pids: Sequence[int]) -> int | None:
    """None while a thread is awake: on a busy machine it may be waiting for a core."""
    total = 0
    for pid in pids:
        with suppress(FileNotFoundError, ProcessLookupError):
            for thread in os.listdir(f"/proc/{pid}/task"):  # noqa: PTH208
                with suppress(FileNotFoundError, ProcessLookupError):
                    if _read(f"/proc/{pid}/task/{thread}/stat").rpartition(b") ")[2][0] in b"RD":
                        return None
                    total += int(_read(f"/proc/{pid}/task/{thread}/schedstat").split()[0])
    return total


def _read(path: str) -> bytes:
    """Several times as quick as pathlib, for games that settle on every tick."""
    file = os.open(path, os.O_RDONLY)
    try:
        return os.read(file, 4096)
    finally:
        os.close(file)
