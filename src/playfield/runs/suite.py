"""One player on a fixed set of WarGames missions, beside the baselines."""

import shutil
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from playfield.agents.wire import from_json, to_json
from playfield.runs.evaluate import Evaluation
from playfield.runs.folder import HEADER, Run, changed_settings, claimed, replacing
from playfield.runs.hosts import NoNodeError
from playfield.runs.options import Options
from playfield.runs.settings import Settings
from playfield.runs.statistics import Estimate, estimate
from playfield.runs.summary import Scores
from playfield.validation import unknown
from playfield.wargames.catalogue import find_game, game_ids

ENV = "wargames"
MANIFEST = "suite.json"
TABLE = "table.json"
LEAD = "player"
BASELINES = ("random", "idle")
METRICS = ("win", "progress")
FIXED_ARGUMENTS = frozenset(
    {"game", "mission", "missions", "seed", "seeds", "num_eval_examples", "rollouts_per_example"}
    | {"max_steps", "reward_profile", "scenarios_dir", "clock"}
)


@dataclass(frozen=True)
class Suite:
    """Results under one name must stay comparable, so a change is a new version."""

    # Each mission with its `max_steps`.
    missions: dict[str, int]
    seeds: int


_MISSIONS_V1 = {
    "craftium.chop-tree.normal": 512,
    "doom.map.map01.easy": 512,
    "flightgear.c172p.tutorial.takeoff": 512,
    "freeciv.scenario.earth-small": 256,
    "ikemen.vs.kfm.normal": 512,
    "mindustry.survival.veins.normal": 512,
    "naev.mission.missions-tutorial-tutorial.easy": 512,
    "opensurge.level.sunshine-1.normal": 512,
    "quaver.chart.hyun-feat-lyuu-crossover-beginner.1159.easy": 512,
    "redalert.soviet-01.normal": 512,
    "supertux.level.world1.welcome-antarctica.normal": 512,
    "supertuxkart.race.lighthouse.normal": 512,
    "zeroad.scenario.arcadia.normal": 512,
}

SUITES = {
    "standard-v1": Suite(_MISSIONS_V1, seeds=10),
    "quick-v1": Suite(dict.fromkeys(_MISSIONS_V1, 32), seeds=3),
}


def _game_of(mission: str) -> str:
    return mission.partition(".")[0]


def saved_suite(folder: Path) -> tuple[str, Settings] | None:
    """The name and the settings of the suite in `folder`, if there is one."""
    if not (folder / MANIFEST).exists():
        return None
    manifest = from_json((folder / MANIFEST).read_bytes())
    return manifest["suite"], Settings(**manifest["settings"])


