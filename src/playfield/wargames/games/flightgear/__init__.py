"""FlightGear: the flight lessons of its Cessna 172P."""

from collections.abc import Iterator

from playfield.wargames.game import Game, Launch, Session
from playfield.wargames.games.flightgear import plays
from playfield.wargames.games.flightgear.installer import INSTALLER
from playfield.wargames.missions import Difficulty, Mission
from playfield.wargames.primitives import Primitive
from playfield.wargames.scripts import Script
from playfield.wargames.trials import Trials

_TUTORIALS: dict[str, tuple[Difficulty, str]] = {
    "preflight": ("easy", "Inspect the aircraft before its flight"),
    "startup": ("easy", "Start the engine"),
    "radios": ("easy", "Tune the radio"),
    "altimeter": ("easy", "Set the altimeter"),
    "taxiing": ("easy", "Taxi to the runway"),
    "runup": ("easy", "Make the checks before take-off"),
    "securing": ("easy", "Shut down and secure the aircraft"),
    "takeoff": ("normal", "Take off, climb, and level off at 2,100 feet"),
    "landing": ("normal", "Land straight in"),
    "pattern": ("normal", "Fly a circuit and land"),
    "amphibious-takeoff": ("normal", "Take off from water and land on a runway"),
    "amphibious-landing": ("hard", "Take off from a runway and land on water"),
    "amphibious-night": ("hard", "Fly the amphibian by night"),
    "engine-failure": ("hard", "Glide to a landing after the engine fails"),
}
_UNPLAYABLE = {
    "amphibious-night": "The picture is black: its flashlight needs shaders that are turned off."
}
_TIME_LIMIT_TICKS = 30 * 60 * 1000 // plays.TICK_MS

_FIELDS = {
    "game.seconds": "The simulator's own clock",
    "tutorial.step": "The step that the tutorial is at, from 0",
    "tutorial.steps": "How many it has",
    "tutorial.errors": "How often the instructor has found fault",
    "aircraft.id": "The aircraft",
    "aircraft.airport": "The nearest airport",
    "aircraft.runway": "The runway that it is on or over, or empty",
    "aircraft.latitude_deg": "Degrees north",
    "aircraft.longitude_deg": "Degrees east",
    "aircraft.altitude_ft": "Feet above the sea",
    "aircraft.height_ft": "Feet above the ground",
    "aircraft.indicated_altitude_ft": "What the altimeter shows",
    "aircraft.airspeed_kt": "Knots",
    "aircraft.vertical_speed_fps": "Feet a second upwards",
    "aircraft.pitch_deg": "Nose up",
    "aircraft.roll_deg": "Right wing down",
    "aircraft.heading_deg": "From true north",
    "aircraft.indicated_heading_deg": "What the heading indicator shows",
    "aircraft.throttle": "From 0 to 1",
    "aircraft.elevator": "From -1 to 1, nose down",
    "aircraft.aileron": "From -1 to 1, to the right",
    "aircraft.rudder": "From -1 to 1, to the right",
    "aircraft.rpm": "The engine's speed",
    "aircraft.parking_brake": "1 while it is set",
    "aircraft.crashed": "It has crashed, or come down in water without floats",
}


class FlightGear(Game):
    id = "flightgear"
    title = "FlightGear"
    release = "2020.3.19"
    installer = INSTALLER
    memory_mb = 2000
    verified = True
    drift = "Its loading threads keep real time, so replay may drift. None was seen in a minute."

    tick_ms = plays.TICK_MS
    probe_ticks = 4

    keys = frozenset(
        {
            *("ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "PageUp", "PageDown"),
            *("Home", "End", "Enter", "Shift", *"05[],.bgmoqrsvxy"),
        }
    )
    buttons = frozenset({"left", "middle", "right"})
    uses_pointer = True
    uses_wheel = True
    controls = (
        "Each press moves a control by a notch, where it stays. A key held for over 500 ms repeats "
        "24 times a second. ArrowDown raises the nose, ArrowUp lowers it, and ArrowLeft and "
        "ArrowRight bank. 0 and Enter work the rudder and nose wheel, left and right. 5 centres "
        "all three. PageUp and PageDown move the throttle by 1%. Home and End trim. "
        "] and [ lower and "
        "raise the flaps. b brakes while held (, and . left and right), and Shift+b toggles the "
        "parking brake. Shift+] and Shift+[ turn the magneto switch, and s runs the starter. m "
        "enriches the mixture and Shift+m leans it. On floats, g raises the wheels and r the water "
        "rudders, and with Shift they lower them. o opens Mooring Parameters, for the anchor. "
        "Click switches in the cockpit, and turn knobs "
        "with the wheel. Drag with the right button to look around. x and Shift+x zoom, v changes "
        "the view, Shift+q resets it, and y hides the yokes. There is no menu."
    )
    fields = _FIELDS
    primitives = {  # noqa: RUF012
        "error_penalty": Primitive("rise", ("tutorial.errors",), scale=-1),
        "crash_penalty": Primitive("rise", ("aircraft.crashed",), scale=-1),
    }

    def missions(self) -> Iterator[Mission]:
        for name, (difficulty, title) in _TUTORIALS.items():
            goal = (
                f"{title}, in a Cessna 172. Do what the instructor's messages at the foot of the "
                "screen say, until the lesson ends. The instructor checks every few seconds, and "
                "goes on once a step is done. A crash is a defeat."
            )
            mission_id = f"flightgear.c172p.tutorial.{name}"
            yield Mission(
                mission_id,
                title,
                goal,
                difficulty,
                _TIME_LIMIT_TICKS,
                {"tutorial": name},
                unplayable=_UNPLAYABLE.get(name),
            )

    def start(self, launch: Launch) -> Session:
        from playfield.wargames.games.flightgear.session import FlightGearSession

        return FlightGearSession(launch)

    def reference(self, mission: Mission) -> Script | None:
        return plays.reference(mission)

    def trials(self) -> Trials:
        return plays.TRIALS


GAME = FlightGear()
