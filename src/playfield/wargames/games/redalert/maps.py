"""The maps, and the missions on them."""

from collections.abc import Iterator

from playfield.wargames.games.redalert.install import RELEASE
from playfield.wargames.missions import Difficulty, Mission

_TIME_LIMIT_TICKS = 36_000

_CAMPAIGN: dict[tuple[Difficulty, ...], str] = {
    ("normal",): """
        allies-01 allies-10b in-the-nick-of-time monster-tank-madness shock-therapy
        situation-critical soviet-01 soviet-02a soviet-02b survival02
        """,
    ("easy", "normal", "hard"): """
        allies-02 allies-03a allies-03b allies-04 allies-05a allies-05b allies-05c allies-06a
        allies-06b allies-07 allies-08a allies-08b allies-09a allies-10a allies-13 ant-01 ant-03
        exodus fall-of-greece-2-evacuation infiltration intervention negotiations
        production-disruption proving-grounds sarin-gas-1-crackdown sarin-gas-3-controlled-burn
        siberian-conflict-1-fresh-tracks siberian-conflict-3-wasteland soviet-03 soviet-04a
        soviet-04b soviet-05 soviet-06a soviet-06b soviet-07 soviet-08a soviet-08b soviet-09
        soviet-10 soviet-11a soviet-11b soviet-13a soviet-13b soviet-soldier-volkov-n-chitzkoi
        survival01 top-o-the-world
        """,
    ("easy", "normal"): """
        evacuation
        """,
    ("normal", "hard"): """
        fall-of-greece-1-personal-war mousetrap sarin-gas-2-down-under
        """,
}
_SKIRMISH = """
    a-nuclear-winter a-path-beyond agenda altercation archipelago ardennes ascent asymmetric-battle
    behind-the-veil blitz bombardment-islands bomber-john chaos-canyon chernobyl climax-rev15
    code-19 collaboration countercross crossfire desert-rats desert-shellmap discovery doubles
    doublestep doughnut drop-zone drop-zone-battle-of-tikiaki drop-zone-w dual-cold-front
    dusttown-battle ensio-kaivo europe forgotten-plains fort-lonestar fortified forward-progress
    great-sahara-2 green-belt hypothermia imminent-destruction jungle-law keep-off-the-grass-2
    mad-science maelstrom marigold-town mass-confliction minor-pressure nine-lives oil-spill
    operation-goldmine ore-gardens ore-lord outdoor-trails pie-of-animosity pitfight polar-disorder
    pool-party pressure progress ridges ritual-circle shadowfiend-ii shattered-mountain
    shuriken-island siberian-pass sidestep singles snow-town sudden-death sunstroke synergy tandem
    temperal tournament-island trapped unconventional-warfare union-sacree vegetation warwind x-lake
    ysmir
    """
_NO_BOT = "It is a party game for several people, which the game's bots can't play."
_ABSENT = f"The map is not in OpenRA's {RELEASE}."
_UNPLAYABLE = {
    "bomber-john": _NO_BOT,
    "drop-zone": _NO_BOT,
    "drop-zone-battle-of-tikiaki": _NO_BOT,
    "drop-zone-w": _NO_BOT,
    "fort-lonestar": "It is a siege for several people, and its script names no victory.",
    "desert-shellmap": "It is the backdrop of the main menu, and has no player.",
    "oil-spill": "Its script needs each side to have a place from the lobby, which the bot lacks.",
    "allies-13": _ABSENT,
    "negotiations": _ABSENT,
    "proving-grounds": _ABSENT,
    "shuriken-island": _ABSENT,
    "intervention.easy": f"The map has no such difficulty in OpenRA's {RELEASE}.",
}

_OBJECTIVES = (
    "Complete every primary objective. The open ones are listed at the bottom, and more may "
    "follow. Failing one loses the mission."
)
_CONQUER = (
    "Destroy every building of your one opponent, a bot, before it destroys yours. You start with "
    "a construction vehicle: deploy it, and then build a power plant, a refinery and an army."
)
_GOALS = {
    "soviet-01": (
        "Raze the village across the river: destroy its houses and kill all who are in it, with "
        "your three Yak planes. They arrive in a few seconds, and rearm at your airfields, which "
        "you must not lose."
    )
}


def missions() -> Iterator[Mission]:
    for difficulties, names in _CAMPAIGN.items():
        for name in names.split():
            for difficulty in difficulties:
                yield _mission(f"{name}.{difficulty}", name, difficulty)
            # A campaign map has its own opponents, so this id is the mission on normal.
            yield _mission(f"skirmish.{name}", name, "normal")
    for name in _SKIRMISH.split():
        yield _mission(f"skirmish.{name}", name, "normal", skirmish=True)


def _mission(key: str, name: str, difficulty: Difficulty, skirmish: bool = False) -> Mission:
    return Mission(
        id=f"redalert.{key}",
        title=name.replace("-", " ").capitalize(),
        goal=_CONQUER if skirmish else _GOALS.get(name, _OBJECTIVES),
        difficulty=difficulty,
        time_limit_ticks=_TIME_LIMIT_TICKS,
        start={"map": name, "difficulty": difficulty, "skirmish": skirmish},
        unplayable=_UNPLAYABLE.get(key) or _UNPLAYABLE.get(name),
    )
