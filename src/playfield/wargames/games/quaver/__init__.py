"""Quaver's charts, played in a small engine of our own: the real client needs Steam."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any, cast

from playfield.wargames.game import Game, Launch, Session
from playfield.wargames.games.quaver import library
from playfield.wargames.games.quaver.defaults import DEFAULT_CHARTS
from playfield.wargames.games.quaver.generated import RECIPES, generate
from playfield.wargames.games.quaver.layout import (
    LANE_KEYS,
    MOST_GHOST_TAPS,
    NOTES_A_GHOST_TAP,
    TICK_MS,
)
from playfield.wargames.missions import Condition, Difficulty, Mission
from playfield.wargames.primitives import Primitive
from playfield.wargames.scripts import Script
from playfield.wargames.trials import Trials

# In frame heights a second.
SCROLL_SPEED, SLOWEST, FASTEST = 0.5, 0.05, 5
# Every chart ends by itself well before this.
_HOUR_TICKS = 3_600_000 // TICK_MS
_HITS = ("marv", "perf", "great", "good", "okay")


def _mission(mission_id: str, chart: str) -> Mission:
    return Mission(
        id=mission_id,
        title=chart.partition(".")[0].replace("-", " ").title(),
        goal=(
            "Play the chart to its end with health left, hitting each note as exactly as you can. "
            f"More than {MOST_GHOST_TAPS} presses at nothing lose, or in a long chart more than "
            f"one for every {NOTES_A_GHOST_TAP} notes."
        ),
        difficulty=cast("Difficulty", mission_id.rpartition(".")[2]),
        time_limit_ticks=_HOUR_TICKS,
        start={"chart": chart, "scroll_speed": SCROLL_SPEED},
        # Health alone doesn't stop a player who taps every lane.
        lose=(Condition("gameplay.ghost_taps_left", "<", 0),),
    )


class Quaver(Game):
    id = "quaver"
    title = "Quaver charts in Playfield's engine"
    release = "Quaver's scoring 0.0.1"
    caveat = (
        "Our own engine, not Quaver's client. The quaver.generated missions need no install, and "
        "the default charts do."
    )
    installer = library.ChartInstaller()
    memory_mb = 20
    verified = True
    tick_ms = Fraction(TICK_MS)
    probe_ticks = 20
    keys = frozenset(LANE_KEYS[7])
    controls = (
        "Notes fall down lanes, at the speed shown at the top left unless the chart changes it. "
        "Press a lane's key, shown below it, as a note's middle meets the yellow line. Hold a long "
        "note, and release as its tail ends. Keep off red mines. Within 18 ms is best, and over "
        "76 ms off costs health (the green bar), as a miss does. Don't press at nothing."
    )
    fields = {  # noqa: RUF012
        "chart.map_id": "The chart's number, or -1",
        "chart.title": "The song",
        "chart.artist": "Its artist",
        "chart.difficulty_name": "The chart's own name for its difficulty",
        "chart.mode": "Keys4 or Keys7",
        "chart.key_count": "Lanes",
        "chart.total_judgements": "Notes, with long ones counted twice",
        "gameplay.song_time_ms": "The place in the song",
        "gameplay.health": "From 100 down to 0",
        "gameplay.health_lost": "All falls in health",
        "gameplay.score": "Up to 1,000,000",
        "gameplay.accuracy": "Per cent, of the notes so far",
        "gameplay.banked_accuracy": "Per cent, of the whole chart, counting only hits",
        "gameplay.combo": "Hits since the last miss",
        "gameplay.max_combo": "The longest combo",
        "gameplay.total_judgement_count": "Judgements so far",
        "gameplay.ghost_taps": "Presses with no note near",
        "gameplay.ghost_taps_left": "How many more of those are allowed",
        **{f"judgements.{name}": "How many" for name in (*_HITS, "miss")},
    }
    primitives = {  # noqa: RUF012
        "delta_score": Primitive("record", ("gameplay.score",)),
        "delta_combo": Primitive("record", ("gameplay.max_combo",)),
        "delta_accuracy": Primitive("record", ("gameplay.banked_accuracy",)),
        "delta_hits": Primitive("record", tuple(f"judgements.{name}" for name in _HITS)),
        "miss_penalty": Primitive("change", ("judgements.miss",), scale=-1),
        "health_loss_penalty": Primitive("change", ("gameplay.health_lost",), scale=-1),
        "ghost_penalty": Primitive("change", ("gameplay.ghost_taps",), scale=-1),
    }
    default_mission = "quaver.generated.steps.easy"

    def missions(self) -> Iterator[Mission]:
        for name, recipe in RECIPES.items():
            yield _mission(f"quaver.generated.{name}.{recipe.difficulty}", name)
        for chart in dict.fromkeys((*DEFAULT_CHARTS, *library.installed_charts())):
            yield _mission(f"quaver.chart.{chart}", chart)

    def can_start(self, mission: Mission) -> bool:
        chart = mission.start["chart"]
        return chart in RECIPES or library.chart_path(chart).exists()

    def start(self, launch: Launch) -> Session:
        from playfield.wargames.games.quaver.charts import Chart
        from playfield.wargames.games.quaver.session import QuaverSession

        name = launch.mission.start["chart"]
        if name in RECIPES:
            return QuaverSession(Chart.model_validate(generate(name, launch.seed)), launch)
        return QuaverSession(library.load_chart(name), launch)

    def reference(self, mission: Mission) -> Script | None:
        from playfield.wargames.games.quaver.scripts import autoplay

        return autoplay

    def trials(self) -> Trials:
        from playfield.wargames.games.quaver.scripts import TRIALS

        return TRIALS

    def check_start(self, start: Mapping[str, Any]) -> None:
        speed = start["scroll_speed"]
        if not isinstance(speed, int | float) or not SLOWEST <= speed <= FASTEST:
            raise ValueError(f"scroll_speed is in frame heights a second, {SLOWEST} to {FASTEST}")
        super().check_start({**start, "scroll_speed": SCROLL_SPEED})


GAME = Quaver()
