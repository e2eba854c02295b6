"""A level of Doom in play."""

import re
from random import Random

from vizdoom import GameVariable

from playfield.episode import GameError
from playfield.wargames.frames import Frame
from playfield.wargames.game import Launch, Session
from playfield.wargames.games.doom.engine import Engine
from playfield.wargames.games.doom.inputs import BINDINGS, COMMANDS, turn_to_column
from playfield.wargames.games.doom.route import Journey
from playfield.wargames.games.doom.routes import route_of
from playfield.wargames.missions import State

# The player can't move or fire until the weapon is up.
SETTLING_TICS = 16
MOST_START_TURN = 30

_SET_UP = (
    "con_scaletext 1",
    # The engine updates its variables only when it draws, but progress needs every tic's position.
    # This logs it, and keeps it off the screen.
    'alias probe "show_messages 0; currentpos; show_messages 1; wait 1; probe"',
    "probe",
)
_LOGGED = re.compile(
    rb"Current player position: \(([-\d.]+),([-\d.]+),"
    rb"|(Blue|Yellow|Red) (?:passcard|skeleton key) secured!"
)
_VARIABLES = {
    "level.items": GameVariable.ITEMCOUNT,
    "level.secrets": GameVariable.SECRETCOUNT,
    "player.x": GameVariable.POSITION_X,
    "player.y": GameVariable.POSITION_Y,
    "player.angle": GameVariable.ANGLE,
    "player.armor": GameVariable.ARMOR,
    "player.ammo": GameVariable.SELECTED_WEAPON_AMMO,
    "player.damage_taken": GameVariable.DAMAGE_TAKEN,
}
_WEAPON_SLOTS = [getattr(GameVariable, f"WEAPON{slot}") for slot in range(1, 8)]


class DoomSession(Session):
    def __init__(self, launch: Launch) -> None:
        self.launch = launch
        route = route_of(launch.mission.start["wad"], launch.mission.start["map"])
        rng = Random(launch.seed)
        x, y = rng.choice(route.starts.tolist())
        self.journey = Journey(route, x, y)
        self._held: set[str] = set()
        self._keys: set[str] = set()
        self._has_played = False
        self._tics = self._tics_unlogged = 0
        self._turn = rng.uniform(-MOST_START_TURN, MOST_START_TURN)
        self.engine = Engine(launch)
        self._game = self.engine.game
        try:
            self.engine.call(lambda: self._set_up(x, y))
            self.advance(2, draw=True)
            self._follow_log()
            self._tics_unlogged = self._tics - self.journey.visits
        except BaseException:
            self.close()
            raise

    def key(self, name: str, down: bool) -> None:
        self._has_played = True
        if name not in COMMANDS:
            (self._held.add if down else self._held.discard)(name)
        elif down:
            self._command(COMMANDS[name])

    button = key

    def move_mouse(self, x: int, y: int) -> None:
        self._turn = turn_to_column(x, self.launch.width, self.launch.height)

    def scroll(self, dx: int, dy: int) -> None:
        for _ in range(abs(dy)):
            self._command("weapprev" if dy > 0 else "weapnext")

    def advance(self, ticks: int, draw: bool) -> int:
        return self.engine.call(lambda: self._advance(ticks, draw))

    def _advance(self, ticks: int, draw: bool) -> int:
        game = self._game
        if game.is_episode_finished():
            return 0
        before = self._tics
        buttons = [not self._held.isdisjoint(inputs) for inputs in BINDINGS.values()]
        if self._turn and ticks > 1:
            game.set_action([*buttons, self._turn])
            game.advance_action(1, False)
            self._turn, ticks = 0, ticks - 1
        game.set_action([*buttons, self._turn])
        self._turn = 0
        game.advance_action(ticks, draw)
        if game.is_episode_finished():
            # Saves nothing once the level is over. It is the only call that then still
            # brings the variables up to date.
            game.save("none")
            # The exit sets the level's clock back, but each tic has logged a position.
            self._follow_log()
            self._tics = self._tics_unlogged + self.journey.visits
        else:
            self._tics = game.get_episode_time()
            if draw:
                self._frame = Frame(game.get_state().screen_buffer)
        return self._tics - before

    def frame(self) -> Frame:
        """The library gives no picture of a level that is over, so that is the one before."""
        return self._frame

    def state(self) -> State:
        game, read = self._game, self._game.get_game_variable
        state: dict[str, object] = {name: read(each) for name, each in _VARIABLES.items()}
        dead = game.is_player_dead()
        self._follow_log()
        return state | {
            "mission.finished": game.is_episode_finished() and not dead,
            "mission.failed": dead,
            # Monsters can knock an idle player some way towards the exit.
            "mission.progress": self.journey.progress * self._has_played,
            "level.map": self.launch.mission.start["map"],
            "level.elapsed_ticks": self._tics,
            # Monsters that kill each other are counted too, which would pay for idling.
            "level.kills": min(read(GameVariable.KILLCOUNT), read(GameVariable.HITCOUNT)),
            "player.health": max(0.0, read(GameVariable.HEALTH)),
            "player.weapons": sum(map(read, _WEAPON_SLOTS)),
            "player.keys": len(self._keys),
            "player.dead": dead,
        }

    def close(self) -> None:
        self.engine.close()

    def _set_up(self, x: int, y: int) -> None:
        self._game.advance_action(SETTLING_TICS, False)
        self._game.send_game_command(f"warp {x} {y}")
        self._game.advance_action(2, False)
        for command in _SET_UP:
            self._game.send_game_command(command)

    def _command(self, command: str) -> None:
        self.engine.call(lambda: self._game.send_game_command(command))

    def _follow_log(self) -> None:
        for x, y, colour in _LOGGED.findall(self.engine.read_log()):
            if colour:
                self._keys.add(colour.decode().lower())
            else:
                self.journey.visit(float(x), float(y), self._keys)
        if not self.journey.visits:
            raise GameError("Doom logs no position.")
