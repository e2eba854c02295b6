import pickle
from random import Random

import numpy as np
import pyspiel
import pytest
from pettingzoo.test import api_test, seed_test

import playfield
from playfield.adapters.pettingzoo import env
from playfield.hanabi.cards import CARDS, shuffled_deck
from playfield.lewis.objects import objects_by_split

GAMES = [
    *(("hanabi-xml", {"num_players": players}) for players in range(2, 6)),
    ("hanabi-xml", {"num_players": 3, "partner": "conventions"}),
    ("hanabi-xml", {"max_turns": 3}),
    ("lewis-signaling", {}),
    ("lewis-signaling", {"num_alien_words": 2, "num_rounds": 3, "partner": "memory"}),
    ("lewis-signaling", {"num_attributes": 5, "num_values": 3, "message_length": 3}),
    ("lewis-signaling", {"num_rounds": 4, "scramble": True}),
]


def legal(game):
    return np.flatnonzero(game.last()[0]["action_mask"]).tolist()


def ending(game):
    """Each agent's last reward, as a trainer's loop sees it."""
    rewards = {}
    for agent in game.agent_iter():
        _, rewards[agent], terminated, truncated, _ = game.last()
        assert terminated or truncated
        game.step(None)
    return rewards


# The checker expects masks only from the games that it knows by name.
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(("env_id", "args"), GAMES)
def test_passes_pettingzoos_checks(env_id, args):
    api_test(env(env_id, **args), num_cycles=100)
    seed_test(lambda: env(env_id, **args), num_cycles=100)


@pytest.mark.parametrize("players", range(2, 6))
def test_hanabi_actions_are_openspiels(players):
    game, rng = env("hanabi-xml", num_players=players), Random(players)
    for seed in range(10):
        game.reset(seed)
        deck = iter(shuffled_deck(seed))
        state = pyspiel.load_game("hanabi", {"players": players}).new_initial_state()
        while game.turn:
            while state.is_chance_node():
                state.apply_action(CARDS.index(next(deck)))
            assert game.agent_selection == f"player_{state.current_player()}"
            assert legal(game) == state.legal_actions()
            action = rng.choice(legal(game))
            state.apply_action(action)
            game.step(action)
        assert state.is_terminal()


def test_an_observation_shows_the_others_cards_and_not_its_own():
    deck = shuffled_deck(0)

    def first_observation(cards):
        game = env("hanabi-xml", deck=cards)
        game.reset()
        assert not game.observe("player_1")["observation"].any()
        return game.observe("player_0")["observation"].tolist()

    assert first_observation(deck[45:] + deck[5:45] + deck[:5]) == first_observation(deck)
    assert np.flatnonzero(first_observation(deck)[:125]).tolist() == [
        25 * slot + CARDS.index(card) for slot, card in enumerate(deck[5:10])
    ]


def test_a_code_read_from_the_observations_wins_lewis():
    game = env("lewis-signaling", num_attributes=2, num_values=4, message_length=2)
    for seed in range(20):
        game.reset(seed)
        for value in np.flatnonzero(game.last()[0]["observation"][2:10]):
            game.step(value)
        seen = game.last()[0]["observation"]
        message = np.flatnonzero(seen[34:98]) % 32
        game.step(seen[2:34].reshape(4, 8)[:, message].sum(axis=1).argmax())
        assert ending(game) == {"player_0": 1, "player_1": 1}


def test_a_seed_gives_the_game_of_make_and_later_resets_train():
    args = {"num_attributes": 2, "message_length": 2}
    game = env("lewis-signaling", **args)
    game.reset(seed=7)
    assert game.turn.view == playfield.make("lewis-signaling", 7, **args).turn.view
    targets = set()
    for _ in range(50):
        game.reset()
        targets.add(game.turn.view.target)
    assert len(targets) > 10
    assert targets <= set(objects_by_split(2, 8, 0.25)["train"])


def test_a_masked_action_is_retried_then_forfeits():
    game = env("hanabi-xml")
    game.reset(0)
    game.step(0)
    assert game.agent_selection == "player_0"
    game.step(0)
    assert game.infos["player_1"]["end_reason"] == "forfeit"
    assert ending(game) == {"player_0": 0, "player_1": 0}


def test_a_partner_may_end_the_game_before_the_first_turn():
    game = env("hanabi-xml", partner="conventions", max_turns=1)
    game.reset(1)
    assert game.truncations == {"player_0": True}
    assert ending(game) == {"player_0": 0}


def test_renders_the_prompt_and_travels_to_a_worker():
    game = pickle.loads(pickle.dumps(env("hanabi-xml", render_mode="ansi")))
    game.reset(2**32 - 1)
    assert game.render().startswith("Turn 1.")


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="Allowed: hanabi-xml, lewis-signaling"):
        env("wargames")
    with pytest.raises(ValueError, match="num_players"):
        env("hanabi-xml", num_players=6)
    game = env("hanabi-xml")
    with pytest.raises(RuntimeError, match="reset"):
        game.step(0)
    game.reset()
    for action in (-1, 20, None, 1.5):
        with pytest.raises(ValueError, match="from 0 to 19"):
            game.step(action)
