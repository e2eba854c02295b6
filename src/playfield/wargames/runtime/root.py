"""A private Debian root in the user's cache, made with no root rights."""

import os
import shlex
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from playfield.episode import GameError
from playfield.wargames.runtime.host import cache_folder

Report = Callable[[str], None]

STABLE = "trixie"

# No install script runs, so nothing is implied: not even a shell.
_ESSENTIAL = ("coreutils", "dash", "libc-bin", "proot")
_MERGED_USR = 'for d in bin sbin lib lib64; do mkdir -p "$1/usr/$d"; ln -s "usr/$d" "$1/$d"; done'
_HOST_APT_SETTINGS = ("Acquire::http", "Acquire::https", "Acquire::Check-Valid-Until")
_ETC = {
    "passwd": "player:x:1000:1000::/home/player:/bin/sh\n",
    "group": "player:x:1000:\n",
    "hosts": "127.0.0.1 localhost playfield\n",
    "machine-id": "1" * 32 + "\n",
}
_RECIPE = "recipe.txt"


@dataclass(frozen=True)
class Root:
    """The root is there whole, and made from this very recipe, or it is not `installed`."""

    name: str
    packages: tuple[str, ...]
    download_mb: int
    suite: str = STABLE
    # Whatever else decides its contents.
    revision: str = ""

    @property
    def path(self) -> Path:
        return cache_folder() / "roots" / self.name

    def installed(self) -> bool:
        try:
            return (self.path / _RECIPE).read_text() == self._recipe()
        except FileNotFoundError:
            return False

    def install(self, report: Report, finish: Callable[[Path], None] | None = None) -> None:
        """`finish` may add to the root before it is put in place."""
        with self._locked(report):
            if self.installed():
                return
            with self._workshop() as workshop:
                draft = workshop / "root"
                self._bootstrap(draft, report)
                if finish:
                    finish(draft)
                (draft / _RECIPE).write_text(self._recipe())
                with suppress(FileNotFoundError):
                    self.path.rename(workshop / "outdated")
                draft.rename(self.path)

    def uninstall(self) -> None:
        with self._locked(lambda line: None), self._workshop() as workshop:
            if self.path.exists():
                self.path.rename(workshop / "root")

    def _selection(self) -> list[str]:
        return sorted({*_ESSENTIAL, *self.packages})

    def _recipe(self) -> str:
        return "\n".join([self.suite, *self._selection(), self.revision])

    @contextmanager
    def _locked(self, report: Report) -> Iterator[None]:
        from filelock import FileLock, Timeout

        self.path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.path.parent / f".{self.name}.lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            report(f"Waiting for another install of {self.name}")
            lock.acquire()
        try:
            yield
        finally:
            lock.release()

    @contextmanager
    def _workshop(self) -> Iterator[Path]:
        """A folder for unfinished work. Those that a killed install left go first."""
        prefix = f".{self.name}.partial-"
        for left in self.path.parent.glob(prefix + "*"):
            shutil.rmtree(left, ignore_errors=True)
        with tempfile.TemporaryDirectory(prefix=prefix, dir=self.path.parent) as folder:
            yield Path(folder)

    def _bootstrap(self, draft: Path, report: Report) -> None:
        apt_settings = draft.with_name("apt.conf")
        apt_settings.write_bytes(
            subprocess.check_output(["apt-config", "dump", *_HOST_APT_SETTINGS])
        )
        mirror = os.environ.get("PLAYFIELD_DEBIAN_MIRROR")
        command = [
            *("mmdebstrap", "--mode=chrootless", "--variant=extract", "--skip=check/chrootless"),
            *("--format=directory", f"--aptopt={apt_settings}"),
            f"--setup-hook={_MERGED_USR}",
            f"--include={','.join(self._selection())}",
            *(self.suite, str(draft), *([mirror] if mirror else [])),
        ]
        log = draft.with_name("log")
        with log.open("wb") as output:
            process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, process_group=0
            )
        try:
            self._follow(process, draft, log, report)
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()
        if process.returncode:
            ending = "\n".join(log.read_text(errors="replace").splitlines()[-15:])
            raise GameError(
                f"Installing {self.name} failed in `{shlex.join(command[:3])}`:\n{ending}"
            )
        shutil.rmtree(draft / "etc/apt")  # a proxy's address may hold a password
        for host_file in ("resolv.conf", "hostname"):
            (draft / "etc" / host_file).unlink(missing_ok=True)
        for name, text in _ETC.items():
            (draft / "etc" / name).write_text(text)
        (draft / "opt").mkdir(exist_ok=True)

    def _follow(
        self, process: "subprocess.Popen[bytes]", draft: Path, log: Path, report: Report
    ) -> None:
        said = None
        while process.poll() is None:
            if b"extracting archives" in log.read_bytes():
                line = f"Unpacking {self.name}"
            else:
                done = _megabytes(draft / "var/cache/apt/archives")
                line = f"Downloading {self.name}: {done} of {max(done, self.download_mb)} MB"
            if line != said:
                report(said := line)
            with suppress(subprocess.TimeoutExpired):
                process.wait(1)


def _megabytes(folder: Path) -> int:
    total = 0
    for file in folder.glob("**/*.deb"):
        with suppress(FileNotFoundError):  # apt moves each one when it is whole
            total += file.stat().st_size
    return round(total / 1e6)
