import pytest

import playfield
from playfield.wargames.bots import reply_of
from playfield.wargames.games.supertuxkart import GAME
from playfield.wargames.scripts import press

installed = pytest.mark.skipif(
    not GAME.installer.installed(), reason="needs `playfield install supertuxkart`"
)

START = {"track": "lighthouse", "laps": 1, "karts": 3, "skill": 0}


def test_difficulty_sets_the_rivals_and_the_laps():
    starts = [m.start for m in GAME.missions() if m.start["track"] == "lighthouse"]
    assert [(each["skill"], each["karts"], each["laps"]) for each in starts] == [
        (0, 3, 1),
        (1, 6, 4),
        (2, 9, 4),
    ]


@pytest.mark.parametrize(
    "wrong", [{"track": "--help"}, {"track": []}, {"laps": 0}, {"karts": 1}, {"skill": True}]
)
def test_a_start_that_the_game_would_not_take_is_refused(wrong):
    GAME.check_start(START)
    with pytest.raises(ValueError, match=next(iter(wrong))):
        GAME.check_start(START | wrong)


def test_a_frame_too_small_for_the_game_is_refused():
    with pytest.raises(ValueError, match="480"):
        playfield.make("wargames", game="supertuxkart", width=320, height=240)


@installed
def test_reversing_over_the_line_is_not_a_lap():
    with playfield.make("wargames", game="supertuxkart") as episode:
        for _ in range(2):
            episode.submit(reply_of(press("ArrowUp", ms=1500)))
            for _ in range(2):
                episode.submit(reply_of(press("ArrowDown", ms=3000)))
        state = episode.driver.referee.state
    assert state["player.distance"] < 0
    assert 0 < state["mission.progress"] < 0.05
