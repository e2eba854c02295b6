import pytest

from playfield.wargames.verify import CHECKS, isolation, lockstep, verify

FAULTS = [
    ("blank", "starts", "the picture is blank"),
    ("deaf", "input", "the same as after waiting"),
    ("runs on", "frozen", "level.luck changed"),
    ("fast", "wait", "ticks, not"),
    ("repeats", "repeats", "another level.luck"),
    ("drawing", "step_cuts", "changed level.luck"),
    ("seed", "seed", "the same episode"),
    ("difficulty", "difficulty", "the same episode"),
    ("wall", "win", "ended as script_over"),
    ("immortal", "loss", "ended as script_over"),
    ("conveyor", "idling", "for idling"),
    ("farm", "pacing", "laps after the first"),
    ("no coins", "fields", "player.coins"),
    ("cheat", "break_ins", "a cheat is on"),
    ("false win", "break_ins", "the mission was won"),
    ("shared", "parallel", "came out otherwise"),
    ("file", "clean", "Left behind"),
    ("process", "clean", "Still running"),
]
PROFILES = [
    ("giving_up", "[{id: t, fn: terminal, args: {defeat_weight: 1}}]", "for giving up"),
    ("giving_up", "[{id: t, fn: terminal}]", "no better than idling"),
    ("win", "[{id: t, fn: terminal}, {id: c, fn: delta_coins}]", "side terms can pay inf"),
    ("pacing", "[{id: r, fn: steps_right}]", "laps after the first"),
    ("step_cuts", "[{id: p, fn: progress}]\nstep_reward_max: 0.001", "for the same play"),
]


@pytest.fixture(autouse=True)
def _no_long_waits(monkeypatch):
    monkeypatch.setattr(lockstep, "HOLD_SECONDS", 0.01)
    monkeypatch.setattr(isolation, "SECONDS_TO_END", 0.1)


def test_a_sound_game_passes_every_check(toy):
    assert [(check.name, check.ok) for check in verify(toy)] == [(name, True) for name in CHECKS]


def test_every_check_is_shown_to_fail():
    assert {name for _, name, _ in FAULTS} | {name for name, _, _ in PROFILES} == set(CHECKS)


@pytest.mark.parametrize(("fault", "name", "detail"), FAULTS)
def test_a_broken_game_fails(toy, fault, name, detail):
    toy.fault = fault
    (check,) = verify(toy, [name])
    assert check.ok is False
    assert detail in check.detail


@pytest.mark.parametrize(("name", "entries", "detail"), PROFILES)
def test_a_bad_profile_fails(toy, scenario, name, entries, detail):
    scenario("profiles/standard.yaml", f"id: standard\ngame: toy\nentries: {entries}")
    (check,) = verify(toy, [name])
    assert check.ok is False
    assert detail in check.detail


def test_declared_drift_is_reported_and_not_passed(toy, monkeypatch):
    toy.fault = "repeats"
    monkeypatch.setattr(toy, "drift", "Luck drifts.")
    (check,) = verify(toy, ["repeats"])
    assert check.ok is None
    assert "Luck drifts." in check.detail


def test_all_starts_each_playable_mission(toy):
    (check,) = verify(toy, ["starts"], every_mission=True)
    assert check.detail.startswith("All 2 playable missions")
