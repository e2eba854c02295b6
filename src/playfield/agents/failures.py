"""What a chat endpoint's failure means, and how long to wait before trying again."""

import random
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime

# With a fifth of all requests failing, one in 240 million fails twelve times running.
MAX_RETRIES = 11
FIRST_WAIT_S = 0.05
LONGEST_WAIT_S = 20.0
LONGEST_RETRY_AFTER_S = 300.0


class EndpointError(RuntimeError):
    """The endpoint failed. The episode is an error and has no score."""


class TransientError(EndpointError):
    """The same request may succeed later."""

    def __init__(self, message: str, retry_after: float = 0.0) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class ContextOverflowError(EndpointError):
    """The prompt doesn't fit the model. The episode is scored as it stands."""


NO_ROOM = (
    "The first prompt and the limit on a reply don't fit the model's context, so nothing can be "
    "scored. Lower that limit, or serve a longer context."
)


class UnparsedReplyError(EndpointError):
    """The server couldn't parse its own model's tool call, which is the model's bad reply."""


class FatalError(EndpointError):
    """No request can succeed: the key, the URL or the model is wrong."""


# Servers share no error code for this. llama.cpp's bare "Context size has been exceeded" is
# left out: it means that parallel requests filled the shared cache, and so it can pass.
OVERFLOW = re.compile(
    "context_length_exceeded"  # OpenAI, OpenRouter
    "|maximum context length|model's context length"  # vLLM, OpenRouter, SGLang
    "|maximum model length|max_tokens must be at least 1, got -"  # vLLM
    "|exceed_context_size_error|exceeds the available context size"  # llama.cpp
    "|exceeds? (the )?context (window|length)|exceeded max context length"  # OpenAI, Ollama
    "|greater than the context length"  # LM Studio
    "|prompt is too long|maximum prompt length"  # Anthropic, xAI
    "|exceeds the maximum number of tokens|reduce the length of the messages",  # Gemini, Groq
    re.IGNORECASE,
)
UNPARSED_REPLY = re.compile("error parsing tool call|tool_use_failed")  # Ollama, Groq


def classify(status: int, text: str) -> type[EndpointError]:
    """The kind of an error response, from its HTTP status and its body."""
    if UNPARSED_REPLY.search(text):  # First, since these quote what the model wrote.
        return UnparsedReplyError
    if status in (400, 413, 422, 500) and OVERFLOW.search(text):
        return ContextOverflowError
    if status == 403 and "flagged" in text:  # OpenRouter's moderation refuses one prompt.
        return EndpointError
    if status in (401, 402, 403, 404, 405, 501) or "insufficient_quota" in text:
        return FatalError
    if status in (408, 409, 429) or status >= 500:
        return TransientError
    return EndpointError


def retry_after(headers: Mapping[str, str]) -> float:
    """The seconds that `Retry-After` asks for, as a number or as a date, or 0."""
    value = headers.get("Retry-After", "")
    with suppress(ValueError):
        return float(value)
    with suppress(ValueError):
        return parsedate_to_datetime(value).timestamp() - time.time()
    return 0.0


def wait_before_retry(attempt: int, asked: float = 0.0) -> float:
    """Seconds to wait after try `attempt`, from 0. Jitter keeps episodes from retrying in step."""
    backoff = min(FIRST_WAIT_S * 2.0 ** min(attempt, 20), LONGEST_WAIT_S)
    return min(max(0.0, asked), LONGEST_RETRY_AFTER_S) + backoff * random.uniform(0.5, 1.0)
