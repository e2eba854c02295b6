"""One seat's conversation. It only grows, and a view becomes text only when someone reads it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from playfield.chat import Message

Prompt = Callable[[], list[Message]]


class Conversation[ViewT]:
    __slots__ = ("_entries", "_question", "_render", "_rendered")

    def __init__(self, system_prompt: str, render: Callable[[ViewT], str], question: str) -> None:
        """`question` ends the first view, which a small model would else carry on writing."""
        self._question = question
        # Messages, and from `_rendered` on also views, which are never dicts.
        self._entries: list[Any] = [{"role": "system", "content": system_prompt}]
        self._rendered = 1
        self._render = render

    def show(self, view: ViewT) -> Prompt:
        """Add a view as a user message. The prompt stays as it is now, whatever comes later."""
        entries = self._entries
        entries.append(view)
        return partial(self._first, len(entries))

    def tell(self, text: str) -> Prompt:
        self._entries.append({"role": "user", "content": text})
        return partial(self._first, len(self._entries))

    def hear(self, reply: str) -> None:
        # Text alone: endpoints refuse a conversation in which a tool call has no answer.
        self._entries.append({"role": "assistant", "content": reply})

    def _first(self, count: int) -> list[Message]:
        entries = self._entries
        index = self._rendered
        while index < count:
            if type(entries[index]) is not dict:
                text = self._render(entries[index])
                if index == 1:
                    text += f"\n{self._question}"
                entries[index] = {"role": "user", "content": text}
            index += 1
        self._rendered = index
        return entries[:count]
