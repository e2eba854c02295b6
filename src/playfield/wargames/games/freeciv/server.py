"""The game's server, driven through its console."""

import psutil

from playfield.wargames.game import Launch
from playfield.wargames.runtime.channel import Channel
from playfield.wargames.runtime.clock import SHIM
from playfield.wargames.runtime.sandbox import Sandbox

_SCENARIOS = "/usr/share/games/freeciv/scenarios"
_CONSOLE, _SAVE, _RANKING = "/tmp/console", "/tmp/probe.sav", "/tmp/ranking"
# Late in a large game, the computer players think for long.
_TURN_SECONDS = 600
_RULES = (
    "cmdlevel none new",
    "cmdlevel none first",
    "set timeout 0",
    "set endturn 5000",
    'set victories ""',
    'set revealmap ""',
    'set autosaves ""',
    "set compresstype PLAIN",
    "set gameseed 0",
)


class Server:
    """Under the shim its clock stands still, so it never times the client out."""

    def __init__(self, sandbox: Sandbox, launch: Launch) -> None:
        self._sandbox = sandbox
        self.port = sandbox.free_port(5556)
        self._console = Channel.fifo(sandbox, "server", _CONSOLE)
        sandbox.path("/tmp/server").mkdir()
        scenario = f"{_SCENARIOS}/{launch.mission.start['scenario']}.sav.gz"
        command = ["freeciv-server", "-A", "none", "-b", "127.0.0.1", "-p", str(self.port)]
        command += ["-R", _RANKING, "-f", scenario]
        env = {
            # A client that shared the server's home would be given every right.
            "HOME": "/tmp/server",
            "LD_PRELOAD": SHIM,
            "PLAYFIELD_GLIB": "1",
            "PLAYFIELD_SEED": str(launch.seed % 2**63),
        }
        sandbox.start("server", command, env, stdin=_CONSOLE)
        sandbox.wait_until("server", lambda: sandbox.path("/tmp/server.log").exists())
        self.expect("Now accepting new client connections")
        self._process = next(
            process
            for process in map(psutil.Process, sandbox.pids())
            if process.name() == command[0]
        )
        self.tell(*_RULES)

    def expect(self, text: str) -> None:
        self._sandbox.wait_until("server", lambda: self.said(text))

    def said(self, text: str) -> bool:
        """Only before play: chat is echoed here."""
        return text in self._sandbox.log("server")

    def tell(self, *commands: str) -> None:
        self._console.send("".join(f"{command}\n" for command in commands).encode())
        self.rest()

    def rest(self) -> int:
        """Wait until all that was sent has been handled. Returns the bytes moved so far."""
        try:
            self._sandbox.wait_until(
                "server", lambda: self._process.status() == psutil.STATUS_SLEEPING, _TURN_SECONDS
            )
            moved = self._process.io_counters()
        except psutil.Error:
            self._sandbox.lost("server")
        return moved.read_chars + moved.write_chars

    def saved_game(self) -> str:
        file = self._sandbox.path(_SAVE)
        file.unlink(missing_ok=True)
        self.tell(f"save {_SAVE}")
        if not file.exists():
            self._sandbox.fail("The server did not give its state.", "server")
        return file.read_text(errors="replace")

    @property
    def over(self) -> bool:
        """The server ranks the players when it has ended the game."""
        return self._sandbox.path(_RANKING).exists()
