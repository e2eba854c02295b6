"""What the player gets credit for."""

from playfield.wargames.missions import State

TALLIES = ("units_killed", "buildings_killed", "ore_earned", "blocks_visited")
# The most of one objective that fighting can stand for, since few objectives are only to fight.
_FIGHTING_SHARE = 0.75
# Where the enemy comes in waves, the first few are not all of it.
_SMALLEST_ENEMY = 20


class Credit:
    """Units fight, harvest and arrive unbidden, so nothing counts until the player first acts."""

    def __init__(self) -> None:
        self._before: State | None = None

    def open(self, survey: State) -> None:
        self._before = self._before or survey

    def fields(self, survey: State) -> State:
        before = self._before or survey
        credit = {name: survey[f"us.{name}"] - before[f"us.{name}"] for name in TALLIES}
        completed = _completed(survey) - _completed(before)
        primary = {each["id"] for each in survey["mission.objectives"] if each["primary"]}
        beaten = credit["units_killed"] + credit["buildings_killed"]
        standing = len(survey["enemy.units"]) + len(survey["enemy.buildings"])
        fighting = _FIGHTING_SHARE * beaten / max(_SMALLEST_ENEMY, beaten + standing)
        way = max(1, len(primary - _completed(before)))
        return {
            "mission.progress": (len(completed & primary) + fighting) / way,
            **{f"credit.{name}": count for name, count in credit.items()},
            **{f"objective.{number}": 1 for number in completed},
        }


def _completed(survey: State) -> set[int]:
    return {each["id"] for each in survey["mission.objectives"] if each["state"] == "completed"}
