"""A scripted OpenAI-compatible endpoint on loopback, for every test that needs a model.

Set `endpoint.script` to a function of the request's JSON. It returns a string, an assistant
message dict, a `Raw` response or `DROP`, and may be async.
"""

import asyncio
import inspect
import json
import threading
from dataclasses import dataclass, field

from aiohttp import web

DROP = object()  # Close the connection without an answer.
INPUT_TOKENS, OUTPUT_TOKENS = 100, 10


@dataclass
class Raw:
    """A response sent as it is. `body` is bytes, or a value to send as JSON."""

    status: int
    body: object = field(default_factory=lambda: {"error": {"message": "scripted failure"}})
    headers: dict = field(default_factory=dict)


def completion(reply, finish_reason=None):
    message = {"content": reply} if reply is None or isinstance(reply, str) else reply
    finish_reason = finish_reason or ("tool_calls" if message.get("tool_calls") else "stop")
    choice = {"index": 0, "message": {"role": "assistant", **message}}
    return {
        "id": "scripted",
        "object": "chat.completion",
        "created": 0,
        "model": "scripted",
        "choices": [choice | {"finish_reason": finish_reason}],
        "usage": {
            "prompt_tokens": INPUT_TOKENS,
            "completion_tokens": OUTPUT_TOKENS,
            "total_tokens": INPUT_TOKENS + OUTPUT_TOKENS,
        },
    }


def tool_calls(*calls):
    """An assistant message from (name, arguments) pairs."""
    functions = [{"name": name, "arguments": json.dumps(arguments)} for name, arguments in calls]
    return {
        "content": None,
        "tool_calls": [
            {"id": f"call_{index}", "type": "function", "function": function}
            for index, function in enumerate(functions)
        ],
    }


class ScriptedEndpoint:
    def __init__(self, script=lambda request: "", keep_requests=True):
        self.script = script
        self.count = 0
        self.requests = []
        self.headers = []
        self._keep_requests = keep_requests

    async def _answer(self, request):
        body = json.loads(await request.read())
        self.count += 1
        if self._keep_requests:
            self.requests.append(body)
            self.headers.append(request.headers)
        answer = self.script(body)
        if inspect.isawaitable(answer):
            answer = await answer
        if answer is DROP:
            request.transport.abort()
            return web.Response()
        if not isinstance(answer, Raw):
            answer = Raw(200, completion(answer))
        raw = answer.body if isinstance(answer.body, bytes) else json.dumps(answer.body).encode()
        headers = {"Content-Type": "application/json"} | answer.headers
        return web.Response(status=answer.status, body=raw, headers=headers)

    async def _start(self):
        app = web.Application(client_max_size=2**28)
        app.router.add_post("/v1/chat/completions", self._answer)
        app.router.add_post("/inference/v1/generate", self._answer)
        self._runner = web.AppRunner(
            app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1
        )
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}/v1"

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._start(), self._loop).result()
        return self

    def __exit__(self, *exc_info):
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
