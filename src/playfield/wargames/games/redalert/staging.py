"""Makes an episode's own copies of the mod's manifest, its side bar and one map."""

import math
import random
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from playfield.episode import GameError
from playfield.wargames.game import Launch
from playfield.wargames.runtime.launcher import HOME

MOD = f"{HOME}/ra"
MAP = "mission"

_SKIRMISH_BOT = "normal"
_SPAWN = re.compile(r": mpspawn\n(?:\t\t.*\n)*?\t\tLocation: (\d+), ?(\d+)")


def files(engine: Path, launch: Launch) -> dict[str, str | bytes]:
    """By their paths in the sandbox."""
    mod = engine / "mods/ra"
    side_bar = (mod / "chrome/ingame-player.yaml").read_text()
    return {
        f"{MOD}/mod.yaml": _manifest((mod / "mod.yaml").read_text()),
        # The menu pauses, saves, restarts and quits.
        f"{MOD}/side-bar.yaml": without(side_bar, "MenuButton@OPTIONS_BUTTON"),
        **{f"{MOD}/maps/{MAP}/{name}": data for name, data in _map(mod / "maps", launch).items()},
    }


def _node(key: str) -> re.Pattern[str]:
    """A node of OpenRA's MiniYaml, with its children."""
    return re.compile(rf"^(\t*){re.escape(key)}:.*\n(?:\1\t.*\n|\n)*", re.MULTILINE)


def _replaced(text: str, old: str | re.Pattern[str], new: str) -> str:
    changed, count = re.subn(re.escape(old) if isinstance(old, str) else old, new, text, count=1)
    if not count:
        raise GameError(f"This release of OpenRA is laid out otherwise: it lacks {old}.")
    return changed


def without(text: str, key: str) -> str:
    return _replaced(text, _node(key), "")


def _manifest(text: str) -> str:
    text = _replaced(text, "\t$ra: ra\n", "\t^EngineDir|mods/ra: ra\n\t$ra: episode\n")
    text = _replaced(text, "ra|chrome/ingame-player.yaml", "episode|side-bar.yaml")
    # This one is drawn only once, and the shim would take any more for ticks.
    text = _replaced(text, _node("LoadScreen"), "LoadScreen: BlankLoadScreen\n\n")
    # Listing every map would take longer than loading one.
    return _replaced(text, _node("MapFolders"), "MapFolders:\n\tepisode|maps: System\n\n")


def _contents(folder: Path | zipfile.Path, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for each in folder.iterdir():
        if each.is_dir():
            yield from _contents(each, f"{prefix}{each.name}/")
        else:
            yield prefix + each.name, each.read_bytes()


def _map(folder: Path, launch: Launch) -> dict[str, str | bytes]:
    start = launch.mission.start
    (path,) = (each for each in folder.iterdir() if each.stem.lower() == start["map"])
    contents = dict(_contents(path if path.is_dir() else zipfile.Path(path)))
    texts = {
        name: data.decode("utf-8-sig").replace("\r\n", "\n") + "\n"
        for name, data in contents.items()
        if name.endswith(".yaml")
    }
    layout = texts["map.yaml"]
    if start["skirmish"]:
        layout = with_opponent(layout, launch.seed)
    us, enemies = sides(layout)
    names = ", ".join(f'"{name}"' for name in enemies)
    probe = Path(__file__).with_name("probe.lua").read_text()
    return {
        **contents,
        "map.yaml": with_rules(layout, "playfield.yaml"),
        "playfield.yaml": _rules("".join(texts.values()), start.get("difficulty")),
        "playfield.lua": f'local US, ENEMIES = "{us}", {{{names}}} {probe}',
    }


def _rules(own_rules: str, difficulty: str | None) -> str:
    scripts = [*re.findall(r"^\t+Scripts: (.*)", own_rules, re.MULTILINE), "playfield.lua"]
    # Without this, the game counts no house as destroyed, even where that is the mission.
    rules = "^CivBuilding:\n\tUpdatesPlayerStatistics:\n"
    rules += f"World:\n\tLuaScript:\n\t\tScripts: {', '.join(scripts)}\n"
    choice = re.search(r"ScriptLobbyDropdown@difficulty", own_rules, re.IGNORECASE)
    return rules + (f"\t{choice[0]}:\n\t\tDefault: {difficulty}\n" if choice and difficulty else "")


def with_rules(layout: str, file: str) -> str:
    listed = re.search(r"^Rules:(.*)", layout, re.MULTILINE)
    if listed is None:
        return f"{layout}\nRules: {file}\n"
    names = ", ".join(filter(None, (listed[1].strip(), file)))
    return f"{layout[: listed.start()]}Rules: {names}{layout[listed.end() :]}"


def _players(layout: str) -> dict[str, dict[str, str]]:
    blocks = re.findall(r"^\tPlayerReference@.*\n((?:\t\t.*\n)+)", layout, re.MULTILINE)
    players = (dict(re.findall(r"\t\t(\w+): *(.*\S)", block)) for block in blocks)
    return {player["Name"]: player for player in players}


def sides(layout: str) -> tuple[str, list[str]]:
    """The player, who gets the first open place, and its enemies."""
    players = _players(layout)
    us = next(each for each in players.values() if each.get("Playable") == "True")
    enemies = re.findall(r"[^,\s][^,]*", us.get("Enemies", ""))
    return us["Name"], [name for name in enemies if name in players]


def with_opponent(layout: str, seed: int) -> str:
    """The seed picks the player's place, and a bot gets the one farthest from it."""
    places = [(int(x), int(y)) for x, y in _SPAWN.findall(layout)]
    ours = random.Random(seed).randrange(len(places))
    x, y = max(places, key=lambda place: math.dist(place, places[ours]))
    layout = _replaced(
        layout,
        _node("PlayerReference@Multi0"),
        "\tPlayerReference@Multi0:\n\t\tName: Multi0\n\t\tPlayable: True\n\t\tFaction: Random\n"
        f"\t\tLockSpawn: True\n\t\tSpawn: {ours + 1}\n\t\tEnemies: Multi1, Creeps\n",
    )
    layout = _replaced(
        layout,
        _node("PlayerReference@Multi1"),
        f"\tPlayerReference@Multi1:\n\t\tName: Multi1\n\t\tBot: {_SKIRMISH_BOT}\n"
        f"\t\tFaction: Random\n\t\tColor: 2F86F2\n\t\tHomeLocation: {x},{y}\n"
        "\t\tEnemies: Multi0, Creeps\n",
    )
    vehicle = f"\tOpponentVehicle: mcv\n\t\tOwner: Multi1\n\t\tLocation: {x},{y}\n"
    return _replaced(layout, "\nActors:\n", f"\nActors:\n{vehicle}")
