from collections import Counter
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

import playfield
from playfield.environment import FIRST_TRAIN_SEED
from playfield.lewis import prompts
from playfield.lewis.objects import objects_by_split
from playfield.lewis.vocabulary import ATTRIBUTES, SIGNALS, WORDS
from tests.text_games import last_text, play, replies, seeded, seeds


def lewis(seed=0, **args):
    return playfield.make("lewis-signaling", seed, **args)


def answer(episode, text):
    episode.submit(f"<answer>{text}</answer>")


def play_round(episode, *, right):
    view = episode.turn.view
    answer(episode, SIGNALS[0])
    answer(episode, view.target if right else view.distractors[0])


def test_vocabularies_are_large_and_distinct():
    assert len(set(WORDS)) == len(set(SIGNALS)) == 512
    assert not set(WORDS) & set(SIGNALS)
    for end in (0, -1):
        assert not {word[end] for word in WORDS} & {signal[end] for signal in SIGNALS}
    assert len({value for row in ATTRIBUTES for value in row}) == 5 * 16


def test_the_vocabulary_is_fixed_and_its_order_is_not():
    views = [lewis(seed).turn.view for seed in (*range(300), FIRST_TRAIN_SEED)]
    assert {frozenset(view.signals) for view in views} == {frozenset(SIGNALS[:32])}
    assert len({view.signals for view in views}) == len(views)
    assert {view.target for view in views} == set(WORDS[:32])


@pytest.mark.parametrize("right", [True, False])
def test_the_reward_is_0_or_1(right):
    play_round(episode := lewis(), right=right)
    assert (episode.result.reward, episode.result.end_reason) == (right, "completed")


@pytest.mark.parametrize("spelling", [" {} ", '"{}"', "'{}'.", "{}.", "\u201c{}\u201d\n"])
def test_case_spaces_quotes_and_a_full_stop_do_not_matter(spelling):
    episode = lewis()
    target = episode.turn.view.target
    answer(episode, spelling.format(SIGNALS[3].upper()))
    assert last_text(episode).startswith(f"Message: {SIGNALS[3]}\n")
    answer(episode, spelling.format(target.title()))
    assert episode.result.reward == 1


def test_nothing_but_one_listed_answer_is_taken():
    episode = lewis(max_retries=9)
    target = episode.turn.view.target
    for text in (target, SIGNALS[32], f"{SIGNALS[0]} {SIGNALS[1]}", f"{SIGNALS[0]} {target}", ""):
        answer(episode, text)
        assert episode.turn.seat == 0
    answer(episode, SIGNALS[0])
    for text in (" ".join(episode.turn.view.candidates), target[:-1], "0", ""):
        answer(episode, text)
        assert episode.turn.seat == 1


@seeded
@given(seeds, st.lists(replies("answer", *SIGNALS[:2], *WORDS[:2]), max_size=20))
def test_only_naming_the_target_pays(seed, texts):
    episode = lewis(seed, num_real_words=2, num_distractors=1, max_retries=100)
    target = episode.turn.view.target
    for text in texts:
        assert episode.turn.messages
        episode.submit(text)
        if not episode.turn:
            (played,) = episode.details()["rounds"]
            assert played["choice"] in str(text) and played["message"] in SIGNALS
            assert episode.result.reward == (played["choice"] == target)
            return
    episode.truncate()
    assert episode.result.reward == 0


def test_no_order_tells_the_receiver_the_target():
    orders = Counter()
    for seed in range(2400):
        episode = lewis(seed)
        sent = episode.turn.view
        answer(episode, sent.signals[0])
        shown = episode.turn.view.candidates
        orders[tuple(map(shown.index, (sent.target, *sent.distractors)))] += 1
    assert len(orders) == 24
    assert 65 < min(orders.values()) <= max(orders.values()) < 135


FEATURES = {"first": lambda word: word[0], "last": lambda word: word[-1], "length": len}


@pytest.mark.parametrize("feature", FEATURES.values(), ids=FEATURES)
def test_a_code_that_needs_no_learning_scores_at_most_a_half(feature):
    rewards = []
    for seed in range(500):
        # The best case for such a code: the receiver is simply told the target's feature.
        episode = lewis(seed)
        told = feature(episode.turn.view.target)
        answer(episode, SIGNALS[0])
        answer(episode, next(c for c in episode.turn.view.candidates if feature(c) == told))
        rewards.append(episode.result.reward)
    assert fmean(rewards) <= 0.5


