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


def summarize(run: Run) -> dict[str, Any]:
    """Errors are counted, and are in no mean."""
    rewards: BySeed = defaultdict(list)
    metrics: dict[str, array[float]] = defaultdict(lambda: array("d"))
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
        rewards[outcome.mission, outcome.seed].append(outcome.reward)
        end_reasons[outcome.end_reason] += 1
        for name, value in outcome.metrics.items():
            if value is not None:
                metrics[name].append(value)
    settings = run.header.settings
    details = Details(run, [offset for _, offset in sorted(places)])
    return {
        "env": settings.env,
        "run": str(run.path),
        "planned": run.header.planned_episodes,
        "episodes": len(places) + errors.total(),
        "errors": errors.total(),
        "reward": estimate(rewards.values()),
        "metrics": {name: fmean(values) for name, values in metrics.items()},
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
    (rewards_a, metrics_a), (rewards_b, metrics_b) = _by_seed(a), _by_seed(b)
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
            name: _paired(values, metrics_b[name])
            for name, values in metrics_a.items()
            if values.keys() & metrics_b.get(name, {}).keys()
        },
    }


def _by_seed(run: Run) -> tuple[BySeed, dict[str, BySeed]]:
    rewards: BySeed = defaultdict(list)
    metrics: dict[str, BySeed] = defaultdict(lambda: defaultdict(list))
    for _, outcome in run.read(Outcome):
        if outcome.reward is not None:
            rewards[outcome.mission, outcome.seed].append(outcome.reward)
            for name, value in outcome.metrics.items():
                if value is not None:
                    metrics[name][outcome.mission, outcome.seed].append(value)
    return rewards, metrics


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
