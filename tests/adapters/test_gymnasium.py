import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import playfield
from playfield.adapters.gymnasium import DiscreteControls
from playfield.wargames.frames import Frame

ID = "playfield:WarGames-v0"
DOOM = {"game": "doom", "mission": "doom.map.map01.easy", "width": 160, "height": 120}
QUAVER = {"game": "quaver", "width": 160, "height": 120}
WALK = [{"name": "key_down", "arguments": {"key": "w"}}, {"name": "wait", "arguments": {"ms": 900}}]


@pytest.mark.parametrize("args", [DOOM, QUAVER])
def test_check_env(args):
    with gymnasium.make(ID, **args) as env:
        check_env(env.unwrapped)


@pytest.mark.parametrize("order", ["playfield, gymnasium", "gymnasium"])
def test_the_id_is_known_whichever_is_imported_first(order):
    subprocess.run([sys.executable, "-c", f"import {order}; gymnasium.make({ID!r})"], check=True)


def test_it_plays_as_make_does_and_encodes_no_frame(monkeypatch):
    monkeypatch.delattr(Frame, "encode")
    with gymnasium.make(ID, max_steps=2, **DOOM) as env:
        env.reset(seed=3)
        first = env.step(WALK[0])
        pixels, reward, terminated, truncated, info = env.step(
            {"name": "wait", "arguments": {"ms": np.int64(900)}}
        )
    with playfield.make("wargames", seed=3, max_steps=1, **DOOM) as episode:
        episode.submit({"tool_calls": WALK})
    assert np.array_equal(pixels, episode.view.frame.rgb)
    assert first[1] + reward == pytest.approx(episode.result.reward)
    assert (terminated, truncated, info["end_reason"]) == (False, True, "max_steps")
    assert (info["progress"] > 0, info["invalid_calls"]) == (True, 0)


def test_discrete_controls_hold_one_choice_at_a_time():
    with gymnasium.make(ID, **DOOM) as doom:
        assert DiscreteControls(doom).action_space.n < 40
        env = DiscreteControls(doom, [(), ("w", "Shift"), ("left button", (80, 60))])
        env.reset(seed=0)
        held = [env.step(action) and doom.unwrapped._episode.view.held for action in (1, 1, 2, 0)]
        assert held == [("w", "Shift"), ("w", "Shift"), ("left button",), ()]
        with pytest.raises(ValueError, match="doesn't take"):
            DiscreteControls(doom, [("F1",)])


@pytest.mark.parametrize("wrappers", [[], [DiscreteControls]])
def test_async_vector_env(wrappers):
    envs = gymnasium.make_vec(ID, 2, "async", wrappers=wrappers, max_steps=3, **DOOM)
    try:
        pixels, _ = envs.reset(seed=0)
        assert not np.array_equal(*pixels)
        ends = [envs.step(envs.action_space.sample())[3].tolist() for _ in range(5)]
    finally:
        envs.close()
    assert ends == [[step == 2] * 2 for step in range(5)]
