"""What a game's folder provides: a `Game` that describes it, and a `Session` that runs it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

from playfield.episode import GameError
from playfield.wargames.missions import Mission, State
from playfield.wargames.primitives import Primitive
from playfield.wargames.scripts import Script
from playfield.wargames.trials import Trials

if TYPE_CHECKING:
    from playfield.wargames.frames import Frame

# Fields of every game's state. A session gives `mission.*`, and the episode adds `tick`.
COMMON_FIELDS = {
    "tick": "Ticks since the start",
    "mission.finished": "The mission is won",
    "mission.failed": "The mission is lost",
    "mission.progress": "Share of the way to the goal, from 0 at the start to 1",
}


@dataclass(frozen=True)
class Launch:
    mission: Mission
    seed: int
    width: int
    height: int


class Session(ABC):
    """One running game: in play, with a frame drawn, and frozen except inside `advance`.

    Input has been checked against the `Game`, never presses what is already down, and takes effect
    in the next tick. Calls come one at a time, but from any thread. A game that has died or hung
    raises GameError. (The episode itself makes up the time that passes under a realtime clock.)
    """

    @abstractmethod
    def key(self, name: str, down: bool) -> None: ...

    def button(self, name: str, down: bool) -> None:
        raise NotImplementedError

    def move_mouse(self, x: int, y: int) -> None:
        raise NotImplementedError

    def scroll(self, dx: int, dy: int) -> None:
        raise NotImplementedError

    @abstractmethod
    def advance(self, ticks: int, draw: bool) -> int:
        """Run one or more ticks, and draw the last if `draw`. Drawing must not change the play.

        Returns the ticks run: fewer, even 0, only if the game has been won or lost.
        """

    @abstractmethod
    def frame(self) -> "Frame":
        """A copy of the last frame drawn."""

    @abstractmethod
    def state(self) -> State:
        """The trusted state now, with all of `Game.fields`. Reading it changes nothing."""

    @abstractmethod
    def close(self) -> None:
        """End every process and remove every file. Safe to call twice, or after an error."""


@dataclass(frozen=True)
class Lack:
    """Something that this machine lacks, and the line that mends it."""

    problem: str
    remedy: str


class Installer(ABC):
    """Puts a game on this machine."""

    # Said before anything is fetched: the terms of non-free content.
    terms: str | None = None

    @property
    @abstractmethod
    def download_mb(self) -> int: ...

    @abstractmethod
    def installed(self) -> bool:
        """Quick: `playfield games` asks every game."""

    @abstractmethod
    def lacks(self) -> list[Lack]:
        """What the host needs before the game can be installed and played."""

    @abstractmethod
    def install(self, report: Callable[[str], None], source: Path | None = None) -> None:
        """Install, from the user's own copy if `source` is given. `report` shows progress."""

    @abstractmethod
    def uninstall(self) -> None: ...


class Game(ABC):
    """Describes a game, whether or not it is installed.

    Its reward profiles lie in `profiles/*.yaml` in its folder, and missions that are written as
    data in `missions/*.yaml`.
    """

    id: str
    title: str
    # The game's release.
    release: str
    # Rises whenever the same seed and calls could give another result.
    version: int = 1
    installer: Installer
    memory_mb: int
    # True once `verify` has passed on the real game.
    verified: bool = False
    # How far a replay drifts, if it isn't exact.
    drift: str | None = None
    # What a user should know wherever the game is named.
    caveat: str | None = None

    tick_ms: Fraction
    # The state is scored on every tick that is a multiple of this, wherever steps begin and end,
    # so that rewards don't depend on how play is cut into steps. None scores it once a step: right
    # only if the session stops on a win or loss, and keeps running totals and records itself.
    # Such a session is drawn before each reading, and read more often if a mission has conditions.
    probe_ticks: int | None

    # The keys, by their names in `controls.KEYS`, and the mouse buttons that reach the game.
    keys: frozenset[str]
    buttons: frozenset[str] = frozenset()
    uses_pointer: bool = False
    uses_wheel: bool = False
    # For the prompt.
    controls: str

    # Each field of the state beside COMMON_FIELDS, with its meaning. A name that ends in `.*`
    # stands for fields that are 0 until they appear, such as `objective.*`.
    fields: Mapping[str, str]
    # Beside COMMON_PRIMITIVES.
    primitives: Mapping[str, Primitive]

    @abstractmethod
    def missions(self) -> Iterable[Mission]: ...

    @abstractmethod
    def start(self, launch: Launch) -> Session:
        """Called only if `can_start`. Cleans up after itself if it fails."""

    @abstractmethod
    def reference(self, mission: Mission) -> Script | None:
        """A script that wins `mission`, on the first evaluation seed at least. Quick to ask."""

    @abstractmethod
    def trials(self) -> Trials: ...

    @property
    def default_mission(self) -> str:
        return self.trials().mission

    def check_start(self, start: Mapping[str, Any]) -> None:
        """Raise ValueError if a user's mission can't start so. Its keys are known to be ours."""
        if not any(start == mission.start for mission in self.missions()):
            raise ValueError(f"{self.title} takes only the start of one of its own missions")

    def check_size(self, width: int, height: int) -> None:  # noqa: B027
        """Raise ValueError if the game can't draw frames of this size."""

    def can_start(self, mission: Mission) -> bool:
        """Whether what `mission` needs is installed."""
        return self.installer.installed()

    def require_installed(self, mission: Mission) -> None:
        if not self.can_start(mission):
            raise GameError(f"{self.title} is not installed. Run: playfield install {self.id}")

    def has_field(self, name: str) -> bool:
        family = name.partition(".")[0] + ".*"
        return name in COMMON_FIELDS or name in self.fields or family in self.fields