class SuiteEvaluation:
    """Its folder holds an ordinary run for each game and player."""

    def __init__(self, name: str, settings: Settings, folder: Path, options: Options) -> None:
        if name not in SUITES:
            raise ValueError(unknown("suite", name, SUITES))
        if settings.env != ENV or settings.split != "eval":
            raise ValueError(f"A suite plays the evaluation seeds of {ENV}.")
        if fixed := FIXED_ARGUMENTS & settings.args.keys():
            raise ValueError(f"A suite decides {', '.join(sorted(fixed))} itself.")
        self._name = name
        self._suite = SUITES[name]
        self._folder = folder
        self._options = options
        self._settings = settings.model_copy(
            update={
                "num_examples": settings.num_examples or self._suite.seeds,
                "rollouts_per_example": settings.rollouts_per_example or 1,
            }
        )
        self._skipped = {m: why for m in self._suite.missions if (why := self._obstacle(m))}
        self._missions = [m for m in self._suite.missions if m not in self._skipped]
        if not self._missions:
            raise ValueError(f"No game of {name} is installed: see `playfield games`.")
        # Whatever is wrong with the settings shows before a folder is made.
        self._evaluation(self._missions[0], LEAD, spent=0)

    def _obstacle(self, mission: str) -> str | None:
        game = _game_of(mission)
        # A cluster's nodes may have what this machine lacks.
        if game not in game_ids() or not (
            self._options.ray or find_game(game).installer.installed()
        ):
            return "not installed"
        try:
            self._settings.environment.check({"mission": mission})
        except ValueError as error:
            return str(error)
        return None

    def _evaluation(self, mission: str, player: str, spent: int) -> Evaluation:
        own = self._settings
        args = own.args | {"mission": mission, "max_steps": self._suite.missions[mission]}
        folder = self._folder / _game_of(mission) / player
        options = replace(self._options, resume=self._options.resume and (folder / HEADER).exists())
        if player == LEAD:
            if options.max_total_tokens:
                options = replace(options, max_total_tokens=options.max_total_tokens - spent)
            return Evaluation(own.model_copy(update={"args": args}), folder, options)
        counts = own.model_dump(include={"num_examples", "rollouts_per_example"})
        baseline = Settings(env=ENV, args=args, agent=player, **counts)
        return Evaluation(baseline, folder, replace(options, max_total_tokens=None))

    def run(self, play: Callable[[str, Evaluation], dict[str, Any]]) -> dict[str, Any]:
        """`play` runs one evaluation, under a label. Returns the table."""
        with claimed(self._folder, MANIFEST, resume=self._options.resume) as resumed:
            manifest = {"suite": self._name, "settings": self._settings.model_dump(mode="json")}
            if resumed:
                self._require_same(manifest)
            else:
                with replacing(self._folder / MANIFEST) as file:
                    file.write(to_json(manifest, indent=True))
            summaries: dict[tuple[str, str], dict[str, Any]] = {}
            try:
                summaries.update(self._play_all(play))
            except BaseException:
                if not any(self._folder.glob(f"*/*/{HEADER}")):
                    self._discard()
                raise
            table = self._table(summaries)
            with replacing(self._folder / TABLE) as file:
                file.write(to_json(table, indent=True))
        return table

    def _discard(self) -> None:
        """So that the same command, once mended, can have the folder."""
        (self._folder / MANIFEST).unlink()
        for mission in self._missions:
            shutil.rmtree(self._folder / _game_of(mission), ignore_errors=True)

    def _require_same(self, manifest: dict[str, Any]) -> None:
        saved = from_json((self._folder / MANIFEST).read_bytes())
        then, now = ({"suite": each["suite"], **each["settings"]} for each in (saved, manifest))
        if changes := {name: (then[name], now[name]) for name in now if then[name] != now[name]}:
            raise changed_settings(self._folder, changes)

    def _play_all(
        self, play: Callable[[str, Evaluation], dict[str, Any]]
    ) -> Iterator[tuple[tuple[str, str], dict[str, Any]]]:
        spent = 0
        for mission in list(self._missions):
            for player in (LEAD, *BASELINES):
                label = f"{_game_of(mission)}, {self._label(player)}"
                try:
                    summary = play(label, self._evaluation(mission, player, spent))
                except NoNodeError as error:
                    self._skipped[mission] = str(error)
                    self._missions.remove(mission)
                    if not self._missions:
                        raise
                    break
                spent += sum(summary["usage"].values())
                yield (mission, player), summary
                if summary["stopped"]:
                    return

    def _label(self, player: str) -> str:
        return str(self._settings.model or self._settings.agent) if player == LEAD else player

    def _table(self, summaries: dict[tuple[str, str], dict[str, Any]]) -> dict[str, Any]:
        players = (LEAD, *BASELINES)
        rows = [
            {"game": _game_of(mission), "mission": mission}
            | {player: _cell(summaries.get((mission, player))) for player in players}
            for mission in self._missions
        ]
        every = summaries.values()
        errors: Counter[str] = Counter()
        for (mission, _), summary in summaries.items():
            errors.update(
                {f"{_game_of(mission)}: {text}": n for text, n in summary["error_messages"].items()}
            )
        return {
            "suite": self._name,
            "run": str(self._folder),
            "player": self._label(LEAD),
            "seeds": self._settings.num_examples,
            "suite_seeds": self._suite.seeds,
            "episodes": sum(summary["episodes"] for summary in every),
            "errors": sum(summary["errors"] for summary in every),
            "error_messages": dict(errors),
            "tokens": sum(sum(summary["usage"].values()) for summary in every),
            "stopped": next((s["stopped"] for s in every if s["stopped"]), None),
            "rows": rows,
            "mean": {
                player: _overall([summaries.get((mission, player)) for mission in self._missions])
                for player in players
            },
            "skipped": {_game_of(mission): why for mission, why in self._skipped.items()},
        }


def _cell(summary: dict[str, Any] | None) -> dict[str, Estimate] | None:
    if not summary or not summary["metrics"]:
        return None
    return {
        name: {"mean": summary["metrics"][name], "ci95": summary["metrics_ci95"][name]}
        for name in METRICS
    }


def _overall(summaries: list[dict[str, Any] | None]) -> dict[str, Estimate] | None:
    """The mean over the games. With an episode missing it would weigh them unequally."""
    whole = [s for s in summaries if s and s["episodes"] - s["errors"] == s["planned"]]
    if len(whole) < len(summaries):
        return None
    runs = [Scores.of(Run(Path(summary["run"]))) for summary in whole]
    overall = {}
    for name in METRICS:
        by_seed: dict[int, list[float]] = {}
        for scores in runs:
            for (_, seed), values in scores.by_seed(name).items():
                by_seed.setdefault(seed, []).extend(values)
        overall[name] = estimate(by_seed.values())
    return overall
