"""Luanti's camera: which turn brings a point of the frame under the crosshair.

Angles are in degrees. Yaw is 0 along +z and grows to the left, and pitch grows downwards.
"""

import math
from collections.abc import Sequence

EYE_HEIGHT = 1.625
_FIELD_OF_VIEW = 72


class View:
    def __init__(self, width: int, height: int) -> None:
        self.middle = (width // 2, height // 2)
        widened = min(1.4, max(1.0, math.sqrt(1.6 * height / width)))
        tangent = math.tan(math.radians(_FIELD_OF_VIEW * widened / 2))
        self._focal_length = height / 2 / tangent
        # The pointer stays in the window, and must have room for the largest turn.
        self._degrees_a_pixel = max(180 / width, 120 / height)
        # Luanti scales its setting by the field of view.
        self.sensitivity = self._degrees_a_pixel / (tangent * 1.3763819)

    def pointer_for(self, x: int, y: int, pitch: float) -> tuple[int, int]:
        """Where to put X's pointer, which Luanti takes back to the middle on every tick."""
        right = x - self.middle[0]
        ahead, down = _tilt(self._focal_length, y - self.middle[1], pitch)
        turns = (
            math.degrees(math.atan2(right, ahead)),
            math.degrees(math.atan2(down, math.hypot(right, ahead))) - pitch,
        )
        if ahead < 0:
            # Past the feet or the zenith: stop there, as turning about would surprise.
            turns = (math.copysign(90, right) if right else 0, math.copysign(90, down) - pitch)
        across, along = (
            min(2 * middle - 1, max(0, middle + round(turn / self._degrees_a_pixel)))
            for middle, turn in zip(self.middle, turns, strict=True)
        )
        return across, along

    def pixel_of(self, offset: Sequence[float], yaw: float, pitch: float) -> tuple[int, int]:
        """Where a point at `offset` from the eye is drawn, or else the way to turn to it."""
        sine, cosine = math.sin(math.radians(yaw)), math.cos(math.radians(yaw))
        right = offset[0] * cosine + offset[2] * sine
        level = offset[2] * cosine - offset[0] * sine
        ahead, down = _tilt(level, -offset[1], -pitch)
        if level <= 0 or ahead <= 0:
            right, (ahead, down) = math.copysign(9, right), _tilt(1, 0, -pitch)
        x, y = (
            min(2 * middle - 1, max(0, round(middle + self._focal_length * each / ahead)))
            for middle, each in zip(self.middle, (right, down), strict=True)
        )
        return x, y


def _tilt(ahead: float, down: float, degrees: float) -> tuple[float, float]:
    sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    return ahead * cosine - down * sine, ahead * sine + down * cosine
