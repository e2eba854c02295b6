"""Python's end of the clock shim: starts a game under it, steps it, and looks inside it."""

import os
import signal
import socket
import struct
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any
from weakref import WeakKeyDictionary

from playfield.wargames.runtime.channel import Channel
from playfield.wargames.runtime.launcher import HOME
from playfield.wargames.runtime.query import Program, Query, Symbol, Value
from playfield.wargames.runtime.sandbox import ANSWER_SECONDS, START_SECONDS, Sandbox

# Where the sandbox must show the shim.
SHIM = "/playfield/shim.so"

_SOCKET = "/tmp/clock"
# As in shim/control.c.
_RUN, _ASK, _WATCH = range(3)
_REQUEST = struct.Struct("=IIII")
_REPLY = struct.Struct("=QII")


class Clock:
    """A game that is held at a buffer swap. A tick is the time from one swap to the next."""

    def __init__(
        self,
        sandbox: Sandbox,
        command: Sequence[str],
        env: Mapping[str, str],
        *,
        tick_ms: Fraction | int,
        seed: int,
        cwd: str = HOME,
        stdin: str = "/dev/null",
        stdout: str | None = None,
    ) -> None:
        """Returns at the game's first swap, which is seldom yet a playable game."""
        # Since the first swap.
        self.ticks = 0
        # Whether a watched value has changed.
        self.tripped = False
        self._sandbox = sandbox
        self._frozen = False
        self._symbols: dict[str, int] = {}
        self._programs: WeakKeyDictionary[Query, Program] = WeakKeyDictionary()
        shim = {
            "LD_PRELOAD": SHIM,
            "PLAYFIELD_CLOCK": _SOCKET,
            "PLAYFIELD_SEED": str(seed % 2**63),
            # Rounded up, so that a game with a fixed time step never falls short of one.
            "PLAYFIELD_TICK_NS": str(-(-tick_ms * 1_000_000 // 1)),
        }
        with socket.create_server(str(sandbox.path(_SOCKET)), family=socket.AF_UNIX) as listener:
            sandbox.start("game", command, {**env, **shim}, cwd=cwd, stdin=stdin, stdout=stdout)
            sandbox.wait_for_io("game", listener.fileno(), START_SECONDS)
            connection, _ = listener.accept()
        peer = connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12)
        # The game's process, as the host knows it.
        self.pid: int = struct.unpack("iII", peer)[0]
        self._channel = Channel(sandbox, "game", connection.detach())
        self._reply(ANSWER_SECONDS)

    def run(self, ticks: int, drawn: int = 0, timeout: float = ANSWER_SECONDS) -> int:
        """Play `ticks`, and draw the last `drawn` of them. Returns how many were played."""
        before = self.ticks
        self.begin(ticks, drawn)
        self.finish(timeout)
        return self.ticks - before

    def begin(self, ticks: int, drawn: int = 0) -> None:
        """The first half of `run`, for a game that needs an answer from Python as it plays."""
        self._send(_RUN, ticks, drawn=drawn)

    def finish(self, timeout: float = ANSWER_SECONDS) -> None:
        self._reply(timeout)

    def run_until(self, ready: Value, limit: int) -> None:
        """Play through loading, drawing every frame, until `ready` is true."""
        query = Query({"ready": ready})
        for _ in range(limit):
            if self.ask(query)["ready"]:
                return
            self.run(1, drawn=1, timeout=START_SECONDS)
        self._sandbox.fail(f"The game was not in play after {limit} frames.", "game")

    def ask(self, query: Query) -> dict[str, Any]:
        """A query is compiled once, so keep those that are asked again."""
        was_frozen = self._frozen
        program = self._program(query)
        self._send(_ASK, program.steps, program.code)
        answer = program.decode(self._reply(ANSWER_SECONDS))
        if was_frozen:
            self.freeze()
        return answer

    def get(self, value: Value) -> Any:
        return self.ask(Query({"value": value}))["value"]

    def watch(self, query: Query) -> None:
        """Stop at the first tick after which one of these values is not what it is now.

        From then on `tripped` is true and `run` plays nothing, until the next `watch`.
        """
        program = self._program(query)
        self._send(_WATCH, program.steps, program.code)
        self._reply(ANSWER_SECONDS)

    def freeze(self) -> None:
        """Stop the game's other threads too, until it next plays."""
        if not self._frozen:
            self._signal(signal.SIGSTOP)
            self._frozen = True

    def thaw(self) -> None:
        if self._frozen:
            self._signal(signal.SIGCONT)
            self._frozen = False

    def _signal(self, number: int) -> None:
        self._sandbox.pause(0)  # the id of a process that has ended may be another's by now
        try:
            os.kill(self.pid, number)
        except ProcessLookupError:
            self._sandbox.lost("game")

    def _program(self, query: Query) -> Program:
        if query not in self._programs:
            self._programs[query] = Program(query.values, self._address)
        return self._programs[query]

    def _address(self, name: str) -> int:
        if name not in self._symbols:
            address = self.get(Symbol(name))
            if not address:
                self._sandbox.fail(f"This build of the game does not export {name}.")
            self._symbols[name] = address
        return self._symbols[name]

    def _send(self, kind: int, count: int, code: bytes = b"", drawn: int = 0) -> None:
        self.thaw()
        self._channel.send(_REQUEST.pack(kind, count, drawn, len(code)) + code)

    def _reply(self, timeout: float) -> bytes:
        self.ticks, tripped, size = _REPLY.unpack(self._channel.read(_REPLY.size, timeout))
        self.tripped = bool(tripped)
        return self._channel.read(size)
