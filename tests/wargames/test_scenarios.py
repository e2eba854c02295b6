"""A user's own profiles and missions."""

import pytest

import playfield
from playfield.wargames.bots import reply_of
from playfield.wargames.scripts import press

PROFILE = """\
id: mine
game: toy
description: Coins, café style.
step_reward_min: null
step_reward_max: 0.5
dense_reward_weight: 2
terminal_reward_weight: 3
entries:
  - id: coins
    fn: wargames.games.toy.rewards.delta_coins
    weight: 0.1
    when: per_step
  - id: terminal
    fn: wargames.core.missions.rewards.terminal
    args: {defeat_weight: -2}
    when: terminal
"""
MISSION = """\
id: toy.coins
base: toy.easy
goal: Take four coins.
win: player.coins >= 4
lose: [player.x < -10]
"""
BOMB = "id: mine\na: &a [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"{new}: &{new} [{', '.join([f'*{old}'] * 9)}]\n"
    for old, new in zip("abcdefghi", "bcdefghij", strict=True)
)


def play(*steps, **args):
    with playfield.make("wargames", game="toy", width=160, height=120, **args) as episode:
        for step in steps:
            episode.submit(reply_of(step))
        if episode.turn:
            episode.truncate()
        return episode.result


@pytest.mark.parametrize(
    "saved",
    [
        PROFILE.encode(),
        PROFILE.replace("\n", "\r\n").encode("utf-8-sig"),
        PROFILE.encode("utf-16"),
    ],
)
def test_weights_and_clamps_apply_however_the_file_is_saved(scenario, saved):
    scenario("profiles/mine.yaml", saved)
    one_coin, five_more = press("ArrowRight", ms=900), press("ArrowRight", ms=4500)
    assert play(one_coin, reward_profile="mine").reward == pytest.approx(0.2)
    assert play(one_coin, five_more, reward_profile="mine").reward == pytest.approx(0.7)
    assert play(press("ArrowLeft", ms=5000), reward_profile="mine").reward == -6


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            PROFILE.replace("wargames.games.toy.rewards.delta_coins", "os.system"),
            "Unknown primitive",
        ),
        (PROFILE.replace("games.toy", "games.doom"), "Unknown primitive"),
        (PROFILE.replace("weight: 0.1", "wieght: 0.1"), "wieght"),
        (PROFILE.replace("weight: 0.1", "weight: .nan"), "weight"),
        (PROFILE.replace("id: coins", "id: terminal"), "two entries have the id"),
        (PROFILE.replace("game: toy", "game: doom"), "game is 'doom'"),
        (PROFILE + "game: toy\n", "game is given twice"),
        (PROFILE + "x: !!python/object/apply:os.getcwd []\n", "python/object"),
        ("x: " + "[" * 20_000, "nested more than 16 deep"),
        ("#" * 100_000, "larger than 64000 bytes"),
        (BOMB, "expands to more than"),
        ("x: &x [*x]", "expands to more than"),
        ("", "expected `key: value` lines"),
    ],
    ids=range(13),
)
def test_a_bad_profile_is_refused_with_its_path_and_cause(scenario, text, cause):
    scenario("profiles/mine.yaml", text)
    with pytest.raises(ValueError, match=r"mine\.yaml") as refusal:
        play(reward_profile="mine")
    assert cause in str(refusal.value)


def test_a_mission_of_ones_own_is_won_lost_and_measured(scenario):
    scenario("missions/coins.yaml", MISSION)
    assert play(press("ArrowRight", ms=4000), mission="toy.coins").metrics["win"] == 1
    assert play(press("ArrowRight", ms=2000), mission="toy.coins").metrics["progress"] == 0.5
    assert play(press("ArrowLeft", ms=500), mission="toy.coins").end_reason == "defeat"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("player.coins", "player.coin", "Did you mean 'player.coins'"),
        (">= 4", "at least 4", "is not a condition"),
        ("toy.easy", "toy.eazy", "Unknown base mission"),
        ("goal: Take four coins.", "", "needs a `goal`"),
        ("toy.coins", "toy.hard", "already a mission"),
        (">= 4", "== many", "can't be compared"),
    ],
)
def test_a_bad_mission_is_refused(scenario, old, new, cause):
    scenario("missions/coins.yaml", MISSION.replace(old, new))
    with pytest.raises(ValueError, match=cause):
        play(mission="toy.coins")
