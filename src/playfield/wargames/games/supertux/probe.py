"""What is read from the running game.

The game exports its functions, but its simplest getters are inlined. Those are read at the offsets
of 0.6.3's classes, and the session checks that they fit.
"""

from playfield.wargames.runtime.query import Call, Query, Read, Text

# The pointer is to a base class, within the session.
_SESSION = Read("_ZN9CurrentonI11GameSessionE9s_currentE") + -0x50
_LEVEL = Read(_SESSION + 0x60)
_STATISTICS = _LEVEL + 0xE0
_SECTOR = Read(_SESSION + 0x98)
_TUX = Call("_ZNK6Sector10get_playerEv", _SECTOR)

_DYING = Read(_TUX + 0x132, "?")
_WINNING = Read(_TUX + 0x133, "?")
# A level's script can end it with no winning walk.
_FINISHED = Read(_SESSION + 0x1B1, "?")
_ON_GROUND = Call("_ZNK6Player9on_groundEv", _TUX, returns="?")

ENDING = Query({"dying": _DYING, "winning": _WINNING, "finished": _FINISHED})

LEVEL = Query(
    {
        "level.name": Text(Read(_LEVEL + 0x8)),
        "level.file": Text(Read(_LEVEL + 0x88)),
        "level.total_coins": Read(_STATISTICS + 4, "i"),
        "level.total_secrets": Read(_STATISTICS + 12, "i"),
    }
)

PLAY = Query(
    {
        **ENDING.values,
        "seconds": Read(_SESSION + 0x198, "f"),
        "position": Read(_TUX + 0x88, "ff"),
        "velocity": Call("_ZNK6Player12get_velocityEv", _TUX, returns="ff"),
        "bonus": Read(Read(_TUX + 0x128) + 4, "i"),
        "level.sector": Text(Read(_SECTOR + 0x120)),
        "level.coins": Read(_STATISTICS + 16, "i"),
        "level.kills": Read(_STATISTICS + 20, "i"),
        "level.secrets": Read(_STATISTICS + 24, "i"),
        "player.on_ground": _ON_GROUND,
        "player.coins": Call("_ZNK6Player9get_coinsEv", _TUX, returns="i"),
    }
)

OPENING = Query(
    {
        "begun": Call("_ZNK11GameSession9is_activeEv", _SESSION, returns="?"),
        "scripted": Read(_TUX + 0x110, "?"),
        "on_ground": _ON_GROUND,
    }
)

END_FADE = Call(
    "_ZN13ScreenManager15set_screen_fadeESt10unique_ptrI10ScreenFadeSt14default_deleteIS1_EE",
    Read("_ZN9CurrentonI13ScreenManagerE9s_currentE"),
    bytes(8),
)

TAMPERING = Query(
    {
        "developer mode is on": Read(Read("g_config") + 0x1D0, "?"),
        "the game is paused": Read(_SESSION + 0xA8, "?"),
        "Tux is a ghost": Read(_TUX + 0x280, "?"),
        "the console is open": Call(
            "_ZNK7Console8hasFocusEv", Read("_ZN9CurrentonI7ConsoleE9s_currentE"), returns="?"
        ),
    }
)
