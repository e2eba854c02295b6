"""Red Alert, on OpenRA: real-time strategy."""

from collections.abc import Iterator
from string import digits

from playfield.wargames.game import Game, Launch, Session
from playfield.wargames.games.redalert import maps, plays
from playfield.wargames.games.redalert.install import RELEASE, RedAlertInstaller
from playfield.wargames.missions import Mission
from playfield.wargames.primitives import Primitive
from playfield.wargames.scripts import Script
from playfield.wargames.trials import Trials

INSTALLER = RedAlertInstaller()

_SMALLEST_FRAME = (1024, 720)
_FIELDS = {
    "mission.elapsed_ticks": "The game's own clock",
    "mission.objectives": "Each objective's `id`, `text`, `primary` and `state`",
    "objective.*": "1 once the objective with this id, from 0, is completed",
    "us.cash": "Credits in hand, with stored ore",
    "us.ore_earned": "Credits that harvesters have brought in",
    "us.power_generated": "Power made",
    "us.power_consumed": "Power used",
    "us.tech_level": "The map's limit on what can be built",
    "us.units_killed": "Enemy units killed",
    "us.buildings_killed": "Enemy buildings destroyed",
    "us.units_lost": "Units lost",
    "us.buildings_lost": "Buildings lost",
    "us.harm_taken": "Wounds, as shares of full health, and 1 for each unit or building lost",
    "us.blocks_visited": "Squares of 4 by 4 cells that a unit has been in",
    "credit.units_killed": "`us.units_killed` since the player's first key or button",
    "credit.buildings_killed": "`us.buildings_killed` since then",
    "credit.ore_earned": "`us.ore_earned` since then",
    "credit.blocks_visited": "`us.blocks_visited` since then",
    "neutral.harm_taken": "Damage to neutral buildings and bridges, as shares of full health",
    "enemy.cash": "All enemies' credits",
    "enemy.units_killed": "Units that they have killed",
    "enemy.buildings_lost": "Buildings that they have lost",
    "units": "Each of the player's units: `type`, `x` and `y` in cells, and `health` from 0 to 1",
    "buildings": "Its buildings, likewise",
    "enemy.units": "The enemies' units, seen or not",
    "enemy.buildings": "Their buildings",
    "camera.x": "The middle of the view, in cells",
    "camera.y": "Growing downwards",
}
_PRIMITIVES = {
    # Income: a change in cash would punish spending, and pay for selling the base.
    "delta_cash": Primitive("change", ("credit.ore_earned",)),
    "delta_units_killed": Primitive("change", ("credit.units_killed",)),
    "delta_buildings_killed": Primitive("change", ("credit.buildings_killed",)),
    "delta_buildings_lost": Primitive("change", ("us.buildings_lost",)),
    "scout_distance": Primitive("change", ("credit.blocks_visited",)),
    "friendly_force_preservation": Primitive("change", ("us.harm_taken",), scale=-1),
    "collateral_damage_avoidance": Primitive("change", ("neutral.harm_taken",), scale=-1),
}


class RedAlert(Game):
    id = "redalert"
    title = "Red Alert"
    release = f"OpenRA {RELEASE}"
    installer = INSTALLER
    memory_mb = 700
    verified = True
    caveat = (
        "Tried on a build of the release's source with placeholder art. The real art and the "
        "official launcher have not been tried."
    )

    tick_ms = plays.TICK_MS
    probe_ticks = 5

    # Enter would open the chat, which takes cheats, and Control with p saves a screenshot.
    keys = frozenset(
        {"ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Control", "Shift", "Alt"}
        | {"Space", "Home", "Tab", *"acdefhinqrstuwxyz[].", *digits}
        | {f"F{number}" for number in range(1, 13)}
    )
    buttons = frozenset({"left", "right"})
    uses_pointer = True
    uses_wheel = True
    controls = (
        "A left click selects, and a drag selects a group. A right click moves the selection, or "
        "attacks an enemy; with Control it fires at anything, and with Shift the order is queued. "
        "q selects all fighters in view, and again all on the map. f deploys or unloads, s stops, "
        "and a with a right click fights its way there. The arrow keys scroll, h goes to your "
        "base, and the wheel zooms. In the side bar, click an icon to build or train it; once a "
        "building is ready, click its icon and then a place near your base. e, r, t, y, u and i "
        "show buildings, defences, infantry, vehicles, aircraft and ships. z with a click sells, "
        "and c with a click repairs. Control with a digit makes a group, and the digit selects it."
    )
    fields = _FIELDS
    primitives = _PRIMITIVES

    def missions(self) -> Iterator[Mission]:
        return maps.missions()

    def check_size(self, width: int, height: int) -> None:
        if width < _SMALLEST_FRAME[0] or height < _SMALLEST_FRAME[1]:
            raise ValueError("Red Alert's side bar needs frames of at least 1024 by 720.")

    def start(self, launch: Launch) -> Session:
        from playfield.wargames.games.redalert.session import RedAlertSession

        return RedAlertSession(INSTALLER, launch)

    def reference(self, mission: Mission) -> Script | None:
        is_village = mission.start["map"] == "soviet-01" and not (mission.win or mission.lose)
        return plays.raze_village if is_village else None

    def trials(self) -> Trials:
        return plays.TRIALS


GAME = RedAlert()
