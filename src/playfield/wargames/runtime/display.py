"""An episode's own screen, keyboard and mouse: Xvfb inside its sandbox."""

import mmap
import struct

import numpy as np

from playfield.wargames.frames import Frame
from playfield.wargames.runtime import x11
from playfield.wargames.runtime.channel import Channel
from playfield.wargames.runtime.sandbox import START_SECONDS, Sandbox

# A key that is named by one character has that character's code.
_KEYSYMS = {
    "ArrowLeft": 0xFF51,
    "ArrowUp": 0xFF52,
    "ArrowRight": 0xFF53,
    "ArrowDown": 0xFF54,
    "Shift": 0xFFE1,
    "Control": 0xFFE3,
    "Alt": 0xFFE9,
    "Meta": 0xFFEB,
    "Home": 0xFF50,
    "PageUp": 0xFF55,
    "PageDown": 0xFF56,
    "End": 0xFF57,
    "Insert": 0xFF63,
    "Delete": 0xFFFF,
    "Backspace": 0xFF08,
    "Tab": 0xFF09,
    "Enter": 0xFF0D,
    "Escape": 0xFF1B,
    "Space": 0x20,
    **{f"F{number}": 0xFFBD + number for number in range(1, 13)},
}
_BUTTONS = {"left": 1, "middle": 2, "right": 3}
_WHEEL_UP, _WHEEL_DOWN, _WHEEL_LEFT, _WHEEL_RIGHT = 4, 5, 6, 7


class Display:
    """Input is queued: `flush` delivers it. There is no window manager."""

    def __init__(
        self, sandbox: Sandbox, width: int, height: int, *, gl: bool = True, cursor: bool = True
    ) -> None:
        """Without `gl` it starts sooner. `cursor` has X draw its pointer into the frames."""
        self.width = width
        self.height = height
        self._sandbox = sandbox
        self.has_input = False
        ready = Channel.fifo(sandbox, "display", "/tmp/display.fifo")
        sandbox.path("/tmp/.X11-unix").mkdir()
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{width}x{height}x24"]
        command += ["-fbdir", "/tmp", "-nolisten", "tcp", "-noreset", "-s", "0", "-dpi", "96"]
        command += ([] if gl else ["-extension", "GLX"]) + ([] if cursor else ["-nocursor"])
        sandbox.start("display", command, stdout="/tmp/display.fifo")
        number = int(ready.read_until(timeout=START_SECONDS))
        # For the environment of each program that opens a window.
        self.env = {"DISPLAY": f":{number}"}
        self.x = x11.Connection(Channel.connect(sandbox, "display", f"/tmp/.X11-unix/X{number}"))
        self.x.stop_auto_repeat()
        self._keycodes = self.x.keycodes()
        with sandbox.path("/tmp/Xvfb_screen0").open("rb") as file:
            self._screen = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        sandbox.on_close(self._screen.close)
        # The file is in XWD format: a header, a colour map, and the pixels.
        header_size, colours = struct.unpack_from(">I72xI", self._screen)
        self._pixels_start: int = header_size + 12 * colours

    def focus(self, *, fill: bool = False) -> int:
        """Wait for the game's window, give it the keyboard, and return its id.

        `fill` makes it cover the screen, for a game that can't be told its size or place.
        """
        sizes = self._sandbox.wait_until("game", self.x.windows)
        window = max(sizes, key=lambda each: sizes[each][0] * sizes[each][1])
        if fill:
            self.x.place(window, 0, 0, self.width, self.height)
        self.x.focus(window)
        self.x.sync()
        return window

    def key(self, name: str, down: bool) -> None:
        keycode = self._keycodes[_KEYSYMS.get(name) or ord(name)]
        self._input(x11.KEY_PRESS if down else x11.KEY_RELEASE, keycode)

    def button(self, name: str, down: bool) -> None:
        self._input(x11.BUTTON_PRESS if down else x11.BUTTON_RELEASE, _BUTTONS[name])

    def move_mouse(self, x: int, y: int) -> None:
        self._input(x11.MOTION, 0, x, y)

    def move_mouse_by(self, dx: int, dy: int) -> None:
        """For mouse look, where the game has grabbed the pointer."""
        self._input(x11.MOTION, 1, dx, dy)

    def scroll(self, dx: int, dy: int) -> None:
        notches = [_WHEEL_UP if dy > 0 else _WHEEL_DOWN] * abs(dy)
        notches += [_WHEEL_RIGHT if dx > 0 else _WHEEL_LEFT] * abs(dx)
        for button in notches:
            self._input(x11.BUTTON_PRESS, button)
            self._input(x11.BUTTON_RELEASE, button)

    def flush(self) -> None:
        """Return when the queued input is waiting for the game to read it."""
        if self.has_input:
            self.x.sync()
            self.has_input = False

    def frame(self) -> Frame:
        self.x.sync()  # a display that has died leaves its last picture behind
        count = self.height * self.width * 4
        pixels = np.frombuffer(self._screen, np.uint8, count, self._pixels_start).copy()
        return Frame(pixels.reshape(self.height, self.width, 4), "BGRX")

    def _input(self, event: int, detail: int, x: int = 0, y: int = 0) -> None:
        self.x.fake_input(event, detail, x, y)
        self.has_input = True
