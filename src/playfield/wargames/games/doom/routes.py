"""Each level's route, planned once and kept in the user's cache."""

import uuid
from contextlib import suppress
from functools import lru_cache

import numpy as np

from playfield.wargames.games.doom import GAME, routes_folder
from playfield.wargames.games.doom.route import Route
from playfield.wargames.games.doom.wad import read_level


@lru_cache(maxsize=8)
def route_of(wad: str, level: str) -> Route:
    path = routes_folder() / f"{wad}-{level}-{GAME.version}.npz"
    if path.exists():
        with np.load(path) as arrays:
            return Route(**arrays)
    from playfield.wargames.games.doom.planner import plan_route

    route = plan_route(read_level(wad, level))
    # A cache that can't be written only costs time.
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{uuid.uuid4().hex}.npz")
        np.savez_compressed(draft, **vars(route))
        draft.replace(path)
    return route
