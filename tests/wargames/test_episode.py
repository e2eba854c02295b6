import base64
import json
import time
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import playfield
from playfield.wargames.bots import reply_of
from playfield.wargames.controls import TOOLS
from playfield.wargames.scripts import Call, click, key_down, key_up, press, wait

SMALL = {"game": "toy", "width": 160, "height": 120}
seeded = settings(
    max_examples=60,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)

pytestmark = pytest.mark.usefixtures("toy")


def make(seed=0, **args):
    return playfield.make("wargames", seed, **SMALL | args)


def play(episode, *steps):
    for step in steps:
        if episode.turn:
            episode.submit(reply_of(step))
    return episode


def answers(episode):
    return [each["content"] for each in episode.turn.messages if each["role"] == "tool"]


def images(messages):
    parts = (part for each in messages if each["role"] == "user" for part in each["content"])
    return [part["image_url"]["url"] for part in parts if part["type"] == "image_url"]


def test_inputs_take_a_tick_and_waits_carry_their_remainder():
    episode = play(make(), [key_down("ArrowRight"), wait(10), wait(10), key_up("ArrowRight")])
    assert episode.session.inputs == [(0, "ArrowRight", True), (2, "ArrowRight", False)]
    play(episode, *[[wait(1)]] * 30)
    assert episode.session.ticks == 2 + 50 * 3 // 50


def test_only_the_last_tick_of_a_step_is_drawn():
    episode = play(make(), [*click(5, 5), wait(1000), wait(0)])
    assert episode.session.drawn == [63]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (Call("jump", {}), "Unknown tool 'jump'"),
        (key_down("F1"), "F1 doesn't reach the game"),
        (key_down("hyper"), "Unknown key 'hyper'"),
        (Call("key_down", {}), "key: Field required"),
        (Call("move_mouse", {"x": 160, "y": 0}), "outside the frame"),
        (Call("mouse_down", {"button": "right"}), "doesn't use the right mouse button"),
        (Call("wait", {"seconds": 1}), "Unknown argument 'seconds'"),
        (wait(-1), "greater than or equal to 0"),
        (wait(5001), "less than or equal to 5000"),
        (wait(float("nan")), "finite"),
    ],
)
def test_a_bad_call_is_answered_and_the_rest_still_run(call, cause):
    episode = play(make(), [call, key_down("right")])
    bad, good = answers(episode)
    assert cause in bad
    assert (good, episode.session.held) == ("ok", {"ArrowRight"})


def test_calls_past_a_turns_limits_are_refused():
    episode = play(make(), [wait(4000), wait(1001), *[wait(0)] * 63])
    said = answers(episode)
    assert "1000 is left" in said[1]
    assert said[63:] == ["ok", "Error: A turn holds at most 64 calls."]
    assert episode.session.ticks == 240


@pytest.mark.parametrize(
    "calls",
    [
        'key_down("ArrowRight") wait(100) move_mouse(3, 4)',
        "key_down(key=right);\nWAIT( ms=100 ), move_mouse(y=4, x=3)",
        'key_down({"key": "ArrowRight"}) wait({"ms": 100}) move_mouse(3, y=4)',
    ],
)
def test_calls_can_be_written_as_text(calls):
    episode = make(tool_format="text")
    episode.submit(f"<think><action>wait(5000)</action></think><action>{calls}</action>")
    assert episode.session.inputs == [(0, "ArrowRight", True), (7, 3, 4)]
    assert episode.turn.tools == []
    assert [each["role"] for each in episode.turn.messages] == [
        "system",
        "user",
        "assistant",
        "user",
    ]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("wait(100)", "<action>"),
        ("<action>jump()</action>", "Unknown tool 'jump'"),
        ("<action>wait(1, 2)</action>", "wait: "),
        ("<action>wait(9**9**9)</action>", "wait: "),
        ("<action>wait(" + "-" * 900 + "1)</action>", "wait: "),
        ("<action>" + "wait(0)" * 1_000_000 + "</action>", "at most 64 calls"),
        ("<action>" + "a" * 10_000_000 + "</action>", "<action>"),
    ],
    ids=range(7),
)
def test_bad_calls_in_text_are_answered(reply, cause):
    episode = make(tool_format="text")
    episode.submit(reply)
    assert cause in json.dumps(episode.turn.messages[-1])
    assert episode.session.ticks == 0


def test_a_bots_calls_are_shown_as_text_that_plays_the_same():
    first = play(make(tool_format="text"), [*press("ArrowRight", ms=200), *click(3, 4)])
    second = make(tool_format="text")
    second.submit(first.turn.messages[2]["content"])
    assert (second.session.inputs, second.turn.messages) == (
        first.session.inputs,
        first.turn.messages,
    )


def test_three_silent_replies_in_a_row_are_a_defeat():
    episode = play(make(), [], [], [wait(0)], [], [])
    assert "no tool call" in episode.turn.messages[-1]["content"][0]["text"]
    result = play(episode, []).result
    assert (result.end_reason, result.reward, result.terminated) == ("agent_stop", -1, True)


