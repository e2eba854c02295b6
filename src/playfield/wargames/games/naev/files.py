"""What the game finds in its home: its settings, a saved pilot, and our two scripts."""

import io
import os
import re
from collections.abc import Mapping
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import numpy as np
from PIL import Image

from playfield.wargames.game import Launch
from playfield.wargames.games.naev.exceptions import OUTFITS, SUCCESS
from playfield.wargames.games.naev.pilots import Pilot, prepare, stock_cores
from playfield.wargames.runtime.sandbox import Sandbox

DATA = "usr/share/naev/dat"

_NEBULA_LAYERS = 16
_CONFIG = """
lastversion = "0.8.2+dev"; language = "en"; conf_nosave = true; redirect_file = false
nosound = true; vsync = false; maxfps = 0; fsaa = 1; compress = false; showpause = false
engineglow = false -- its sprites take over a third of the time to start, and of the memory
menu = "none"; console = "none"; pause = "none"; speed = "none"; togglefullscreen = "none"
"""
# Hints and appeals, which stop the game with a dialogue.
_SILENCED_EVENTS = (
    "events/tutorial/tutorial_enter",
    "events/tutorial/tutorial_land",
    "events/naev_needs_YOU",
)


def write_home(sandbox: Sandbox, launch: Launch) -> None:
    """Afterwards `dat` in the home is the game's data folder."""
    data, start = sandbox.root / DATA, launch.mission.start
    script = start["script"]
    pilot = prepare(data / "missions", script, start["planet"])
    outfits = [*stock_cores(data / "ships", start["ship"]), *OUTFITS.get(script, ())]
    settings = {**start, **asdict(pilot), "outfits": outfits}
    own = {
        "events/playfield.lua": own_script("event.lua")
        + f"settings = {to_lua(settings)}\nfunction offered() return {pilot.condition} end\n"
    }
    if script:
        own[f"missions/{script}.lua"] = (
            (data / f"missions/{script}.lua").read_text()
            + f"\nfunction playfield_success(caller, said) return {SUCCESS.get(script, 'true')} end"
            + own_script("mission.lua")
        )
    _overlay(sandbox, data, own)
    sandbox.write(".config/naev/conf.lua", _CONFIG)
    sandbox.write(".local/share/naev/saves/Pilot.ns", _saved_game(pilot, start["ship"]))
    for layer in range(_NEBULA_LAYERS):
        name = f"nebu_bg_{launch.width}x{launch.height}_{layer:02}.png"
        sandbox.write(f".cache/naev/nebula/{name}", _nebula(launch.width, launch.height))


def to_lua(value: object) -> str:
    if isinstance(value, str):
        return '"' + "".join(f"\\{byte:03}" for byte in value.encode()) + '"'
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"[{to_lua(k)}] = {to_lua(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "{" + ", ".join(map(to_lua, value)) + "}"
    return str(value).lower()


def own_script(name: str) -> str:
    return Path(__file__).with_name(name).read_text()


def _overlay(sandbox: Sandbox, data: Path, own: Mapping[str, str]) -> None:
    """Links to the game's files, but for `own`. The game orders scripts by date, so all get one."""
    scripts = {
        str(file.relative_to(data)): file.read_text()
        for folder in ("events", "missions")
        for file in sorted((data / folder).rglob("*.lua"))
    }
    for name, text in {**scripts, **own}.items():
        silenced = name.startswith(_SILENCED_EVENTS)
        sandbox.write(
            f"dat/{name}", re.sub(r"<chance>\d+", "<chance>0", text) if silenced else text
        )
    for path in sandbox.path("dat").rglob("*"):
        os.utime(path, (0, 0))
    for entry in data.iterdir():
        if entry.name not in ("events", "missions"):
            sandbox.path(f"dat/{entry.name}").symlink_to(f"/{DATA}/{entry.name}")


def _saved_game(pilot: Pilot, ship: str) -> str:
    def each(tag: str, names: list[str]) -> str:
        return "".join(f"<{tag}>{escape(name)}</{tag}>" for name in names)

    return (
        "<naev_save><version><naev>0.8.2</naev><data>Sea of Darkness</data></version>"
        f"<diffs>{each('diff', pilot.changes)}</diffs>"
        f'<player name="Pilot"><credits>0</credits>{each("location", [pilot.planet])}'
        "<time><SCU>603</SCU><STP>3726</STP><STU>2871</STU><Remainder>0</Remainder></time>"
        f"<ship name={quoteattr(ship)} model={quoteattr(ship)}/></player>"
        f"<missions_done>{each('done', pilot.done)}</missions_done></naev_save>"
    )


@lru_cache(4)
def _nebula(width: int, height: int) -> bytes:
    """Clouds for the backdrop of nebulae, which the game would spend seconds on at every start."""
    noise = np.random.default_rng(0).integers(90, 256, (9, 16), np.uint8)
    clouds = Image.new("RGBA", (width, height), "white")
    clouds.putalpha(Image.fromarray(noise).resize(clouds.size, Image.Resampling.BICUBIC))
    file = io.BytesIO()
    clouds.save(file, "PNG", compress_level=1)
    return file.getvalue()
