"""What the runtime needs of this machine, and the settings that it takes from it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playfield.wargames.game import Lack

_KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")

NO_NAMESPACES = (
    "Allow them (on Ubuntu: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0), or use "
    "Playfield's Dockerfile, or, inside a container, set PLAYFIELD_SANDBOX=off."
)


def cache_folder() -> Path:
    if chosen := os.environ.get("PLAYFIELD_CACHE"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_cache_path("playfield")


def sandboxed() -> bool:
    setting = os.environ.get("PLAYFIELD_SANDBOX", "").strip().lower() or "on"
    if setting not in ("on", "off"):
        raise ValueError(f"PLAYFIELD_SANDBOX is {setting!r}, but must be on or off.")
    return setting == "on"


def lacks_to_play() -> list[Lack]:
    if sys.platform != "linux":
        return [Lack("This game runs only on Linux.", "Use Playfield's Dockerfile.")]
    if not sandboxed():
        return []
    if not shutil.which("bwrap"):
        return [Lack("bubblewrap is not installed.", "sudo apt-get install bubblewrap")]
    command = ["bwrap", "--unshare-all", "--unshare-user", "--ro-bind", "/", "/", "--proc", "/proc"]
    trial = subprocess.run([*command, "true"], capture_output=True, text=True, check=False)
    if trial.returncode:
        problem = f"This host forbids the sandbox's user namespaces ({trial.stderr.strip()})."
        return [Lack(problem, NO_NAMESPACES)]
    return []


def lacks_to_install() -> list[Lack]:
    if sys.platform != "linux":
        return []
    present = {"mmdebstrap": shutil.which("mmdebstrap"), _KEYRING.stem: _KEYRING.exists()}
    return [
        Lack(f"{package} is not installed.", f"sudo apt-get install {package}")
        for package, found in present.items()
        if not found
    ]


def explain(lacks: list[Lack]) -> str:
    return "\n".join(f"{lack.problem} {lack.remedy}" for lack in lacks)
