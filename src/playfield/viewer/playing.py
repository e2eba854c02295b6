"""A person at the page takes the model's place, and is recorded like one."""

import asyncio
import shutil
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from aiohttp import web

from playfield.agents.endpoint import Completion, Endpoint, open_session
from playfield.agents.model import Model
from playfield.chat import Message, Tool, assistant_message
from playfield.episode import Episode
from playfield.runs.budget import Budget
from playfield.runs.folder import EPISODE_FOLDERS, Run, RunWriter
from playfield.runs.hosts import Served
from playfield.runs.live import LiveEpisode
from playfield.runs.prompts import PromptLog
from playfield.runs.records import Header, Record, describe
from playfield.runs.settings import Job, Settings
from playfield.runs.summary import summarize
from playfield.runs.team import Team
from playfield.viewer.server import json_reply
from playfield.viewer.tables import hanabi_table

AGENT = "person"
PARTNER_TIMEOUT_S = 600

Screen = dict[str, Any]


def _screen(env: str, episode: Episode[Any], messages: Sequence[Message]) -> Screen:
    """Made from the acting seat's view and prompt alone, so it can't hold what is hidden."""
    assert episode.turn is not None
    view = episode.turn.view
    screen = {"rules": messages[0]["content"], "message": messages[-1]["content"]}
    if env == "hanabi-xml":
        events = [event._asdict() for event in view.history]
        return screen | {"table": hanabi_table(view), "moves": view.legal_moves, "events": events}
    if env == "lewis-signaling":
        return screen | {"view": view._asdict()}
    from playfield.wargames.episode import WarGamesEpisode

    assert isinstance(episode, WarGamesEpisode)
    game = episode.game
    return screen | {
        "keys": sorted(game.keys),
        "buttons": sorted(game.buttons),
        "pointer": game.uses_pointer,
        "wheel": game.uses_wheel,
        "tick_ms": float(game.tick_ms),
        "held": view.held,
    }


class Person(Model):
    """Plays a run's episodes one after another, as the page answers each screen."""

    def __init__(self, settings: Settings, folder: Path, partner: Served | None) -> None:
        self._run_settings, self._folder, self._partner = settings, folder, partner
        self._args = settings.arguments()
        settings.environment.require_installed(self._args)
        self._shown: Screen = {"number": 0}
        self._ready = asyncio.Event()
        self._replies: asyncio.Queue[Message] = asyncio.Queue()

    def attach(self, app: web.Application) -> None:
        app.cleanup_ctx.append(self._sitting)
        app.router.add_get("/play/screen", self._look)
        app.router.add_post("/play/reply", self._answer)

    async def reply(self, messages: Sequence[Message], tools: Sequence[Tool]) -> Completion:
        screen = _screen(self._run_settings.env, self._live.episode, messages)
        return Completion(await self._ask(screen))

    async def _ask(self, screen: Screen) -> Message:
        self._shown = screen | {"env": self._run_settings.env, "number": self._shown["number"] + 1}
        self._ready.set()
        return await self._replies.get()

    async def _look(self, request: web.Request) -> web.Response:
        await self._ready.wait()
        return json_reply(self._shown)

    async def _answer(self, request: web.Request) -> web.Response:
        body = await request.json()
        if not isinstance(body, dict) or not isinstance(body.get("reply"), str | dict):
            raise ValueError("Send the screen's number and a reply.")
        # A double click, or a second tab, answers a screen that has gone.
        if self._ready.is_set() and body.get("number") == self._shown["number"]:
            self._ready.clear()
            self._replies.put_nowait(assistant_message(body["reply"]))
        return await self._look(request)

    async def _sitting(self, app: web.Application) -> AsyncIterator[None]:
        with RunWriter(self._folder, Header.new(self._run_settings)) as writer:
            playing = asyncio.create_task(self._play_all(writer))
            yield
            playing.cancel()
            with suppress(asyncio.CancelledError):
                await playing
            writer.save_summary(summarize(Run(self._folder)) | {"stopped": "interrupted"})

    async def _play_all(self, writer: RunWriter) -> None:
        async with open_session(PARTNER_TIMEOUT_S) as session:
            partner = None
            if served := self._partner:
                endpoint = Endpoint(session, served.url, served.key)
                partner = Model(endpoint, served.name, self._run_settings.sampling())
            for job in self._run_settings.jobs(self._args):
                record = await self._play(Team(self, partner, Budget(None, 0, 0)), job)
                writer.append(record)
                await self._ask(
                    {"result": record.model_dump(include={"reward", "end_reason", "error"})}
                )
        while True:
            await self._ask({"over": True})

    async def _play(self, team: Team, job: Job) -> Record:
        environment, record = self._run_settings.environment, Record.of(job)
        name = f"{EPISODE_FOLDERS}/{job.index}-{job.rollout}"
        folder = self._folder / name
        log = PromptLog(folder) if environment.needs(self._args).blocking else None
        try:
            async with LiveEpisode(environment, self._args, job.example, folder) as self._live:
                await team.play(self._live, job, record, log)
        except asyncio.CancelledError:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        except Exception as error:
            record.error = describe(error)
        record.folder = name if folder.exists() else None
        return record
