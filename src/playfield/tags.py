"""Finds a model's answer in its reply, in time linear in the reply's length."""

import re


class InvalidReplyError(ValueError):
    """A reply that is no legal move. The message names the cause and never quotes the reply."""


class Tag:
    """An XML-like tag such as `<action>`, in any case and spacing."""

    def __init__(self, name: str) -> None:
        self.opening = f"<{name}>"
        self.closing = f"</{name}>"
        # Possessive, so that a long run of spaces is scanned once.
        self._marks = re.compile(rf"<\s*+(/)?\s*+(?:(think)|{name})\s*+>", re.IGNORECASE)

    def wrap(self, body: str) -> str:
        return f"{self.opening}{body}{self.closing}"

    def read(self, reply: str) -> str:
        """What the last tag outside `<think>` holds. It must be there, and be closed.

        An unclosed `<think>` hides all that follows it. A `</think>` that was never opened hides
        all that precedes it, since many chat templates open the block for the model.
        """
        if reply.count("<") == 2:
            inside, closed, _ = reply.partition(self.opening)[2].partition(self.closing)
            if closed:
                return inside

        thinking = False
        opened_at: int | None = None
        body: slice | None = None
        for mark in self._marks.finditer(reply):
            closes, is_think = mark.groups()
            if is_think:
                if closes and not thinking:
                    opened_at = body = None
                thinking = not closes
            elif thinking:
                continue
            elif not closes:
                opened_at = mark.end()
            elif opened_at is not None:
                opened_at, body = None, slice(opened_at, mark.start())

        if opened_at is not None:
            raise InvalidReplyError(f"Your last {self.opening} tag is not closed.")
        if body is not None:
            return reply[body]
        if thinking:
            raise InvalidReplyError(f"Your reply ended inside <think>, with no {self.opening} tag.")
        raise InvalidReplyError(f"Your reply has no {self.opening} tag outside <think>.")


_DECORATION = dict.fromkeys(map(ord, "\"'`*,\u2018\u2019\u201c\u201d"))


def squeezed(answer: str) -> str:
    """`answer` in lower case, without spaces, commas, quotes, emphasis or a final full stop."""
    return "".join(answer.split()).translate(_DECORATION).rstrip(".").lower()
