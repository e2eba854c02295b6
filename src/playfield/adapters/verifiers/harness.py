# verifiers ships no type information.
# mypy: allow-subclassing-any, allow-untyped-decorators
"""A verifiers harness that is one request in this process. The stock ones start a program."""

import asyncio
from typing import Any, ClassVar

import verifiers.v1 as vf

from playfield.agents.endpoint import Endpoint, open_session
from playfield.agents.failures import ContextOverflowError

# What verifiers 0.3 calls an overflow, when it recognises one itself.
CONTEXT_LENGTH = "context_length"


class Exchange(vf.State):
    """How the Env hands a seat's request to its harness, and gets the reply.

    `Interaction.turn` carries no tools, and can only add to a conversation.
    """

    request: Any = None
    reply: Any = None


class _Connections:
    """Shared by the seats that are open on one event loop: connecting costs as much as asking."""

    _open: ClassVar[dict[asyncio.AbstractEventLoop, "_Connections"]] = {}

    def __init__(self) -> None:
        # verifiers times the model's request itself.
        self.http = open_session(timeout_s=None)
        self._seats = 0

    @classmethod
    def join(cls) -> "_Connections":
        loop = asyncio.get_running_loop()
        if loop not in cls._open:
            cls._open[loop] = cls()
        cls._open[loop]._seats += 1
        return cls._open[loop]

    async def leave(self) -> None:
        self._seats -= 1
        if not self._seats:
            del self._open[asyncio.get_running_loop()]
            await self.http.close()


class ChatSession(vf.HarnessSession):
    _connections: _Connections | None = None

    async def _run(self, messages: Any) -> Any:
        if self._connections is None:
            self._connections = _Connections.join()
            self._chat = Endpoint(self._connections.http, self.endpoint, self.secret)
        exchange = self.trace.state
        try:
            completion = await self._chat.complete({"model": self.ctx.model, **exchange.request})
        except ContextOverflowError:
            # A harness that raises after its trace has stopped is no error in any release.
            self.trace.stop(CONTEXT_LENGTH)
            raise
        finally:
            exchange.request = None
        exchange.reply = completion.message
        return vf.ProgramResult(exit_code=0, stdout="", stderr="")

    async def close(self) -> None:
        connections, self._connections = self._connections, None
        if connections is not None:
            await connections.leave()
        await super().close()


class ChatHarness(vf.Harness[vf.HarnessConfig]):
    EXECUTES_CODE = False
    NEEDS_CONTAINER = False

    async def session(self, *args: Any, **kwargs: Any) -> ChatSession:
        return ChatSession(self, *args, **kwargs)

    async def launch(self, *args: Any, **kwargs: Any) -> Any:
        raise NotImplementedError("This harness plays only through Playfield's own Env.")
