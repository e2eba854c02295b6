"""The command lines that put a shell inside a root: bubblewrap's, and the unsandboxed one."""

import shutil
import sys
import sysconfig
from collections.abc import Mapping
from pathlib import Path

HOME = "/home/player"

_ENVIRONMENT = {
    "HOME": HOME,
    "USER": "player",
    "PATH": "/usr/bin:/usr/sbin:/usr/games",
    "LANG": "C.UTF-8",
    "TZ": "UTC",
    "XDG_RUNTIME_DIR": "/tmp",
    # One episode is to take one core, and a home's shader cache would never be read again.
    "LP_NUM_THREADS": "0",
    "MESA_SHADER_CACHE_DISABLE": "true",
    "ALSOFT_DRIVERS": "null",
    "SDL_AUDIODRIVER": "dummy",
}
_SHELL = ["/usr/bin/env", "-i", *(f"{name}={text}" for name, text in _ENVIRONMENT.items()), "sh"]


def bubblewrap(root: Path, mounts: Mapping[str, Path], writable: bool) -> list[str]:
    """The shell is process 1, so all else ends with it. `--die-with-parent` is no use here: it
    follows the thread that started the sandbox, and a pool's thread may end first."""
    # The same addresses in every run, as games order and hash things by address.
    command = [_found("setarch"), "--addr-no-randomize", _found("bwrap")]
    command += ["--unshare-all", "--unshare-user", "--uid", "1000", "--gid", "1000"]
    command += ["--as-pid-1", "--new-session", "--cap-drop", "ALL", "--hostname", "playfield"]
    for folder in ("usr", "etc", "opt", "var"):
        command += ["--bind" if writable else "--ro-bind", str(root / folder), f"/{folder}"]
    for link in ("bin", "sbin", "lib", "lib64"):
        command += ["--symlink", f"usr/{link}", f"/{link}"]
    command += ["--proc", "/proc", "--dev", "/dev", "--dir", "/tmp", "--dir", HOME]
    for inside, outside in mounts.items():
        command += ["--ro-bind", str(outside), inside]
    return [*command, "--chdir", HOME, *_SHELL]


def unsandboxed(root: Path, mounts: Mapping[str, Path], files: Path) -> list[str]:
    """PRoot gives the same view of the files with no namespace, but it confines nothing."""
    libraries = root / "usr/lib" / sysconfig.get_config_var("MULTIARCH")
    loader = next(libraries.glob("ld-linux*"))
    proot = [sys.executable, "-IS", str(Path(__file__).with_name("older_kernel.py"))]
    proot += [str(loader), "--library-path", str(libraries), str(root / "usr/bin/proot")]
    proot += ["-r", str(root), "-i", "1000:1000", "-w", HOME, "-b", "/proc", "-b", "/dev"]
    for inside, outside in {"/tmp": files / "tmp", "/home": files / "home", **mounts}.items():
        proot += ["-b", f"{outside}:{inside}"]
    # The outer shell outlasts the game's process group, and Python too, to remove the files.
    script = 'trap : PIPE; PROOT_TMP_DIR="$0" setsid --wait "$@"; rm -rf "$0"'
    return [_found("sh"), "-c", script, str(files), *proot, *_SHELL]


def _found(program: str) -> str:
    return shutil.which(program) or program
