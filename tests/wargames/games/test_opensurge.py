import numpy as np
import pytest

import playfield
from playfield.wargames.bots import reply_of
from playfield.wargames.games.opensurge import GAME
from playfield.wargames.scripts import press

installed = pytest.mark.skipif(
    not GAME.installer.installed(), reason="needs `playfield install opensurge`"
)


def test_a_harder_mission_has_less_time():
    limits = [m.time_limit_ticks for m in GAME.missions() if m.start["level"] == "sunshine-1"]
    assert limits == [31_500, 22_500, 18_000]


@installed
def test_skipped_frames_change_neither_the_play_nor_the_picture():
    with playfield.make("wargames", game="opensurge") as skipping:
        skipping.submit(reply_of(press("ArrowRight", ms=2000)))
        state, picture = skipping.session.state(), skipping.view.frame.rgb
    with playfield.make("wargames", game="opensurge") as drawing:
        drawing.driver.camera = lambda frame: None
        drawing.submit(reply_of(press("ArrowRight", ms=2000)))
        assert drawing.session.state() == state
        assert np.array_equal(drawing.view.frame.rgb, picture)


@installed
def test_a_frame_of_another_shape_shows_the_whole_game():
    with playfield.make("wargames", game="opensurge", width=320, height=240) as episode:
        lit_rows = np.flatnonzero(episode.view.frame.rgb.any(axis=(1, 2)))
    assert len(lit_rows) == pytest.approx(180, abs=2)
