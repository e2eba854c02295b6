"""The tasks, as Craftium's documentation describes them, and their missions."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from playfield.wargames.missions import Difficulty, Mission

TICK_MS = Fraction(50)
LOGS_TO_WIN = 10
SPIDER_ROUNDS = 5
# The open world's track of tools: what to dig, how many, and the task's own reward for it.
TOOL_TRACK = (("tree", 2, 128), ("stone", 3, 256), ("iron", 3, 1024), ("diamond", 1, 2048))

_TIME_ALLOWED: dict[Difficulty, float] = {"easy": 1.5, "normal": 1.0, "hard": 0.75}
_ROOM = "Find the red block in this room, and walk up to it."
_DUNGEON = (
    "Find the blue diamond in this dungeon, and walk up to it. You have a sword against any "
    "monsters, and one life."
)
# Each task's title, goal and seconds on normal.
_TASKS = {
    "room": ("Room", _ROOM, 80),
    "small-room": ("Small room", _ROOM, 40),
    "chop-tree": ("Chop tree", f"Chop {LOGS_TO_WIN} blocks of tree trunk with your axe.", 160),
    "speleo": ("Speleo", "Go down to the deepest chamber of this cave, where a red block is.", 160),
    "spiders-attack": (
        "Spiders attack",
        f"Kill all spiders with your sword. They come in {SPIDER_ROUNDS} rounds, with one more in "
        "each. You have one life.",
        240,
    ),
    "proc-dungeons": ("Dungeon", _DUNGEON, 320),
    "open-world": (
        "Open world",
        "Dig 2 blocks of tree trunk, then 3 of stone, 3 of iron ore (with rusty spots) and 1 of "
        "diamond ore (with blue spots). Each stage gives you the pickaxe for the next, in slot 2. "
        "Ores show in rocks above ground. Hunting animals and killing monsters pays a little. "
        "You have one life.",
        600,
    ),
}
# For each task of the continual-learning sequence: its rooms, their largest side, the monsters in
# each but the first, and the kinds of these.
_SEQUENCE = (
    *[(2, 5, 0, "")] * 2,
    (3, 6, 1, "a"),
    (3, 7, 1, "a"),
    (3, 7, 1, "ab"),
    (3, 7, 1, "a"),
    (3, 7, 2, "a"),
    (4, 7, 2, "abb"),
    (4, 7, 2, "aab"),
    *[(4, 8, 3, "b")] * 3,
    *[(5, 8, 3, "b")] * 3,
    (6, 8, 3, "b"),
    (6, 8, 3, "bcbcc"),
    (7, 8, 4, "bccccc"),
    (7, 8, 4, "c"),
    (8, 10, 4, "bcccccc"),
    (8, 10, 4, "c"),
    (9, 10, 4, "c"),
    (9, 10, 5, "c"),
    (10, 10, 5, "c"),
    (10, 10, 5, "ccccccccd"),
)
_RANDOM_DUNGEON = (5, 9, 2, "aaaabbbccd")


def missions() -> Iterator[Mission]:
    for task, (title, goal, seconds) in _TASKS.items():
        start: dict[str, Any] = {"task": task}
        if task == "proc-dungeons":
            start["dungeon"] = list(_RANDOM_DUNGEON)
        yield from _each_difficulty(task, title, goal, seconds, start)
    for number, dungeon in enumerate(_SEQUENCE):
        start = {"task": "proc-dungeons", "dungeon": list(dungeon), "layout": number}
        name = f"crl.sequence0-25.task-{number:02}"
        yield from _each_difficulty(name, f"Dungeon {number} of the sequence", _DUNGEON, 320, start)


def _each_difficulty(
    name: str, title: str, goal: str, seconds: int, start: dict[str, Any]
) -> Iterator[Mission]:
    for difficulty, share in _TIME_ALLOWED.items():
        ticks = round(seconds * share * 1000 / TICK_MS)
        yield Mission(f"craftium.{name}.{difficulty}", title, goal, difficulty, ticks, start)
