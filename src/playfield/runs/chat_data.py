"""A run's episodes as conversations, for supervised training."""

from collections.abc import Iterator
from typing import Any

from playfield.chat import Message, Tool, assistant_message
from playfield.episode import Turn
from playfield.runs.folder import Run
from playfield.runs.records import Record
from playfield.runs.replay import MismatchError, Replayer


def chat_rows(run: Run, min_reward: float | None = None) -> Iterator[dict[str, Any]]:
    """One row a seat, and one more each time that its prompt was rewritten.

    So every reply follows exactly the prompt that it answered.
    """
    replayer = Replayer(run)
    for record in run.scored_records(min_reward):
        conversations = _Conversations()
        try:
            replayer.play(record, conversations.add)
        except MismatchError as error:
            raise ValueError(f"{run.path}: seed {record.seed} doesn't replay: {error}.") from None
        for seat, messages, context in conversations.all():
            yield _row(run, record, seat, messages, context, conversations.tools)


class _Conversations:
    def __init__(self) -> None:
        self.tools: list[Tool] = []
        # For each seat: the messages, and how many of them came before its first reply there.
        self._by_seat: dict[int, list[tuple[list[Message], int]]] = {}

    def add(self, turn: Turn[Any], reply: Message) -> None:
        self.tools = turn.tools
        branches = self._by_seat.setdefault(turn.seat, [])
        context = len(turn.messages)
        if branches and turn.messages[: len(branches[-1][0])] == branches[-1][0]:
            context = branches.pop()[1]
        branches.append(([*turn.messages, assistant_message(reply)], context))

    def all(self) -> Iterator[tuple[int, list[Message], int]]:
        for seat, branches in sorted(self._by_seat.items()):
            for messages, context in branches:
                yield seat, messages, context


def _row(
    run: Run, record: Record, seat: int, messages: list[Message], context: int, tools: list[Tool]
) -> dict[str, Any]:
    settings = run.header.settings
    if any(isinstance(message["content"], list) for message in messages):
        messages = [_as_parts(message) for message in messages]  # A column holds one type.
    partner = settings.partner_model if seat != record.lead_seat else None
    return {
        "messages": messages,
        **({"tools": tools} if tools else {}),
        "context_messages": context,
        "env": settings.env,
        "agent": partner or settings.model or settings.agent,
        **({"mission": record.mission} if record.mission else {}),
        "seed": record.seed,
        "rollout": record.rollout,
        "seat": seat,
        "reward": record.reward,
    }


def _as_parts(message: Message) -> Message:
    if isinstance(message["content"], list):
        return message
    return {**message, "content": [{"type": "text", "text": message["content"]}]}
