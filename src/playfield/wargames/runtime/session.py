"""`Session`, as far as it is the same for every game on the runtime."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import ClassVar

from playfield.wargames.frames import Frame
from playfield.wargames.game import Launch, Session
from playfield.wargames.runtime.clock import SHIM, Clock
from playfield.wargames.runtime.compiler import shim_library
from playfield.wargames.runtime.display import Display
from playfield.wargames.runtime.installer import DebianInstaller
from playfield.wargames.runtime.launcher import HOME
from playfield.wargames.runtime.sandbox import START_SECONDS, Sandbox


class DisplaySession(Session):
    """A sandbox with a display. The game gives `begin`, `advance` and `state`.

    `advance` calls `display.flush()` before it lets the game run.
    """

    # Whether the game draws with OpenGL, and whether frames show X's own pointer.
    gl: ClassVar[bool] = True
    cursor: ClassVar[bool] = True

    def __init__(
        self, installer: DebianInstaller, launch: Launch, mounts: Mapping[str, Path] | None = None
    ) -> None:
        self.launch = launch
        self.sandbox = Sandbox(installer.root.path, {SHIM: shim_library(), **(mounts or {})})
        try:
            size = (launch.width, launch.height)
            self.display = Display(self.sandbox, *size, gl=self.gl, cursor=self.cursor)
            self.begin()
        except BaseException:
            self.close()
            raise

    @abstractmethod
    def begin(self) -> None:
        """Start the game, and bring it into play with a frame drawn."""

    def key(self, name: str, down: bool) -> None:
        self.display.key(name, down)

    def button(self, name: str, down: bool) -> None:
        self.display.button(name, down)

    def move_mouse(self, x: int, y: int) -> None:
        self.display.move_mouse(x, y)

    def scroll(self, dx: int, dy: int) -> None:
        self.display.scroll(dx, dy)

    def frame(self) -> Frame:
        return self.display.frame()

    def close(self) -> None:
        self.sandbox.close()


class LockstepSession(DisplaySession):
    """A game under the shim. The game gives `begin`, which calls `start_game`, and `state`."""

    # How many frames in a row must be drawn for the last to be right.
    frames_to_draw: ClassVar[int] = 1
    # For a game whose other threads stay busy while its own is held.
    freezes: ClassVar[bool] = False
    # GLFW swaps once before it shows its window.
    hidden_swaps: ClassVar[int] = 0

    clock: Clock

    def start_game(
        self,
        command: Sequence[str],
        env: Mapping[str, str] | None = None,
        *,
        tick_ms: Fraction | int,
        cwd: str = HOME,
        stdin: str = "/dev/null",
        stdout: str | None = None,
    ) -> None:
        """Returns with the game held at the first swap that shows, and its window focused."""
        self.clock = Clock(
            self.sandbox,
            command,
            {**self.display.env, **(env or {})},
            tick_ms=tick_ms,
            seed=self.launch.seed,
            cwd=cwd,
            stdin=stdin,
            stdout=stdout,
        )
        if self.hidden_swaps:
            self.clock.run(self.hidden_swaps, self.hidden_swaps, START_SECONDS)
        self.display.focus()

    def advance(self, ticks: int, draw: bool) -> int:
        """Stops early if `clock.watch` trips. The last frame drawn is then an older one."""
        self.display.flush()
        return self.clock.run(ticks, self.frames_to_draw if draw else 0)

    def frame(self) -> Frame:
        if self.freezes:
            self.clock.freeze()
        return self.display.frame()
