"""Solid ground for the tutorials, as Debian's FlightGear has only ocean where they take place."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

# Latitude and longitude, in degrees.
Place = tuple[float, float]
# Metres east and north of the field's origin, as the real and imaginary parts.
Point = complex


class Runway(NamedTuple):
    start: Place
    end: Place
    width: float = 46


class Airfield(NamedTuple):
    elevation: float
    # Metres of grass on each side of a runway.
    verge: float
    runways: tuple[Runway, ...]

    @property
    def origin(self) -> Place:
        return self.runways[0].start


# As in the game's list of airports. Honolulu's verges leave its lagoon free for floats.
AIRFIELDS = {
    "PHTO": Airfield(
        11.6,
        600,
        (
            Runway((19.724184, -155.051866), (19.712464, -155.062526)),
            Runway((19.721380, -155.057860), (19.721359, -155.029302)),
        ),
    ),
    "PHNL": Airfield(
        4.0,
        120,
        (
            Runway((21.329847, -157.907006), (21.318331, -157.923319)),
            Runway((21.328822, -157.906011), (21.313917, -157.927136)),
            Runway((21.325244, -157.907094), (21.325247, -157.943233)),
        ),
    ),
}

# Each lies 2 cm above the one before, so that it is drawn over it.
_COLOURS = {
    "grass": "0.25 0.42 0.18",
    "taxiway": "0.42 0.42 0.42",
    "yellow": "0.9 0.75 0.1",
    "asphalt": "0.2 0.2 0.21",
    "white": "0.95 0.95 0.95",
}
_TILE_DEGREES = 0.125  # both ways, within 22 degrees of the equator


class _Strip(NamedTuple):
    colour: str
    start: Point
    end: Point
    width: float


def scenery_files(field: Airfield, taxi_route: Sequence[Place] = ()) -> dict[str, str]:
    """The text of each file of a scenery folder, by its path."""
    latitude, longitude = field.origin
    south, west = math.floor(latitude), math.floor(longitude)
    row, column = int((latitude - south) / _TILE_DEGREES), int((longitude - west) / _TILE_DEGREES)
    tile = (west + 180 << 14) + (south + 90 << 6) + (row << 3) + column
    folder = f"Objects/w{-(west // 10 * 10):03}n{south // 10 * 10:02}/w{-west:03}n{south:02}"
    placing = f"OBJECT_STATIC field.ac {longitude} {latitude} {field.elevation} 0\n"
    return {
        f"{folder}/{tile}.stg": placing,
        f"{folder}/field.ac": _model(list(_strips(field, taxi_route))),
    }


def _point(origin: Place, place: Place) -> Point:
    east = (place[1] - origin[1]) * 111_360 * math.cos(math.radians(origin[0]))
    return complex(east, (place[0] - origin[0]) * 110_710)


def _strips(field: Airfield, taxi_route: Sequence[Place]) -> Iterator[_Strip]:
    for start, end in pairwise(_point(field.origin, place) for place in taxi_route):
        yield _Strip("taxiway", start, end, 24)
        yield _Strip("yellow", start, end, 0.4)
    for runway in field.runways:
        start, end = _point(field.origin, runway.start), _point(field.origin, runway.end)
        along = (end - start) / abs(end - start)
        yield _Strip(
            "grass", start - field.verge * along, end + field.verge * along, 2 * field.verge
        )
        yield _Strip("asphalt", start - 30 * along, end + 30 * along, runway.width)
        for metres in range(70, int(abs(end - start)) - 100, 60):
            yield _Strip("white", start + metres * along, start + (metres + 36) * along, 0.9)
        for threshold, ahead in ((start, along), (end, -along)):
            edge = ahead * 1j * (runway.width / 2 - 1)
            yield _Strip("white", start + edge, end + edge, 0.9)
            for side in (-19, -15, -11, -7, -3, 3, 7, 11, 15, 19):
                bar = threshold + ahead * complex(6, side)
                yield _Strip("white", bar, bar + 45 * ahead, 1.8)
            for side in (-14, 14):
                aiming_point = threshold + ahead * complex(300, side)
                yield _Strip("white", aiming_point, aiming_point + 45 * ahead, 8)


def _model(strips: Sequence[_Strip]) -> str:
    """In AC3D's format, where x points south, y up and z west."""
    lines = ["AC3Db"]
    for name, colour in _COLOURS.items():
        lighting = f"rgb {colour} amb {colour} emis 0 0 0 spec 0 0 0 shi 0 trans 0"
        lines.append(f'MATERIAL "{name}" {lighting}')
    lines += ["OBJECT world", "kids 1", "OBJECT poly", f"numvert {4 * len(strips)}"]
    layers = [list(_COLOURS).index(strip.colour) for strip in strips]
    for (_, start, end, width), layer in zip(strips, layers, strict=True):
        left = (end - start) / abs(end - start) * 1j * width / 2
        for corner in (start - left, end - left, end + left, start + left):
            lines.append(f"{-corner.imag:.2f} {0.02 * layer:.2f} {-corner.real:.2f}")
    lines.append(f"numsurf {len(strips)}")
    for number, layer in enumerate(layers):
        lines += ["SURF 0x20", f"mat {layer}", "refs 4"]
        lines += [f"{4 * number + corner} 0 0" for corner in range(4)]
    return "\n".join([*lines, "kids 0", ""])
