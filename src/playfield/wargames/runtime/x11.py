"""The few requests of the X protocol that the display needs.

An X library would bring no deadline for a hung server, nor a way to a socket inside the sandbox.
"""

import struct

from playfield.episode import GameError
from playfield.wargames.runtime.channel import Channel

KEY_PRESS, KEY_RELEASE, BUTTON_PRESS, BUTTON_RELEASE, MOTION = 2, 3, 4, 5, 6

_GET_WINDOW_ATTRIBUTES, _MAP_WINDOW, _UNMAP_WINDOW, _CONFIGURE_WINDOW = 3, 8, 10, 12
_GET_GEOMETRY, _QUERY_TREE, _SET_INPUT_FOCUS, _GET_INPUT_FOCUS = 14, 15, 42, 43
_QUERY_EXTENSION, _GET_KEYBOARD_MAPPING, _CHANGE_KEYBOARD_CONTROL = 98, 101, 102
_ERROR, _REPLY, _BAD_WINDOW, _BAD_DRAWABLE, _VIEWABLE = 0, 1, 3, 9, 2


class Connection:
    """Requests are queued until one needs a reply, or until `sync`."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._queue = bytearray()
        self._sequence = 0
        channel.send(struct.pack("<cxHHHHxx", b"l", 11, 0, 0, 0))
        accepted, words = struct.unpack("<B5xH", channel.read(8))
        setup = channel.read(4 * words)
        if accepted != 1:
            raise GameError(f"The display refused the connection: {setup!r}")
        vendor, formats, *self._keycode_range = struct.unpack_from("<16xH3xB4xBB", setup)
        self._root: int = struct.unpack_from("<I", setup, 32 + -(-vendor // 4) * 4 + 8 * formats)[0]
        self._xtest = self._ask(_QUERY_EXTENSION, struct.pack("<H2x8s", 5, b"XTEST"))[9]

    def sync(self) -> None:
        """Return when the server has done all that was asked, and has told the game."""
        self._ask(_GET_INPUT_FOCUS)

    def fake_input(self, event: int, detail: int, x: int = 0, y: int = 0) -> None:
        """For MOTION, a `detail` of 1 makes it relative."""
        self._tell(self._xtest, struct.pack("<BB2xII8xhh8x", event, detail, 0, 0, x, y), 2)

    def keycodes(self) -> dict[int, int]:
        """The lowest keycode that gives each keysym unshifted."""
        first, last = self._keycode_range
        reply = self._ask(_GET_KEYBOARD_MAPPING, struct.pack("<BB2x", first, last - first + 1))
        keysyms = memoryview(reply)[32:].cast("I")[:: reply[1]]
        return {keysym: first + index for index, keysym in reversed(list(enumerate(keysyms)))}

    def stop_auto_repeat(self) -> None:
        self._tell(_CHANGE_KEYBOARD_CONTROL, struct.pack("<II", 0x80, 0))

    def windows(self) -> dict[int, tuple[int, int]]:
        """The width and height of each top-level window on show, from bottom to top."""
        sizes = {}
        tree = self._ask(_QUERY_TREE, struct.pack("<I", self._root))
        for window in memoryview(tree)[32:].cast("I"):
            attributes = self._ask(_GET_WINDOW_ATTRIBUTES, struct.pack("<I", window))
            geometry = self._ask(_GET_GEOMETRY, struct.pack("<I", window))
            if attributes and geometry and attributes[26] == _VIEWABLE:
                sizes[window] = struct.unpack_from("<HH", geometry, 16)
        return sizes

    def focus(self, window: int) -> None:
        revert_to_pointer = 1
        self._tell(_SET_INPUT_FOCUS, struct.pack("<II", window, 0), revert_to_pointer)

    def place(self, window: int, x: int, y: int, width: int, height: int) -> None:
        self._tell(_CONFIGURE_WINDOW, struct.pack("<IH2xiiII", window, 0xF, x, y, width, height))

    def show(self, window: int, shown: bool) -> None:
        self._tell(_MAP_WINDOW if shown else _UNMAP_WINDOW, struct.pack("<I", window))

    def _tell(self, opcode: int, body: bytes = b"", detail: int = 0) -> None:
        self._queue += struct.pack("<BBH", opcode, detail, 1 + len(body) // 4) + body
        self._sequence = (self._sequence + 1) & 0xFFFF

    def _ask(self, opcode: int, body: bytes = b"") -> bytes:
        """The reply, which is empty if it was about a window that has gone meanwhile."""
        self._tell(opcode, body)
        self._channel.send(bytes(self._queue))
        self._queue.clear()
        while True:
            message = self._channel.read(32)
            kind, code, sequence, words = struct.unpack_from("<BBHI", message)
            if kind == _REPLY:
                return message + self._channel.read(4 * words)
            if kind == _ERROR and code not in (_BAD_WINDOW, _BAD_DRAWABLE):
                raise GameError(f"The display refused request {message[10]} with error {code}.")
            if kind == _ERROR and sequence == self._sequence:
                return b""
