"""The seven tools' calls written as text, for servers without tool calling."""

import ast
import json
import re
import warnings
from collections.abc import Sequence
from itertools import islice
from typing import Any

from playfield.chat import Message
from playfield.tags import InvalidReplyError, Tag
from playfield.wargames.controls import MAX_ARGUMENTS_LENGTH, MAX_CALLS, TOOLS

ACTION = Tag("action")

_PARAMETERS = {
    tool["function"]["name"]: list(tool["function"]["parameters"]["properties"]) for tool in TOOLS
}
_CALL = re.compile(r"\b(\w{1,40}+)\s{0,4}\(([^()]*+)\)")
# No reply that keeps to a turn's limits is longer.
_MOST_READ = 2 * MAX_CALLS * MAX_ARGUMENTS_LENGTH
_EXAMPLE = ACTION.wrap('key_down("KEY") wait(500) key_up("KEY")')

HOW_TO_WRITE_CALLS = "\n".join(
    [
        "The tools:",
        *(
            f"{function['name']}({', '.join(_PARAMETERS[function['name']])}): "
            f"{function['description']}"
            for function in (tool["function"] for tool in TOOLS)
        ),
        f"End each reply with your calls in one tag, as in {_EXAMPLE}",
    ]
)


def _value(node: ast.expr) -> Any:
    return node.id if isinstance(node, ast.Name) else ast.literal_eval(node)


def _as_json(name: str, arguments: str) -> str:
    """What makes no sense is left as it is, to be refused like a tool call's bad JSON."""
    if len(arguments) > MAX_ARGUMENTS_LENGTH or arguments.lstrip().startswith("{"):
        return arguments
    try:
        with warnings.catch_warnings(action="ignore"):
            call = ast.parse(f"tool({arguments})", mode="eval").body
        if not isinstance(call, ast.Call):
            return arguments
        names = _PARAMETERS.get(name, [])[: len(call.args)]
        values = dict(zip(names, map(_value, call.args), strict=True))
        return json.dumps(values | {str(each.arg): _value(each.value) for each in call.keywords})
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return arguments


def read_calls(reply: str) -> list[dict[str, Any]]:
    try:
        found = _CALL.finditer(ACTION.read(reply)[:_MOST_READ])
    except InvalidReplyError:
        return []
    calls = ((match[1].lower(), match[2]) for match in islice(found, MAX_CALLS + 1))
    return [{"function": {"name": name, "arguments": _as_json(name, text)}} for name, text in calls]


def as_text(message: Message) -> Message:
    """Built-in agents make tool calls whatever the format."""
    functions = [call["function"] for call in message.get("tool_calls", ())]
    calls = " ".join(f"{each['name']}({each['arguments']})" for each in functions)
    return {"role": "assistant", "content": message["content"] + (calls and ACTION.wrap(calls))}


def answers_text(calls: Sequence[dict[str, Any]], answers: Sequence[str]) -> str:
    if not calls:
        return f"Write your calls as in {_EXAMPLE}"
    errors = [f"Call {n}: {answer}" for n, answer in enumerate(answers, 1) if answer != "ok"]
    return "\n".join(errors) or "ok"
