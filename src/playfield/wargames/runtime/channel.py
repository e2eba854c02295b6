"""Streams to a process in the sandbox, which raise GameError where others would hang."""

import io
import os
import socket
from typing import Self

from playfield.wargames.runtime.sandbox import ANSWER_SECONDS, START_SECONDS, Sandbox


class Channel:
    """Closed with its sandbox. `name` is the process at the other end."""

    def __init__(self, sandbox: Sandbox, name: str, fd: int) -> None:
        os.set_blocking(fd, False)
        sandbox.on_close(io.FileIO(fd).close)
        self._sandbox = sandbox
        self._name = name
        self._fd = fd
        self._unread = bytearray()

    @classmethod
    def fifo(cls, sandbox: Sandbox, name: str, inside: str) -> Self:
        """A new FIFO, for use in one direction. The game never blocks on opening it."""
        os.mkfifo(sandbox.path(inside))
        return cls(sandbox, name, os.open(sandbox.path(inside), os.O_RDWR))

    @classmethod
    def connect(cls, sandbox: Sandbox, name: str, inside: str) -> Self:
        """A connection to a Unix socket, as soon as it listens."""
        address = str(sandbox.path(inside))
        with socket.socket(socket.AF_UNIX) as client:
            sandbox.wait_until(name, lambda: client.connect_ex(address) == 0)
            return cls(sandbox, name, client.detach())

    @classmethod
    def tcp(cls, sandbox: Sandbox, name: str, port: int) -> Self:
        """A connection to a port of the sandbox's loopback. What is sent waits until it listens."""
        inside = f"/tmp/port-{port}"
        if not sandbox.path(inside).exists():
            target = f"TCP4:127.0.0.1:{port},nodelay,interval=0.05,retry={START_SECONDS * 20:.0f}"
            sandbox.start("relay", ["socat", "-b262144", f"UNIX-LISTEN:{inside},fork", target])
        return cls.connect(sandbox, name, inside)

    def send(self, data: bytes) -> None:
        self._sandbox.check()
        unsent = memoryview(data)
        while unsent:
            try:
                unsent = unsent[os.write(self._fd, unsent) :]
            except BlockingIOError:
                self._sandbox.wait_for_io(self._name, self._fd, ANSWER_SECONDS, writing=True)
            except ConnectionError:
                self._sandbox.lost(self._name)

    def read(self, size: int, timeout: float = ANSWER_SECONDS) -> bytes:
        while len(self._unread) < size:
            self._receive(timeout)
        data = bytes(self._unread[:size])
        del self._unread[:size]
        return data

    def read_until(self, end: bytes = b"\n", timeout: float = ANSWER_SECONDS) -> bytes:
        """What comes before the next `end`. `timeout` is the longest silence."""
        searched = 0
        while (size := self._unread.find(end, searched)) < 0:
            searched = max(0, len(self._unread) - len(end))
            self._receive(timeout)
        return self.read(size + len(end))[:size]

    def _receive(self, timeout: float) -> None:
        self._sandbox.wait_for_io(self._name, self._fd, timeout)
        try:
            data = os.read(self._fd, 1 << 16)
        except ConnectionError:
            data = b""
        if not data:
            self._sandbox.lost(self._name)
        self._unread += data
