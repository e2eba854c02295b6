"""Writes the page and its runs as a static site."""

import shutil
import tempfile
from pathlib import Path

from playfield.agents.wire import to_json
from playfield.viewer.library import Document, Library
from playfield.viewer.server import PAGE


def export_site(library: Library, out: Path) -> int:
    """Returns the number of episodes. `out` appears only once it is whole."""
    if out.exists():
        raise ValueError(f"{out} exists. Choose another folder for --export.")
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".export-", dir=out.parent) as scratch:
        site = Path(scratch, "site")
        shutil.copytree(PAGE, site)
        index = site / "index.html"
        index.write_bytes(index.read_bytes().replace(b"<body>", b"<body data-static>"))
        episodes = 0
        for run in _save(library, site, "runs")["runs"]:
            rows = [] if "fault" in run else _save(library, site, f"{run['id']}/run")["rows"]
            for example, rollout, *_ in rows:
                _copy_frames(
                    library, site, _save(library, site, f"{run['id']}/{example}-{rollout}")
                )
            episodes += len(rows)
        site.rename(out)
    return episodes


def _save(library: Library, site: Path, name: str) -> Document:
    """As a script, since a page that is opened from a disk may load those, and not JSON."""
    document, file = library.document(name), site / "data" / f"{name}.js"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(b"receive(%b, %b)" % (to_json(name), to_json(document)))
    return document


def _copy_frames(library: Library, site: Path, episode: Document) -> None:
    for step in episode["steps"]:
        if step.get("frame"):
            name = f"{episode['id']}/{episode['folder']}/{step['frame']}"
            copy = (site / "frames" / name).resolve()
            if copy.is_relative_to(site.resolve() / "frames"):
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(library.frame(name), copy)
