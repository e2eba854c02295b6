"""Results for people and for programs. Only results go to standard output."""

import re
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from textwrap import shorten
from typing import Annotated, Any

import typer

JsonFlag = Annotated[bool, typer.Option("--json", help="Print only JSON on standard output.")]

LOG_PROGRESS_EVERY_S = 10
MAX_REPORT_ITEMS = 12
MAX_REPORT_WIDTH = 150

# An endpoint's or a file's text must not steer the terminal.
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def say(text: str = "") -> None:
    typer.echo(_CONTROL.sub("?", text))


def note(text: str) -> None:
    typer.echo(_CONTROL.sub("?", text), err=True)


def say_json(value: object) -> None:
    from playfield.agents.wire import to_json

    typer.echo(to_json(value, indent=True))


def say_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        say("  " + "  ".join(map(str.ljust, row, widths)).rstrip())


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"


def interval(ci95: Sequence[float] | None) -> str:
    return f"{number(ci95[0])} to {number(ci95[1])}" if ci95 else "needs two seeds"


def say_summary(summary: Mapping[str, Any]) -> None:
    scored = summary["episodes"] - summary["errors"]
    say(f"{summary['env']}: {scored:,} of {summary['planned']:,} episodes scored")
    if summary["report"]:
        say("Report (in full in summary.json)")
        _say_report(summary["report"], "  ")
    if summary["metrics"]:
        say("Metrics (means, and 95% intervals)")
        ci95 = summary["metrics_ci95"]
        say_table(
            [
                (name, number(mean), interval(ci95[name]) if ci95[name] else "")
                for name, mean in summary["metrics"].items()
            ]
        )
        say(f"Ends: {', '.join(f'{end} {n:,}' for end, n in summary['end_reasons'].items())}")
    usage = summary["usage"]
    if any(usage.values()):
        rest = usage.get("unfinished_tokens")
        say(
            f"Tokens: {usage['input_tokens']:,} in, {usage['output_tokens']:,} out"
            + (f", and {rest:,} in episodes left unfinished" if rest else "")
        )
    if summary["cut_replies"]:
        say(f"Replies cut short by the token limit: {summary['cut_replies']:,}")
    _say_errors(summary)
    say(f"Run: {summary['run']}")
    if summary["ahead"]:
        say(f"In no mean yet, as they ended ahead of unfinished episodes: {summary['ahead']:,}")
    if scored > summary["ahead"]:
        reward = summary["reward"]
        say(f"Mean reward {number(reward['mean'])} (95% interval: {interval(reward['ci95'])})")


def say_suite(table: Mapping[str, Any]) -> None:
    def cells(row: Mapping[str, Any]) -> Iterator[str]:
        for metric in ("win", "progress"):
            for player in ("player", "random", "idle"):
                if row[player] is None:
                    yield "-"
                    continue
                mean, ci95 = row[player][metric]["mean"], row[player][metric]["ci95"]
                shown = player == "player" and ci95
                yield f"{mean:.2f}" + (f" ({ci95[0]:.2f} to {ci95[1]:.2f})" if shown else "")

    seeds, usual = table["seeds"], table["suite_seeds"]
    say(
        f"{table['suite']}: {seeds} seeds a game" + ("" if seeds == usual else f", not its {usual}")
    )
    players = (table["player"], "random", "idle")
    say_table(
        [
            ("", "win", "", "", "progress", "", ""),
            ("game", *players, *players),
            *((row["game"], *cells(row)) for row in table["rows"]),
            ("mean", *cells(table["mean"])),
        ]
    )
    for why in dict.fromkeys(table["skipped"].values()):
        games = (game for game, reason in table["skipped"].items() if reason == why)
        say(f"Left out ({why.rstrip('.')}): {', '.join(games)}")
    if table["tokens"]:
        say(f"Tokens: {table['tokens']:,}")
    _say_errors(table)
    say(f"Runs: {table['run']}")


def _say_errors(summary: Mapping[str, Any]) -> None:
    if summary["errors"]:
        say(f"Errors, in no mean: {summary['errors']:,}")
        say_table([(f"{n:,}", message) for message, n in summary["error_messages"].items()])


def _say_report(report: Mapping[str, Any], indent: str) -> None:
    for name, value in list(report.items())[:MAX_REPORT_ITEMS]:
        if value and isinstance(value, list) and isinstance(value[0], Mapping):
            say(f"{indent}{name}")
            say_table([[indent + key, *(_inline(row[key]) for row in value)] for key in value[0]])
        elif isinstance(value, Mapping) and any(isinstance(v, Mapping) for v in value.values()):
            say(f"{indent}{name}")
            _say_report(value, indent + "  ")
        else:
            say(indent + shorten(f"{name}: {_inline(value)}", MAX_REPORT_WIDTH, placeholder=" ..."))
    if len(report) > MAX_REPORT_ITEMS:
        say(f"{indent}and {len(report) - MAX_REPORT_ITEMS:,} more")


def _inline(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{name} {_inline(item)}" for name, item in value.items())
    return number(value) if isinstance(value, float) else str(value)


@contextmanager
def progress_display(total: int) -> Iterator[Callable[[int, str], None]]:
    """Yields `show(done, detail)`: a bar on a terminal, and a line now and then in a log."""
    if not sys.stderr.isatty():
        logged_at = time.monotonic()

        def log(done: int, detail: str) -> None:
            nonlocal logged_at
            if time.monotonic() - logged_at >= LOG_PROGRESS_EVERY_S:
                logged_at = time.monotonic()
                note(f"{done:,} of {total:,} episodes, {detail}")

        yield log
        return
    from rich import progress as rich
    from rich.console import Console

    columns = (rich.BarColumn(), rich.MofNCompleteColumn(), "{task.description}")
    with rich.Progress(
        *columns,
        rich.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=4,
    ) as bar:
        task = bar.add_task("episodes", total=total)
        yield lambda done, detail: bar.update(task, completed=done, description=detail)
