"""Installs OpenRA's official AppImage, and the art that OpenRA's own installer would fetch."""

import shutil
import struct
from pathlib import Path

from playfield.episode import GameError
from playfield.wargames.runtime.installer import DebianInstaller
from playfield.wargames.runtime.root import Report

RELEASE = "release-20231010"
ENGINE = "opt/openra/usr/lib/openra"
CONTENT = "opt/content"

_APPIMAGE = "OpenRA-Red-Alert-x86_64.AppImage"
_ART = "ra-quickinstall.zip"
_OWN_ART = "Content/ra/v2"
_NEEDED_ART = ("conquer.mix", "expand/expand2.mix", "cnc/desert.mix")
_LIBRARIES = ("libfreetype6", "libgl1", "libopenal1", "libsdl2-2.0-0", "libssl3t64", "libstdc++6")
_MAX_MIRRORS = 10


class RedAlertInstaller(DebianInstaller):
    terms = (
        "OpenRA is under the GPL. Red Alert's art and sound belong to Electronic Arts, who "
        "released them as freeware: they are not free content, and are for non-commercial use."
    )
    # Its makers publish no checksum for the AppImage. The art's is in OpenRA's own installer.
    url = f"https://github.com/OpenRA/OpenRA/releases/download/{RELEASE}/{_APPIMAGE}"
    mirrors_url = "https://www.openra.net/packages/ra-quickinstall-mirrors.txt"
    art_sha1 = "44241f68e69db9511db82cf83c174737ccda300b"

    def __init__(self) -> None:
        super().__init__("redalert", (*_LIBRARIES, "squashfs-tools"), 200, revision=RELEASE)

    def add_files(self, draft: Path, report: Report, source: Path | None) -> None:
        """`source` is the AppImage, or a folder with it or the art. The rest is downloaded."""
        from playfield.wargames.runtime.releases import download

        image = source / _APPIMAGE if source and source.is_dir() else source
        if source and not any(each.exists() for each in (source / _ART, source / _OWN_ART)):
            if not (image and image.exists()):
                raise GameError(f"{source} holds none of {_APPIMAGE}, {_ART} and {_OWN_ART}.")
            source = None
        if not (image and image.exists()):
            download(self.url, image := draft.with_name(_APPIMAGE), report)
        _unpack_image(image, draft)
        self.add_art(draft / CONTENT, report, source)

    def add_art(self, folder: Path, report: Report, source: Path | None) -> None:
        from playfield.wargames.runtime.releases import check_digest, unzip

        if source and (source / _OWN_ART).is_dir():
            # A film would stop the game while it plays.
            shutil.copytree(source / _OWN_ART, folder, ignore=shutil.ignore_patterns("movies"))
        else:
            archive = source / _ART if source else self._download_art(folder.parent, report)
            check_digest(archive, "sha1", self.art_sha1)
            unzip(archive, folder)
            if not source:
                archive.unlink()
        if absent := [name for name in _NEEDED_ART if not (folder / name).is_file()]:
            raise GameError(f"Red Alert's art lacks {', '.join(absent)}.")

    def _download_art(self, folder: Path, report: Report) -> Path:
        from playfield.wargames.runtime.releases import check_digest, download

        download(self.mirrors_url, archive := folder / _ART, report)
        listed = archive.read_text(errors="replace").split()
        for url in [each for each in listed if each.startswith("http")][:_MAX_MIRRORS]:
            try:
                download(url, archive, report)
                check_digest(archive, "sha1", self.art_sha1)
            except GameError as error:
                report(str(error))
            else:
                return archive
        raise GameError(f"No mirror gave {_ART}. Try again, or give your own copy with --from.")


def _unpack_image(image: Path, draft: Path) -> None:
    """An AppImage is a program with a SquashFS behind it. The program is never run."""
    from playfield.wargames.runtime.sandbox import Sandbox

    with image.open("rb") as file:
        header = file.read(64).ljust(64)
        sections_at, section_size, sections = struct.unpack_from("<40xQ10xHH", header)
        offset = sections_at + section_size * sections
        file.seek(min(offset, image.stat().st_size))
        if header[:4] != b"\x7fELF" or file.read(4) != b"hsqs":
            raise GameError(f"{image.name} is not an AppImage. Give {_APPIMAGE}.")
    with Sandbox(draft, {"/tmp/image": image.resolve()}, writable=True) as sandbox:
        options = ["-quiet", "-no-progress", "-no-xattrs", "-offset", str(offset)]
        sandbox.run("unpacker", ["unsquashfs", *options, "-dest", "/opt/openra", "/tmp/image"])
    version = draft / ENGINE / "VERSION"
    is_red_alert = (draft / ENGINE / "mods/ra").is_dir() and version.is_file()
    if not is_red_alert or version.read_text().strip() != RELEASE:
        raise GameError(f"{image.name} is not Red Alert from OpenRA's {RELEASE}.")
