"""SuperTuxKart: a kart race against the game's own drivers."""

from collections.abc import Iterator, Mapping
from typing import Any

from playfield.wargames.game import Game, Launch, Session
from playfield.wargames.games.supertuxkart import plays
from playfield.wargames.missions import DIFFICULTIES, Mission
from playfield.wargames.primitives import Primitive
from playfield.wargames.runtime.installer import DebianInstaller
from playfield.wargames.scripts import Script
from playfield.wargames.trials import Trials

INSTALLER = DebianInstaller(
    "supertuxkart", ["supertuxkart", "libgl1-mesa-dri", "libglx-mesa0"], download_mb=750
)

# Each track's title, and its usual number of laps.
_TRACKS = {
    "abyss": ("Antediluvian Abyss", 3),
    "black_forest": ("Black Forest", 2),
    "candela_city": ("Candela City", 3),
    "cocoa_temple": ("Cocoa Temple", 3),
    "cornfield_crossing": ("Cornfield Crossing", 3),
    "fortmagma": ("Fort Magma", 3),
    "gran_paradiso_island": ("Gran Paradiso Island", 3),
    "hacienda": ("Hacienda", 3),
    "lighthouse": ("Around the Lighthouse", 4),
    "mines": ("Old Mine", 3),
    "minigolf": ("Minigolf", 4),
    "olivermath": ("Oliver's Math Class", 6),
    "ravenbridge_mansion": ("Ravenbridge Mansion", 3),
    "sandtrack": ("Shifting Sands", 3),
    "scotland": ("Nessie's Pond", 3),
    "snowmountain": ("Northern Resort", 3),
    "snowtuxpeak": ("Snow Peak", 3),
    "stk_enterprise": ("STK Enterprise", 3),
    "volcano_island": ("Volcan Island", 2),
    "xr591": ("XR591", 3),
    "zengarden": ("Zen Garden", 4),
}
_START_RANGES = {"laps": range(1, 21), "karts": range(2, 21), "skill": range(4)}
# A rival finishes, and so ends the race, long before this.
_SECONDS_A_LAP = 300
_SMALLEST_SIDE = 480

_FIELDS = {
    "race.track": "The track",
    "race.laps": "Laps to drive",
    "race.num_karts": "Karts in the race",
    "race.elapsed_ticks": "The race's clock, in 120ths of a second",
    "race.elapsed_seconds": "The same in seconds",
    "race.phase": "The game's own name for the part of the race",
    "player.id": "The player's place in `karts`",
    "player.kart": "The kart's name",
    "player.rank": "Place in the race, from 1",
    "player.lap": "Laps completed: -1 until the start line is crossed",
    "player.distance": "Metres along the track from the start line, over all laps",
    "player.distance_down_track": "Metres into this lap",
    "player.progress": "Share of the race's distance",
    "player.x": "Position in metres",
    "player.y": "Height in metres",
    "player.z": "Position in metres",
    "player.velocity_x": "Metres a second",
    "player.velocity_y": "Metres a second",
    "player.velocity_z": "Metres a second",
    "player.speed": "Metres a second, below 0 in reverse",
    "player.heading": "Radians from the z axis towards x",
    "player.pitch": "Radians",
    "player.roll": "Radians",
    "player.steering": "From -1, full left, to 1",
    "player.throttle": "From 0 to 1",
    "player.braking": "The brake is on",
    "player.nitro": "Nitro is asked for",
    "player.energy": "Nitro in the tank",
    "player.powerup": "The item in hand, or none",
    "player.powerup_count": "How many of it",
    "player.on_ground": "The wheels touch the ground",
    "player.on_road": "The kart is on the road",
    "player.off_road": "It is not",
    "player.finished": "The kart has finished",
    "player.eliminated": "The kart is out of the race",
    "player.rescue": "The kart is out of control: being rescued, blown up or shot from a cannon",
    "karts": "Each kart's rank, lap and distance down the track",
}
_PRIMITIVES = {
    "delta_progress": Primitive("record", ("player.progress",)),
    # Top speed: pay for all speed could be earned by driving in circles.
    "speed": Primitive("record", ("player.speed",)),
    "rank_gain": Primitive("change", ("player.rank",), scale=-1),
    "off_road_penalty": Primitive("seconds", ("player.off_road",), scale=-1),
}


class SuperTuxKart(Game):
    id = "supertuxkart"
    title = "SuperTuxKart"
    release = "1.4"
    installer = INSTALLER
    memory_mb = 900
    verified = True

    tick_ms = plays.TICK_MS
    probe_ticks = 10

    keys = frozenset(
        {"ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Space", "Backspace", "n", "v", "b"}
    )
    controls = (
        "Hold ArrowUp to accelerate, and ArrowDown to brake and reverse. ArrowLeft and ArrowRight "
        "steer, harder the longer they are held. Space uses an item from a gift box. Hold n to "
        "burn nitro from the bottles, v to skid through a bend, and b to look back. Backspace puts "
        "a stuck kart back on the road. Bananas slow you down."
    )
    fields = _FIELDS
    primitives = _PRIMITIVES

    def missions(self) -> Iterator[Mission]:
        for track, (title, usual_laps) in _TRACKS.items():
            for skill, difficulty in enumerate(DIFFICULTIES):
                laps = 1 if difficulty == "easy" else usual_laps
                yield Mission(
                    f"supertuxkart.race.{track.replace('_', '-')}.{difficulty}",
                    title,
                    "Come first in the race. You drive Tux's kart, which is seen from behind. "
                    "The race is lost as soon as another kart finishes it.",
                    difficulty,
                    int(laps * _SECONDS_A_LAP * 1000 / self.tick_ms),
                    {"track": track, "laps": laps, "karts": 3 * (skill + 1), "skill": skill},
                )

    def check_start(self, start: Mapping[str, Any]) -> None:
        if start["track"] not in list(_TRACKS):
            raise ValueError(f"track must be one of {', '.join(_TRACKS)}")
        for name, allowed in _START_RANGES.items():
            if type(start[name]) is not int or start[name] not in allowed:
                raise ValueError(
                    f"{name} must be a whole number from {allowed[0]} to {allowed[-1]}"
                )

    def check_size(self, width: int, height: int) -> None:
        if min(width, height) < _SMALLEST_SIDE:
            raise ValueError(f"{self.title} needs a width and height of {_SMALLEST_SIDE} or more")

    def start(self, launch: Launch) -> Session:
        from playfield.wargames.games.supertuxkart.session import KartSession

        return KartSession(INSTALLER, launch)

    def reference(self, mission: Mission) -> Script | None:
        return plays.reference(mission)

    def trials(self) -> Trials:
        return plays.TRIALS


GAME = SuperTuxKart()
