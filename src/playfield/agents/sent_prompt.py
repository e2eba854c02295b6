"""A seat's prompt in a client's own form, with the model's replies as it gave them."""

from collections.abc import Callable

from playfield.chat import Message, assistant_message

REASONING_FIELDS = ("reasoning", "reasoning_content", "reasoning_details")
# Some servers refuse an empty assistant message, and a silent model's episode would go unscored.
SILENCE = {"role": "assistant", "content": "(no reply)"}


def _is_silence(message: Message) -> bool:
    if message["role"] != "assistant" or "tool_calls" in message:
        return False
    return not message["content"] or message["content"].isspace()


def with_reasoning(reply: Message) -> Message:
    """`reply` made well-formed, with the fields that its server wants to see again."""
    message = assistant_message(reply)
    message.update((name, reply[name]) for name in REASONING_FIELDS if reply.get(name) is not None)
    for index, call in enumerate(message.get("tool_calls", ())):
        given = reply["tool_calls"][index]
        if isinstance(given, dict) and "extra_content" in given:  # Gemini's thought signature
            call["extra_content"] = given["extra_content"]
    return message


class SentPrompt[SentT]:
    """Turns each `turn.messages` of one seat into what is sent, message for message.

    An episode keeps a reply without its reasoning. verifiers would take that for an edit, and
    start a new training sample on every turn, and some servers refuse a tool call without it.
    So for as long as a prompt starts as the last one did, the same objects are sent again.
    """

    def __init__(self, convert: Callable[[Message], SentT]) -> None:
        self._convert = convert
        self._known: list[Message] = []
        self._sent: list[SentT] = []

    def update(self, messages: list[Message]) -> list[SentT]:
        shared = len(self._known)
        if messages[:shared] != self._known:
            pairs = enumerate(zip(messages, self._known, strict=False))
            shared = next((at for at, (new, old) in pairs if new != old), len(messages))
        self._known = list(messages)
        self._sent[shared:] = [
            self._convert(SILENCE if _is_silence(each) else each) for each in messages[shared:]
        ]
        return list(self._sent)

    def replied(self, reply: Message, sent: SentT) -> None:
        """If the next prompt goes on with `reply`, `sent` stands for it."""
        known = assistant_message(reply)
        if not _is_silence(known) or any(map(reply.get, REASONING_FIELDS)):
            self._known.append(known)
            self._sent.append(sent)
