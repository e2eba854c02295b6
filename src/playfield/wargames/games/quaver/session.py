"""A chart, its stage and its keys."""

from random import Random

from playfield.wargames.frames import Frame
from playfield.wargames.game import Launch, Session
from playfield.wargames.games.quaver.charts import Chart
from playfield.wargames.games.quaver.drawing import Stage
from playfield.wargames.games.quaver.layout import (
    LANE_KEYS,
    MOST_GHOST_TAPS,
    NOTES_A_GHOST_TAP,
    TICK_MS,
)
from playfield.wargames.games.quaver.rules import Performance
from playfield.wargames.missions import State

# The seed picks how long there is before the first note, and whether the chart is mirrored.
LEAD_IN_MS = (1000, 3000)


class QuaverSession(Session):
    def __init__(self, chart: Chart, launch: Launch) -> None:
        rng = Random(launch.seed)
        start = min(note.start_time for note in chart.hit_objects) - rng.randint(*LEAD_IN_MS)
        self.performance = Performance(chart, start, mirrored=rng.random() < 0.5)
        self.keys = LANE_KEYS[chart.key_count]
        size, speed = (launch.width, launch.height), launch.mission.start["scroll_speed"]
        self._stage = Stage(chart, self.keys, size, speed)
        self._chart = chart
        self._frame = self._stage.draw(self.performance)

    def key(self, name: str, down: bool) -> None:
        if name in self.keys and not self.performance.over:
            lane = self.performance.lanes[self.keys.index(name)]
            (lane.press if down else lane.release)(self.performance.now)

    def advance(self, ticks: int, draw: bool) -> int:
        ran = self.performance.run(ticks, TICK_MS)
        if draw or self.performance.over:
            self._frame = self._stage.draw(self.performance)
        return ran

    def frame(self) -> Frame:
        return self._frame

    def state(self) -> State:
        chart, performance, board = self._chart, self.performance, self.performance.board
        ghost_taps = sum(lane.ghost_taps for lane in performance.lanes)
        allowed = max(MOST_GHOST_TAPS, len(chart.hit_objects) // NOTES_A_GHOST_TAP)
        return {
            "mission.finished": performance.over and not performance.failed,
            "mission.failed": performance.failed,
            "mission.progress": min(0.99, board.banked_accuracy / 100),
            "chart.map_id": chart.map_id,
            "chart.title": chart.title,
            "chart.artist": chart.artist,
            "chart.difficulty_name": chart.difficulty_name,
            "chart.mode": chart.mode,
            "chart.key_count": chart.key_count,
            "chart.total_judgements": board.total,
            "gameplay.song_time_ms": performance.now,
            "gameplay.health": board.health,
            "gameplay.health_lost": board.health_lost,
            "gameplay.score": board.score,
            "gameplay.accuracy": board.accuracy,
            "gameplay.banked_accuracy": board.banked_accuracy,
            "gameplay.combo": board.combo,
            "gameplay.max_combo": board.max_combo,
            "gameplay.total_judgement_count": board.judged,
            "gameplay.ghost_taps": ghost_taps,
            "gameplay.ghost_taps_left": allowed - ghost_taps,
            **{f"judgements.{each.name}": count for each, count in board.counts.items()},
        }

    def close(self) -> None:
        """It holds no process and no file."""
