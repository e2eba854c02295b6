from itertools import combinations, product
from math import log2

import pytest
from scipy.stats import spearmanr

from playfield.lewis import language
from playfield.lewis.environment import ENVIRONMENT
from tests.text_games import play

OBJECTS = list(product("abc", "xyz"))
SHARED_ALPHABET = [(first, "abc"["xyz".index(second)]) for first, second in OBJECTS]
# Each position names the sum or the difference of the attributes, and so neither of them.
ENTANGLED = [(str((i + j) % 3), "pqr"[(i - j) % 3]) for i, j in product(range(3), repeat=2)]
SILENT = [("a", "a")] * 9


def test_entropy():
    assert language.entropy("aaaa") == 0
    assert language.entropy("aabc") == 1.5
    assert language.entropy(range(32)) == 5


@pytest.mark.parametrize("signals", [1, 2, 8, 32])
def test_mutual_information_shows_collisions(signals):
    words = range(32)
    said = [word % signals for word in words]
    assert language.mutual_information(words, said) == pytest.approx(log2(signals))


def test_independent_messages_carry_nothing():
    assert language.mutual_information(*zip(*OBJECTS, strict=True)) == pytest.approx(0, abs=1e-12)


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        (OBJECTS, (1, 1, 1)),
        # Position tells the attributes apart, and the bag of signals can't.
        (SHARED_ALPHABET, (1, 1, 0)),
        (ENTANGLED, (-1, 0, 0)),
        (SILENT, (None, None, None)),
    ],
)
def test_languages_with_known_values(messages, expected):
    measures = (language.topographic_similarity, language.posdis, language.bosdis)
    assert tuple(each(OBJECTS, messages) for each in measures) == pytest.approx(expected, abs=1e-9)


def test_free_word_order_has_bosdis_and_less_posdis():
    messages = OBJECTS + [message[::-1] for message in OBJECTS]
    assert language.bosdis(OBJECTS * 2, messages) == pytest.approx(1)
    assert language.posdis(OBJECTS * 2, messages) == pytest.approx(0, abs=1e-9)


def test_posdis_is_a_mean_over_the_positions_that_vary():
    messages = [(own[0], mixed[0], "-") for own, mixed in zip(OBJECTS, ENTANGLED, strict=True)]
    assert language.posdis(OBJECTS, messages) == pytest.approx(0.5)


def test_topsim_uses_edit_distance():
    objects = ["ax", "ay", "bz", "bx"]
    messages = ["pqrs", "qrsp", "pqrt", "tttt"]
    hamming = [sum(map(str.__ne__, a, b)) for a, b in combinations(objects, 2)]
    expected = spearmanr(hamming, [2, 1, 4, 3, 4, 3]).statistic
    found = language.topographic_similarity(list(map(tuple, objects)), list(map(tuple, messages)))
    assert found == pytest.approx(expected)


def report(bot, games, **args):
    details = [play("lewis-signaling", bot, seed, **args).details() for seed in range(games)]
    return ENVIRONMENT.report(ENVIRONMENT.check(args), details)


def test_the_report_of_a_compositional_code():
    found = report("codebook", 600, num_attributes=2, num_values=3, message_length=2, holdout=0)
    assert [point["success"] for point in found["learning_curve"]] == [1] * 10
    assert found["mutual_information"] == pytest.approx(log2(9), abs=0.02)
    assert found["mutual_information_shuffled"] < 0.15
    assert (found["topsim"], found["posdis"]) == pytest.approx((1, 1), abs=0.02)
    assert [len(row) for row in found["word_by_signal"].values()] == [1] * 9


def test_held_out_objects_lower_the_posdis_of_an_ideal_code():
    found = report("codebook", 300, num_attributes=2, message_length=2)
    assert found["posdis"] == pytest.approx(found["posdis_ideal"])
    assert found["posdis"] < 0.7


def test_the_report_of_codes_that_last_one_episode():
    found = report("memory", 100, num_rounds=40, num_real_words=4)
    curve = found["learning_curve_by_round"]
    assert curve[0]["success"] < 0.8 and curve[-1] == {"rounds": 40, "success": 1}
    within = found["within_episode"]
    assert within["mutual_information"] == pytest.approx(within["target_entropy"])
    assert found["mutual_information"] < 0.5


def test_a_run_of_forfeits_has_an_empty_report():
    assert ENVIRONMENT.report(ENVIRONMENT.check({}), [{"rounds": []}]) == {}
