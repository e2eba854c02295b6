"""Commands that list, install and check the WarGames games."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from playfield.cli.printing import JsonFlag, note, say, say_json, say_table
from playfield.episode import GameError
from playfield.wargames.catalogue import Catalogue, find_game, game_ids
from playfield.wargames.stamps import is_verified, record_verdict

GameId = Annotated[str, typer.Argument(metavar="GAME", help="As `playfield games` lists it.")]
ScenariosDir = Annotated[Path | None, typer.Option(help="Your own missions and profiles.")]


def _yes(value: object) -> str:
    return "yes" if value else "no"


def games(as_json: JsonFlag = False) -> None:
    """List the games, and whether each is installed and verified."""
    rows = [
        {
            "id": game.id,
            "title": game.title,
            "release": game.release,
            "installed": game.installer.installed(),
            "verified": is_verified(game),
            "exact_replay": game.drift is None,
            "drift": game.drift,
            "caveat": game.caveat,
        }
        for game in map(find_game, game_ids())
    ]
    if as_json:
        say_json(rows)
        return
    flags = ("installed", "verified", "exact_replay")
    table = [("id", "game", *(flag.replace("_", " ") for flag in flags))]
    for row in rows:
        title = f"{row['title']} ({row['release']})"
        table.append((str(row["id"]), title, *(_yes(row[flag]) for flag in flags)))
    say_table(table)
    for row in rows:
        if remarks := [str(row[key]) for key in ("caveat", "drift") if row[key]]:
            say(f"{row['id']}: {' '.join(remarks)}")


def missions(
    game_id: GameId, scenarios_dir: ScenariosDir = None, as_json: JsonFlag = False
) -> None:
    """List a game's missions."""
    game = find_game(game_id)
    rows = [
        {
            "id": mission.id,
            "title": mission.title,
            "difficulty": mission.difficulty,
            "playable": mission.unplayable is None,
            "reason": mission.unplayable,
            "has_reference": not mission.unplayable and game.reference(mission) is not None,
        }
        for mission in Catalogue(game, scenarios_dir).missions.values()
    ]
    if as_json:
        say_json(rows)
        return
    table = []
    for row in rows:
        remark = "has a reference win" if row["has_reference"] else ""
        remark = remark if row["playable"] else f"not playable: {row['reason']}"
        table.append((str(row["id"]), str(row["title"]), remark))
    say_table(table)
    say(f"{len(rows)} missions, {sum(not row['reason'] for row in rows)} playable.")
    if game.caveat:
        say(game.caveat)


def profiles(
    game_id: GameId, scenarios_dir: ScenariosDir = None, as_json: JsonFlag = False
) -> None:
    """List a game's reward profiles."""
    found = Catalogue(find_game(game_id), scenarios_dir).profiles.values()
    if as_json:
        say_json([asdict(profile) for profile in found])
        return
    for profile in found:
        say(f"{profile.id}: {' '.join(profile.description.split())}")
        say_table(
            [(each.id, f"{each.win:g}", f"defeat {each.defeat:g}") for each in profile.outcomes]
            + [
                (term.id, f"{term.weight:g}", f"cap {term.cap:g}" if term.cap else "")
                for term in profile.terms
            ]
        )


def install(
    game_id: GameId,
    source: Annotated[
        Path | None, typer.Option("--from", exists=True, help="Your own copy of the game.")
    ] = None,
) -> None:
    """Put a game in your cache. Needs no root rights."""
    game = find_game(game_id)
    installer = game.installer
    if source is None and installer.installed() and not installer.download_mb:
        say(f"{game.title} is already installed.")
        return
    note(f"{game.title} ({game.release}): at most {installer.download_mb:,} MB to download.")
    for remark in filter(None, (game.caveat, installer.terms)):
        note(remark)
    installer.install(note, source)
    say(f"Done. Check it with: playfield verify {game.id}")


def uninstall(game_id: GameId) -> None:
    """Remove a game from your cache."""
    game = find_game(game_id)
    game.installer.uninstall()
    say(f"{game.title}'s files are gone from the cache.")


def doctor(
    game_id: Annotated[str | None, typer.Argument(metavar="[GAME]")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Say what is missing on this machine, with the line that mends it."""
    from playfield.wargames.game import Lack

    lacking: dict[Lack, list[str]] = {}
    absent = []
    for game in map(find_game, [game_id] if game_id else game_ids()):
        for lack in game.installer.lacks():
            lacking.setdefault(lack, []).append(game.id)
        if not game.installer.installed():
            absent.append(game)
    failed = bool(lacking or (game_id and absent))
    for game in absent:
        problem = f"{game.title} is not installed (about {game.installer.download_mb:,} MB)."
        lacking[Lack(problem, f"playfield install {game.id}")] = [game.id]
    if as_json:
        say_json([{**asdict(lack), "games": ids} for lack, ids in lacking.items()])
    else:
        for lack in lacking:
            say(f"{lack.problem}\n  {lack.remedy}")
        if not lacking:
            say("Nothing is missing.")
    raise typer.Exit(failed)


def verify(
    game_id: GameId,
    every_mission: Annotated[bool, typer.Option("--all", help="Start every mission.")] = False,
    only: Annotated[list[str] | None, typer.Option(help="Run only this check.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Run the conformance checks on the real game."""
    from playfield.wargames import verify as verifying

    game, checks = find_game(game_id), []
    for check in verifying.verify(game, only or (), every_mission):
        checks.append(check)
        verdict = {True: "ok", False: "FAILED", None: "n/a"}[check.ok]
        (note if as_json else say)(f"{verdict:6}  {check.name:10}  {check.detail}")
    failed = [check.name for check in checks if check.ok is False]
    if not only:
        record_verdict(game, not failed)
    if as_json:
        say_json({"game": game.id, "ok": not failed, "checks": list(map(asdict, checks))})
    if failed:
        raise GameError(f"{game.title} failed {', '.join(failed)}.")


COMMANDS = {
    command.__name__: command
    for command in (games, missions, profiles, install, uninstall, doctor, verify)
}
