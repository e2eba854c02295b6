"""One episode's processes and files, shut off from the host and ended with it."""

import os
import select
import shlex
import signal
import socket
import struct
import subprocess
import tempfile
import time
import weakref
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn, Self

from playfield.episode import GameError
from playfield.wargames.runtime import host, launcher
from playfield.wargames.runtime.launcher import HOME

ANSWER_SECONDS = 30.0
START_SECONDS = 180.0

_LOG_TAIL_BYTES = 1500


class Sandbox:
    """A read-only root, with an empty home and /tmp in memory, and a loopback of its own.

    Inside, a shell reads its commands from a socket, the lifeline. However Python ends, the kernel
    closes that socket, and the shell takes every process with it.
    """

    def __init__(
        self, root: Path, mounts: Mapping[str, Path] | None = None, *, writable: bool = False
    ) -> None:
        """`mounts` shows host paths, read-only, at paths inside."""
        self.root = root
        self._sandboxed = host.sandboxed()
        self._failure: str | None = None
        self._group: int | None = None
        self._cleanups: list[Callable[[], object]] = []
        if self._sandboxed:
            command = launcher.bubblewrap(root, mounts or {}, writable)
        else:
            self._files = Path(tempfile.mkdtemp(prefix="playfield-"))
            self.path(HOME).mkdir(parents=True)
            self.path("/tmp").mkdir()
            command = launcher.unsandboxed(root, mounts or {}, self._files)
        self._lifeline, far_end = socket.socketpair()
        _LIFELINES.add(self._lifeline)
        self._lifeline.setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, 1)
        self._lifeline.settimeout(ANSWER_SECONDS)
        self._lifeline.sendall(b"exec 2>/dev/null; trap 'kill -9 0' EXIT; trap exit PIPE; echo\n")
        with far_end:
            end = far_end.fileno()
            self._launcher = subprocess.Popen(
                command, stdin=end, stdout=end, stderr=end, env={}, cwd="/", start_new_session=True
            )
        try:
            self._meet_shell()
        except BaseException:
            self.close()
            raise

    def path(self, inside: str) -> Path:
        """Where the host finds a file under /tmp or /home. A relative path starts at the home."""
        return self._files / Path(HOME, inside).relative_to("/")

    def write(self, inside: str, content: str | bytes) -> None:
        file = self.path(inside)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)

    def start(
        self,
        name: str,
        command: Sequence[str],
        env: Mapping[str, str] | None = None,
        *,
        cwd: str = HOME,
        stdin: str = "/dev/null",
        stdout: str | None = None,
    ) -> None:
        """Start a process that is to last: once it has ended, every wait raises GameError.

        `name` is one word, for messages and `log`. `stdin` and `stdout` are paths inside.
        """
        self.check()
        settings = [f"{key}={value}" for key, value in (env or {}).items()]
        name = shlex.quote(name)
        output = f">>{shlex.quote(stdout)}" if stdout else ""
        line = (
            f"(cd {shlex.quote(cwd)} && exec {shlex.join(['env', *settings, *command])} "
            f"<>{shlex.quote(stdin)} {output}) >>/tmp/{name}.log 2>&1"
        )
        try:
            self._lifeline.sendall(f"({line}; echo {name} $?) &\n".encode())
        except OSError:
            self.fail("The sandbox was killed.")

    def run(
        self,
        name: str,
        command: Sequence[str],
        env: Mapping[str, str] | None = None,
        *,
        cwd: str = HOME,
        timeout: float = START_SECONDS,
    ) -> str:
        """Run a command to its end, and return its output."""
        self.path(f"/tmp/{name}.log").unlink(missing_ok=True)
        self.start(name, command, env, cwd=cwd)
        if not _ready([(self._lifeline.fileno(), select.POLLIN)], timeout):
            self.fail(f"The {name} did not finish within {timeout:g} s.", name)
        if (ending := self._ending()) != [name, "0"]:
            self._fail_for(ending)
        return self.log(name)

    def log(self, name: str) -> str:
        """What a process has written. A model may be able to write there too: never trust it."""
        return self.path(f"/tmp/{name}.log").read_text(errors="replace")

    def wait_for_io(self, name: str, fd: int, timeout: float, *, writing: bool = False) -> None:
        """Wait until the process `name` has made `fd` readable, or writable."""
        self.check()
        wanted = (fd, select.POLLOUT if writing else select.POLLIN)
        ready = _ready([wanted, (self._lifeline.fileno(), select.POLLIN)], timeout)
        if self._lifeline.fileno() in ready:
            self._fail_for(self._ending())
        if not ready:
            self.fail(f"The {name} did not answer within {timeout:g} s.", name)

    def wait_until[T](
        self, name: str, found: Callable[[], T | None], timeout: float = START_SECONDS
    ) -> T:
        """Ask `found` every few milliseconds, until it gives something true."""
        deadline = time.monotonic() + timeout
        while not (result := found()):
            self.pause(0.003)
            if time.monotonic() > deadline:
                self.fail(f"The {name} was not ready within {timeout:g} s.", name)
        return result

    def pause(self, seconds: float) -> None:
        """Sleep, but raise at once if a process has ended."""
        self.check()
        if _ready([(self._lifeline.fileno(), select.POLLIN)], seconds):
            self._fail_for(self._ending())

    def check(self) -> None:
        """Raise if the sandbox has failed or been closed."""
        if self._failure:
            raise GameError(self._failure)

    def lost(self, name: str) -> NoReturn:
        """Raise for a connection that has closed, with the cause if a process has ended."""
        self.pause(1)
        self.fail(f"The {name} closed its connection.", name)

    def fail(self, message: str, name: str | None = None) -> NoReturn:
        """Raise GameError, now and at every later wait, with the end of `name`'s output."""
        with suppress(OSError), self.path(f"/tmp/{name}.log").open("rb") as log:
            log.seek(max(0, log.seek(0, os.SEEK_END) - _LOG_TAIL_BYTES))
            if tail := log.read().decode(errors="replace").strip():
                message += f" Its output ends:\n{tail}"
        self._failure = message
        raise GameError(message)

    def free_port(self, usual: int) -> int:
        """A loopback port to listen on: `usual`, unless episodes share the host's loopback."""
        if self._sandboxed:
            return usual
        with socket.create_server(("127.0.0.1", 0)) as trial:
            return int(trial.getsockname()[1])

    def pids(self) -> list[int]:
        """The host's ids of the processes inside. This searches the host's processes."""
        import psutil

        return [child.pid for child in psutil.Process(self._launcher.pid).children(recursive=True)]

    def on_close(self, cleanup: Callable[[], object]) -> None:
        self._cleanups.append(cleanup)

    def close(self) -> None:
        """End every process, and wait until they and the files are gone."""
        self._failure = "The game has been closed."
        if self._group and self._launcher.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(self._group, signal.SIGKILL)
                self._launcher.send_signal(signal.SIGCONT)
        self._group = None
        self._lifeline.close()
        while self._cleanups:
            self._cleanups.pop()()
        try:
            self._launcher.wait(ANSWER_SECONDS)
        except subprocess.TimeoutExpired:
            self._launcher.kill()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exc_info: object) -> None:
        self.close()

    def _meet_shell(self) -> None:
        said = b""
        with suppress(OSError):
            said, extras, _, _ = self._lifeline.recvmsg(4096, socket.CMSG_SPACE(12))
        if said != b"\n":
            cause = host.explain(host.lacks_to_play()) or said.decode(errors="replace")
            raise GameError(f"The sandbox did not start. {cause}")
        shell, _, _ = struct.unpack("iII", extras[0][2])  # the kernel names the sender
        self._group = os.getpgid(shell)
        if self._sandboxed:
            self._files = Path(f"/proc/{shell}/root")

    def _ending(self) -> list[str]:
        """The name and status of a process that has ended, or nothing if the shell has."""
        with suppress(OSError):
            return self._lifeline.recv(4096).decode(errors="replace").split()[:2]
        return []

    def _fail_for(self, ending: list[str]) -> NoReturn:
        if len(ending) < 2:
            self.fail("The sandbox was killed.")
        name, status = ending
        self.fail(f"The {name} ended with status {status}.", name)


def _ready(wanted: Sequence[tuple[int, int]], seconds: float) -> list[int]:
    poll = select.poll()
    for fd, event in wanted:
        poll.register(fd, event)
    return [fd for fd, _ in poll.poll(seconds * 1000)]


def _drop_lifelines() -> None:
    for lifeline in _LIFELINES:
        lifeline.close()


# A forked worker must not keep its parent's games alive.
_LIFELINES: "weakref.WeakSet[socket.socket]" = weakref.WeakSet()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_drop_lifelines)
