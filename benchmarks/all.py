"""The timings in docs/performance.md, as JSON lines. Run it on a quiet machine:

uv run --group bench python -m benchmarks.all [NAME ...]
"""

import subprocess
import sys

BENCHMARKS = ("commands", "hanabi_turn", "doom_step", "eval_turns", "scale", "game_step")

if __name__ == "__main__":
    # A process each, so that one's imports count in no other's memory.
    for name in sys.argv[1:] or BENCHMARKS:
        print(name, file=sys.stderr)
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
