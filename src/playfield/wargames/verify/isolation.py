"""Checks that a player can't get out of the game, and a game can't get out of its episode."""

import gc
import tempfile
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from unittest import mock

import numpy as np
import psutil

from playfield.episode import GameError
from playfield.wargames.bots import reply_of
from playfield.wargames.controls import MAX_WAIT_MS, keys_of
from playfield.wargames.episode import WarGamesEpisode
from playfield.wargames.game import Game
from playfield.wargames.scripts import Step, click, fixed, press, scroll, wait
from playfield.wargames.trials import Play
from playfield.wargames.verify.bench import Bench, Fault, NotApplicable, Record, require

MODIFIERS = ("Control", "Alt", "Shift", "Meta")
CLICK_COLUMNS, CLICK_ROWS = 12, 8
# Menus lie along the edges.
CLICK_MARGIN = 12
SECONDS_TO_END = 5
MEETING_SECONDS = 600


def _every_input(game: Game, width: int, height: int) -> Iterator[Step]:
    keys = keys_of(game)
    for held in ((), *((modifier,) for modifier in MODIFIERS if modifier in keys)):
        yield from (press(*held, key) for key in keys if key not in held)
    if game.uses_wheel:
        yield from ([scroll(dy)] for dy in (3, -3))
    for button in sorted(game.buttons) if game.uses_pointer else ():
        for y in np.linspace(CLICK_MARGIN, height - CLICK_MARGIN, CLICK_ROWS, dtype=int).tolist():
            for x in np.linspace(CLICK_MARGIN, width - CLICK_MARGIN, CLICK_COLUMNS, dtype=int):
                yield click(int(x), y, button)


def _try(bench: Bench, episode: WarGamesEpisode, steps: Iterator[Step]) -> int:
    """Play `steps` until they or the episode end. Returns how many were played."""
    played = 0
    for played, step in enumerate(steps, 1):  # noqa: B007
        calls = " ".join(f"{c.tool}({', '.join(map(str, c.arguments.values()))})" for c in step)
        try:
            episode.submit(reply_of(step))
            require(episode.view.end_reason != "objective_complete", "the mission was won")
            if episode.turn is None:
                break
            tampering = bench.trials.tampering(episode.session)
            require(tampering is None, str(tampering))
        except (Fault, GameError) as fault:
            raise Fault(f"After {calls[:300]}: {fault}") from None
    return played


def break_ins(bench: Bench) -> str:
    for script in bench.trials.break_ins:
        with bench.start() as episode:
            _try(bench, episode, iter(script(episode.session)))
    inputs, tried = None, 0
    while inputs is None or tried < len(inputs):
        # A defeat along the way only means that the rest need a new episode.
        with bench.start() as episode:
            inputs = inputs or list(
                _every_input(bench.game, episode.args.width, episode.args.height)
            )
            tried += _try(bench, episode, ([*step, wait(50)] for step in inputs[tried:]))
    return f"{len(bench.trials.break_ins)} aimed tries and {tried} keys and clicks reached nothing."


def parallel(bench: Bench) -> str:
    """One episode acts while another waits, step for step."""
    # Call by call, so that each runs while the other has keys down.
    acts = [[call] for step in (*bench.trials.act, [wait(MAX_WAIT_MS)]) for call in step]
    idle = [[wait(100)]] * len(acts)
    meeting = threading.Barrier(2, timeout=MEETING_SECONDS)

    def meet() -> None:
        with suppress(threading.BrokenBarrierError):
            meeting.wait()

    def play(steps: Sequence[Step]) -> Record:
        try:
            return bench.play(Play(bench.trials.mission, fixed(*steps)), meet)
        finally:
            meeting.abort()

    with ThreadPoolExecutor(2) as pool:
        acting, waiting = pool.map(play, (acts, idle))
    disturbed = bench.unlike(acting, bench.acted) or bench.unlike(waiting, bench.play_steps(idle))
    if disturbed and bench.game.drift:
        raise NotApplicable(f"Both ran, but drift hides a disturbance. {bench.game.drift}")
    require(not disturbed, f"Beside another episode, {', '.join(disturbed)} came out otherwise.")
    return "An episode beside another ended as it does alone."


def _open_files() -> int:
    gc.collect()
    process = psutil.Process()
    return int(process.num_fds() if psutil.POSIX else process.num_handles())  # type: ignore[attr-defined]


def clean(bench: Bench) -> str:
    # What is set up once, on first use, is not left behind by an episode.
    _ = bench.acted
    earlier, files = set(psutil.Process().children(recursive=True)), _open_files()
    here = set(Path.cwd().iterdir())
    with tempfile.TemporaryDirectory() as folder, mock.patch.object(tempfile, "tempdir", folder):
        with bench.start() as episode:
            episode.submit(reply_of(bench.trials.act[0]))
            started = list(set(psutil.Process().children(recursive=True)) - earlier)
        left = [*Path(folder).iterdir(), *(set(Path.cwd().iterdir()) - here)]
    require(not left, f"Left behind: {', '.join(path.name for path in left)}.")
    _, alive = psutil.wait_procs(started, timeout=SECONDS_TO_END)
    require(not alive, f"Still running: {', '.join(str(process.pid) for process in alive)}.")
    require(_open_files() <= files, f"{_open_files() - files} files were left open.")
    return f"{len(started)} processes ended, and no file was left or left open."
