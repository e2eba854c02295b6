"""An MP4 of a WarGames episode at game speed: one picture for each tick."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import av
import numpy as np

from playfield.episode import Episode
from playfield.runs.folder import replacing
from playfield.wargames.episode import WarGamesEpisode
from playfield.wargames.frames import Frame


@contextmanager
def filming(episode: Episode[Any], path: Path) -> Iterator[None]:
    """Films what is played meanwhile. `path` appears only if that ends well."""
    assert isinstance(episode, WarGamesEpisode)
    # H.264 takes only even sizes.
    width, height = episode.args.width // 2 * 2, episode.args.height // 2 * 2
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file, av.open(file, "w", format="mp4") as container:
        rate = (1000 / episode.game.tick_ms).limit_denominator(1001)
        quality = {"preset": "veryfast", "crf": "25"}
        stream = container.add_stream(
            "libx264", rate, quality, width=width, height=height, pix_fmt="yuv420p"
        )

        def add(frame: Frame) -> None:
            pixels = np.ascontiguousarray(frame.rgb[:height, :width])
            container.mux(stream.encode(av.VideoFrame.from_ndarray(pixels, format="rgb24")))

        add(episode.driver.frame)
        episode.driver.camera = add
        yield
        container.mux(stream.encode(None))
