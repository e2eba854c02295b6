"""Plays scripts through the seven tools, and keeps what the checks compare."""

import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, repeat

from playfield.environment import Example
from playfield.wargames.bots import reply_of
from playfield.wargames.catalogue import Catalogue
from playfield.wargames.controls import MAX_WAIT_MS
from playfield.wargames.environment import ENVIRONMENT
from playfield.wargames.episode import WarGamesEpisode
from playfield.wargames.frames import Frame
from playfield.wargames.game import Game
from playfield.wargames.missions import State
from playfield.wargames.profiles import Profile
from playfield.wargames.rewards import Ledger
from playfield.wargames.scripts import Script, Step, fixed, wait
from playfield.wargames.trials import Play

MAX_STEPS = 5000
# The end reason of a play that is cut off when its script runs out.
SCRIPT_OVER = "script_over"


class Fault(Exception):
    """The game failed a check."""


class NotApplicable(Exception):
    """The check doesn't apply to this game."""


def require(holds: object, fault: str) -> None:
    if not holds:
        raise Fault(fault)


def applicable[TrialT](trial: TrialT | str) -> TrialT:
    if isinstance(trial, str):
        raise NotApplicable(trial)
    return trial


def checksum(frame: Frame) -> int:
    return zlib.crc32(frame.rgb.tobytes())


def differences(one: State, other: State) -> list[str]:
    return sorted(name for name in {*one, *other} if one.get(name) != other.get(name))


@dataclass
class Record:
    """One play, from which any profile's pay can be worked out."""

    start: State
    tick_seconds: float
    # For each step, the states that were scored in it.
    steps: list[list[State]] = field(default_factory=list)
    end_reason: str = SCRIPT_OVER
    last_frame: int = 0

    @property
    def states(self) -> list[State]:
        return [self.start, *chain.from_iterable(self.steps)]

    @property
    def final(self) -> State:
        return self.states[-1]

    def pay(self, profile: Profile, steps: int | None = None, end_reason: str = "") -> float:
        """The whole play's reward, or what it would be had it ended so after `steps`."""
        ledger = Ledger(profile, self.start, self.tick_seconds)
        for states in self.steps[:steps]:
            for state in states:
                ledger.read(state)
            ledger.pay_step()
        ledger.pay_end(end_reason or self.end_reason)
        return ledger.total


class Bench:
    """One game under test. A play that several checks need is played once."""

    def __init__(self, game: Game, every_mission: bool = False) -> None:
        self.game = game
        self.trials = game.trials()
        self.catalogue = Catalogue(game)
        self.every_mission = every_mission

    def start(self, mission: str | None = None, seed: int = 0) -> WarGamesEpisode:
        args = {"mission": mission or self.trials.mission, "max_steps": MAX_STEPS}
        return ENVIRONMENT.start(ENVIRONMENT.check(args), Example(seed))

    def play(self, play: Play, before_step: Callable[[], object] = lambda: None) -> Record:
        with self.start(play.mission, play.seed) as episode:
            record = Record(episode.driver.referee.state, float(self.game.tick_ms / 1000))
            episode.driver.witness = lambda state: record.steps[-1].append(state)
            for step in play.script(episode.session):
                before_step()
                record.steps.append([])
                episode.submit(reply_of(step))
                if episode.turn is None:
                    break
            else:
                episode.truncate(SCRIPT_OVER)
            refused = episode.result.metrics["invalid_calls"]
            require(not refused, f"{refused} calls of a script for {play.mission} were refused.")
            record.end_reason = episode.result.end_reason
            record.last_frame = checksum(episode.view.frame)
            return record

    def play_steps(self, steps: Iterable[Step]) -> Record:
        return self.play(Play(self.trials.mission, fixed(*steps)))

    @cached_property
    def act_script(self) -> Script:
        """The game's own few steps, and time for their effects to show."""
        return fixed(*self.trials.act, [wait(MAX_WAIT_MS)])

    @cached_property
    def acted(self) -> Record:
        return self.play(Play(self.trials.mission, self.act_script))

    @cached_property
    def acted_again(self) -> Record:
        return self.play(Play(self.trials.mission, self.act_script))

    @cached_property
    def idled(self) -> Record:
        return self.play_steps(repeat([wait(MAX_WAIT_MS)], self.trials.idle_steps))

    @cached_property
    def won(self) -> Record:
        script = self.game.reference(self.catalogue.mission(self.trials.mission))
        if script is None:
            raise Fault(f"{self.trials.mission} has no reference win.")
        return self.play(Play(self.trials.mission, script))

    @cached_property
    def lost(self) -> Record:
        return self.play(applicable(self.trials.loss))

    def unlike(self, one: Record, other: Record) -> list[str]:
        """The fields in which two plays ended unlike, but for those that vary in equal plays."""
        varying = differences(self.acted.final, self.acted_again.final)
        return [name for name in differences(one.final, other.final) if name not in varying]

    def effects(self, one: Record, other: Record) -> list[str]:
        """Those fields, and the picture if it is the same in equal plays."""
        steady = self.acted.last_frame == self.acted_again.last_frame
        redrawn = steady and one.last_frame != other.last_frame
        return self.unlike(one, other) + ["the picture"] * redrawn
