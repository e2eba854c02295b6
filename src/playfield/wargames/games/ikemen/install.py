"""Installs the official Linux release."""

from pathlib import Path

from playfield.episode import GameError
from playfield.wargames.runtime.installer import DebianInstaller
from playfield.wargames.runtime.root import Report

RELEASE = "v0.99.0"
FOLDER = "opt/ikemen"
PROGRAM = "Ikemen_GO_Linux"

_ARCHIVE = f"Ikemen_GO-{RELEASE}-linux.zip"
_LIBRARIES = ("libasound2t64", "libgl1", "libgtk-3-0t64", "libxxf86vm1")


class IkemenInstaller(DebianInstaller):
    terms = (
        "The engine is under the MIT licence. Elecbyte's fighters, stages, sounds and fonts are "
        "under CC BY-NC 3.0, which forbids commercial use."
    )
    # Its makers publish no checksum.
    url = f"https://github.com/ikemen-engine/Ikemen-GO/releases/download/{RELEASE}/{_ARCHIVE}"

    def __init__(self) -> None:
        super().__init__("ikemen", _LIBRARIES, download_mb=200, revision=RELEASE)

    def add_files(self, draft: Path, report: Report, source: Path | None) -> None:
        from playfield.wargames.runtime.releases import download, unzip

        if source is None:
            download(self.url, source := draft.with_name(_ARCHIVE), report)
        elif source.is_dir():
            raise GameError(f"{source} is a folder. Give the file {_ARCHIVE}.")
        folder = draft / FOLDER
        unzip(source, folder)
        program, version = folder / PROGRAM, folder / "external/script/version"
        if not (program.is_file() and version.is_file() and RELEASE in version.read_text().split()):
            raise GameError(f"{source.name} is not {_ARCHIVE}.")
        program.chmod(0o755)
