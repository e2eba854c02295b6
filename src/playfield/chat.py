"""OpenAI chat messages, and the one place where a model's reply is made well-formed."""

import json
from collections.abc import Mapping
from typing import Any

Message = dict[str, Any]
Tool = dict[str, Any]
Reply = str | Mapping[str, Any] | None


def assistant_message(reply: Reply) -> Message:
    """`reply` with `content` a string and, if it has any, well-formed `tool_calls`.

    Whatever a model wrote is accepted. A part that makes no sense becomes empty text, which
    the environment then answers like any other bad reply.
    """
    if reply is None or isinstance(reply, str):
        return {"role": "assistant", "content": reply or ""}
    if not isinstance(reply, Mapping):
        raise TypeError(
            f"A reply is a string or an assistant message dict, not {type(reply).__name__}. "
            "For a message from the openai SDK, pass message.model_dump()."
        )
    message: Message = {"role": "assistant", "content": _text(reply.get("content"))}
    calls = reply.get("tool_calls")
    if calls and isinstance(calls, list | tuple):
        message["tool_calls"] = [_tool_call(call, index) for index, call in enumerate(calls)]
    return message


def _text(content: object) -> str:
    if isinstance(content, list):
        parts = (part.get("text") for part in content if isinstance(part, Mapping))
        return "".join(part for part in parts if isinstance(part, str))
    return content if isinstance(content, str) else ""


def _tool_call(call: object, index: int) -> dict[str, Any]:
    fields = call if isinstance(call, Mapping) else {}
    function = fields.get("function")
    if not isinstance(function, Mapping):
        function = fields
    arguments = function.get("arguments")
    if not isinstance(arguments, str):
        arguments = "{}" if arguments is None else json.dumps(arguments, default=str)
    return {
        "id": _text(fields.get("id")) or f"call_{index}",
        "type": "function",
        "function": {"name": _text(function.get("name")), "arguments": arguments},
    }
