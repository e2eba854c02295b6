"""Installs the official release, and Java to run it."""

import shutil
import zipfile
from pathlib import Path

from playfield.episode import GameError
from playfield.wargames.runtime.installer import DebianInstaller
from playfield.wargames.runtime.root import Report

BUILD = 146
JAR = "opt/Mindustry.jar"

_PACKAGES = ("openjdk-21-jre-headless", "libgl1", "libsdl2-2.0-0")


class MindustryInstaller(DebianInstaller):
    url = f"https://github.com/Anuken/Mindustry/releases/download/v{BUILD}/Mindustry.jar"
    # As Flathub's package of this release gives it.
    sha256 = "3ab0e46c3cbdc863529ba05e804847ef00e3dbdb4567b5c27c5e6dce071b93f9"

    def __init__(self) -> None:
        super().__init__("mindustry", _PACKAGES, download_mb=260, revision=f"v{BUILD}")

    def add_files(self, draft: Path, report: Report, source: Path | None) -> None:
        from playfield.wargames.runtime.releases import check_digest, download

        jar = draft / JAR
        jar.parent.mkdir(parents=True, exist_ok=True)
        if source is None:
            download(self.url, jar, report)
            check_digest(jar, "sha256", self.sha256)
        elif _is_release(source):
            shutil.copyfile(source, jar)
        else:
            raise GameError(f"{source} is not the Mindustry.jar of v{BUILD}.")


def _is_release(jar: Path) -> bool:
    """The server's file lacks the launcher, and Steam's would look for Steam."""
    try:
        with zipfile.ZipFile(jar) as files:
            files.getinfo("mindustry/desktop/DesktopLauncher.class")
            version = files.read("version.properties").decode(errors="replace").split()
    except (OSError, KeyError, zipfile.BadZipFile):
        return False
    return f"build={BUILD}" in version and "modifier=steam" not in version
