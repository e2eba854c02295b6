"""Plays recorded replies again."""

import math
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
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
        self,
        record: Record,
        on_turn: Callable[[Turn[Any], Message], None] | None = None,
        video: Path | None = None,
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
            ExitStack() as stack,
        ):
            if video:
                from playfield.runs.video import filming

                stack.enter_context(filming(episode, video))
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
            if record.reward is None or not math.isclose(
                result.reward, record.reward, abs_tol=1e-9
            ):
                raise MismatchError(f"the reward was {record.reward} and is {result.reward}")
            if result.end_reason != record.end_reason:
                raise MismatchError(f"the end was {record.end_reason} and is {result.end_reason}")
        return episode


def replay(run: Run, seed: int | None = None, videos: Path | None = None) -> dict[str, Any]:
    """Which of the run's scored episodes still give their recorded reward."""
    settings = run.header.settings
    if videos and settings.env != "wargames":
        raise ValueError(f"Only wargames has video, and {run.path} is a run of {settings.env}.")
    if run.header.arguments.get("clock") == "realtime":
        raise ValueError(f"{run.path} ran on the realtime clock, so its replies can't replay it.")
    settings.environment.require_installed(settings.arguments())
    replayer = Replayer(run)
    episodes = 0
    mismatches = []
    filmed = []
    for record in run.scored_records():
        if seed not in (None, record.seed):
            continue
        episodes += 1
        video = videos and videos / f"{record.example}-{record.rollout}.mp4"
        try:
            replayer.play(record, video=video)
            filmed += [str(video)] if video else []
        except (MismatchError, GameError) as error:
            where = record.model_dump(include={"seed", "mission", "rollout"})
            mismatches.append({**where, "detail": str(error)})
    return {
        "run": str(run.path),
        "episodes": episodes,
        "matches": episodes - len(mismatches),
        "mismatches": mismatches,
        "videos": filmed,
        "changed_versions": run.header.changed_versions(run.header.new(run.header.settings)),
    }
