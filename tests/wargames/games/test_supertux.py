import math

import pytest

import playfield
from playfield.wargames.bots import reply_of, scripted_player
from playfield.wargames.games.supertux import GAME
from playfield.wargames.games.supertux.course import Course
from playfield.wargames.scripts import press, wait

installed = pytest.mark.skipif(
    not GAME.installer.installed(), reason="needs `playfield install supertux`"
)

LEVEL = r"""
(supertux-level
  (sector (name "main")
    (spawnpoint (name "main") (x 0) (y 0))
    (door (sector "cave") (spawnpoint "in") (x 100) (y 0)))
  (sector (name "cave")
    (spawnpoint (name "in") (x 50) (y 0))
    (scripttrigger (script "wait(1);
Level.spawn(\"sky\", \"up\");") (width 10) (height 10) (x 250) (y 0)))
  (sector (name "sky")
    (spawnpoint (name "up") (x 900) (y 0))
    (sequencetrigger (sequence "endsequence") (width 32) (height 600) (x 568) (y 0)))
  (sector (name "pit")))
"""


@pytest.mark.parametrize(
    ("place", "left"),
    [
        (("main", 0, 0), 600),
        (("main", 500, 0), 900),
        (("cave", 50, 0), 500),
        (("sky", 700, 400), 100),
        (("pit", 0, 0), math.inf),
    ],
)
def test_the_way_to_the_goal_leads_through_doors(place, left):
    assert Course(LEVEL).distance(*place) == left


def test_the_page_counts_the_missions():
    missions = list(GAME.missions())
    assert len(missions) == 321
    assert sum(not mission.unplayable for mission in missions) == 201


@installed
@pytest.mark.parametrize("seed", [5, 2**31 - 1])
def test_the_reference_wins_on_any_seed(seed):
    with playfield.make("wargames", seed=seed, game="supertux") as episode:
        player = scripted_player(GAME.reference(episode.mission), episode)
        while episode.turn:
            episode.submit(player(episode.turn))
    assert episode.result.end_reason == "objective_complete"


@installed
def test_a_level_that_opens_with_a_script_pays_nothing_for_it():
    with playfield.make(
        "wargames", mission="supertux.level.world1.castle-of-nolok.hard"
    ) as episode:
        episode.submit(reply_of([wait(4000)]))
        assert episode.view.total_reward <= 0


@installed
def test_a_console_would_be_noticed():
    with playfield.make("wargames", game="supertux") as episode:
        assert episode.session.tampering() is None
        for key in ("Control", "F2"):
            episode.session.key(key, True)
        episode.session.advance(2, draw=False)
        assert episode.session.tampering() == "developer mode is on"


@installed
def test_it_plays_the_same_without_the_sandbox(monkeypatch):
    states = []
    for setting in ("on", "off"):
        monkeypatch.setenv("PLAYFIELD_SANDBOX", setting)
        with playfield.make("wargames", game="supertux") as episode:
            episode.submit(reply_of(press("ArrowRight", ms=1000)))
            states.append(episode.session.state())
    assert states[0] == states[1]
