"""The games, missions and profiles that there are: ours, and a user's own."""

import pkgutil
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from playfield.validation import unknown
from playfield.wargames import games
from playfield.wargames.game import Game
from playfield.wargames.missions import Mission

if TYPE_CHECKING:
    from playfield.wargames.profiles import Profile

# Imports of pydantic and YAML are left inside functions, so that listing stays quick.

SUFFIXES = (".yaml", ".yml", ".json")


def _unknown(kind: str, name: str, allowed: list[str], hint: str = "") -> ValueError:
    return ValueError(f"{unknown(kind, name, allowed)} {hint}".strip())


@cache
def game_ids() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(games.__path__) if module.ispkg]


def find_game(game_id: str) -> Game:
    if game_id.lower() not in game_ids():
        raise _unknown("game", game_id, game_ids())
    game: Game = import_module(f"{games.__name__}.{game_id.lower()}").GAME
    return game


def _documents(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in SUFFIXES
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )


def _own_folder(game: Game) -> Path:
    return Path(str(import_module(f"{games.__name__}.{game.id}").__file__)).parent


def _with_missions_in(
    folder: Path, game: Game, bases: dict[str, Mission], ours: bool = False
) -> dict[str, Mission]:
    missions = dict(bases)
    for path in _documents(folder):
        from playfield.wargames.mission_files import load_mission

        mission = load_mission(path, game, bases, ours)
        if mission.id in missions:
            raise ValueError(f"{path}: there is already a mission {mission.id}.")
        missions[mission.id] = mission
    return missions


def _profiles_in(folder: Path, game: Game) -> dict[str, "Profile"]:
    from playfield.wargames.profiles import load_profile

    profiles: dict[str, Profile] = {}
    for path in _documents(folder):
        profile = load_profile(path, game)
        if profile.id in profiles:
            raise ValueError(f"{path}: there is already a profile {profile.id}.")
        profiles[profile.id] = profile
    return profiles


@cache
def _own_missions(game: Game) -> dict[str, Mission]:
    built_in = {mission.id: mission for mission in game.missions()}
    return _with_missions_in(_own_folder(game) / "missions", game, built_in, ours=True)


@cache
def _own_profiles(game: Game) -> dict[str, "Profile"]:
    return _profiles_in(_own_folder(game) / "profiles", game)


class Catalogue:
    """One game's missions and profiles, with those under `scenarios_dir/<game>/` added."""

    def __init__(self, game: Game, scenarios_dir: str | Path | None = None) -> None:
        self.game = game
        root = Path("scenarios" if scenarios_dir is None else scenarios_dir).expanduser()
        if scenarios_dir is not None and not root.is_dir():
            raise ValueError(f"scenarios_dir: there is no folder {root}.")
        # The setting may name `scenarios/` itself, or the folder that holds it.
        nested = root / "scenarios" / game.id
        self._folder = nested if nested.is_dir() else root / game.id

    @cached_property
    def missions(self) -> dict[str, Mission]:
        return _with_missions_in(self._folder / "missions", self.game, _own_missions(self.game))

    @cached_property
    def profiles(self) -> dict[str, "Profile"]:
        """A user's profile with the id of one of ours takes its place."""
        return _own_profiles(self.game) | _profiles_in(self._folder / "profiles", self.game)

    def mission(self, mission_id: str) -> Mission:
        """A playable mission."""
        mission = self.missions.get(mission_id.lower())
        if mission is None:
            hint = f"`playfield missions {self.game.id}` lists them."
            raise _unknown("mission", mission_id, list(self.missions), hint)
        if mission.unplayable:
            raise ValueError(f"{mission.id} is not playable: {mission.unplayable}")
        return mission

    def profile(self, profile_id: str) -> "Profile":
        if (profile := self.profiles.get(profile_id.lower())) is None:
            raise _unknown("reward profile", profile_id, list(self.profiles))
        return profile
