# verifiers ships no type information.
# mypy: allow-subclassing-any, allow-untyped-decorators
"""A verifiers harness that is one request in this process. The stock ones start a program."""

from typing import Any

import aiohttp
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


class ChatSession(vf.HarnessSession):
    _http: aiohttp.ClientSession | None = None

    async def _run(self, messages: Any) -> Any:
        if self._http is None:
            # verifiers times the model's request itself.
            self._http = open_session(timeout_s=None)
            self._chat = Endpoint(self._http, self.endpoint, self.secret)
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
        if self._http is not None:
            await self._http.close()
        await super().close()


class ChatHarness(vf.Harness[vf.HarnessConfig]):
    EXECUTES_CODE = False
    NEEDS_CONTAINER = False

    async def session(self, *args: Any, **kwargs: Any) -> ChatSession:
        return ChatSession(self, *args, **kwargs)

    async def launch(self, *args: Any, **kwargs: Any) -> Any:
        raise NotImplementedError("This harness plays only through Playfield's own Env.")
