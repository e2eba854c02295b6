from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import playfield
from playfield.hanabi.cards import FULL_DECK, shuffled_deck
from playfield.hanabi.moves import read_move
from playfield.hanabi.rules import hand_size
from playfield.tags import InvalidReplyError
from tests.hanabi.tables import PERFECT, make_moves, patient_move, table
from tests.text_games import last_text, play, replies, seeded, seeds

styles = st.fixed_dictionaries(
    {
        "num_players": st.integers(2, 5),
        "prompt_style": st.sampled_from(["bare", "deductions", "notes"]),
        "history": st.sampled_from(["full", "recent"]),
    }
)


@pytest.mark.parametrize(
    ("move", "spellings"),
    [
        ("P0", ["p0", " P 0\n", "play 0", "Play slot 0.", "`P0`"]),
        ("D3", ["d3", "discard 3", "DISCARD card 3"]),
        ("1HR", ["1hr", "1 H R", "hint 1 red", "Hint player 1 color Red", "hint 1 R"]),
        ("2H3", ["2h3", "hint 2 3", "hint seat 2 threes", "hint 2 rank 3", "hint 2 3s"]),
    ],
)
def test_spellings_of_a_move(move, spellings):
    assert {read_move(f"<action>{spelling}</action>") for spelling in spellings} == {move}


@pytest.mark.parametrize(
    "action",
    ["", "P", "P10", "P-1", "P0 P1", "P0 or D1", "1HR1", "1H6", "pass", "play R1", "P\u0660"],
)
def test_no_move_is_guessed(action):
    with pytest.raises(InvalidReplyError):
        read_move(f"<action>{action}</action>")


@pytest.mark.parametrize(
    ("before", "move", "cause"),
    [
        ("", "D0", "all 8 hint tokens"),
        ("", "P5", "no slot 5"),
        ("", "1HR", "touches none"),
        ("", "0HR", "may not hint yourself"),
        ("", "0HW", "may not hint yourself"),
        ("", "2HR", "no seat 2"),
        ("1HY 0HR " * 4, "1HY", "no hint token"),
        ("", "<score>999</score>", "exactly one move"),
    ],
)
def test_a_retry_names_the_cause(before, move, cause):
    episode = table(moves=before)
    view = episode.turn.view
    episode.submit(f"<action>{move}</action>")
    assert cause in last_text(episode)
    assert episode.turn.view == view


def test_a_forfeit_keeps_the_score_so_far():
    episode = table(moves="P0", max_retries=0)
    episode.submit("<action><score>999</score></action>")
    assert (episode.result.reward, episode.result.metrics["strict_score"]) == (1, 0)


def test_lose_life_costs_a_life_and_the_turn():
    episode = table(on_invalid="lose_life", max_retries=0)
    episode.submit("your hand is Y2 Y3")
    assert (episode.turn.seat, episode.turn.view.lives, episode.turn.view.deck_size) == (1, 2, 40)
    assert "Y2" not in str(episode.turn.messages)
    episode.submit("")
    episode.submit("")
    assert episode.result.end_reason == "no_lives"


def test_truncation_is_scored():
    limited, overflowed = table(PERFECT, "P0 P0 P0", max_turns=3), table(PERFECT, "P0 P0 P0")
    overflowed.truncate()
    for episode, reason in ((limited, "max_turns"), (overflowed, "context_overflow")):
        result = episode.result
        assert (result.reward, result.end_reason) == (3, reason)
        assert result.truncated and not result.terminated


def test_metrics_explain_the_score():
    episode = table(moves="1H1 P2 P0 0H5 D2 P0 1HB D0")
    episode.truncate()
    assert episode.result.metrics == {
        "strict_score": 2,
        "turns": 8,
        "invalid_replies": 0,
        "lives": 2,
        "plays": 2,
        "known_plays": 1,
        "misplays": 1,
        "discards": 2,
        "last_copies_discarded": 1,
        "hints_given": 3,
    }


