"""A recorded episode as the steps that the page walks through.

A step holds what to draw, and its `exchanges`: each a prompt, as in `prompts.jsonl`, and a reply.
"""

from collections.abc import Callable
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from typing import Any

from playfield.agents.wire import from_json
from playfield.chat import Message
from playfield.episode import Turn
from playfield.hanabi.rules import Game
from playfield.runs.folder import Run
from playfield.runs.prompts import PROMPTS, shared_start
from playfield.runs.records import Record
from playfield.runs.replay import MismatchError, Replayer
from playfield.viewer.tables import hanabi_table
from playfield.wargames.text_calls import read_calls

Step = dict[str, Any]


def file_within(folder: Path, name: str) -> Path | None:
    """A run folder may come from a stranger, and its names and links may lead anywhere."""
    with suppress(OSError, ValueError):
        file = (folder / name).resolve()
        if file.is_relative_to(folder.resolve()) and file.is_file():
            return file
    return None


def steps_of(run: Run, record: Record) -> dict[str, Any]:
    env = run.header.settings.env
    if env == "wargames":
        return _wargames(run, record)
    if env == "hanabi-xml":
        return _replayed(run, record, _hanabi(record), lambda view: len(view.history))
    rounds = [{"round": each} for each in record.details.get("rounds", ())]
    return _replayed(run, record, rounds, lambda view: view.round - 1)


def _hanabi(record: Record) -> list[Step]:
    if not record.details:
        return []
    game = Game(record.details["deck"].split(), record.details["players"])
    steps = []
    for move in record.details["moves"].split():
        table = hanabi_table(game.view(), game.hands)
        steps.append({"table": table, "event": game.apply(move)._asdict()})
    return [*steps, {"table": hanabi_table(game.view(), game.hands)}]


def _replayed(
    run: Run, record: Record, steps: list[Step], step_of: Callable[[Any], int]
) -> dict[str, Any]:
    last: dict[int, list[Message]] = {}

    def add(turn: Turn[Any], reply: Message) -> None:
        index, messages = step_of(turn.view), turn.messages
        steps.extend({} for _ in range(index + 1 - len(steps)))
        keep = shared_start(messages, last.get(turn.seat, []))
        exchange = {"seat": turn.seat, "keep": keep, "messages": messages[keep:], "reply": reply}
        steps[index].setdefault("exchanges", []).append(exchange)
        last[turn.seat] = messages

    try:
        Replayer(run).play(record, add)
    except MismatchError as error:
        if record.error is None:
            return {"steps": steps, "note": f"These prompts may not be the ones sent: {error}."}
    return {"steps": steps}


def _whole_lines(file: Path | None) -> list[Any]:
    return list(map(from_json, file.read_bytes().split(b"\n")[:-1])) if file else []


def _wargames(run: Run, record: Record) -> dict[str, Any]:
    def find(name: str) -> Path | None:
        return file_within(run.path, f"{record.folder}/{name}")

    arguments = run.header.arguments
    suffix = "png" if arguments["image_format"] == "png" else "jpg"
    prompts, recorded = _whole_lines(find(PROMPTS)), _whole_lines(find("steps.jsonl"))
    steps = []
    for number, (prompt, reply, line) in enumerate(zip_longest(prompts, record.replies, recorded)):
        frame = f"frames/{number:05}.{suffix}"
        step = {"frame": find(frame) and frame, "terms": line and line["terms"]}
        if reply:
            in_text = arguments["tool_format"] == "text" and "tool_calls" not in reply
            step["calls"] = read_calls(reply["content"]) if in_text else reply.get("tool_calls")
        if prompt or reply:
            step["exchanges"] = [
                {"seat": 0, "keep": 0, "messages": [], **(prompt or {}), "reply": reply}
            ]
        steps.append(step)
    document = {
        "steps": steps,
        "folder": record.folder,
        "size": [arguments["width"], arguments["height"]],
    }
    if not any(step["frame"] for step in steps):
        document["note"] = 'No frames were saved. For a built-in agent, set recorder_mode = "full".'
    return document
