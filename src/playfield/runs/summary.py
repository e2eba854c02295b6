"""What one run's records say, and how two runs differ."""

from array import array
from collections import Counter, defaultdict
from statistics import fmean
from typing import Any

from playfield.runs.folder import Details, Run
from playfield.runs.records import Outcome, Usage
from playfield.runs.statistics import estimate, estimate_gap

# A value for each rollout, by mission and seed.
BySeed = dict[tuple[str | None, int], list[float]]

MAX_ERROR_KINDS = 5


class Scores:
    """A run's rewards and metrics, packed, since a run may have millions.

    Short episodes end first. So in an unfinished run only those before the first gap count.
    """

    def __init__(self, run: Run) -> None:
        settings = run.header.settings
        self._rollouts = settings.rollouts(settings.arguments())
        self._ended: set[int] = set()
        # For each scored episode, its place in the order of starting, and its mission and seed.
        self._places = array("l")
        self._seeds: list[tuple[str | None, int]] = []
        self._first_gap = 0
        # By name: each value's episode, and the value. The reward has no name.
        self._columns: dict[str | None, tuple[array[int], array[float]]] = defaultdict(
            lambda: (array("l"), array("d"))
        )

    @classmethod
    def of(cls, run: Run) -> "Scores":
        scores = cls(run)
        for _, outcome in run.read(Outcome):
            scores.add(outcome)
        return scores

    def add(self, outcome: Outcome) -> None:
        place = outcome.example * self._rollouts + outcome.rollout
        self._ended.add(place)
        while self._first_gap in self._ended:
            self._ended.remove(self._first_gap)
            self._first_gap += 1
        if outcome.reward is None:
            return
        for name, value in ((None, outcome.reward), *outcome.metrics.items()):
            if value is not None:
                episodes, values = self._columns[name]
                episodes.append(len(self._places))
                values.append(value)
        self._places.append(place)
        self._seeds.append((outcome.mission, outcome.seed))

    @property
    def ahead(self) -> int:
        """Scored episodes that are in no mean yet."""
        return sum(place > self._first_gap for place in self._places)

    @property
    def metrics(self) -> list[str]:
        return [name for name in self._columns if name is not None]

    def by_seed(self, metric: str | None = None) -> BySeed:
        """A metric, or the reward."""
        grouped: BySeed = defaultdict(list)
        for episode, value in zip(*self._columns.get(metric, ((), ())), strict=True):
            if self._places[episode] < self._first_gap:
                grouped[self._seeds[episode]].append(value)
        return grouped


def summarize(run: Run) -> dict[str, Any]:
    """Errors are counted, and are in no mean."""
    scores = Scores(run)
    errors: Counter[str] = Counter()
    end_reasons: Counter[str] = Counter()
    usage = Usage()
    cut_replies = 0
    places = []
    for offset, outcome in run.read(Outcome):
        usage.add(outcome.usage.input_tokens, outcome.usage.output_tokens)
        cut_replies += outcome.cut_replies
        scores.add(outcome)
        if outcome.reward is None:
            errors[str(outcome.error)] += 1
            continue
        places.append((outcome.key, offset))
        end_reasons[outcome.end_reason] += 1
    metrics = {
        name: estimate(values.values())
        for name in scores.metrics
        if (values := scores.by_seed(name))
    }
    settings = run.header.settings
    details = Details(run, [offset for _, offset in sorted(places)])
    return {
        "env": settings.env,
        "run": str(run.path),
        "planned": run.header.planned_episodes,
        "episodes": len(places) + errors.total(),
        "errors": errors.total(),
        "ahead": scores.ahead,
        "reward": estimate(scores.by_seed().values()),
        "metrics": {name: each["mean"] for name, each in metrics.items()},
        "metrics_ci95": {name: each["ci95"] for name, each in metrics.items()},
        "end_reasons": dict(end_reasons.most_common()),
        "error_messages": dict(errors.most_common(MAX_ERROR_KINDS)),
        "usage": usage.model_dump(),
        "cut_replies": cut_replies,
        "report": settings.environment.report(settings.arguments(), details) if places else {},
    }


def compare(a: Run, b: Run) -> dict[str, Any]:
    """B minus A, over the seeds that both have scored."""
    differences = a.header.settings.differences(b.header.settings)
    if "env" in differences:
        raise ValueError("Can't compare a run of {} with a run of {}.".format(*differences["env"]))
    of_a, of_b = Scores.of(a), Scores.of(b)
    rewards_a, rewards_b = of_a.by_seed(), of_b.by_seed()
    shared = rewards_a.keys() & rewards_b.keys()
    if not shared:
        raise ValueError(f"{a.path} and {b.path} have no scored seed in common.")
    return {
        "a": str(a.path),
        "b": str(b.path),
        "pairs": len(shared),
        "unpaired": len(rewards_a.keys() ^ rewards_b.keys()),
        "settings": differences | a.header.changed_versions(b.header),
        "reward": _paired(rewards_a, rewards_b),
        "metrics": {
            name: _paired(values_a, values_b)
            for name in of_a.metrics
            if (values_a := of_a.by_seed(name)).keys() & (values_b := of_b.by_seed(name)).keys()
        },
    }


def _paired(a: BySeed, b: BySeed) -> dict[str, Any]:
    pairs = [(fmean(a[seed]), fmean(b[seed])) for seed in a if seed in b]
    rates = all(value in (0, 1) for run in (a, b) for values in run.values() for value in values)
    gap = estimate_gap([of_b - of_a for of_a, of_b in pairs], rates=rates)
    return {
        "a": fmean(of_a for of_a, _ in pairs),
        "b": fmean(of_b for _, of_b in pairs),
        "difference": gap["mean"],
        "ci95": gap["ci95"],
    }
