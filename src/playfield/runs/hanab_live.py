"""Games from hanab.live as a run, and a run of Hanabi as games for hanab.live."""

import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from playfield.chat import assistant_message
from playfield.environment import MAX_SEED, Example
from playfield.hanabi import hanablive
from playfield.runs.folder import Run, RunWriter
from playfield.runs.records import Header, Record
from playfield.runs.replay import UNFINISHED
from playfield.runs.settings import Job, Settings
from playfield.runs.summary import summarize

ENV = "hanabi-xml"
AGENT = "hanab.live"


def import_games(files: Sequence[Path], folder: Path, args: dict[str, Any]) -> dict[str, Any]:
    """Makes the run only if every file is a game that we play. Returns its summary."""
    if fixed := {"deck", "num_players", "partner"} & args.keys():
        raise ValueError(f"An imported game decides {', '.join(sorted(fixed))} itself.")
    settings = Settings(env=ENV, args=args, agent=AGENT, num_examples=len(files))
    header = Header.new(settings).model_copy(update={"planned_episodes": len(files)})
    games = [hanablive.read_game(file) for file in files]
    with RunWriter(folder, header) as writer:
        for index, (file, game) in enumerate(zip(files, games, strict=True)):
            record = _play(settings, index, game)
            record.details |= {"file": file.name, "names": game.players}
            writer.append(record)
        summary = summarize(Run(folder))
        writer.save_summary(summary)
    return summary


def _play(settings: Settings, index: int, game: hanablive.RecordedGame) -> Record:
    # Statistics pair and cluster by seed, so games with the same deck get the same one.
    example = Example(zlib.crc32("".join(game.arguments["deck"]).encode()) & MAX_SEED)
    record = Record.of(Job(index, example, rollout=0))
    record.args = game.arguments
    environment = settings.environment
    with environment.start(environment.check(settings.args | record.args), example) as episode:
        for reply in game.replies:
            if episode.turn is None:  # At `max_turns`.
                break
            record.replies.append({"seat": episode.turn.seat, **assistant_message(reply)})
            episode.submit(reply)
        if episode.turn is not None:
            episode.truncate(UNFINISHED)
        record.score(episode)
    return record


def exported_games(run: Run, min_reward: float | None) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each game with a name for its file."""
    if (env := run.header.settings.env) != ENV:
        raise ValueError(f"hanab.live has only Hanabi, and {run.path} is a run of {env}.")
    for record in run.scored_records(min_reward):
        try:
            game = hanablive.to_json(record.details)
        except ValueError as error:
            raise ValueError(f"{run.path}, seed {record.seed}: {error}") from None
        game["players"] = record.details.get("names", game["players"])
        yield f"game-{record.example}-{record.rollout}.json", game
