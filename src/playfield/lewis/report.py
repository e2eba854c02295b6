"""What a run of Lewis games shows about the language that was spoken."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import fmean
from typing import Any

from playfield.lewis import language
from playfield.lewis.arguments import LewisArguments
from playfield.shuffling import shuffled

CURVE_POINTS = 10
# The measures within episodes are means over the first ones, which bounds the report's time.
MAX_MEASURED_EPISODES = 200

Rounds = Sequence[Mapping[str, Any]]


def report(args: LewisArguments, details: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    episodes: list[Rounds] = [each["rounds"] for each in details]
    rounds = [played for episode in episodes for played in episode]
    if not rounds:
        return {}
    by_episode = [sum(map(_success, episode)) / args.num_rounds for episode in episodes]
    found: dict[str, Any] = {"learning_curve": _curve(by_episode, "episodes")}
    if args.num_rounds > 1:
        wins = [0] * args.num_rounds
        for episode in episodes:
            for number, played in enumerate(episode):
                wins[number] += _success(played)
        by_round = [count / len(episodes) for count in wins]
        found["learning_curve_by_round"] = _curve(by_round, "rounds")

    # A code that the scramble hid from the receiver is no language between the two.
    heard = "received" if args.scramble else "message"
    found |= _measures(args, rounds, heard)
    if args.num_rounds > 1:
        played_out = [episode for episode in episodes if episode][:MAX_MEASURED_EPISODES]
        each = [_measures(args, episode, "message") for episode in played_out]
        found["within_episode"] = {name: _mean([one[name] for one in each]) for name in each[0]}

    table: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for played in rounds:
        table[played["target"]][played[heard]] += 1
    found["word_by_signal"] = {word: dict(table[word].most_common()) for word in sorted(table)}
    return found


def _success(played: Mapping[str, Any]) -> bool:
    return bool(played["choice"] == played["target"])


def _mean(values: Sequence[float | None]) -> float | None:
    defined = [value for value in values if value is not None]
    return fmean(defined) if defined else None


def _curve(successes: Sequence[float], unit: str) -> list[dict[str, float]]:
    """The mean of each tenth, beside the count at which it ends."""
    edges = sorted({len(successes) * point // CURVE_POINTS for point in range(CURVE_POINTS + 1)})
    return [{unit: end, "success": fmean(successes[start:end])} for start, end in pairwise(edges)]


def _measures(args: LewisArguments, rounds: Rounds, key: str) -> dict[str, float | None]:
    targets = [tuple(played["target"].split()) for played in rounds]
    messages = [tuple(played[key].split()) for played in rounds]
    measures: dict[str, float | None] = {
        "target_entropy": language.entropy(targets),
        "message_entropy": language.entropy(messages),
        "mutual_information": language.mutual_information(targets, messages),
        # Few rounds inflate the estimate. This is what the same messages score by chance.
        "mutual_information_shuffled": language.mutual_information(
            targets, shuffled(messages, "lewis report")
        ),
    }
    if args.num_attributes is not None:
        measures["topsim"] = language.topographic_similarity(targets, messages)
        measures["posdis"] = language.posdis(targets, messages)
        # Below 1 if attributes are correlated, as they are among a few held-out objects.
        measures["posdis_ideal"] = language.posdis(targets, targets)
        measures["bosdis"] = language.bosdis(targets, messages)
    return measures
