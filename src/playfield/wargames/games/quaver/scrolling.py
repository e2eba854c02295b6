"""Where a chart's scroll velocities put each moment on the track."""

from collections import Counter
from math import isinf

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playfield.wargames.games.quaver.charts import Chart

# What Quaver takes an infinite tempo for.
_INFINITE_TEMPO_SPEED = 128
_FASTEST = 1e9

Changes = list[tuple[float, float]]


class Track:
    """Positions are in milliseconds at normal speed."""

    def __init__(self, initial: float, changes: Changes) -> None:
        changes = sorted(changes, key=lambda change: change[0]) or [(0, initial)]
        self._times = np.array([changes[0][0], *(time for time, _ in changes)])
        speeds = np.nan_to_num([initial, *(speed for _, speed in changes)])
        self._speeds = speeds.clip(-_FASTEST, _FASTEST)
        self._positions = np.cumsum([0, *(np.diff(self._times) * self._speeds[:-1])])

    def position(self, times: ArrayLike) -> NDArray[np.float64]:
        last = np.searchsorted(self._times[1:], times, side="right")
        return np.asarray(self._positions[last] + (times - self._times[last]) * self._speeds[last])


def _commonest_tempo(chart: Chart) -> float:
    durations: Counter[float] = Counter()
    until = chart.length_ms
    points = sorted(chart.timing_points, key=lambda point: point.start_time)
    for point in reversed(points):
        if point.start_time <= until:
            durations[point.bpm] += int(until - (0 if point is points[0] else point.start_time))
            until = point.start_time
    return durations.most_common(1)[0][0] if durations else points[0].bpm


def main_track(chart: Chart) -> Track:
    velocities = [(each.start_time, each.multiplier) for each in chart.slider_velocities]
    if chart.normalized:
        return Track(chart.initial_scroll_velocity, velocities)
    if not chart.timing_points or not (usual := _commonest_tempo(chart)):
        return Track(1, velocities)
    # In the older form, speed also follows the tempo, and a timing point ends a velocity.
    tempos = [(each.start_time, each.bpm) for each in chart.timing_points]
    events = [(time, False, bpm) for time, bpm in tempos] + [(t, True, v) for t, v in velocities]
    bpm, changes = min(tempos, key=lambda tempo: tempo[0])[1], []
    for time, is_velocity, value in sorted(events, key=lambda event: event[:2]):
        bpm, multiplier = (bpm, value) if is_velocity else (value, 1)
        changes.append((time, _INFINITE_TEMPO_SPEED if isinf(bpm) else multiplier * bpm / usual))
    return Track([speed for time, speed in changes if time == changes[0][0]][-1], changes)


def tracks_of(chart: Chart) -> dict[str, Track]:
    """By timing group. Notes in none are on the track named by the empty string."""
    tracks = {"": main_track(chart)}
    for name, group in chart.timing_groups.items():
        changes = [(each.start_time, each.multiplier) for each in group.scroll_velocities]
        tracks[name] = Track(group.initial_scroll_velocity, changes)
    return tracks
