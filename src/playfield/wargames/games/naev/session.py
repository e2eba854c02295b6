"""One running mission."""

from typing import Any

from playfield.wargames.games.naev.files import own_script, write_home
from playfield.wargames.games.naev.plays import TICK_MS
from playfield.wargames.missions import State
from playfield.wargames.runtime.launcher import HOME
from playfield.wargames.runtime.query import Call, Query, Read, Text
from playfield.wargames.runtime.sandbox import START_SECONDS
from playfield.wargames.runtime.session import LockstepSession

_LUA = Read("playfield_lua_states")
_LOADING_PRESSES, _LOADING_TICKS = 60, 300
_READERS = {"number": float, "string": str, "boolean": lambda text: text == "true"}


def _lua(code: str) -> Query:
    """Runs `code` in the game, and gives the text that it returns or its error."""
    return Query(
        {
            "load": Call("luaL_loadstring", _LUA, code, returns="i"),
            "error": Call("lua_pcall", _LUA, 0, 1, 0, returns="i"),
            "text": Text(Call("lua_tolstring", _LUA, -1, 0)),
            "pop": Call("lua_settop", _LUA, -2),
        }
    )


_PROBE = _lua('return playfield and playfield.probe() or "phase string loading"')


class NaevSession(LockstepSession):
    def begin(self) -> None:
        launch = self.launch
        write_home(self.sandbox, launch)
        command = ["naev", "-W", str(launch.width), "-H", str(launch.height), f"{HOME}/dat"]
        self.start_game(command, tick_ms=TICK_MS)
        self.run_lua(own_script("order.lua"))
        # The key for Load Game, and then for Load. The loading screen drops it.
        for _ in range(_LOADING_PRESSES):
            for down in (True, False):
                self.key("l", down)
            self.display.flush()
            self.clock.run(1, timeout=START_SECONDS)
            if self.run_lua("return tostring(playfield ~= nil)") == "true":
                break
        for _ in range(_LOADING_TICKS):
            phase = self._probe()["phase"]
            if phase == "playing":
                self.clock.run(2, drawn=2)
                return
            if phase != "loading":
                break
            self.clock.run(1, timeout=START_SECONDS)
        self.sandbox.fail(f"{launch.mission.id} did not start ({phase}).", "game")

    def run_lua(self, code: str) -> str:
        return self._ask(_lua(code))

    def _ask(self, query: Query) -> str:
        answer = self.clock.ask(query)
        if answer["load"] or answer["error"]:
            self.sandbox.fail(f"Naev's probe failed: {answer['text']}")
        return str(answer["text"])

    def _probe(self) -> dict[str, Any]:
        lines = (line.split(" ", 2) for line in self._ask(_PROBE).split("\n"))
        return {name: _READERS[kind](text) for name, kind, text in lines}  # type: ignore[operator]

    def state(self) -> State:
        now = self._probe()
        del now["phase"]
        won = now["mission.completed_count"] > 0
        dropped = not now.pop("active") and not won
        now["mission.failed_count"] = max(now["mission.failed_count"], dropped)
        failed = now["mission.failed_count"] > 0 or now["player.armour"] <= 0
        return {**now, "mission.finished": won, "mission.failed": failed and not won}

    def tampering(self) -> str | None:
        """The menu is the only way to options and saved games."""
        bound = self.run_lua(
            "local names = {} for _, name in ipairs{'menu', 'console', 'pause', 'speed'} do "
            "names[#names + 1] = debug.getregistry().naev.keyGet(name) ~= 'Not bound' and name "
            "or nil end return table.concat(names, ', ')"
        )
        if bound:
            return f"a key is bound to {bound}"
        loads = self.run_lua("return tostring(playfield.loads)")
        return None if loads == "1" else "a saved game was loaded"
