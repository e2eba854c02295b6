"""What is read from the running game.

The game exports its functions, but its simplest getters are inlined. Those are read at the offsets
of 1.4's classes, and the session checks that they fit.
"""

from playfield.wargames.runtime.query import Bytes, Call, Query, Read, Symbol, Text, Value

PHASES = (
    *("track_intro", "setup", "wait_for_server", "server_ready", "ready", "set", "go", "music"),
    *("race", "delay_finish", "result_display", "finish", "in_game_menu", "undefined"),
)
POWERUPS = (
    *("none", "bubblegum", "cake", "bowling", "zipper", "plunger", "switch", "swatter"),
    *("rubberball", "parachute", "anvil"),
)
PHYSICS_HZ = 120

_WORLD = Read("_ZN5World7m_worldE")
_KART = Call("_ZNK5World13getPlayerKartEj", _WORLD, 0)
_TRACK = Read("_ZN5Track15m_current_trackE")
_GRAPH = Call("_ZN10DriveGraph3getEv")
_CONTROLS = _KART + 0x230
_POWERUP = Call("_ZN4Kart10getPowerupEv", _KART)
_ID = Read(_KART + 0x1A8, "i")

PHASE = Read(_WORLD + 0x48, "i")
_FINISHED = Call("_ZNK4Kart15hasFinishedRaceEv", _KART, returns="?")
_LEADER = Call("_ZNK13WorldWithRank17getKartAtPositionEj", _WORLD, 1)

ENDING = Query(
    {
        "player.finished": _FINISHED,
        "decided": Call("_ZNK4Kart15hasFinishedRaceEv", _LEADER, returns="?"),
    }
)

RACE = Query(
    {
        "player.id": _ID,
        "player.kart": Text(Read(Call("_ZNK12AbstractKart8getIdentB5cxx11Ev", _KART))),
        "length": Call("_ZNK5Track14getTrackLengthEv", _TRACK, returns="f"),
    }
)

NODE_COUNT = Call("_ZNK11LinearWorld26getNumberOfRescuePositionsEv", _WORLD, returns="I")

TAMPERING = Query(
    {
        "debug mode is on": Read(Symbol("_ZN16UserConfigParams19m_artist_debug_modeE") + 0x50, "?"),
        "a dialog is open": Call("_ZN9GUIEngine11ModalDialog15isADialogActiveEv", returns="?"),
    }
)


def _standing(kart_id: Value | int) -> dict[str, Value]:
    return {
        "lap": Call("_ZNK11LinearWorld13getLapForKartEi", _WORLD, kart_id, returns="i"),
        "distance_down_track": Call(
            "_ZNK11LinearWorld27getDistanceDownTrackForKartEib", _WORLD, kart_id, 1, returns="f"
        ),
    }


def play(karts: int) -> Query:
    standings: dict[str, Value] = {}
    for rank in range(1, karts + 1):
        kart = Call("_ZNK13WorldWithRank17getKartAtPositionEj", _WORLD, rank)
        for name, value in _standing(Read(kart + 0x1A8, "i")).items():
            standings[f"{rank}.{name}"] = value
    return Query(
        {
            **ENDING.values,
            **standings,
            **{f"player.{name}": value for name, value in _standing(_ID).items()},
            "phase": PHASE,
            "unchecked_distance": Call(
                "_ZNK11LinearWorld27getDistanceDownTrackForKartEib", _WORLD, _ID, 0, returns="f"
            ),
            "position": Bytes(_KART + 0x158, 12),
            "angles": Bytes(_KART + 0x11C, 12),
            "velocity": Bytes(Call("_ZNK8Moveable11getVelocityEv", _KART), 12),
            "throttle": Read(_CONTROLS + 2, "H"),
            "powerup": Read(_POWERUP + 8, "i"),
            "animation": Read(_KART + 0x240),
            "race.elapsed_ticks": Read(_WORLD + 0x10, "i"),
            "player.rank": Call("_ZNK4Kart11getPositionEv", _KART, returns="i"),
            "player.speed": Call("_ZNK4Kart8getSpeedEv", _KART, returns="f"),
            "player.steering": Call("_ZNK12AbstractKart15getSteerPercentEv", _KART, returns="f"),
            "player.braking": Read(_CONTROLS + 4, "?"),
            "player.nitro": Read(_CONTROLS + 5, "?"),
            "player.energy": Call("_ZNK4Kart9getEnergyEv", _KART, returns="f"),
            "player.powerup_count": Call("_ZNK4Kart13getNumPowerupEv", _KART, returns="i"),
            "player.on_ground": Call("_ZNK4Kart10isOnGroundEv", _KART, returns="?"),
            "player.on_road": Call("_ZNK13WorldWithRank8isOnRoadEj", _WORLD, _ID, returns="?"),
            "player.eliminated": Call("_ZNK4Kart12isEliminatedEv", _KART, returns="?"),
        }
    )


def node(index: int) -> Query:
    """Where one piece of the road begins."""
    return Query(
        {
            "distance": Call(
                "_ZNK10DriveGraph20getDistanceFromStartEi", _GRAPH, index, returns="f"
            ),
            "ends": Bytes(Call("_ZNK10DriveGraph7getNodeEj", _GRAPH, index) + 8, 32),
        }
    )
