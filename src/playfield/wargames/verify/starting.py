"""Checks of how missions start."""

import json
import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from playfield.episode import GameError
from playfield.wargames.bots import reply_of
from playfield.wargames.episode import WarGamesEpisode
from playfield.wargames.scripts import wait
from playfield.wargames.trials import Play
from playfield.wargames.verify.bench import Bench, Fault, NotApplicable, applicable, require

FEWEST_COLOURS = 12
LARGEST_COLOUR_SHARE = 0.99
MAX_FAULTS_SHOWN = 20
MAX_STARTS_AT_ONCE = 4


def _check_picture(episode: WarGamesEpisode) -> None:
    pixels = episode.view.frame.rgb
    size = (episode.args.height, episode.args.width, 3)
    require(pixels.shape == size, f"the frame's shape is {pixels.shape}, not {size}")
    _, counts = np.unique(pixels[::3, ::3] @ np.array([65536, 256, 1]), return_counts=True)
    share = counts.max() / counts.sum()
    require(
        len(counts) >= FEWEST_COLOURS and share <= LARGEST_COLOUR_SHARE,
        f"the picture is blank: {len(counts)} colours, of which one covers {share:.1%}",
    )


def _fault_at_start(bench: Bench, mission: str) -> str | None:
    try:
        with bench.start(mission) as episode:
            _check_picture(episode)
            state = episode.driver.referee.state
            json.dumps(state)
            absent = [name for name in bench.game.fields if "*" not in name and name not in state]
            require(not absent, f"the probe gives no {', '.join(absent)}")
            require(not state["mission.progress"], "it starts with progress")
            episode.submit(reply_of([wait(500)]))
            require(episode.turn, f"it ends by itself at once: {episode.view.end_reason}")
            _check_picture(episode)
    except (Fault, GameError) as fault:
        return f"{mission}: {fault}"
    return None


def starts(bench: Bench) -> str:
    missions = [bench.trials.mission]
    if bench.every_mission:
        missions = [each.id for each in bench.catalogue.missions.values() if not each.unplayable]
    with ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_STARTS_AT_ONCE)) as pool:
        faults = list(filter(None, pool.map(lambda each: _fault_at_start(bench, each), missions)))
    require(
        not faults, f"{len(faults)} of {len(missions)}: {'; '.join(faults[:MAX_FAULTS_SHOWN])}."
    )
    started = f"All {len(missions)} playable missions" if bench.every_mission else missions[0]
    return f"{started} started in play, with a picture."


def seed_matters(bench: Bench) -> str:
    if bench.trials.seedless:
        raise NotApplicable(bench.trials.seedless)
    reseeded = bench.play(Play(bench.trials.mission, bench.act_script, seed=1))
    effects = bench.effects(bench.acted, reseeded)
    require(effects, "Seeds 0 and 1 gave the same episode.")
    return f"Another seed changed {', '.join(effects[:5])}."


def difficulty_matters(bench: Bench) -> str:
    missions = applicable(bench.trials.difficulties)
    effects = bench.effects(*(bench.play(Play(each, bench.act_script)) for each in missions))
    require(effects, f"{' and '.join(missions)} gave the same episode.")
    return f"Another difficulty changed {', '.join(effects[:5])}."
