import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import psutil
import pytest

import playfield
from playfield.episode import GameError
from playfield.wargames.bots import reply_of
from playfield.wargames.games.doom import engine
from playfield.wargames.games.doom.route import CELL, Journey
from playfield.wargames.games.doom.routes import route_of
from playfield.wargames.games.doom.scripts import follow_route
from playfield.wargames.scripts import key_down, move_mouse, press, scroll, wait


def make(seed=0, **args):
    return playfield.make("wargames", seed, game="doom", **args)


def play(seed, steps):
    with make(seed, max_steps=5000) as episode:
        for step in steps:
            if episode.turn:
                episode.submit(reply_of(step))
        if episode.turn:
            episode.truncate()
        return episode


def engines(parent):
    return [child for child in parent.children(recursive=True) if child.name() == "vizdoom"]


@pytest.fixture(scope="module")
def winning_steps():
    steps = []
    with make() as episode:
        for step in follow_route(episode.session):
            steps.append(step)
            episode.submit(reply_of(step))
            if episode.turn is None:
                break
    return steps


def test_a_win_ends_the_same_however_it_is_cut_into_steps(winning_steps):
    calls = [call for step in winning_steps for call in step]
    ends = [
        play(0, [calls[at : at + size] for at in range(0, len(calls), size)]) for size in (3, 7, 40)
    ]
    assert {episode.result.end_reason for episode in ends} == {"objective_complete"}
    assert all(each.driver.referee.state == ends[0].driver.referee.state for each in ends)
    assert ends[0].result.metrics["game_seconds"] == pytest.approx(25, abs=10)


@pytest.mark.parametrize("seed", range(1, 4))
def test_memorised_keystrokes_lose_on_another_seed(winning_steps, seed):
    assert play(seed, winning_steps).result.metrics["win"] == 0


def test_the_mouse_turns_to_its_column_and_the_wheel_changes_weapon():
    with make() as episode:
        before = episode.session.state()
        episode.submit(reply_of([move_mouse(640 + 480, 0), scroll(1), wait(1000)]))
        after = episode.session.state()
    assert (before["player.angle"] - after["player.angle"]) % 360 == pytest.approx(45, abs=0.1)
    assert (before["player.ammo"], after["player.ammo"] <= 0) == (50, True)


@pytest.mark.parametrize(
    ("wad", "level", "keys"),
    [("freedoom2", "MAP01", []), ("freedoom1", "E1M2", ["blue", "red", "yellow"])],
)
def test_a_route_fetches_its_keys_in_order_and_progress_starts_at_0(wad, level, keys):
    route = route_of(wad, level)
    assert [key for key in route.keys.tolist() if key] == keys
    assert {Journey(route, *start).progress for start in route.starts.tolist()} == {0}


def test_walking_up_to_a_boss_is_half_of_the_way():
    route = route_of("freedoom1", "E3M8")
    journey = Journey(route, *route.starts.tolist()[0])
    journey.errands = journey.errands[-1:]
    at_boss = np.isin(route.cell_at, np.flatnonzero(route.distances[-1] == 0))
    journey.visit(*((np.argwhere(at_boss)[0] + route.corner) * CELL).tolist(), keys=())
    assert journey.progress == 0.5


def test_a_users_condition_is_judged_the_same_however_play_is_cut(tmp_path):
    folder = tmp_path / "doom/missions"
    folder.mkdir(parents=True)
    (folder / "a.yaml").write_text(
        "{id: doom.a, base: doom.map.map01.easy, goal: Turn.,"
        " win: [player.angle > 150, player.angle < 210]}"
    )
    calls = [key_down("ArrowLeft"), *[wait(250)] * 13]  # A whole turn
    results = []
    for size in (1, len(calls)):
        with make(mission="doom.a", scenarios_dir=str(tmp_path), seed=1) as episode:
            for at in range(0, len(calls), size):
                if episode.turn:
                    episode.submit(reply_of(calls[at : at + size]))
            result = episode.result
            results.append((result.end_reason, result.reward, result.metrics["game_seconds"]))
    assert results[0] == results[1]
    assert results[0][0] == "objective_complete"


def test_nothing_is_written_in_the_working_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    play(0, [press("w", ms=100)])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("mishap", ["kill", "suspend"])
def test_a_dead_or_stopped_engine_is_an_error(mishap, monkeypatch):
    with make() as episode:
        monkeypatch.setattr(engine, "HANG_SECONDS", 1)
        (process,) = engines(psutil.Process())
        getattr(process, mishap)()
        with pytest.raises(GameError, match=r"Doom (crashed|hung)"):
            episode.submit(reply_of([wait(250)]))
    process.wait(10)


def test_a_call_that_never_returns_is_an_error(monkeypatch):
    release = threading.Event()
    with make() as episode:
        monkeypatch.setattr(engine, "HANG_SECONDS", 0.01)
        with pytest.raises(GameError, match="Doom hung"):
            episode.session.engine.call(release.wait)
    release.set()


def test_nothing_outlives_a_killed_parent():
    code = "import playfield; e = playfield.make('wargames'); print(flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", code], stdin=-1, stdout=-1) as parent:
        parent.stdout.readline()
        children = psutil.Process(parent.pid).children(recursive=True)
        arguments = engines(psutil.Process(parent.pid))[0].cmdline()
        parent.kill()
    _, alive = psutil.wait_procs(children, timeout=20)
    assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []
    assert not Path(arguments[arguments.index("-config") + 1]).parent.exists()
    instance = arguments[arguments.index("+viz_instance_id") + 1]
    assert list(Path("/dev/shm").glob(f"*{instance}")) == []
