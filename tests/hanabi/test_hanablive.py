import json

import pytest

import playfield
from playfield.hanabi.hanablive import from_json, read_game, to_json
from tests.hanabi.tables import table
from tests.text_games import play


def replayed(game):
    episode = playfield.make("hanabi-xml", **game.arguments)
    for reply in game.replies:
        episode.submit(reply)
    return episode


@pytest.fixture
def record():
    return to_json(table(moves="1HW P2 D0 0H5 P4").details())


@pytest.mark.parametrize("players", range(2, 6))
@pytest.mark.parametrize("bot", ["random", "conventions"])
def test_a_game_survives_the_round_trip(bot, players):
    episode = play("hanabi-xml", bot, players, num_players=players)
    game = from_json(to_json(episode.details()))
    assert game.finished
    assert replayed(game).details() == episode.details()
    assert replayed(game).result == episode.result


def test_cards_are_named_by_their_place_in_the_deck_and_white_is_purple(record):
    assert [tuple(action.values()) for action in record["actions"]] == [
        (2, 1, 4),
        (0, 7, 0),
        (1, 0, 0),
        (3, 0, 5),
        (0, 11, 0),
        (4, 1, 4),
    ]
    assert record["deck"][7] == {"suitIndex": 4, "rank": 1}


def test_an_unfinished_game_is_read_with_or_without_its_end(record):
    game = from_json(record)
    assert not game.finished and replayed(game).turn.seat == 1
    assert from_json(record | {"actions": record["actions"][:-1]}) == game


def test_the_starting_player_becomes_seat_0(record):
    actions = [{"type": 2, "target": 0, "value": 0}, {"type": 0, "target": 0}]
    game = from_json(record | {"options": {"startingPlayer": 1}, "actions": actions})
    assert game.players == ["Seat 1", "Seat 0"]
    assert game.replies == ["<action>1HR</action>", "<action>P0</action>"]
    assert replayed(game).turn.view.fireworks == (1, 0, 0, 0, 0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(record, tmp_path, encoding):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(record, indent=2), encoding, newline="\r\n")
    assert read_game(path) == from_json(record)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"options": {"variant": "Rainbow (6 Suits)"}}, r"variant 'Rainbow \(6 Suits\)'"),
        ({"options": {"oneExtraCard": True}}, "oneExtraCard"),
        ({"options": {"varient": "Black (5 Suits)"}}, "Did you mean 'variant'"),
        ({"Options": {"variant": "Black (5 Suits)"}}, "under 'options'"),
        ({"players": ["Solo"]}, "players"),
        ({"deck": []}, "50 cards, not 0"),
        ({"actions": [{"type": 0, "target": 5}]}, "actions.0: Card 5 is not in the hand"),
        ({"actions": [{"type": 1, "target": 0}]}, "actions.0: D0 is not legal"),
        ({"actions": [{"type": 2, "target": 1, "value": 0}]}, "touches none"),
        ({"actions": [{"type": 3, "target": 1}]}, "value is 1 to 5"),
    ],
)
def test_a_game_that_we_do_not_play_is_refused_by_name(record, change, cause):
    with pytest.raises(ValueError, match=cause):
        from_json(record | change)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "not valid JSON"), ("[" * 100_000, "not valid JSON"), (" " * 1_000_001, "at most")],
    ids=["empty", "nested", "large"],
)
def test_a_file_that_is_no_game(tmp_path, text, cause):
    (path := tmp_path / "game.json").write_text(text)
    with pytest.raises(ValueError, match=f"game.json: .*{cause}"):
        read_game(path)


def test_a_lost_turn_cannot_be_exported():
    episode = table(on_invalid="lose_life", max_retries=0)
    episode.submit("")
    with pytest.raises(ValueError, match="lose_life"):
        to_json(episode.details())
