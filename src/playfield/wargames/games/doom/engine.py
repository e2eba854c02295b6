"""One ViZDoom process, with a log, a deadline for each call, and no life after its parent."""

import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import vizdoom

from playfield.episode import GameError
from playfield.wargames.game import Launch
from playfield.wargames.games.doom import guardian
from playfield.wargames.games.doom.inputs import BINDINGS
from playfield.wargames.games.doom.wad import wad_path

HANG_SECONDS = 30

_FAILURES = (
    vizdoom.ViZDoomErrorException,
    vizdoom.ViZDoomIsNotRunningException,
    vizdoom.ViZDoomUnexpectedExitException,
    vizdoom.MessageQueueException,
    vizdoom.SharedMemoryException,
)
# Without these sections the engine makes a folder in the working directory.
_CONFIG = "".join(f"[{game}.AutoExec]\n" for game in ("Doom", "Heretic", "Hexen", "Strife", "Chex"))


_Requests = SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None]


def _serve(requests: _Requests) -> None:
    for work, reply in iter(requests.get, None):
        try:
            reply.set_result(work())
        except Exception as error:
            reply.set_exception(error)


class Engine:
    def __init__(self, launch: Launch) -> None:
        self._folder = Path(tempfile.mkdtemp(prefix="playfield-doom-"))
        self._guardian = subprocess.Popen(
            [sys.executable, "-P", guardian.__file__, str(self._folder)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._failure: str | None = None
        self._requests: _Requests = SimpleQueue()
        threading.Thread(target=_serve, args=(self._requests,), name="doom", daemon=True).start()
        self.game = vizdoom.DoomGame()
        (self._folder / "engine.log").touch()
        self._log = (self._folder / "engine.log").open("rb", buffering=0)
        try:
            self._configure(launch)
            self.call(self.game.init)
            (self._folder / f"{self.game.get_instance_id()}.instance").touch()
            self.game.send_game_command("show_messages 0")
            self.game.send_game_command(f'logfile "{Path(self._log.name).as_posix()}"')
        except BaseException:
            self.close()
            raise

    def call[ResultT](self, work: Callable[[], ResultT]) -> ResultT:
        """Run `work`, which waits for the engine. The library's waits can't be interrupted, and
        some never end, so they happen in a thread that can be left behind."""
        if self._failure is None:
            reply: Future[ResultT] = Future()
            self._requests.put((work, reply))
            try:
                return reply.result(HANG_SECONDS)
            except TimeoutError:
                self._failure = f"hung for {HANG_SECONDS} s"
            except _FAILURES as error:
                self._failure = f"crashed: {error}"
            except KeyboardInterrupt:
                self._failure = "was interrupted"
                raise
        raise GameError(f"Doom {self._failure}")

    def read_log(self) -> bytes:
        """What the engine has printed since the last call."""
        return self._log.readall()

    def close(self) -> None:
        if self._log.closed:
            return
        if self._failure:
            guardian.sweep(str(self._folder))
        else:
            self.game.close()
        self._failure = "is closed"
        self._requests.put(None)
        self._log.close()
        shutil.rmtree(self._folder, ignore_errors=True)
        with self._guardian:
            self._guardian.kill()

    def _configure(self, launch: Launch) -> None:
        game, start = self.game, launch.mission.start
        wad, config = wad_path(start["wad"]), self._folder / "engine.ini"
        config.write_text(_CONFIG)
        # Left to itself, the library prefers files in the working directory.
        game.set_vizdoom_path(str(wad.with_name("vizdoom")))
        game.set_doom_game_path(str(wad))
        game.set_doom_config_path(str(config))
        game.set_doom_map(start["map"])
        game.set_doom_skill(start["skill"])
        game.set_seed(launch.seed)
        game.set_window_visible(False)
        game.set_screen_format(vizdoom.ScreenFormat.RGB24)
        game.set_screen_resolution(
            getattr(vizdoom.ScreenResolution, f"RES_{launch.width}X{launch.height}")
        )
        game.set_render_hud(True)
        game.set_render_messages(True)
        names = (*BINDINGS, "TURN_LEFT_RIGHT_DELTA")
        game.set_available_buttons([getattr(vizdoom.Button, name) for name in names])
