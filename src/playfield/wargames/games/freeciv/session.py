"""One running game: a server, and the stock client under the shim."""

from typing import Any

from playfield.wargames.games.freeciv import client, probe
from playfield.wargames.games.freeciv.server import Server
from playfield.wargames.missions import State
from playfield.wargames.runtime.query import Call, Query
from playfield.wargames.runtime.session import LockstepSession

_TICK_MS = 100
# Ticks without traffic after which the client has laid out and painted all that it was told.
_QUIET_TICKS = 3
# After so long without input, no timer of the client's has anything new to show.
_LIVELY_TICKS = 6
_MOST_TICKS = 2000
_GAINS = {
    "us.new_cities": "us.city_count",
    "us.new_citizens": "us.citizens",
    "us.new_techs": "us.techs",
    "us.new_tiles": "us.known_tiles",
}
_SYNC = Query({"synced": Call("gdk_display_sync", Call("gdk_display_get_default"))})


class FreecivSession(LockstepSession):
    gl = False

    def begin(self) -> None:
        launch, start = self.launch, self.launch.mission.start
        self.server = Server(self.sandbox, launch)
        if start["rivals"]:
            self.server.tell(f"set aifill {start['rivals'] + 1}")
        if start["units"]:
            self.server.tell(f"set startunits {start['units']}")
        self._start_client()
        self.server.tell(launch.mission.difficulty, "start")
        self._exchange()
        self.display.focus(fill=True)
        self._exchange()
        self._idle_ticks = _LIVELY_TICKS
        self._start = self._read()
        self._settings = self.saved.settings
        self._judge(self._start)

    def _start_client(self) -> None:
        launch = self.launch
        self.sandbox.write("options", client.OPTIONS)
        self.sandbox.write("menus.xml", client.menus(self.sandbox.root))
        self.sandbox.write(".config/gtk-3.0/settings.ini", client.GTK_SETTINGS)
        command = ["freeciv-gtk3.22", "-A", "none", "-a", "-P", "none", "-n", probe.USER]
        command += ["-s", "127.0.0.1", "-p", str(self.server.port)]
        command += ["--", "--resolution", f"{launch.width}x{launch.height}"]
        env = {
            "FREECIV_OPT": "options",
            "FREECIV_MENUS": "menus.xml",
            "PLAYFIELD_GLIB": "1",
            "NO_AT_BRIDGE": "1",
            "GSETTINGS_BACKEND": "memory",
        }
        self.start_game(command, env, tick_ms=_TICK_MS)
        for _ in range(_MOST_TICKS):
            self._exchange()
            if self.server.said(f"{probe.USER} has connected"):
                return
        self.sandbox.fail("The client did not join the server.", "game")

    def advance(self, ticks: int, draw: bool) -> int:
        for played in range(ticks):
            if self._state["mission.finished"] or self._state["mission.failed"]:
                return played
            if self.display.has_input:
                self.display.flush()
                self._idle_ticks = 0
                self._exchange()
            elif self._idle_ticks < _LIVELY_TICKS:
                self._idle_ticks += 1
                self._exchange(quiet_ticks=1)
            if self.server.rest() != self._traffic:
                self._judge(self._read())
        return ticks

    def _exchange(self, quiet_ticks: int = _QUIET_TICKS) -> None:
        """Let client and server answer each other until neither has anything left to say."""
        traffic, quiet = self.server.rest(), 0
        for _ in range(_MOST_TICKS):
            self.clock.run(1)
            self.clock.ask(_SYNC)
            before, traffic = traffic, self.server.rest()
            quiet = quiet + 1 if traffic == before else 0
            if quiet == quiet_ticks:
                return
        self.sandbox.fail("The game did not come to rest.", "game")

    def _read(self) -> dict[str, Any]:
        self.saved = probe.SavedGame(self.server.saved_game())
        self._traffic = self.server.rest()
        if (fields := self.saved.fields()) is None:
            self.sandbox.fail("The player has no seat in the game.", "server")
        return fields

    def _judge(self, now: dict[str, Any]) -> None:
        now, over = dict(now), self.server.over
        alive = now.pop("alive")
        if over or not alive:
            # The end of the game reveals the whole map.
            now["us.known_tiles"] = self._state["us.known_tiles"]
        won = over and alive and not now["enemy.count"]
        self._state: State = {
            **now,
            **{gain: now[name] - self._start[name] for gain, name in _GAINS.items()},
            "game.server_state": "over" if over else "running",
            "mission.finished": won,
            "mission.failed": not alive or (over and not won),
            # Every mission has milestones, from which the referee works this out.
            "mission.progress": float(won),
        }

    def state(self) -> State:
        return self._state

    def tampering(self) -> str | None:
        heard = len(self.sandbox.log("server"))
        self.server.tell("list connections")
        if "command access level none" not in self.sandbox.log("server")[heard:]:
            return "the client has left, or may give commands"
        self._read()
        if self.saved.settings != self._settings:
            return "a setting has changed"
        if any(self.sandbox.path("/tmp/server").rglob("*.sav*")):
            return "a game was saved"
        return None
