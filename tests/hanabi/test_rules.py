"""The rules, move for move against OpenSpiel's."""

import re
from random import Random

import pyspiel
import pytest

import playfield
from playfield.hanabi.bots import BOTS
from playfield.hanabi.cards import CARDS, cards_in, shuffled_deck
from tests.hanabi.tables import PERFECT, make_moves, patient_move, table


def their_action(move, seat, players):
    size = 5 if players < 4 else 4
    if move[1] != "H":
        return int(move[1]) + size * (move[0] == "P")
    first = 2 * size + 5 * ((int(move[0]) - seat) % players - 1)
    if move[2].isdigit():
        return first + 5 * (players - 1) + int(move[2]) - 1
    return first + "RYGWB".index(move[2])


def their_field(state, name):
    return re.search(rf"^{name}:(.*)$", str(state), re.MULTILINE)[1].split()


def assert_same_state(view, state, players):
    assert view.seat == state.current_player()
    legal = sorted(their_action(move, view.seat, players) for move in view.legal_moves)
    assert legal == state.legal_actions()
    counts = ("Life tokens", "Info tokens", "Deck size")
    assert [int(their_field(state, name)[0]) for name in counts] == [
        view.lives,
        view.hint_tokens,
        view.deck_size,
    ]
    assert tuple(int(pile[1]) for pile in their_field(state, "Fireworks")) == view.fireworks
    assert tuple(sorted(their_field(state, "Discards"))) == view.discards
    hands = str(state).split("-----")
    assert len(hands) == players
    for seat, text in enumerate(hands):
        slots = re.findall(r"^(\w\d) \|\| ..\|([A-Z]+)(\d+)$", text, re.MULTILINE)
        assert view.hands[seat] == (() if seat == view.seat else tuple(s[0] for s in slots))
        assert list(map(cards_in, view.knowledge[seat])) == [
            [colour + rank for colour in colours for rank in ranks] for _, colours, ranks in slots
        ]


@pytest.mark.parametrize("players", range(2, 6))
def test_every_move_agrees_with_openspiel(players):
    game, ends = pyspiel.load_game("hanabi", {"players": players}), set()
    for seed in range(45):
        rng, deck = Random(seed), iter(shuffled_deck(seed))
        episode = playfield.make("hanabi-xml", seed, num_players=players)
        # Random play never finishes a firework, so a bot plays a third of the games.
        bot = BOTS["hats"]().player(episode, rng)
        state = game.new_initial_state()
        while turn := episode.turn:
            assert not state.is_terminal()
            while state.is_chance_node():
                state.apply_action(CARDS.index(next(deck)))
            assert_same_state(turn.view, state, players)
            if seed % 3 == 0:
                move = bot(turn).removeprefix("<action>").removesuffix("</action>")
            elif seed % 3 == 1:
                move = patient_move(turn.view, rng)
            else:
                move = rng.choice(turn.view.legal_moves)
            state.apply_action(their_action(move, turn.seat, players))
            make_moves(episode, move)
        assert state.is_terminal()
        result = episode.result
        assert result.metrics["strict_score"] == state.returns()[0]
        assert result.reward == sum(int(pile[1]) for pile in their_field(state, "Fireworks"))
        ends.add(result.end_reason)
    assert ends == {"perfect", "deck_out", "no_lives"}


def test_a_perfect_game_pays_25_even_on_the_last_allowed_turn():
    result = table(PERFECT, "P0 " * 25, max_turns=25).result
    assert (result.reward, result.end_reason, result.truncated) == (25, "perfect", False)


def test_the_score_is_kept_at_no_lives():
    result = table(moves="P0 P0 P2 P0").result
    assert (result.reward, result.metrics["strict_score"]) == (1, 0)
    assert (result.end_reason, result.terminated) == ("no_lives", True)
