"""Charts of our own, made from a seed, which need no install."""

from random import Random
from typing import Any, NamedTuple

from playfield.wargames.missions import Difficulty


class Recipe(NamedTuple):
    difficulty: Difficulty
    keys: int
    beats: int
    beat_ms: int
    long_share: float = 0
    chord_share: float = 0
    # Whether the scroll speed changes every eight beats.
    surges: bool = False


RECIPES = {
    "steps": Recipe("easy", keys=4, beats=48, beat_ms=750),
    "holds": Recipe("normal", keys=4, beats=96, beat_ms=400, long_share=0.25, chord_share=0.15),
    "surges": Recipe("hard", 4, 192, 200, long_share=0.15, chord_share=0.3, surges=True),
    "seven": Recipe("hard", keys=7, beats=192, beat_ms=250, long_share=0.2, chord_share=0.4),
}


def generate(name: str, seed: int) -> dict[str, Any]:
    """A chart, as a `.qua` file holds one."""
    recipe, rng = RECIPES[name], Random(f"{name} {seed}")
    notes, free_at = [], dict.fromkeys(range(1, recipe.keys + 1), 0)
    for beat in range(1, recipe.beats + 1):
        free = [lane for lane, at in free_at.items() if at <= beat]
        for lane in rng.sample(free, min(len(free), 1 + (rng.random() < recipe.chord_share))):
            held = rng.randint(1, 3) * (rng.random() < recipe.long_share)
            # Off the beat by a little, so that tapping every lane in time doesn't win.
            start = round((beat + rng.choice((0, 0.25, 0.5))) * recipe.beat_ms)
            end = start + held * recipe.beat_ms if held else 0
            notes.append({"StartTime": start, "EndTime": end, "Lane": lane})
            free_at[lane] = beat + held + 2
    surges = range(8, recipe.beats, 8) if recipe.surges else ()
    return {
        "Mode": f"Keys{recipe.keys}",
        "Title": name.title(),
        "Artist": "Playfield",
        "DifficultyName": recipe.difficulty.title(),
        "SliderVelocities": [
            {"StartTime": beat * recipe.beat_ms, "Multiplier": rng.choice((0.6, 1, 1.5))}
            for beat in surges
        ],
        "HitObjects": notes,
    }
