"""`playfield install` for a game that lives in a Debian root."""

from collections.abc import Sequence
from pathlib import Path

from playfield.episode import GameError
from playfield.wargames.game import Installer, Lack
from playfield.wargames.runtime import host
from playfield.wargames.runtime.compiler import COMPILER, shim_library
from playfield.wargames.runtime.root import STABLE, Report, Root

_RUNTIME_PACKAGES = ("socat", "xkb-data", "xvfb")
_SETUP_SECONDS = 600


class DebianInstaller(Installer):
    """Installs `packages`, then runs the shell lines of `setup` in the root, which they may change.

    A game that is not in Debian overrides `add_files`, and names its release in `revision`.
    """

    def __init__(
        self,
        name: str,
        packages: Sequence[str],
        download_mb: int,
        *,
        suite: str = STABLE,
        setup: Sequence[str] = (),
        revision: str = "",
    ) -> None:
        self.root = Root(
            name,
            (*_RUNTIME_PACKAGES, *packages),
            download_mb,
            suite,
            "\n".join([*setup, revision]),
        )
        self._setup = setup

    @property
    def download_mb(self) -> int:
        return sum(root.download_mb for root in (self.root, COMPILER) if not root.installed())

    def installed(self) -> bool:
        return self.root.installed() and COMPILER.installed()

    def lacks(self) -> list[Lack]:
        return host.lacks_to_play() + ([] if self.installed() else host.lacks_to_install())

    def install(self, report: Report, source: Path | None = None) -> None:
        if source and type(self).add_files is DebianInstaller.add_files:
            raise ValueError(f"{self.root.name} comes from Debian, and takes no copy of your own.")
        if lacks := self.lacks():
            raise GameError(host.explain(lacks))
        COMPILER.install(report)
        report("Building the clock shim")
        shim_library()
        self.root.install(report, lambda draft: self._finish(draft, report, source))

    def uninstall(self) -> None:
        self.root.uninstall()
        games = {path.name for path in self.root.path.parent.glob("[!.]*")} - {COMPILER.name}
        if not games:
            COMPILER.uninstall()

    def add_files(self, draft: Path, report: Report, source: Path | None) -> None:
        """Put what Debian lacks under `draft / "opt"`. If this raises, nothing is installed."""

    def _finish(self, draft: Path, report: Report, source: Path | None) -> None:
        from playfield.wargames.runtime.sandbox import Sandbox

        self.add_files(draft, report, source)
        if not self._setup:
            return
        report(f"Setting up {self.root.name}")
        with Sandbox(draft, writable=True) as sandbox:
            for line in self._setup:
                sandbox.run("setup", ["sh", "-ec", line], timeout=_SETUP_SECONDS)
