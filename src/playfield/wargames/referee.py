"""Judges a mission from the trusted state: won, lost, and how far it got."""

from typing import Any

from playfield.episode import GameError
from playfield.wargames.game import Game
from playfield.wargames.missions import Mission, State


class _Reading(dict[str, Any]):
    """A state in which a field that the probe left out is an error, never a zero."""

    game: Game

    def __missing__(self, name: str) -> int:
        if name.partition(".")[0] + ".*" in self.game.fields:
            return 0
        raise GameError(f"{self.game.title}'s probe gave no {name}.")


class Referee:
    def __init__(self, game: Game, mission: Mission, probed: State) -> None:
        self._game = game
        self._mission = mission
        self._start = self._reading(probed, 0)
        self._milestones = mission.milestones or mission.win
        self._shares = [0.0] * len(self._milestones)
        self._progress = 0.0
        for condition in (*mission.win, *mission.lose, *mission.milestones):
            value = self._start[condition.field]
            if isinstance(value, str) != isinstance(condition.value, str):
                raise ValueError(
                    f"{mission.id}: {condition.field} holds values such as {value!r}, "
                    f"which can't be compared with {condition.value!r}."
                )
        self.state = self.judge(probed, 0)
        if self.state["mission.finished"] or self.state["mission.failed"]:
            raise GameError(f"{mission.id} is already won or lost at its start.")

    def judge(self, probed: State, tick: int) -> State:
        """The probe's state, with `tick`, and with `mission.*` as this mission defines them."""
        mission, state = self._mission, self._reading(probed, tick)
        won = state["mission.finished"]
        lost = state["mission.failed"] or any(each.holds(state) for each in mission.lose)
        if mission.win:
            reached = all(each.holds(state) for each in mission.win)
            # The game's own victory ends it too, and the goal is then out of reach.
            won, lost = reached, lost or (won and not reached)
        if self._milestones:
            self._shares = [
                max(best, each.share(self._start, state))
                for best, each in zip(self._shares, self._milestones, strict=True)
            ]
            share = sum(self._shares) / len(self._shares)
        else:
            share = state["mission.progress"]
        won = won and not lost
        self._progress = 1.0 if won else min(1.0, max(self._progress, share))
        state["mission.finished"] = bool(won)
        state["mission.failed"] = bool(lost)
        state["mission.progress"] = self._progress
        self.state = state
        return state

    def _reading(self, probed: State, tick: int) -> _Reading:
        state = _Reading(probed, tick=tick)
        state.game = self._game
        return state
