"""Searches a game's profiles for pay without progress.

    python -m benchmarks.farming GAME [MISSION ...]

Agents idle, pace, give up, die, and mash keys in long and short steps. None may out-earn the
reference, and idling may earn nothing.
"""

import json
import sys
from collections.abc import Iterator
from random import Random

from playfield.wargames.catalogue import find_game
from playfield.wargames.controls import keys_of
from playfield.wargames.scripts import Step, click, fixed, press, wait
from playfield.wargames.trials import Play
from playfield.wargames.verify.bench import Bench, Record

GAME_SECONDS = 30


def _mash(bench: Bench, step_ms: int) -> Iterator[Step]:
    game, rng = bench.game, Random(step_ms)
    keys = keys_of(game)
    for _ in range(GAME_SECONDS * 1000 // step_ms):
        step = press(*rng.sample(keys, min(2, len(keys))), ms=step_ms)
        if game.uses_pointer and game.buttons:
            step += click(rng.randrange(1280), rng.randrange(720), rng.choice(sorted(game.buttons)))
        yield step


def _plays(bench: Bench, mission: str) -> Iterator[tuple[str, Record]]:
    agents = {
        "idle": [[wait(5000)]] * (GAME_SECONDS // 5),
        "give_up": [[]] * 3,
        "pace": list(bench.trials.lap) * 8,
        **{f"mash_{ms}": list(_mash(bench, ms)) for ms in (300, 3000)},
    }
    for name, steps in agents.items():
        yield name, bench.play(Play(mission, fixed(*steps)))
    if not isinstance(bench.trials.loss, str):
        yield "die", bench.lost


def measure(game_id: str, missions: list[str]) -> Iterator[dict[str, object]]:
    bench = Bench(find_game(game_id))
    for mission in missions or [bench.trials.mission]:
        records = {"reference": bench.won, **dict(_plays(bench, mission))}
        progress = {
            name: round(each.final["mission.progress"], 3) for name, each in records.items()
        }
        for profile in bench.catalogue.profiles.values():
            pay = {name: round(each.pay(profile), 3) for name, each in records.items()}
            farmed = pay["idle"] > 0 or max(pay, key=pay.__getitem__) != "reference"
            row = {"mission": mission, "profile": profile.id, "farmed": farmed}
            yield row | {"pay": pay, "progress": progress}


if __name__ == "__main__":
    for row in measure(sys.argv[1], sys.argv[2:]):
        print(json.dumps(row), flush=True)
