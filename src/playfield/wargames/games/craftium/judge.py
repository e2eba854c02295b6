"""Turns the mod's reports into a task's progress, its win and its own reward."""

import math

from playfield.wargames.games.craftium.tasks import LOGS_TO_WIN, TOOL_TRACK
from playfield.wargames.games.craftium.world import World
from playfield.wargames.missions import State

_ARRIVED_WITHIN = 1.5
_DIAMOND_REWARD = 100
_HUNT = {"chicken": 16, "sheep": 32, "pig": 64, "cow": 128}
_BOUNTIES = _HUNT | {"zombie": 32, "skeleton": 64, "spider": 128, "cave_spider": 256}


class Judge:
    """Is shown every tick's report."""

    def __init__(self, task: str, world: World) -> None:
        self._task = task
        self._world = world
        self._steps = world.steps_to(world.goal) if world.goal else {}
        self._progress = self._total = self._depth = 0.0

    def judge(self, report: State) -> State:
        progress, total = self._standing(report)
        self._progress = max(self._progress, progress)
        reward, self._total = total - self._total, total
        return {
            "mission.finished": self._progress >= 1,
            "mission.failed": report["player.health"] <= 0,
            "mission.progress": self._progress,
            "reward": reward,
            "total_reward": total,
        }

    def _standing(self, report: State) -> tuple[float, float]:
        kills = report["player.kills"]
        match self._task:
            case "chop-tree":
                return min(1, report["dug.tree"] / LOGS_TO_WIN), report["dug.tree"]
            case "spiders-attack":
                return kills / sum(map(len, self._world.rounds)), kills
            case "open-world":
                stages = TOOL_TRACK[: report["player.stage"]]
                share = sum(min(1, report[f"dug.{kind}"] / need) for kind, need, _ in TOOL_TRACK)
                bounty = sum(pay * report[f"killed.{kind}"] for kind, pay in _BOUNTIES.items())
                return share / len(TOOL_TRACK), bounty + sum(pay for _, _, pay in stages)
        way = self._way(report)
        if self._task == "speleo":
            self._depth = max(self._depth, -math.floor(report["player.position"][1]))
            return way, self._depth
        return way, kills + (way >= 1) * (_DIAMOND_REWARD if self._task == "proc-dungeons" else 1)

    def _way(self, report: State) -> float:
        x, _, z = report["player.position"]
        assert self._world.goal
        if math.dist((x, z), self._world.goal) <= _ARRIVED_WITHIN:
            return 1.0
        whole = self._steps[self._world.spawn]
        return 1 - self._steps.get((round(x), round(z)), whole) / whole
