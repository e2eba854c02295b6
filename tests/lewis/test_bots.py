from statistics import fmean

import pytest

from playfield.lewis.bots import BOTS
from tests.text_games import play

OBJECTS = {"num_attributes": 3, "num_values": 4, "message_length": 3}


def rewards(name, games, **args):
    bot = BOTS[name]()
    return [play("lewis-signaling", bot, seed, **args).result.reward for seed in range(games)]


def test_urns_learn_across_episodes():
    scores = rewards("urn", 2000)
    assert fmean(scores[:40]) < 0.5
    assert fmean(scores[-300:]) >= 0.9


@pytest.mark.parametrize(("rounds", "expected"), [(1, 0.25), (16, 0.45), (64, 0.77), (128, 0.88)])
def test_memory_learns_within_an_episode_whatever_the_signals_are_called(rounds, expected):
    scores = rewards("memory", 3000 // rounds, num_rounds=rounds, scramble=True)
    assert fmean(scores) == pytest.approx(expected, abs=0.03)


@pytest.mark.parametrize("args", [{}, OBJECTS])
def test_a_fixed_code_wins_unless_it_is_scrambled(args):
    assert fmean(rewards("codebook", 100, **args)) == 1
    assert fmean(rewards("codebook", 800, scramble=True, **args)) == pytest.approx(0.25, abs=0.05)


@pytest.mark.parametrize("name", BOTS)
@pytest.mark.parametrize("partner", BOTS)
@pytest.mark.parametrize(
    "args", [{"num_alien_words": 1}, {**OBJECTS, "num_alien_words": 512, "message_length": 6}]
)
def test_any_two_bots_finish_a_game(name, partner, args):
    for seed in (0, 1):
        episode = play("lewis-signaling", name, seed, partner=partner, num_rounds=5, **args)
        assert episode.result.end_reason == "completed"