@pytest.mark.parametrize(
    ("args", "steps", "end_reason", "truncated", "terminal"),
    [
        ({}, [[key_down("ArrowRight"), wait(5000)]] * 2, "objective_complete", False, 5),
        ({}, [press("ArrowLeft", ms=5000)], "defeat", False, -1),
        ({"max_steps": 2}, [[wait(0)]] * 2, "max_steps", True, 0),
        ({}, [[wait(5000)]] * 20, "truncated", True, 0),
        ({"max_steps": 1}, [press("ArrowLeft", ms=5000)], "defeat", False, -1),
    ],
)
def test_each_way_of_ending(args, steps, end_reason, truncated, terminal):
    episode = play(make(**args), *steps)
    assert (episode.result.end_reason, episode.result.truncated) == (end_reason, truncated)
    assert episode.details()["terms"]["terminal"] == terminal
    assert episode.result.metrics["win"] == (terminal > 0)


def test_progress_is_the_best_share_reached():
    episode = play(make(), press("ArrowRight", ms=4150), press("ArrowLeft", ms=3000))
    episode.truncate()
    assert episode.result.metrics["progress"] == pytest.approx(0.5, abs=0.005)


def test_the_prompt_has_goal_controls_and_status_but_no_trusted_state():
    messages = play(make(), press("ArrowRight", ms=1000)).turn.messages
    assert "Go right." in messages[0]["content"]
    assert "The arrows walk." in messages[0]["content"]
    status = json.loads(messages[-1]["content"][0]["text"])
    assert list(status) == ["step", "reward", "total_reward", "finished", "end_reason"]
    assert "player" not in json.dumps(messages)


@pytest.mark.parametrize(("image_format", "magic"), [("jpeg", b"\xff\xd8"), ("png", b"\x89P")])
def test_frames_are_encoded_as_asked(image_format, magic):
    (url,) = images(make(image_format=image_format).turn.messages)
    assert base64.b64decode(url.removeprefix(f"data:image/{image_format};base64,"))[:2] == magic


def test_the_context_stays_in_budget_and_most_turns_only_append():
    episode, before, appended = make(), [], 0
    for _ in range(200):
        messages = episode.turn.messages
        assert 1 <= len(images(messages)) <= 8
        assert sum(each["role"] == "assistant" for each in messages) <= 32
        appended += messages[: len(before)] == before
        before = messages
        play(episode, [wait(20)])
    assert appended >= 170


def test_a_huge_reply_is_answered_quickly_and_leaves_the_context():
    episode = make()
    episode.submit(reply_of([wait(1)] * 20_000) | {"content": "x" * 10_000_000})
    assert len(json.dumps(episode.turn.messages)) < 200_000


def test_the_realtime_clock_runs_while_the_model_thinks():
    episode = make(clock="realtime")
    time.sleep(0.2)
    assert play(episode, [wait(0)]).session.ticks >= 12


@pytest.mark.parametrize(
    ("mode", "files"),
    [
        ("none", set()),
        ("summary_only", {"summary.json"}),
        ("full", {"summary.json", "steps.jsonl", "00000.jpg", "00001.jpg"}),
    ],
)
def test_recorder_modes(mode, files):
    episode = play(make(recorder_mode=mode), press("ArrowLeft", ms=5000))
    written = {path.name: path for path in Path().rglob("*") if path.is_file()}
    assert set(written) == files
    if files:
        summary = json.loads(written["summary.json"].read_text())
        assert summary["terms"] == episode.details()["terms"]
        assert summary["final_state"]["mission.failed"] is True


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ({"mission": "toy.eazy"}, "Did you mean 'toy.easy'"),
        ({"mission": "toy.shut"}, "not playable: it has no door"),
        ({"reward_profile": "dense"}, "Unknown reward profile"),
        ({"mission": "toy.easy", "missions": ["toy.hard"]}, "not both"),
        ({"max_step": 3}, "Did you mean 'max_steps'"),
        ({"game": "doom", "width": 1000}, "Doom can't draw 1000x120"),
    ],
)
def test_wrong_arguments_are_named(args, cause):
    with pytest.raises(ValueError, match=cause):
        make(**args)


moves = st.one_of(
    st.builds(wait, st.integers(0, 900)),
    st.builds(key_down, st.sampled_from(["ArrowLeft", "ArrowRight"])),
    st.builds(key_up, st.sampled_from(["ArrowLeft", "ArrowRight"])),
)


@seeded
@given(st.lists(st.lists(moves, min_size=1, max_size=5), max_size=12))
def test_pay_is_the_same_however_play_is_cut_into_steps(steps):
    paid = []
    for cut in (steps, [[call] for step in steps for call in step]):
        episode = play(make(), *cut)
        if episode.turn:
            episode.truncate()
        paid.append((episode.result.reward, episode.result.metrics["progress"]))
    assert paid[0] == pytest.approx(paid[1])


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: (
        st.lists(inner) | st.dictionaries(st.sampled_from(["ms", "x", "y", "key"]), inner)
    ),
    max_leaves=4,
)
functions = st.fixed_dictionaries(
    {
        "name": st.sampled_from([tool["function"]["name"] for tool in TOOLS]) | values,
        "arguments": values | values.map(json.dumps) | st.just('{"key": "\ud800"}'),
    }
)


@seeded
@given(st.lists(st.fixed_dictionaries({"function": functions}) | values, max_size=4), values)
def test_no_reply_raises_or_earns(tool_calls, content):
    episode = make()
    episode.submit({"role": "assistant", "content": content, "tool_calls": tool_calls})
    json.dumps(episode.turn.messages)
    assert episode.turn.view.total_reward == 0
