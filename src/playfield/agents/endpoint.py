"""Chat completions from an OpenAI-compatible endpoint, with retries.

This is aiohttp, since the openai SDK alone takes more CPU for a request than `playfield eval`
may take for a whole turn: see benchmarks/eval_turns.py.
"""

import asyncio
import urllib.request
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import aiohttp
from yarl import URL

from playfield.agents.failures import (
    MAX_RETRIES,
    EndpointError,
    FatalError,
    TransientError,
    classify,
    retry_after,
    wait_before_retry,
)
from playfield.agents.wire import from_json, to_json
from playfield.chat import Message

LOOPBACK = ("localhost", "127.0.0.1", "::1", "0.0.0.0")
CONNECT_TIMEOUT_S = 30


@dataclass(frozen=True, slots=True)
class Completion:
    message: Message
    finish_reason: str | None = None
    input_tokens: int = 0
    output_tokens: int = 0


# What stands for a reply that the server couldn't parse.
UNPARSED = Completion({"role": "assistant", "content": ""}, "unparsed")


def open_session(timeout_s: float | None) -> aiohttp.ClientSession:
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(total=timeout_s, sock_connect=CONNECT_TIMEOUT_S),
    )


class Endpoint:
    def __init__(
        self,
        session: aiohttp.ClientSession,
        base_url: str,
        key: str | None,
        max_retries: int = MAX_RETRIES,
    ) -> None:
        base = URL(base_url)
        path = base.path.rstrip("/").removesuffix("/chat/completions")
        self._url = base.with_path(f"{path}/chat/completions").with_query(base.query)
        self._name = str(self._url.with_query(None))
        self._session = session
        self._key = key
        self._max_retries = max_retries
        self._headers = {"Content-Type": "application/json"}
        if key:
            self._headers["Authorization"] = f"Bearer {key}"
        # Looked up once: aiohttp's `trust_env` does it in a thread for every request.
        direct = base.host in LOOPBACK or urllib.request.proxy_bypass(base.host or "")
        self._proxy = None if direct else urllib.request.getproxies().get(base.scheme)
        # Once it has answered, the URL is right, and a refused connection is a restart.
        self._reached = False
        self._completed = False

    async def complete(self, request: Mapping[str, Any]) -> Completion:
        """Raises an EndpointError of the kind that says what to do about it."""
        body = to_json(request)
        attempt = 0
        while True:
            try:
                return await self._post(body)
            except TransientError as error:
                if attempt == self._max_retries:
                    raise EndpointError(f"{error} (tries: {attempt + 1})") from None
                await asyncio.sleep(wait_before_retry(attempt, error.retry_after))
                attempt += 1

    async def _post(self, body: bytes) -> Completion:
        try:
            async with self._session.post(
                self._url, data=body, headers=self._headers, proxy=self._proxy
            ) as response:
                raw = await response.read()
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError) as error:
            cause = getattr(error, "os_error", "timed out")
            kind = TransientError if self._reached else FatalError
            raise kind(f"Can't connect to {self._name}: {cause}") from None
        except TimeoutError:
            raise TransientError(f"{self._name} timed out") from None
        except aiohttp.ClientError as error:
            raise TransientError(f"{self._name}: {type(error).__name__}") from None
        self._reached = True
        if response.status != 200:
            raise self._failure(response.status, raw, response.headers)
        try:
            completion = self._read(from_json(raw), response.headers)
        except (ValueError, LookupError, TypeError, AttributeError):
            is_page = response.content_type == "text/html" and not self._completed
            kind = FatalError if is_page else TransientError
            raise kind(f"{self._name} sent no chat completion: {self._quote(raw)}") from None
        self._completed = True
        return completion

    def _read(self, data: Any, headers: Mapping[str, str]) -> Completion:
        # OpenRouter has already sent status 200 when its provider fails.
        if error := data.get("error") or data["choices"][0].get("error"):
            code = error.get("code") if isinstance(error, dict) else None
            raise self._failure(code if isinstance(code, int) else 500, to_json(error), headers)
        choice = data["choices"][0]
        if choice.get("finish_reason") in ("error", "abort"):
            raise TransientError(f"{self._name} broke off the reply")
        usage = data.get("usage") or {}
        return Completion(
            {**choice["message"]},
            choice.get("finish_reason"),
            int(usage.get("prompt_tokens") or 0),
            int(usage.get("completion_tokens") or 0),
        )

    def _failure(self, status: int, raw: bytes, headers: Mapping[str, str]) -> EndpointError:
        text = raw.decode(errors="replace")
        message = f"{self._name} answered {status}: {self._quote(raw)}"
        kind = classify(status, text)
        if kind is TransientError:
            return TransientError(message, retry_after(headers))
        # Some servers answer 400 to a wrong model id, or to a setting that the model lacks.
        if kind is EndpointError and status == 400 and not self._completed and "model" in text:
            return FatalError(message)
        return kind(message)

    def _quote(self, raw: bytes) -> str:
        """The start of a body on one line. Servers echo keys, and errors are saved."""
        text = raw[:10_000].decode(errors="replace")
        for secret in (self._key, *self._url.query.values()):
            if secret and len(secret) >= 8:
                text = text.replace(secret, "[key]")
        return " ".join(text.split())[:400]