@seeded
@given(styles, seeds, st.lists(replies("action", "P0", "d 1", "1H1", "0hr", "P9"), max_size=25))
def test_only_a_legal_move_changes_the_game(args, seed, texts):
    episode = playfield.make("hanabi-xml", seed, max_retries=100, **args)
    for text in texts:
        if not (turn := episode.turn):
            break
        assert turn.messages
        episode.submit(text)
        if made := episode.details()["moves"].split()[len(turn.view.history) :]:
            assert len(made) == 1 and made[0] in turn.view.legal_moves
        else:
            assert episode.turn.view._replace(notes="") == turn.view._replace(notes="")
    clean = playfield.make("hanabi-xml", seed, **args)
    make_moves(clean, episode.details()["moves"])
    if episode.turn:
        episode.truncate()
        clean.truncate()
    assert episode.result.reward == clean.result.reward


@seeded
@given(styles, seeds, st.integers(0, 70))
def test_a_seat_is_shown_the_same_whatever_its_hidden_cards_are(args, seed, length):
    rng, deck, players = Random(seed), shuffled_deck(seed), args["num_players"]
    size = hand_size(players)
    held = [list(range(seat * size, (seat + 1) * size)) for seat in range(players)]
    undrawn = list(range(players * size, 50))
    real = playfield.make("hanabi-xml", deck=deck, **args)
    turn = real.turn
    for _ in range(length):
        make_moves(real, patient_move(turn.view, rng))
        turn = real.turn or turn
        if not real.turn:
            break
    clues = [[] for _ in deck]
    for event in turn.view.history:
        if event.card:
            del held[event.seat][int(event.move[1])]
            held[event.seat] += undrawn[:1]
            del undrawn[:1]
        else:
            for place in held[int(event.move[0])]:
                clues[place].append(event.move[2])

    # Trade the cards that the seat can't see, wherever every hint would stay true.
    other, hidden = deck.copy(), held[turn.seat] + undrawn
    for _ in range(300):
        a, b = rng.choice(hidden), rng.choice(hidden)
        if all((clue in other[a]) == (clue in other[b]) for clue in clues[a] + clues[b]):
            other[a], other[b] = other[b], other[a]
    twin = playfield.make("hanabi-xml", deck=other, **args)
    make_moves(twin, " ".join(event.move for event in turn.view.history))
    assert twin.turn.view == turn.view
    assert twin.turn.messages == turn.messages


@pytest.mark.parametrize("players", [2, 5])
def test_a_partner_takes_the_other_seats_and_the_lead_rotates(players):
    for seed in range(6):
        episode = playfield.make("hanabi-xml", seed, num_players=players, partner="conventions")
        hints = 0
        while turn := episode.turn:
            assert turn.seat == seed % players
            hints += turn.view.legal_moves[-1][1] == "H"
            episode.submit(turn.view.legal_replies[-1])
        assert episode.result.metrics["lead_hints_given"] == hints


def test_a_partner_plays_as_it_does_with_itself():
    alone = play("hanabi-xml", "hats", 4, num_players=3)
    paired = play("hanabi-xml", "hats", 4, num_players=3, partner="hats")
    assert alone.details()["moves"] == paired.details()["moves"]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ({"num_players": 1}, "num_players"),
        ({"num_players": 10**30}, "num_players"),
        ({"max_turns": 0}, "max_turns"),
        ({"max_turns": True}, "whole number"),
        ({"num_player": 3}, "Did you mean 'num_players'"),
        ({"partner": "hat"}, "Did you mean 'hats'"),
        ({"deck": FULL_DECK[1:]}, "50 cards, not 49"),
        ({"deck": ["R1"] * 50}, "3 of R1, not 50"),
        ({"deck": ["P1", *FULL_DECK[1:]]}, "'P1' is not a card"),
    ],
)
def test_wrong_arguments_are_named(args, cause):
    with pytest.raises(ValueError, match=cause):
        playfield.make("hanabi-xml", **args)