def test_rounds_give_feedback_to_both_seats_and_pay_the_mean():
    episode = lewis(num_rounds=4)
    first = episode.turn.view
    play_round(episode, right=False)
    feedback = f"picked {first.distractors[0]}: wrong, the target was {first.target}."
    assert feedback in last_text(episode)
    target = episode.turn.view.target
    answer(episode, SIGNALS[0])
    assert feedback in last_text(episode)
    answer(episode, target)
    play_round(episode, right=True)
    play_round(episode, right=True)
    assert episode.result.reward == 0.75


def test_quitting_while_ahead_pays_only_the_rounds_won():
    episode = lewis(num_rounds=4, max_retries=0)
    play_round(episode, right=True)
    episode.submit("")
    assert (episode.result.reward, episode.result.end_reason) == (0.25, "forfeit")


def test_a_scramble_holds_for_one_episode():
    def renaming(seed):
        episode = lewis(seed, num_rounds=64, scramble=True)
        for signal in SIGNALS[:32] * 2:
            answer(episode, signal)
            answer(episode, episode.turn.view.candidates[0])
        return {(row["message"], row["received"]) for row in episode.details()["rounds"]}

    assert len(renaming(0)) == len({received for _, received in renaming(0)}) == 32
    assert renaming(0) != renaming(1)


@pytest.mark.parametrize(("attributes", "values", "holdout"), [(2, 8, 0.25), (3, 4, 0.9)])
def test_held_out_objects_are_new_combinations_of_trained_values(attributes, values, holdout):
    splits = objects_by_split(attributes, values, holdout)
    assert len({*splits["train"], *splits["eval"]}) == values**attributes
    assert not set(splits["train"]) & set(splits["eval"])
    assert len(set(" ".join(splits["train"]).split())) == attributes * values
    for split, first in (("eval", 0), ("train", FIRST_TRAIN_SEED)):
        for seed in range(first, first + 20):
            args = {"num_attributes": attributes, "num_values": values, "holdout": holdout}
            view = lewis(seed, **args, show_distractors=True).turn.view
            assert {view.target, *view.distractors} <= set(splits[split])


def test_no_two_objects_are_spelt_alike_without_spaces():
    for attributes, values in ((4, 16), (5, 10)):
        names = objects_by_split(attributes, values, 0)["train"]
        assert len({name.replace(" ", "") for name in names}) == len(names)


def test_the_models_seat_rotates_beside_a_partner():
    for seed in range(4):
        assert lewis(seed, partner="codebook").turn.seat == seed % 2
        assert play("lewis-signaling", "codebook", seed, partner="codebook").result.reward == 1


def test_1000_rounds_put_each_turn_into_words_once(monkeypatch):
    rendered, render = [], prompts.render
    monkeypatch.setattr(prompts, "render", lambda view: rendered.append(view) or render(view))
    episode, lengths = lewis(num_rounds=1000), []
    while turn := episode.turn:
        lengths.append(len(last_text(episode)))
        episode.submit(turn.view.legal_replies[0])
    assert len(rendered) == 2000
    assert max(lengths[1:]) < 130


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ({"num_distractors": 32}, "needs 33 candidates"),
        ({"num_real_words": 513}, "num_real_words"),
        ({"num_rounds": 10**9}, "num_rounds"),
        ({"num_attributes": 5, "num_values": 16}, "limit is 100,000"),
        ({"num_attributes": 2, "num_values": 3}, "smaller split"),
        ({"num_attributes": 2, "holdout": float("nan")}, "holdout"),
        ({"partner": "hats"}, "Unknown partner"),
    ],
)
def test_wrong_arguments_are_named(args, cause):
    with pytest.raises(ValueError, match=cause):
        lewis(**args)


@pytest.mark.parametrize(
    ("args", "shown"),
    [({}, True), ({"show_distractors": False}, False), ({"num_attributes": 2}, False)],
)
def test_a_place_in_the_alphabet_is_a_code_only_where_the_sender_sees_distractors(args, shown):
    rewards = []
    for seed in range(200):
        episode = lewis(seed, **args)
        view = episode.turn.view
        assert ("distractors" in str(episode.turn.messages).lower()) == shown
        place = sorted([view.target, *view.distractors]).index(view.target)
        answer(episode, SIGNALS[place])
        answer(episode, sorted(episode.turn.view.candidates)[place])
        rewards.append(episode.result.reward)
    assert fmean(rewards) == (1 if shown else pytest.approx(0.25, abs=0.1))
