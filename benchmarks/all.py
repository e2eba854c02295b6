"""Every figure in docs/performance.md, as JSON lines. Run it on a quiet machine:

uv run --group bench python -m benchmarks.all [NAME ...]
"""

import json
import sys

from benchmarks import commands, doom_step, eval_turns, game_step, hanabi_turn

BENCHMARKS = {
    "commands": commands.measure,
    "hanabi_turn": hanabi_turn.measure,
    "doom_step": doom_step.measure,
    "eval_turns": eval_turns.measure,
    "game_step": lambda: map(game_step.measure, game_step.installed_games()),
}

if __name__ == "__main__":
    for name in sys.argv[1:] or BENCHMARKS:
        for row in BENCHMARKS[name]():
            print(json.dumps({"benchmark": name, **row}), flush=True)
