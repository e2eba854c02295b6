"""Reads a level's geometry from a WAD file."""

import struct
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Records = NDArray[Any]

NO_SIDE = 0xFFFF
_LEAF = 0x8000


def _signed(*names: str) -> list[tuple[str, str]]:
    return [(name, "<i2") for name in names]


def _unsigned(*names: str) -> list[tuple[str, str]]:
    return [(name, "<u2") for name in names]


# In the order in which they follow a level's marker.
_LUMPS = {
    "things": _signed("x", "y", "angle", "type", "flags"),
    "lines": _unsigned("start", "end", "flags", "special", "tag", "front", "back"),
    "sides": [("look", "V28"), *_unsigned("sector")],
    "vertices": _signed("x", "y"),
    "segments": _unsigned("start", "end", "angle", "line", "reversed", "offset"),
    "leaves": _unsigned("count", "first"),
    "nodes": [*_signed("x", "y", "dx", "dy"), ("boxes", "V16"), *_unsigned("right", "left")],
    "sectors": [*_signed("floor", "ceiling"), ("look", "V18"), *_unsigned("special", "tag")],
}


def wad_path(name: str) -> Path:
    spec = find_spec("vizdoom")
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).with_name(f"{name}.wad")


@dataclass(frozen=True)
class Level:
    things: Records
    lines: Records
    sides: Records
    vertices: Records
    segments: Records
    leaves: Records
    nodes: Records
    sectors: Records

    def lines_with(self, specials: set[int]) -> list[int]:
        return np.flatnonzero(np.isin(self.lines["special"], list(specials))).tolist()

    def sectors_beside(self, line: int) -> list[int]:
        """The sector in front of a line, then the one behind it if there is one."""
        sides = (self.lines["front"][line], self.lines["back"][line])
        return [int(self.sides["sector"][side]) for side in sides if side != NO_SIDE]

    def ends(self, line: int) -> tuple[int, int, int, int]:
        start, end = (self.vertices[self.lines[each][line]].item() for each in ("start", "end"))
        return (*start, *end)

    def sectors_at(self, x: Ints, y: Ints) -> Ints:
        """Each point's sector, by the level's own binary space partition."""
        found = np.empty(len(x), np.int64)
        pending = [(len(self.nodes) - 1, np.arange(len(x)))]
        while pending:
            index, points = pending.pop()
            if not len(points):
                continue
            if index & _LEAF:
                segment = self.segments[self.leaves["first"][index ^ _LEAF]]
                found[points] = self.sectors_beside(segment["line"])[segment["reversed"]]
                continue
            node_x, node_y, dx, dy, _, right, left = self.nodes[index].item()
            on_right = (y[points] - node_y) * dx < dy * (x[points] - node_x)
            pending += [(right, points[on_right]), (left, points[~on_right])]
        return found


def read_level(wad: str, name: str) -> Level:
    with wad_path(wad).open("rb") as file:
        _, count, offset = struct.unpack("<4sii", file.read(12))
        file.seek(offset)
        directory = list(struct.iter_unpack("<ii8s", file.read(16 * count)))
        marker = [entry[2].rstrip(b"\0") for entry in directory].index(name.encode())
        lumps = {}
        for (lump, layout), (start, size, _) in zip(
            _LUMPS.items(), directory[marker + 1 :], strict=False
        ):
            file.seek(start)
            lumps[lump] = np.frombuffer(file.read(size), np.dtype(layout))
    return Level(**lumps)
