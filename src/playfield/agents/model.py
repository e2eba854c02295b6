"""The agent that asks a model."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from playfield.agents.endpoint import LOOPBACK, UNPARSED, Completion, Endpoint
from playfield.agents.failures import ContextOverflowError, EndpointError, UnparsedReplyError
from playfield.chat import Message, Tool

OPENAI_URL = "https://api.openai.com/v1"
OPENAI_KEY_VAR = "OPENAI_API_KEY"


@dataclass(frozen=True, slots=True)
class Access:
    """Where a model is served, and the name of the variable that holds its key."""

    base_url: str | None = None
    key_var: str | None = None

    def url(self) -> str:
        url = self.base_url or _default_url()
        parts = urlsplit(url)
        if "@" in parts.netloc:
            raise ValueError("The base URL holds a password. Name a variable with the key in -k.")
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ValueError(f"The base URL must look like http://localhost:8000/v1, not {url!r}.")
        return url

    def key(self) -> str | None:
        url = self.url()
        local = urlsplit(url).hostname in LOOPBACK
        # OpenAI's key goes to no other provider unless the user names it.
        trusted = local or url.rstrip("/") in (OPENAI_URL, _default_url().rstrip("/"))
        name = self.key_var or (OPENAI_KEY_VAR if trusted else None)
        key = os.environ.get(name, "").strip() if name else ""
        if not key and self.key_var and not local:
            # The name isn't repeated, in case it is the key itself.
            raise ValueError("The variable that -k names is not set. -k takes a name, not a key.")
        if not key and url.rstrip("/") == OPENAI_URL:
            raise ValueError(f"{OPENAI_KEY_VAR} is not set. Set it, or give your server with -b.")
        if not (key.isascii() and key.isprintable()):
            raise ValueError(f"{name} holds characters that no key has.")
        return key or None


def _default_url() -> str:
    return os.environ.get("OPENAI_BASE_URL") or OPENAI_URL


class Model:
    def __init__(self, endpoint: Endpoint, name: str, sampling: Mapping[str, Any]) -> None:
        self._endpoint = endpoint
        self._settings = {**sampling, "model": name}

    async def reply(self, messages: Sequence[Message], tools: Sequence[Tool]) -> Completion:
        request = {**self._settings, "messages": messages}
        if tools:
            request["tools"] = tools
        try:
            return await self._endpoint.complete(request)
        except UnparsedReplyError:
            return UNPARSED
        except ContextOverflowError:
            raise
        except EndpointError as error:
            if "max_tokens" not in request or "max_completion_tokens" not in str(error):
                raise
        # Ollama silently ignores `max_completion_tokens`, while OpenAI's reasoning models refuse
        # `max_tokens` and say so. Hence the old name first, and the new one when asked for.
        if "max_tokens" in self._settings:
            self._settings["max_completion_tokens"] = self._settings.pop("max_tokens")
        return await self.reply(messages, tools)
