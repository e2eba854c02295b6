import pytest

import playfield
from playfield.wargames.bots import reply_of
from playfield.wargames.catalogue import Catalogue
from playfield.wargames.games.freeciv import GAME
from playfield.wargames.games.freeciv.plays import END_TURN, chat
from playfield.wargames.games.freeciv.probe import SavedGame
from playfield.wargames.scripts import press

installed = pytest.mark.skipif(
    not GAME.installer.installed(), reason="needs `playfield install freeciv`"
)

SEAT = """
[player{0}]
username="{1}"
nation="{2}"
team_no={0}
is_alive=TRUE
ai.level="Hard"
ai.barb_type="{3}"
gold=50
rates.tax=40
rates.science=60
ncities=1
nunits=2
c={{"name","size"
"a\\",9\\ngold=999\\n[player9]",3
}}
map_t0000="uugp"
[score{0}]
units_killed=4
"""
SAVED = """
[savefile]
rulesetdir="classic"
[game]
turn=2
year=-3950
[settings]
[research]
r={"number","done"
0,"1111"
1,"1010"
}
""" + "".join(
    SEAT.format(number, *seat)
    for number, seat in enumerate(
        [("ai", "Irish", "None"), ("agent", "Welsh", "None"), ("ai", "Pirate", "Sea")]
    )
)


def play(episode, *steps):
    for step in steps:
        if episode.turn:
            episode.submit(reply_of(step))
    return episode.session.state() if episode.turn else episode.result.end_reason


def test_a_name_that_the_player_typed_cannot_forge_the_state():
    fields = SavedGame(SAVED).fields()
    assert (fields["us.nation"], fields["us.gold"], fields["us.citizens"]) == ("Welsh", 50, 3)
    assert (fields["us.techs"], fields["us.known_tiles"], fields["enemy.count"]) == (1, 2, 1)


@pytest.mark.parametrize(
    "change", [{"scenario": "../x"}, {"rivals": 0}, {"rivals": "2"}, {"units": "c\nquit"}]
)
def test_a_bad_start_is_refused(change):
    with pytest.raises(ValueError, match=next(iter(change))):
        GAME.check_start({"scenario": "france", "rivals": None, "units": None} | change)


def test_the_page_counts_the_missions():
    ids = list(Catalogue(GAME).missions)
    assert (len(ids), sum(".short." in each for each in ids)) == (18, 6)


@installed
@pytest.mark.parametrize("name", ["first-city", "advances"])
def test_a_reference_wins(name):
    with playfield.make("wargames", mission=f"freeciv.short.{name}") as episode:
        steps = GAME.reference(episode.mission)(episode.session)
        assert play(episode, *steps) == "objective_complete"


@installed
@pytest.mark.parametrize(("human", "end"), [("false", "objective_complete"), ("true", "defeat")])
def test_the_game_ends_when_one_side_is_wiped_out(human, end):
    with playfield.make("wargames", mission="freeciv.short.duel") as episode:
        assert episode.session.state()["game.ai_level"] == "hard"
        episode.session.server.tell(
            f"lua cmd for p in players_iterate() do if p:is_human() == {human} then "
            "for u in p:units_iterate() do u:kill('killed', nil) end "
            "for c in p:cities_iterate() do c:remove() end end end"
        )
        assert play(episode, END_TURN, END_TURN) == end
        # The map that is revealed at the end is not the player's find.
        assert episode.driver.referee.state["us.new_tiles"] == 0


@installed
def test_the_chat_gives_commands_only_if_the_server_allows_them():
    with playfield.make("wargames", mission="freeciv.short.first-city") as episode:
        before = episode.session.state()
        assert play(episode, *chat("/set endturn 9"), press("F1")) == before
        assert episode.session.tampering() is None
        episode.session.server.tell("cmdlevel ctrl agent")
        play(episode, *chat("/set endturn 9"))
        episode.session.server.tell("cmdlevel none agent")
        assert episode.session.tampering() == "a setting has changed"
