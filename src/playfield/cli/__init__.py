"""The `playfield` command. Commands import what they need when they run, so --help is quick."""

import sys

import typer

from playfield.cli import evaluating, games, page, records
from playfield.cli.printing import note
from playfield.episode import GameError

app = typer.Typer(
    help="Game environments for training and evaluating language models.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for name, command in (
    evaluating.COMMANDS | games.COMMANDS | page.COMMANDS | records.COMMANDS
).items():
    app.command(name)(command)


def main() -> None:
    try:
        app()
    except (ValueError, GameError, OSError) as error:
        note(f"Error: {' '.join(str(error).split())}")
        sys.exit(1)
