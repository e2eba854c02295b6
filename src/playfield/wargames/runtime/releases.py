"""Downloads a game's official release, checks it and unpacks it."""

import hashlib
import http.client
import stat
import urllib.request
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from playfield.episode import GameError

TIMEOUT_SECONDS = 60
MAX_BYTES = 2_000_000_000
MAX_FILES = 100_000
_CHUNK_BYTES = 1 << 20
_REPORT_EVERY_CHUNKS = 16


def download(url: str, path: Path, report: Callable[[str], None]) -> None:
    """Write the whole of `url` to `path`, or raise GameError."""
    report(f"Downloading {url}")
    try:
        with urllib.request.urlopen(url, timeout=TIMEOUT_SECONDS) as reply, path.open("wb") as file:
            for chunks, chunk in enumerate(iter(lambda: reply.read(_CHUNK_BYTES), b""), 1):
                file.write(chunk)
                if file.tell() > MAX_BYTES:
                    raise OSError(f"it is larger than {MAX_BYTES:,} bytes")
                if chunks % _REPORT_EVERY_CHUNKS == 0:
                    report(f"{file.tell() // 1_000_000} MB")
            # Reading in chunks doesn't notice a connection that closes early.
            if reply.length:
                raise OSError("the connection closed early")
    except (OSError, http.client.HTTPException) as error:
        raise GameError(
            f"Can't download {url}: {error}. Try again, or give your own copy with --from."
        ) from None


def check_digest(path: Path, algorithm: str, expected: str) -> None:
    """`algorithm` is one of hashlib's, or `git` for the id that Git gives a file."""
    digest = hashlib.new(algorithm.replace("git", "sha1"))
    if algorithm == "git":
        digest.update(b"blob %d\0" % path.stat().st_size)
    with path.open("rb") as file:
        found = hashlib.file_digest(file, lambda: digest).hexdigest()
    if found != expected:
        raise GameError(
            f"{path.name} is not the pinned release: its checksum is {found}, not {expected}."
        )


def unzip(archive: Path, folder: Path) -> None:
    """Unpack plain files only, and only inside `folder`. Programs stay executable."""
    try:
        with zipfile.ZipFile(archive) as files:
            members = files.infolist()
            if len(members) > MAX_FILES or sum(each.file_size for each in members) > MAX_BYTES:
                raise ValueError(f"it holds over {MAX_FILES:,} files or {MAX_BYTES:,} bytes")
            for member in members:
                name, mode = PurePosixPath(member.filename), member.external_attr >> 16
                if name.is_absolute() or ".." in name.parts or stat.S_ISLNK(mode):
                    raise ValueError(f"{member.filename!r} is a link, or lies outside it")
                path = Path(files.extract(member, folder))
                if mode & stat.S_IXUSR:
                    path.chmod(0o755)
    except (ValueError, RuntimeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise GameError(f"Can't unpack {archive.name}: {error}.") from None
