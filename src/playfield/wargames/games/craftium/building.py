"""Builds each task's world from a seed."""

import math
from collections.abc import Mapping
from itertools import cycle
from random import Random
from typing import Any

from playfield.wargames.games.craftium.tasks import SPIDER_ROUNDS
from playfield.wargames.games.craftium.world import HIGHEST, LOWEST, Cell, World, beside, square

_HEADROOM = 4
_TORCH_SPACING = 4
# Chambers lie on a grid of this pitch, and at most this many steps from its middle.
_PITCH, _REACH = 13, 2
_MIDDLE = 7
_CAVE_CHAMBERS, _CAVE_DROP = 8, 3
_MONSTERS = {"a": "slime", "b": "spider", "c": "golem", "d": "wraith"}
_ANIMALS = ("chicken", "sheep", "pig", "cow")
_WILD_MONSTERS = ("zombie", "skeleton", "spider", "cave_spider")


def build(start: Mapping[str, Any], seed: int) -> World:
    rng = Random(start.get("layout", seed))
    match start["task"]:
        case "room":
            return _room(rng, 10, 15)
        case "small-room":
            return _room(rng, 4, 7)
        case "chop-tree":
            return _forest(rng)
        case "speleo":
            return _cave(rng)
        case "spiders-attack":
            return _cage(rng)
        case "open-world":
            return _open_world(rng)
        case _:
            return _dungeon(rng, *start["dungeon"])


def _hollow(ground: dict[Cell, int], wall: str, floor: str) -> World:
    """A closed space over `ground`, lit by torches."""
    world = World(ground=ground)
    for (x, z), y in ground.items():
        world.put(wall, (x - 1, y - 1, z - 1), (x + 1, y + _HEADROOM + 2, z + 1))
    for (x, z), y in ground.items():
        world.put(floor, (x, y, z))
        world.put("air", (x, y + 1, z), (x, y + _HEADROOM, z))
        world.put("glow", (x, y + 3, z))
        if (x + z) % _TORCH_SPACING == 0 and any(each not in ground for each in beside((x, z))):
            world.put("torch", (x, y + 1, z))
    return world


def _room(rng: Random, half_width: int, half_length: int) -> World:
    cells = square((-half_width, -half_length), (half_width, half_length))
    world = _hollow(dict.fromkeys(cells, 0), "sandstone", "floor")
    world.spawn = rng.choice([cell for cell in cells if cell[1] <= 2 - half_length])
    world.goal = rng.choice([cell for cell in cells if cell[1] > 0])
    world.put("red", world.above(world.goal))
    return world


def _cage(rng: Random) -> World:
    cells = square((-7, -7), (7, 7))
    world = _hollow(dict.fromkeys(cells, 0), "steel", "floor")
    world.tool = "sword_steel"
    edge = [cell for cell in cells if max(map(abs, cell)) == 6]
    for spiders in range(1, SPIDER_ROUNDS + 1):
        world.rounds.append([("spider", world.above(cell)) for cell in rng.sample(edge, spiders)])
    return world


