"""Builds the clock shim with Debian's own compiler, so that it fits the libc of every root."""

import hashlib
from functools import cache
from pathlib import Path

from playfield.episode import GameError
from playfield.wargames.runtime.root import Root

COMPILER = Root("compiler", ("gcc", "libc6-dev"), download_mb=75)

_SOURCE = Path(__file__).with_name("shim")
_FLAGS = "-O2 -shared -fPIC -fvisibility=hidden -fno-delete-null-pointer-checks"


@cache
def _fingerprint() -> str:
    sources = b"".join(file.read_bytes() for file in sorted(_SOURCE.glob("*.[ch]")))
    return hashlib.sha256(_FLAGS.encode() + sources).hexdigest()[:16]


def shim_library() -> Path:
    """The shim as its source now stands, built if need be."""
    from filelock import FileLock

    from playfield.wargames.runtime.sandbox import Sandbox

    library = COMPILER.path / f"shim-{_fingerprint()}.so"
    if library.exists():
        return library
    if not COMPILER.installed():
        raise GameError("The clock shim's compiler is missing: run `playfield install` again.")
    with FileLock(COMPILER.path / "shim.lock"):
        if not library.exists():
            with Sandbox(COMPILER.path, {"/shim": _SOURCE}) as sandbox:
                sandbox.run("compiler", ["sh", "-c", f"gcc {_FLAGS} -o /tmp/shim.so /shim/*.c"])
                draft = library.with_suffix(".partial")
                draft.write_bytes(sandbox.path("/tmp/shim.so").read_bytes())
                draft.rename(library)
    return library
