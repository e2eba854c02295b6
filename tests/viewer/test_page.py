"""Drives the page in real Chromium."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from playfield.hanabi.cards import CARDS
from playfield.runs.folder import Run
from playfield.runs.replay import Replayer, replay

expect.set_options(timeout=30_000)


def open_episode(page, site, run):
    page.goto(site)
    page.get_by_role("link", name=run, exact=True).click()
    page.get_by_role("link", name="#0", exact=True).click()


def only_record(folder):
    [record] = Run(folder).scored_records()
    return record


def test_a_large_run_is_sorted_filtered_and_paged(page, runs, serving, tmp_path):
    shutil.copy(runs / "hanabi/run.json", tmp_path)
    lines = (
        json.dumps({"example": n, "seed": n, "rollout": 0, "reward": n % 26, "end_reason": "deck"})
        for n in range(10_000)
    )
    (tmp_path / "episodes.jsonl").write_text("\n".join(lines))
    with serving("view", tmp_path) as site:
        page.goto(site)
        page.locator("main a").click()
        expect(page.locator(".chart div")).to_have_count(26)
        expect(page.locator(".count")).to_have_text("1 to 100 of 10000")
        page.get_by_label("Filter").fill("reward >= 25 deck")
        page.get_by_role("button", name="seed").click()
        expect(page.locator(".scroll a").first).to_have_text("#9983")
        page.get_by_role("button", name="Next").click()
        expect(page.locator(".count")).to_have_text("101 to 200 of 384")


def test_hanabi_steps_with_the_arrow_keys_beside_the_exact_prompt(page, site, runs):
    run, turns = Run(runs / "hanabi"), []
    Replayer(run).play(next(run.scored_records()), lambda *each: turns.append(each))
    open_episode(page, site, "hanabi")
    expect(page.locator(".hand .card:not(.hidden)")).to_have_count(15)
    for key in ["ArrowRight"] * 5 + ["ArrowLeft"]:
        page.keyboard.press(key)
    page.get_by_text("earlier messages").click()
    turn, reply = turns[4]
    texts = [message["content"] for message in (*turn.messages, reply)]
    expect(page.locator(".talk pre")).to_have_text(texts)
    page.get_by_label("Whose view").select_option("2")
    expect(page.locator(".hand").nth(2).locator(".card.hidden")).to_have_count(5)
    expect(page.locator(".card.hidden")).to_have_count(5)


def test_lewis_shows_its_rounds_and_heat_map(page, site, runs):
    rounds = next(Run(runs / "lewis").scored_records()).details["rounds"]
    open_episode(page, site, "lewis")
    expect(page.locator(".chip.signal")).to_have_text(rounds[0]["message"])
    page.keyboard.press("End")
    expect(page.locator(".heat tbody tr")).to_have_count(len({each["target"] for each in rounds}))


@pytest.mark.parametrize("static", [False, True])
def test_wargames_shows_frames_inputs_and_terms(page, site, runs, tmp_path, static):
    if static:
        from playfield.viewer.export import export_site
        from playfield.viewer.library import Library

        assert export_site(Library([runs]), tmp_path / "site") == 17
        site = (tmp_path / "site/index.html").as_uri()
    open_episode(page, site, "doom")
    expect(page.locator("kbd")).to_have_text(["to 170, 90", "↓ w", "300 ms"])
    page.keyboard.press("ArrowRight")
    expect(page.locator(".frame img[src$='00001.jpg']")).to_have_js_property("naturalWidth", 320)
    expect(page.locator(".mark")).to_have_count(1)
    expect(page.locator(".bars")).to_contain_text("progress")


def test_a_models_text_stays_text(page, site, markup):
    open_episode(page, site, "rude")
    expect(page.locator(".reply pre").first).to_have_text(markup)
    expect(page.locator("main img")).to_have_count(0)


def test_a_person_plays_hanabi_and_is_never_sent_a_hidden_card(page, serving, tmp_path):
    screens = []
    page.on("response", lambda reply: "/play/" in reply.url and screens.append(reply.json()))
    with serving("play", "hanabi-xml", "--out", tmp_path / "run") as url:
        page.goto(url)
        page.locator(".hints button").first.click()
        ended = page.get_by_role("button", name="Play the next")
        while True:
            expect(page.locator(".play")).to_have_attribute("aria-busy", "false")
            if ended.count():
                break
            page.get_by_role("button", name="Play", exact=True).last.click()
    record = only_record(tmp_path / "run")
    assert screens[-1]["result"]["reward"] == record.reward
    assert replay(Run(tmp_path / "run"))["matches"] == 1
    deck = record.details["deck"].split()
    first = json.dumps(screens[0] | {"rules": ""})
    assert {card for card in CARDS if card in first} == set(deck[5:10])
    assert all(screen["table"]["hands"][0] == [] for screen in screens[:-1])


def test_a_person_signals_to_a_model(page, serving, endpoint, tmp_path):
    def last_candidate(request):
        return f"<answer>{request['messages'][-1]['content'].split()[-1]}</answer>"

    endpoint.script = last_candidate
    flags = ("--partner", "scripted", "-b", endpoint.url, "--out", tmp_path / "run")
    with serving("play", "lewis-signaling", *flags) as url:
        page.goto(url)
        signal = page.locator(".hints button").first.inner_text()
        page.locator(".hints button").first.click()
        expect(page.locator(".stat small")).to_have_text("completed")
    assert only_record(tmp_path / "run").details["rounds"][0]["message"] == signal


def test_a_person_plays_doom_through_the_seven_tools(page, serving, tmp_path):
    args = json.dumps({"width": 320, "height": 180, "max_steps": 25})
    with serving("play", "wargames", "-a", args, "--out", tmp_path / "run") as url:
        page.goto(url)
        page.locator(".cover").click()
        page.keyboard.down("ArrowUp")
        page.locator(".live").click()
        expect(page.locator(".stat small")).to_have_text("max_steps")
    record = only_record(tmp_path / "run")
    used = {call["function"]["name"] for reply in record.replies for call in reply["tool_calls"]}
    assert used == {"key_down", "move_mouse", "mouse_down", "mouse_up", "wait"}
    assert (record.metrics["progress"] > 0, record.metrics["invalid_calls"]) == (True, 0)
    assert replay(Run(tmp_path / "run"))["matches"] == 1