def _chambers(
    rng: Random, count: int, largest: int, drop: int
) -> tuple[dict[Cell, int], list[list[Cell]]]:
    """A tree of chambers and passages, each `drop` below the last. The farthest comes last."""
    parents: dict[Cell, Cell] = {}
    depths = {(0, 0): 0}
    while len(depths) < count:
        newest = list(depths)[-1]
        parent = newest if rng.random() < 0.7 else rng.choice(list(depths))
        place = rng.choice(beside(parent))
        if place not in depths and max(map(abs, place)) <= _REACH:
            parents[place], depths[place] = parent, depths[parent] + 1
    ground, chambers = {}, []
    for place in sorted(depths, key=depths.__getitem__):
        x, z = (_MIDDLE + _PITCH * each for each in place)
        y = -drop * depths[place]
        if place in parents:
            dx, dz = parents[place][0] - place[0], parents[place][1] - place[1]
            for step in range(_PITCH):
                rise = min(drop, max(0, step - (_PITCH - drop) // 2))
                for side in (-1, 0, 1):
                    ground[x + dx * step + dz * side, z + dz * step + dx * side] = y + rise
        width, length = rng.randint(5, largest), rng.randint(5, largest)
        low = (x - width // 2, z - length // 2)
        chambers.append(square(low, (low[0] + width - 1, low[1] + length - 1)))
        ground |= dict.fromkeys(chambers[-1], y)
    return ground, chambers


def _cave(rng: Random) -> World:
    ground, chambers = _chambers(rng, _CAVE_CHAMBERS, 9, _CAVE_DROP)
    world = _hollow(ground, "rock", "gravel")
    world.spawn, world.goal = (_MIDDLE, _MIDDLE), rng.choice(chambers[-1])
    world.put("red", world.above(world.goal))
    return world


def _dungeon(rng: Random, rooms: int, largest: int, monsters: int, kinds: str) -> World:
    ground, chambers = _chambers(rng, rooms, largest, drop=0)
    world = _hollow(ground, "brick", "floor")
    world.tool = "sword_steel"
    world.spawn, world.goal = (_MIDDLE, _MIDDLE), rng.choice(chambers[-1])
    world.put("gem", world.above(world.goal))
    lairs = [cell for chamber in chambers[1:] for cell in rng.sample(chamber, monsters)]
    world.rounds = [
        [(_MONSTERS[kind], world.above(cell)) for cell, kind in zip(lairs, cycle(kinds))]
    ]
    return world


def _land(rng: Random, low: int, high: int, hills: float) -> World:
    """Grass on dirt on stone, with a cliff all round."""
    world = World()
    world.put("rock", (low, -8, low), (high, 9, high))
    world.put("air", (low + 1, -7, low + 1), (high - 1, 9, high - 1))
    across, along = rng.uniform(0, math.tau), rng.uniform(0, math.tau)
    for x, z in square((low + 1, low + 1), (high - 1, high - 1)):
        y = round(hills * (math.sin(x / 7 + across) + math.sin(z / 9 + along)))
        world.ground[x, z] = y
        world.put("stone", (x, -7, z), (x, y - 3, z))
        world.put("dirt", (x, y - 2, z), (x, y - 1, z))
        world.put("grass", (x, y, z))
    return world


def _sites(rng: Random, world: World, pitch: int) -> list[Cell]:
    """Scattered cells, with room to walk between them and round the spawn."""
    low, high = min(world.ground)[0] + 3, max(world.ground)[0] - 3
    corners = range(low, high - pitch + 4, pitch)
    sites = [
        (x + rng.randrange(pitch - 2), z + rng.randrange(pitch - 2))
        for x in corners
        for z in corners
    ]
    rng.shuffle(sites)
    return [site for site in sites if math.dist(site, world.spawn) > 3]


def _pillar(world: World, cell: Cell, kind: str, height: int) -> None:
    world.put(kind, world.above(cell), world.above(cell, height))
    world.harvest.setdefault(kind, []).extend(world.above(cell, each) for each in (1, 2, 3))
    del world.ground[cell]


def _tree(rng: Random, world: World, cell: Cell) -> None:
    height = rng.randint(5, 6)
    x, y, z = world.above(cell, height)
    world.put("leaves", (x - 1, y, z - 1), (x + 1, y + 1, z + 1))
    _pillar(world, cell, "tree", height)


def _forest(rng: Random) -> World:
    world = _land(rng, -16, 15, hills=0)
    world.tool = "axe_steel"
    for site in _sites(rng, world, 4):
        _tree(rng, world, site)
    return world


def _open_world(rng: Random) -> World:
    world = _land(rng, LOWEST, HIGHEST, hills=1.5)
    world.spawn = (_MIDDLE, _MIDDLE)
    sites = sorted(_sites(rng, world, 7), key=lambda site: math.dist(site, world.spawn))
    near, far = sites[: len(sites) // 2], sites[len(sites) // 2 :]
    rng.shuffle(far)
    for site, kind in zip(near + far[6:], cycle(("tree", "tree", "stone", "tree", "iron"))):
        if kind == "tree":
            _tree(rng, world, site)
        else:
            _pillar(world, site, kind, 3)
    for site in far[:6]:
        _pillar(world, site, "diamond", 3)
    wilds = [cell for cell in world.ground if math.dist(cell, world.spawn) > 22]
    places = rng.sample(sorted(world.ground), 16) + rng.sample(wilds, 8)
    kinds = _ANIMALS * 4 + _WILD_MONSTERS * 2
    world.rounds = [[(kind, world.above(cell)) for kind, cell in zip(kinds, places, strict=True)]]
    return world
