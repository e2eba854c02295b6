"""The commands that read runs or move their data: `compare`, `replay`, `export`, `import`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from playfield.cli.inputs import environment_args
from playfield.cli.printing import (
    JsonFlag,
    interval,
    note,
    number,
    say,
    say_json,
    say_summary,
    say_table,
)

RunFolder = Annotated[Path, Argument(help="A run's folder.")]

MAX_MISMATCHES_SHOWN = 10


def compare(a: RunFolder, b: RunFolder, as_json: JsonFlag = False) -> None:
    """Give B minus A, paired by seed, with its interval."""
    from playfield.runs import summary
    from playfield.runs.folder import Run

    result = summary.compare(Run(a), Run(b))
    if as_json:
        say_json(result)
        return
    say(f"A: {a}\nB: {b}")
    for name, (of_a, of_b) in result["settings"].items():
        say(f"{name}: {of_a} in A, {of_b} in B")
    left_out = f" ({result['unpaired']:,} that only one run scored are left out)"
    say(f"{result['pairs']:,} seeds in common{left_out if result['unpaired'] else ''}")
    rows = [("", "A", "B", "B - A", "95% interval")]
    for name, gap in [("reward", result["reward"]), *result["metrics"].items()]:
        means = number(gap["a"]), number(gap["b"]), number(gap["difference"])
        rows.append((name, *means, interval(gap["ci95"])))
    say_table(rows)
    if ci95 := result["reward"]["ci95"]:
        ahead = "B" if ci95[0] > 0 else "A" if ci95[1] < 0 else None
        say(f"{ahead} has the higher reward." if ahead else "The difference is within the noise.")


def replay(
    run: RunFolder,
    video: Annotated[
        bool, Option("--video", help="Also write an MP4 of each WarGames episode.")
    ] = False,
    out: Annotated[Path | None, Option(help="The videos' folder. Default: RUN/videos.")] = None,
    seed: Annotated[int | None, Option(help="Only the episodes of this seed.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Play a run's replies again, and check its rewards."""
    from playfield.runs.folder import Run
    from playfield.runs.replay import replay

    if out and not video:
        raise ValueError("--out is the folder for videos. Add --video.")
    result = replay(Run(run), seed, (out or run / "videos") if video else None)
    if result["episodes"] == 0:
        of_seed = "" if seed is None else f" of seed {seed}"
        raise ValueError(f"{run} has no scored episode{of_seed} to replay.")
    if as_json:
        say_json(result)
    else:
        for name, (then, now) in result["changed_versions"].items():
            note(f"Note: {name} was {then} and is {now}.")
        for wrong in result["mismatches"][:MAX_MISMATCHES_SHOWN]:
            where = f"{wrong['mission'] or ''} seed {wrong['seed']}, rollout {wrong['rollout']}"
            say(f"{where.strip()}: {wrong['detail']}")
        for path in result["videos"]:
            say(f"Wrote {path}")
        say(f"{result['matches']:,} of {result['episodes']:,} rewards match.")
    if result["mismatches"]:
        raise typer.Exit(1)


class Format(StrEnum):
    CHAT = "chat"
    HANAB_LIVE = "hanablive"


def export(
    run: RunFolder,
    out: Annotated[Path, Option(help="A new .jsonl file for chat, a new folder for hanablive.")],
    kind: Annotated[Format, Option("--format")] = Format.CHAT,
    min_reward: Annotated[float | None, Option(help="Leave out episodes below this.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Write a run as chat JSONL, or as hanab.live games."""
    import tempfile

    from playfield.agents.wire import to_json
    from playfield.runs.chat_data import chat_rows
    from playfield.runs.folder import Run
    from playfield.runs.hanab_live import AGENT, exported_games

    source = Run(run)
    if out.exists():
        raise ValueError(f"{out} exists. Choose another --out.")
    out.parent.mkdir(parents=True, exist_ok=True)
    count = 0
    # `out` appears only once it is whole.
    with tempfile.TemporaryDirectory(prefix=".export-", dir=out.parent) as scratch:
        draft = Path(scratch, "draft")
        if kind is Format.CHAT:
            with draft.open("wb") as file:
                for row in chat_rows(source, min_reward):
                    file.write(to_json(row) + b"\n")
                    count += 1
        else:
            draft.mkdir()
            for name, game in exported_games(source, min_reward):
                (draft / name).write_bytes(to_json(game))
                count += 1
        if count == 0:
            enough = "" if min_reward is None else f" with a reward of {min_reward:g} or more"
            raise ValueError(f"{run} has no scored episode{enough} to export.")
        draft.rename(out)
    settings = source.header.settings
    if kind is Format.CHAT and settings.split == "eval" and settings.agent != AGENT:
        note("Note: these are evaluation seeds. Make training data with eval --split train.")
    if as_json:
        say_json({"out": str(out), "format": kind, "count": count})
    else:
        say(f"Wrote {count:,} {'conversations' if kind is Format.CHAT else 'games'} to {out}")


def import_(
    paths: Annotated[list[Path], Argument(help="hanab.live JSON files, or folders of them.")],
    out: Annotated[Path | None, Option(help="The run's folder. Default: new, in runs/.")] = None,
    env_args: Annotated[
        str | None, Option("-a", "--env-args", help="JSON of arguments, such as prompt_style.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Make a run of games from hanab.live."""
    from playfield.runs.folder import new_folder
    from playfield.runs.hanab_live import AGENT, ENV, import_games

    files = []
    for path in paths:
        found = sorted(path.glob("*.[jJ][sS][oO][nN]")) if path.is_dir() else [path]
        if not found:
            raise ValueError(f"{path} holds no .json file.")
        files += found
    summary = import_games(files, out or new_folder(ENV, AGENT), environment_args(None, env_args))
    say_json(summary) if as_json else say_summary(summary)


COMMANDS: dict[str, Any] = {
    "compare": compare,
    "replay": replay,
    "export": export,
    "import": import_,
}
