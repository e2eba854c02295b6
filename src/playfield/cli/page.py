"""The commands that open the page: `view` and `play`."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from playfield.cli.inputs import environment_args
from playfield.cli.printing import say

if TYPE_CHECKING:
    from aiohttp import web

Port = Annotated[int, Option(min=0, max=65535, help="Default: any free one.")]
Browser = Annotated[bool, Option(help="Open the page in a browser.")]

DEFAULT_PARTNERS = {"hanabi-xml": "conventions", "lewis-signaling": "memory"}
# A person takes ten steps a second.
PERSONS_MAX_STEPS = 36_000


def _serve(app: "web.Application", port: int, browser: bool, place: str = "") -> None:
    import asyncio
    import webbrowser

    from playfield.viewer.server import serve

    def announce(url: str) -> None:
        say(f"{url}{place}\nPress Ctrl-C to stop.")
        if browser and sys.stdout.isatty():
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, url + place)

    with suppress(KeyboardInterrupt):
        asyncio.run(serve(app, port, announce))


def view(
    folders: Annotated[
        list[Path] | None, Argument(help="Runs, or folders of them. Default: runs.")
    ] = None,
    export: Annotated[Path | None, Option(help="Write a static site to this new folder.")] = None,
    port: Port = 0,
    browser: Browser = True,
) -> None:
    """Look at runs in a browser."""
    from playfield.viewer.export import export_site
    from playfield.viewer.library import Library
    from playfield.viewer.server import application

    library = Library(folders or [Path("runs")])
    if export:
        say(f"Wrote {export_site(library, export):,} episodes to {export / 'index.html'}")
    else:
        _serve(application(library), port, browser)


def play(
    env: Annotated[str, Argument(help="hanabi-xml, lewis-signaling or wargames.")],
    partner: Annotated[
        str | None, Option(help="A built-in agent or a model. Default: conventions, or memory.")
    ] = None,
    env_args: Annotated[str | None, Option("-a", "--env-args", help="JSON of arguments.")] = None,
    config: Annotated[Path | None, Option(help="A flat TOML file of arguments.")] = None,
    base_url: Annotated[str | None, Option("-b", "--api-base-url", help="The partner's.")] = None,
    key_var: Annotated[str | None, Option("-k", "--api-key-var", help="The partner's.")] = None,
    out: Annotated[Path | None, Option(help="The run's folder. Default: new, in runs/.")] = None,
    port: Port = 0,
    browser: Browser = True,
) -> None:
    """Play in a browser. The episodes are recorded as a run."""
    from playfield.agents.model import Access
    from playfield.runs.folder import new_folder
    from playfield.runs.hosts import Served
    from playfield.runs.settings import Settings
    from playfield.viewer.library import Library
    from playfield.viewer.playing import AGENT, Person
    from playfield.viewer.server import application

    args = environment_args(config, env_args)
    if env == "wargames" and "max_steps" not in environment_args(None, env_args):
        args["max_steps"] = PERSONS_MAX_STEPS
    settings = Settings(env=env, args=args, agent=AGENT, rollouts_per_example=1)
    if partner := partner or args.get("partner") or DEFAULT_PARTNERS.get(env):
        settings = settings.with_partner(partner)
    folder = out or new_folder(env, AGENT)
    person = Person(settings, folder, Served.of(settings.partner_model, Access(base_url, key_var)))
    folder.mkdir(parents=True, exist_ok=True)
    app = application(Library([folder]))
    person.attach(app)
    _serve(app, port, browser, "#/play")
    say(f"Run: {folder}")


COMMANDS: dict[str, Any] = {"view": view, "play": play}
