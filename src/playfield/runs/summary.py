"""What one run's records say, and how two runs differ."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any

from playfield.runs.folder import Details, Run
from playfield.runs.records import Outcome, Usage
from playfield.runs.statistics import estimate

# A value for each rollout, by mission and seed.
BySeed = dict[tuple[str | None, int], list[float]]

MAX_ERROR_KINDS = 5


class Scores:
    """A run's rewards and metrics, packed, since a run may have millions."""

    def __init__(self) -> None:
        self._seeds: dict[tuple[str | None, int], int] = {}
        # By name: each value's place in `_seeds`, and the value. The reward has no name.
        self._columns: dict[str | None, tuple[array[int], array[float]]] = defaultdict(
            lambda: (array("l"), array("d"))
        )

    @classmethod
    def of(cls, run: Run) -> "Scores":
        scores = cls()
        for _, outcome in run.read(Outcome):
            scores.add(outcome)
        return scores

    def add(self, outcome: Outcome) -> None:
        if outcome.reward is None:
            return
        seed = self._seeds.setdefault((outcome.mission, outcome.seed), len(self._seeds))
        for name, value in ((None, outcome.reward), *outcome.metrics.items()):
            if value is not None:
                seeds, values = self._columns[name]
                seeds.append(seed)
                values.append(value)

    @property
    def metrics(self) -> list[str]:
        return [name for name in self._columns if name is not None]

    def by_seed(self, metric: str | None = None) -> BySeed:
        """A metric, or the reward."""
        keys = list(self._seeds)
        grouped: BySeed = defaultdict(list)
        for seed, value in zip(*self._columns.get(metric, ((), ())), strict=True):
            grouped[keys[seed]].append(value)
        return grouped


def summarize(run: Run) -> dict[str, Any]:
    """Errors are counted, and are in no mean."""
    scores = Scores()
    errors: Counter[str] = Counter()
    end_reasons: Counter[str] = Counter()
    usage = Usage()
    cut_replies = 0
    places = []
    for offset, outcome in run.read(Outcome):
        usage.add(outcome.usage.input_tokens, outcome.usage.output_tokens)
        cut_replies += outcome.cut_replies
        if outcome.reward is None:
            errors[str(outcome.error)] += 1
            continue
        places.append((outcome.key, offset))
        scores.add(outcome)
        end_reasons[outcome.end_reason] += 1
    metrics = {name: estimate(scores.by_seed(name).values()) for name in scores.metrics}
    settings = run.header.settings
    details = Details(run, [offset for _, offset in sorted(places)])
    return {
        "env": settings.env,
        "run": str(run.path),
        "planned": run.header.planned_episodes,
        "episodes": len(places) + errors.total(),
        "errors": errors.total(),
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
    gaps: list[Sequence[float]] = [(of_b - of_a,) for of_a, of_b in pairs]
    gap = estimate(gaps, may_be_rate=False)
    return {
        "a": fmean(of_a for of_a, _ in pairs),
        "b": fmean(of_b for _, of_b in pairs),
        "difference": gap["mean"],
        "ci95": gap["ci95"],
    }
