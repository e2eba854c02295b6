"""One set of conformance checks for every game, run on the real thing."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from playfield.episode import GameError
from playfield.validation import unknown
from playfield.wargames.game import Game
from playfield.wargames.verify import isolation, lockstep, pay, starting
from playfield.wargames.verify.bench import Bench, Fault, NotApplicable

CHECKS: dict[str, Callable[[Bench], str]] = {
    "starts": starting.starts,
    "input": lockstep.input_reaches,
    "frozen": lockstep.frozen,
    "wait": lockstep.wait_is_exact,
    "repeats": lockstep.repeats,
    "step_cuts": lockstep.step_cuts,
    "seed": starting.seed_matters,
    "difficulty": starting.difficulty_matters,
    "win": pay.win,
    "loss": pay.loss,
    "idling": pay.idling,
    "pacing": pay.pacing,
    "giving_up": pay.giving_up,
    "fields": pay.fields_change,
    "break_ins": isolation.break_ins,
    "parallel": isolation.parallel,
    "clean": isolation.clean,
}


@dataclass(frozen=True)
class Check:
    name: str
    # None where the check doesn't apply.
    ok: bool | None
    detail: str


def verify(game: Game, only: Sequence[str] = (), every_mission: bool = False) -> Iterator[Check]:
    """Each check's result, as soon as it is known."""
    for name in only:
        if name not in CHECKS:
            raise ValueError(unknown("check", name, CHECKS))
    bench = Bench(game, every_mission)
    game.require_installed(bench.catalogue.mission(bench.trials.mission))
    for name in only or CHECKS:
        try:
            yield Check(name, True, CHECKS[name](bench))
        except NotApplicable as reason:
            yield Check(name, None, str(reason))
        except (Fault, GameError) as fault:
            yield Check(name, False, str(fault))
