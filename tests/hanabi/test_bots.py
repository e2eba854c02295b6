from random import Random
from statistics import fmean

import pytest

import playfield
from playfield.hanabi.bots import BOTS
from tests.hanabi.tables import make_moves, patient_move, table
from tests.text_games import play


def mean_score(bot, games, **args):
    episodes = (play("hanabi-xml", bot, seed, **args) for seed in range(games))
    return fmean(episode.result.metrics["strict_score"] for episode in episodes)


@pytest.mark.parametrize(
    ("bot", "players", "target"),
    [
        *(("conventions", *row) for row in ((2, 21), (3, 21), (4, 20), (5, 19))),
        *(("hats", *row) for row in ((3, 24), (4, 24.7), (5, 24.7))),
    ],
)
def test_self_play_scores(bot, players, target):
    assert mean_score(bot, 40, num_players=players) >= target


@pytest.mark.parametrize("players", range(2, 6))
def test_conventions_never_loses_the_last_life_beside_a_stranger(players):
    args = {"num_players": players, "partner": "conventions"}
    results = [play("hanabi-xml", "literal", seed, **args).result for seed in range(15)]
    assert all(result.metrics["lives"] for result in results)
    assert fmean(result.reward for result in results) > 15


@pytest.mark.parametrize("name", BOTS)
@pytest.mark.parametrize("players", range(2, 6))
def test_a_bot_has_a_legal_move_after_any_history(name, players):
    for seed in range(12):
        rng = Random(seed)
        episode = playfield.make(
            "hanabi-xml", seed, num_players=players, on_invalid="lose_life", max_retries=0
        )
        bot, obedience = BOTS[name]().player(episode, rng), seed % 4 / 4
        while turn := episode.turn:
            reply = bot(turn)
            assert reply in turn.view.legal_replies
            if rng.random() < 0.01:
                episode.submit("")
            elif rng.random() < obedience:
                episode.submit(reply)
            else:
                make_moves(episode, patient_move(turn.view, rng))


@pytest.mark.parametrize("name", ["conventions", "hats"])
def test_a_bot_needs_nothing_but_the_present_view(name):
    episode = playfield.make("hanabi-xml", 1, num_players=3)
    bot = BOTS[name]().player(episode, Random(0))
    while turn := episode.turn:
        reply = bot(turn)
        assert BOTS[name]().player(None, None)(turn) == reply
        episode.submit(reply)


@pytest.mark.parametrize(
    ("top", "moves", "expected"),
    [
        ("R3 R4 Y4 G4 B3 Y2 Y3 W3 W4 B1", "1HB", {"P4"}),
        ("R3 R4 Y4 G4 B3 Y2 Y3 W3 W4 B1", "", {"1HB", "1H1"}),
        ("R3 R4 Y4 G4 B3 Y5 Y3 W3 W4 B4", "", {"1H5"}),
        ("R4 R4 G3 G3 B4 Y5 Y3 W3 W4 B4", "1H5", {"D1"}),
    ],
    ids=["plays when told", "hints a play", "saves a five", "discards the oldest untouched"],
)
def test_conventions_plays_as_people_do(top, moves, expected):
    episode = table(top, moves)
    reply = BOTS["conventions"]().player(episode, Random(0))(episode.turn)
    assert reply in {f"<action>{move}</action>" for move in expected}
