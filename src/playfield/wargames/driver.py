"""Turns checked calls into input and ticks, and has the state scored along the way."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from playfield.episode import GameError
from playfield.wargames.frames import Frame
from playfield.wargames.game import Game, Session
from playfield.wargames.missions import Mission, State
from playfield.wargames.profiles import Profile
from playfield.wargames.referee import Referee
from playfield.wargames.rewards import Ledger
from playfield.wargames.scripts import Call

# How often a mission's conditions are judged in a game that is otherwise scored once a step.
CONDITION_TICKS = 5


class Driver:
    def __init__(self, game: Game, mission: Mission, profile: Profile, session: Session) -> None:
        self._game = game
        self._time_limit = mission.time_limit_ticks
        self._session = session
        conditions = mission.win or mission.lose or mission.milestones
        self._draws_to_judge = game.probe_ticks is None and bool(conditions)
        self._stride = CONDITION_TICKS if self._draws_to_judge else game.probe_ticks
        self._spare_ms = Fraction(0)
        self.tick = 0
        self.held: dict[str, None] = {}
        self.frame = session.frame()
        self.referee = Referee(game, mission, session.state())
        self.ledger = Ledger(profile, self.referee.state, float(game.tick_ms / 1000))
        # If set, every tick is drawn and handed to it.
        self.camera: Callable[[Frame], None] | None = None
        # If set, it is handed every state that is scored.
        self.witness: Callable[[State], None] | None = None

    @property
    def over(self) -> bool:
        state = self.referee.state
        return bool(
            state["mission.finished"] or state["mission.failed"] or self.tick >= self._time_limit
        )

    def run(self, calls: Sequence[Call]) -> None:
        """Run one step's calls, and draw only its last tick."""
        lengths = [self._ticks_of(call) for call in calls]
        last_tick = min(self.tick + sum(lengths), self._time_limit)
        for call, length in zip(calls, lengths, strict=True):
            if self.over:
                break
            self._send(call)
            self._advance_to(min(self.tick + length, last_tick), last_tick)
        if any(lengths):
            self.frame = self._session.frame()
        if self._stride is None:
            self.score()

    def score(self, again: bool = False) -> None:
        """Read the state, unless this tick has been read."""
        if again or self.referee.state["tick"] != self.tick:
            self.ledger.read(self.referee.judge(self._session.state(), self.tick))
            if self.witness:
                self.witness(self.referee.state)

    def _ticks_of(self, call: Call) -> int:
        if call.tool != "wait":
            return 1
        ticks, self._spare_ms = divmod(self._spare_ms + call.arguments["ms"], self._game.tick_ms)
        return int(ticks)

    def _advance_to(self, goal: int, last_tick: int) -> None:
        stride = self._stride
        while self.tick < goal and not self.over:
            stop = min(goal, (self.tick // stride + 1) * stride) if stride else goal
            if self.camera:
                stop = self.tick + 1
            draw = stop == last_tick or self.camera is not None or self._draws_to_judge
            self.tick += self._session.advance(stop - self.tick, draw)
            if self.camera:
                self.camera(self._session.frame())
            if self.tick < stop or self.tick == self._time_limit:
                self.score(again=True)
                if not self.over:
                    raise GameError(f"{self._game.title} stopped, neither won nor lost.")
            elif stride and self.tick % stride == 0:
                self.score()

    def _send(self, call: Call) -> None:
        device, _, direction = call.tool.partition("_")
        if direction in ("down", "up"):
            (name,) = call.arguments.values()
            label, down = name if device == "key" else f"{name} button", direction == "down"
            if down == (label in self.held):
                return
            if down:
                self.held[label] = None
            else:
                del self.held[label]
            (self._session.key if device == "key" else self._session.button)(name, down)
        elif call.tool == "move_mouse":
            self._session.move_mouse(**call.arguments)
        elif call.tool == "scroll":
            self._session.scroll(**call.arguments)
