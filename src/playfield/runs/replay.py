"""Plays recorded replies again."""

import math
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from playfield.chat import Message
from playfield.environment import Example
from playfield.episode import CONTEXT_OVERFLOW, Episode, GameError, Turn
from playfield.runs.folder import Run
from playfield.runs.records import Record

# The end of an imported game whose players stopped before the rules did.
UNFINISHED = "unfinished"


class MismatchError(ValueError):
    """The replies no longer play the episode that was recorded."""


class Replayer:
    def __init__(self, run: Run) -> None:
        self._settings = run.header.settings
        self._args = self._settings.arguments()

    def play(
        self, record: Record, on_turn: Callable[[Turn[Any], Message], None] | None = None
    ) -> Episode[Any]:
        """The ended episode. Raises MismatchError unless it ends as `record` says."""
        environment, args = self._settings.environment, self._args
        if record.args:
            args = environment.check(self._settings.args | record.args)
        example = Example(record.seed, record.mission)
        # The game may record itself, and the run's own files must stay as they are.
        with (
            tempfile.TemporaryDirectory(prefix="playfield-replay-") as scratch,
            environment.start(args, example, Path(scratch, "episode")) as episode,
        ):
            for number, reply in enumerate(record.replies):
                if episode.turn is None or episode.turn.seat != reply.get("seat"):
                    raise MismatchError(f"reply {number} of {len(record.replies)} has no turn")
                if on_turn:
                    on_turn(episode.turn, reply)
                episode.submit(reply)
            if episode.turn is not None:
                if record.end_reason not in (CONTEXT_OVERFLOW, UNFINISHED):
                    raise MismatchError("the episode goes on after its last reply")
                episode.truncate(record.end_reason)
        result = episode.result
        if record.reward is None or not math.isclose(result.reward, record.reward, abs_tol=1e-9):
            raise MismatchError(f"the reward was {record.reward} and is {result.reward}")
        if result.end_reason != record.end_reason:
            raise MismatchError(f"the end was {record.end_reason} and is {result.end_reason}")
        return episode


def replay(run: Run) -> dict[str, Any]:
    """Which of the run's scored episodes still give their recorded reward."""
    replayer = Replayer(run)
    episodes = 0
    mismatches = []
    for record in run.scored_records():
        episodes += 1
        try:
            replayer.play(record)
        except (MismatchError, GameError) as error:
            where = record.model_dump(include={"seed", "mission", "rollout"})
            mismatches.append({**where, "detail": str(error)})
    return {
        "run": str(run.path),
        "episodes": episodes,
        "matches": episodes - len(mismatches),
        "mismatches": mismatches,
        "changed_versions": run.header.changed_versions(run.header.new(run.header.settings)),
    }
