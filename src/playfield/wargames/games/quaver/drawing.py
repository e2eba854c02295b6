"""Draws a chart in play."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from playfield.wargames.frames import Frame
from playfield.wargames.games.quaver.charts import Chart, Note
from playfield.wargames.games.quaver.rules import Lane, Performance
from playfield.wargames.games.quaver.scoring import FULL_HEALTH
from playfield.wargames.games.quaver.scrolling import tracks_of

# Shares of the frame's height.
_HIT_LINE = 0.86
_NOTE_HEIGHT = 0.024
_TEXT_HEIGHT = 0.036

_BACKGROUND, _LANE, _LANE_DOWN = (16, 18, 28), (30, 33, 48), (62, 70, 104)
_NOTES = ((240, 240, 245), (80, 170, 255))
_MINE, _LINE, _TEXT, _HEALTH = (240, 60, 60), (255, 205, 70), (220, 222, 232), (90, 210, 130)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


class Stage:
    def __init__(
        self, chart: Chart, keys: Sequence[str], size: tuple[int, int], scroll_speed: float
    ) -> None:
        self._width, self._height = width, height = size
        self._line = round(height * _HIT_LINE)
        self._pixels_per_ms = scroll_speed * height / 1000
        self._font = _font(max(8, round(height * _TEXT_HEIGHT)))
        lane_width = min(width // 16, height // 7)
        left = (width - lane_width * len(keys)) // 2
        self._edges = [left + lane * lane_width for lane in range(len(keys) + 1)]
        self._keys = keys
        self._tracks = list((tracks := tracks_of(chart)).values())
        self._notes = chart.hit_objects
        groups = {name: index for index, name in enumerate(tracks)}
        self._track_of = np.array([groups.get(note.timing_group, 0) for note in self._notes])
        times = np.array([(note.start_time, note.last_time) for note in self._notes])
        self._positions = np.empty_like(times)
        for index, track in enumerate(self._tracks):
            self._positions[self._track_of == index] = track.position(
                times[self._track_of == index]
            )

    def draw(self, performance: Performance) -> Frame:
        image = Image.new("RGBX", (self._width, self._height), _BACKGROUND)
        pen = ImageDraw.Draw(image)
        edges, board = self._edges, performance.board
        for left, right, lane in zip(edges, edges[1:], performance.lanes, strict=False):
            pen.rectangle(
                (left + 1, 0, right - 1, self._height), _LANE_DOWN if lane.down else _LANE
            )
        pen.rectangle((edges[0], self._line - 1, edges[-1], self._line + 1), _LINE)
        self._draw_notes(pen, performance)
        for left, right, key in zip(edges, edges[1:], self._keys, strict=False):
            pen.text(((left + right) / 2, self._height * 0.97), key, _TEXT, self._font, "ms")
        bar = self._line * (1 - board.health / FULL_HEALTH)
        pen.rectangle((edges[-1] + 4, bar, edges[-1] + 4 + self._width // 100, self._line), _HEALTH)
        lines = (
            f"Score {board.score}",
            f"Accuracy {board.accuracy:.1f}%",
            f"Combo {board.combo}",
            f"Speed {self._pixels_per_ms * 1000:.0f} px/s",
            board.latest.name.upper() if board.latest else "",
        )
        for row, line in enumerate(lines, 1):
            pen.text((self._width * 0.02, self._height * 0.05 * row), line, _TEXT, self._font)
        return Frame(np.asarray(image), "RGBX")

    def _draw_notes(self, pen: ImageDraw.ImageDraw, performance: Performance) -> None:
        now = np.array([track.position(performance.now) for track in self._tracks])
        ys = self._line - (self._positions - now[self._track_of, None]) * self._pixels_per_ms
        half = self._height * _NOTE_HEIGHT / 2
        showing = np.flatnonzero((ys.max(1) > -half) & (ys.min(1) < self._height + half))
        lanes, count = performance.lanes, len(performance.lanes)
        for index in showing.tolist():
            note = self._notes[index]
            head, tail = ys[index].clip(-2 * half, self._height + 2 * half).tolist()
            for column in {note.lane - 1, count - note.lane}:
                if _awaits(lanes[column], note):
                    head = self._line if note is lanes[column].holding else head
                    left, right = self._edges[column] + 2, self._edges[column + 1] - 2
                    colour = (
                        _MINE if note.type == "Mine" else _NOTES[min(column, ~column % count) % 2]
                    )
                    inset = (right - left) // 4
                    body = (left + inset, min(head, tail), right - inset, max(head, tail))
                    pen.rectangle(body, tuple(channel * 2 // 3 for channel in colour))
                    pen.rectangle((left, head - half, right, head + half), colour)


def _awaits(lane: Lane, note: Note) -> bool:
    queue = lane.mines if note.type == "Mine" else lane.notes
    upcoming = bool(queue) and queue[0].lane == note.lane and note.start_time >= queue[0].start_time
    return upcoming or note is lane.holding
