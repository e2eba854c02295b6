"""The model's conversation, kept within a budget.

A change to an earlier message throws away the server's prefix cache and starts a new training
sample. So nothing leaves until a limit is passed, and then much leaves at once.
"""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from playfield.chat import Message
from playfield.wargames.frames import Frame, ImageFormat


@dataclass(frozen=True)
class Budget:
    frames: int
    turns: int
    chars: int


class _Picture:
    """Lets go of a frame's pixels once they are encoded, which only a prompt asks for."""

    def __init__(self, frame: Frame, image_format: ImageFormat) -> None:
        self._frame = frame
        self._image_format = image_format

    @cached_property
    def part(self) -> Message:
        encoded = base64.b64encode(self._frame.encode(self._image_format)).decode()
        del self._frame
        url = f"data:image/{self._image_format};base64,{encoded}"
        return {"type": "image_url", "image_url": {"url": url}}


@dataclass(frozen=True)
class _Observation:
    texts: Sequence[str]
    frame: _Picture | None

    @cached_property
    def message(self) -> Message:
        parts: list[Message] = [{"type": "text", "text": text} for text in self.texts]
        return {"role": "user", "content": [*parts, self.frame.part] if self.frame else parts}


def _length(message: Message) -> int:
    functions = (call["function"] for call in message.get("tool_calls", ()))
    return len(message["content"]) + sum(len(f["name"]) + len(f["arguments"]) for f in functions)


class Context:
    def __init__(self, system_prompt: str, budget: Budget, image_format: ImageFormat) -> None:
        self._system: Message = {"role": "system", "content": system_prompt}
        self._budget = budget
        self._image_format = image_format
        self._shown: list[_Observation] = []
        # What followed each of `_shown` but the last, and the length of its text.
        self._replies: list[Sequence[Message]] = []
        self._lengths: list[int] = []

    def add_reply(self, messages: Sequence[Message]) -> None:
        """The model's reply and the answers to its calls."""
        self._replies.append(messages)
        self._lengths.append(sum(map(_length, messages)) + sum(map(len, self._shown[-1].texts)))

    def show(self, texts: Sequence[str], frame: Frame) -> Callable[[], list[Message]]:
        """Add an observation. Returns what builds the prompt as it stands now."""
        self._shown.append(_Observation(texts, _Picture(frame, self._image_format)))
        budget = self._budget
        if (
            sum(each.frame is not None for each in self._shown) > budget.frames
            or len(self._replies) > budget.turns
            or sum(self._lengths) > budget.chars
        ):
            self._cut()
        shown, replies = tuple(self._shown), (*self._replies, ())

        def build() -> list[Message]:
            messages = [self._system]
            for observation, reply in zip(shown, replies, strict=True):
                messages += (observation.message, *reply)
            return messages

        return build

    def _cut(self) -> None:
        """Cut back on every count at once, so that the next cut is as far off as can be."""
        turns = (self._budget.turns + 1) // 2
        length = sum(self._lengths)
        while self._replies and (
            len(self._replies) > turns
            # The last reply stays if it fits at all: the answers to it may name a mistake.
            or length > self._budget.chars // min(2, len(self._replies))
        ):
            del self._shown[0], self._replies[0]
            length -= self._lengths.pop(0)
        with_frames = [index for index, each in enumerate(self._shown) if each.frame is not None]
        for index in with_frames[: -max(1, self._budget.frames // 4)]:
            self._shown[index] = replace(self._shown[index], frame=None)
