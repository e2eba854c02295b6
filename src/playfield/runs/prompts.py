"""The prompts that a model was sent in one episode, with their frames as image files.

A line of `prompts.jsonl` says how many messages of the seat's last prompt the next one keeps, and
what follows them. So the file grows with the episode, and not with its square.
"""

import base64
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from playfield.agents.wire import from_json, to_json
from playfield.chat import Message, Tool

PROMPTS = "prompts.jsonl"
FRAMES = "frames"


def shared_start(messages: list[Message], last: list[Message]) -> int:
    """How many messages two prompts start with alike."""
    if messages[: len(last)] == last:
        return len(last)
    pairs = enumerate(zip(messages, last, strict=False))
    return next((at for at, (new, old) in pairs if new != old), len(messages))


class PromptLog:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._last: dict[int, list[Message]] = {}
        # The file of each frame in the last prompt, by its data URL.
        self._files: dict[str, str] = {}
        self._turn = 0

    def add(self, seat: int, messages: list[Message], tools: list[Tool]) -> None:
        keep = shared_start(messages, self._last.get(seat, []))
        line: dict[str, Any] = {"seat": seat, "keep": keep}
        if self._turn == 0:
            (self._folder / FRAMES).mkdir(parents=True, exist_ok=True)
            line["tools"] = tools
        shown = {part["image_url"]["url"] for m in messages for part in _images(m)}
        self._files = {url: self._files.get(url) or self._save(url) for url in shown}
        line["messages"] = [self._with_files(message) for message in messages[keep:]]
        with (self._folder / PROMPTS).open("ab") as file:
            file.write(to_json(line) + b"\n")
        self._last[seat] = messages
        self._turn += 1

    def _save(self, url: str) -> str:
        """A turn brings at most one new frame. It is named as `recorder_mode` names it."""
        kind, _, encoded = url.partition(";base64,")
        name = f"{FRAMES}/{self._turn:05}.{'png' if kind.endswith('png') else 'jpg'}"
        (self._folder / name).write_bytes(base64.b64decode(encoded))
        return name

    def _with_files(self, message: Message) -> Message:
        if not _images(message):
            return message
        parts = [
            part | {"image_url": {"url": self._files[part["image_url"]["url"]]}}
            if part["type"] == "image_url"
            else part
            for part in message["content"]
        ]
        return message | {"content": parts}


def _images(message: Message) -> list[Message]:
    content = message["content"]
    return [p for p in content if p["type"] == "image_url"] if isinstance(content, list) else []


def saved_prompts(folder: Path) -> Iterator[list[Message]]:
    """Each turn's whole prompt. An image's `url` is a path within `folder`."""
    last: dict[int, list[Message]] = {}
    with (folder / PROMPTS).open("rb") as lines:
        for line in map(from_json, lines):
            seat = line["seat"]
            last[seat] = last.get(seat, [])[: line["keep"]] + line["messages"]
            yield last[seat]
