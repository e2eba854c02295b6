"""Writes a self-contained package for each environment, from the one source."""

import json
import shutil
import sys
import tomllib
from pathlib import Path

import playfield

ROOT = Path(__file__).resolve().parents[2]
# Each one's description, and its page.
ENVIRONMENTS = {
    "hanabi-xml": ("Cooperative Hanabi for 2 to 5 seats", "hanabi.md"),
    "lewis-signaling": ("A sender and a receiver invent a language", "lewis.md"),
    "wargames": ("Real games, played from pixels with mouse and keyboard", "wargames.md"),
}
ONLY_FOR_WARGAMES = ("av>", "pillow", "python-xlib", "simplejpeg", "vizdoom")

PYPROJECT = """\
[project]
name = "{name}"
version = "{version}"
description = "{description}"
readme = "README.md"
license = "{license}"
requires-python = "{python}"
tags = ["games", "multi-turn", "train", "eval"]
dependencies = {dependencies}
scripts = {{ {scripts} }}

[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

# The repository's .gitignore would hide playfield/runs.
[tool.hatch.build]
ignore-vcs = true
exclude = ["__pycache__"]
packages = ["{module}", "playfield"]
"""


def bundle(name: str, folder: Path) -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    (description, page), module = ENVIRONMENTS[name], name.replace("-", "_")
    has_games = name == "wargames"
    for package in (module, "playfield"):
        ignored = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / "src" / package, folder / package, ignore=ignored)
    # The Hub's source archive leaves out a LICENSE at its root.
    shutil.copyfile(ROOT / "LICENSE", folder / module / "LICENSE")
    shutil.copyfile(ROOT / "docs" / page, folder / "README.md")
    needed = [
        d for d in project["dependencies"] if has_games or not d.startswith(ONLY_FOR_WARGAMES)
    ]
    pyproject = PYPROJECT.format(
        name=name,
        module=module,
        version=playfield.__version__,
        description=description,
        license=project["license"],
        python=project["requires-python"],
        dependencies=json.dumps(needed),
        scripts=f'playfield = "{project["scripts"]["playfield"]}"' * has_games,
    )
    (folder / "pyproject.toml").write_text(pyproject)


if __name__ == "__main__":
    for name in ENVIRONMENTS:
        folder = Path(sys.argv[1], name)
        shutil.rmtree(folder, ignore_errors=True)
        bundle(name, folder)
