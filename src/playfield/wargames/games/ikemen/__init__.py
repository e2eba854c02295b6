"""IKEMEN GO: a one-on-one fighting game."""

from collections.abc import Iterator

from playfield.wargames.game import Game, Launch, Session
from playfield.wargames.games.ikemen import plays
from playfield.wargames.games.ikemen.install import RELEASE, IkemenInstaller
from playfield.wargames.missions import Difficulty, Mission
from playfield.wargames.primitives import Primitive
from playfield.wargames.scripts import Script
from playfield.wargames.trials import Trials

INSTALLER = IkemenInstaller()

_OPPONENTS = {"kfm": "Kung Fu Man", "kfm720": "Kung Fu Man 720", "kfmZ": "Kung Fu Man Z"}
# The opponent's level, and the rounds that win the match.
_LEVELS: dict[Difficulty, tuple[int, int]] = {"easy": (2, 1), "normal": (5, 1), "hard": (8, 2)}
_TICKS_A_ROUND = 7200

_FIGHTER = {
    "life": "Life left in this round",
    "life_max": "Life at a round's start",
    "damage_taken": "Life lost in all rounds",
    "power": "Power, of which a super move takes 1,000",
    "rounds_won": "Rounds won",
    "x": "From the screen's left edge, where the screen is 320 wide",
    "y": "0 on the ground, and negative in the air",
    "state_no": "The number of the fighter's move or stance",
    "has_control": "The fighter can begin a move",
}
_FIELDS = {
    "match.round_state": "0 and 1 before a round, 2 during it, 3 and 4 after it",
    "match.round_no": "The round, from 1",
    "match.fight_time": "The game's own clock, in ticks",
    "match.time_left": "Ticks left in the round",
    "match.match_over": "One side has won enough rounds",
    "match.winner_team": "Which, 1 or 2, and 0 until then",
    **{f"{side}.{name}": meaning for side in ("p1", "p2") for name, meaning in _FIGHTER.items()},
}
_PRIMITIVES = {
    "damage_dealt": Primitive("change", ("p2.damage_taken",)),
    "damage_taken": Primitive("change", ("p1.damage_taken",), scale=-1),
    # The most held at once: pay for every rise could be earned by punching the air.
    "power_gain": Primitive("record", ("p1.power",)),
}


class Ikemen(Game):
    id = "ikemen"
    title = "IKEMEN GO"
    release = RELEASE
    installer = INSTALLER
    memory_mb = 400
    verified = True
    caveat = "Tried on a build of the release's source, and not on the official download."

    tick_ms = plays.TICK_MS
    probe_ticks = 15

    keys = frozenset({"ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "a", "s", "z", "x"})
    controls = (
        "ArrowLeft and ArrowRight walk, ArrowUp jumps and ArrowDown crouches. Hold away from the "
        "opponent to block, with ArrowDown for low attacks. a and s are the light and the strong "
        "punch, z and x the light and the strong kick. Within 250 ms, down, down and forward, "
        "forward, and a punch give a palm strike, and forward, down, down and forward, and a punch "
        "an uppercut. Forward and s throws an opponent who is close."
    )
    fields = _FIELDS
    primitives = _PRIMITIVES

    def missions(self) -> Iterator[Mission]:
        for folder, name in _OPPONENTS.items():
            for difficulty, (level, rounds) in _LEVELS.items():
                yield Mission(
                    id=f"ikemen.vs.{folder.lower()}.{difficulty}",
                    title=f"Against {name}",
                    goal=(
                        f"Win {'one round' if rounds == 1 else 'two rounds'} before your opponent "
                        "does. You are the fighter in white who starts on the left, and the left "
                        "life bar is yours. A round is won by emptying the other bar, or by having "
                        "more life when the clock runs out."
                    ),
                    difficulty=difficulty,
                    time_limit_ticks=(2 * rounds - 1) * _TICKS_A_ROUND,
                    start={"opponent": folder, "level": level, "rounds": rounds},
                )

    def start(self, launch: Launch) -> Session:
        from playfield.wargames.games.ikemen.session import IkemenSession

        return IkemenSession(INSTALLER, launch)

    def reference(self, mission: Mission) -> Script | None:
        return plays.fight if mission.id in plays.WON else None

    def trials(self) -> Trials:
        return plays.TRIALS


GAME = Ikemen()
