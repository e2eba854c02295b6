import math

import pytest

import playfield
from playfield.wargames.bots import reply_of
from playfield.wargames.games.craftium import GAME, plays
from playfield.wargames.games.craftium.building import build
from playfield.wargames.games.craftium.judge import Judge
from playfield.wargames.games.craftium.tasks import LOGS_TO_WIN, TOOL_TRACK
from playfield.wargames.games.craftium.view import EYE_HEIGHT
from playfield.wargames.games.craftium.world import HIGHEST, LOWEST
from playfield.wargames.scripts import mouse_down, mouse_up, move_mouse, press, wait

installed = pytest.mark.skipif(
    not GAME.installer.installed(), reason="needs `playfield install craftium`"
)
STARTS = {
    mission.id.removeprefix("craftium.").removesuffix(".hard"): mission.start
    for mission in GAME.missions()
    if mission.difficulty == "hard"
}


def start(task, **args):
    mission = f"craftium.{task}.hard"
    return playfield.make("wargames", mission=mission, **{"width": 640, "height": 360} | args)


def play(episode, steps):
    states = []
    for step in steps:
        episode.submit(reply_of(step))
        states.append(episode.session.state())
        if episode.turn is None:
            break
    return states


@pytest.mark.parametrize("task", STARTS)
def test_a_world_fits_its_chunk_and_its_goal_can_be_walked_to(task):
    needs = {
        "chop-tree": {"tree": LOGS_TO_WIN},
        "open-world": {kind: need for kind, need, _ in TOOL_TRACK},
    }
    for seed in range(1 if task.startswith("crl") else 20):
        world = build(STARTS[task], seed)
        corners = [each for low, high, _ in world.boxes for each in (*low, *high)]
        assert LOWEST <= min(corners) <= max(corners) <= HIGHEST
        assert world.steps_to(world.spawn).keys() == world.ground.keys()
        assert not world.goal or math.dist(world.goal, world.spawn) > 4
        assert all(len(world.harvest[kind]) >= need for kind, need in needs.get(task, {}).items())


def test_the_sequence_keeps_its_layout_and_other_dungeons_follow_the_seed():
    fixed, random = STARTS["crl.sequence0-25.task-07"], STARTS["proc-dungeons"]
    assert build(fixed, 0) == build(fixed, 1)
    assert build(random, 0) != build(random, 1)


@pytest.mark.parametrize("task", ["speleo", "proc-dungeons"])
def test_progress_follows_the_passages_and_is_paid_once(task):
    world = build(STARTS[task], 0)
    judge, steps = Judge(task, world), world.steps_to(world.goal)

    def visit(cell):
        x, y, z = world.above(cell)
        report = {"player.position": [x, y - 0.5, z], "player.kills": 0, "player.health": 20}
        return judge.judge(report)

    assert visit(world.spawn)["mission.progress"] == 0
    whole = steps[world.spawn]
    halfway = next(cell for cell in steps if steps[cell] == whole // 2)
    first = visit(halfway)
    assert first["mission.progress"] == pytest.approx(0.5, abs=0.05)
    visit(world.spawn)
    assert visit(halfway) == {**first, "reward": 0}
    assert visit(world.goal)["mission.finished"]


@installed
@pytest.mark.parametrize("size", [(640, 360), (480, 480)])
def test_mouse_look_brings_the_point_under_the_crosshair(size):
    with start("small-room", width=size[0], height=size[1]) as episode:
        session = episode.session

        def red_block():
            state = session.state()
            x, y, z = state["player.position"]
            goal = session.world.above(session.world.goal)
            offset = goal[0] - x, goal[1] - y - EYE_HEIGHT, goal[2] - z
            return session.view.pixel_of(offset, state["player.yaw"], state["player.pitch"])

        for _ in range(4):
            episode.submit(reply_of([move_mouse(*red_block())]))
        episode.submit(reply_of([move_mouse(size[0] * 3 // 4, size[1] // 3)]))
        # From the picture alone, so that a wrong field of view would show.
        pixels = episode.view.frame.rgb.astype(int)[: size[1] * 4 // 5]
        rows, columns = (pixels[..., 0] > 4 * pixels[..., 1] + 60).nonzero()
        episode.submit(reply_of([move_mouse(int(columns.mean()), int(rows.mean()))]))
        assert math.dist(red_block(), session.view.middle) < 6


@installed
@pytest.mark.timeout(300)
@pytest.mark.parametrize("task", ["small-room", "speleo", "crl.sequence0-25.task-07", "open-world"])
def test_the_reference_wins(task):
    with start(task) as episode:
        play(episode, plays.win(episode.session))
        assert episode.view.end_reason == "objective_complete"


@installed
@pytest.mark.timeout(300)
def test_a_fight_is_won_and_repeats_exactly():
    fights = []
    for _ in range(2):
        with start("spiders-attack") as episode:
            fights.append(play(episode, plays.win(episode.session)))
            assert episode.view.end_reason == "objective_complete"
    assert fights[0] == fights[1]


@installed
def test_a_log_that_is_placed_and_dug_again_counts_once():
    with start("open-world") as episode:
        session = episode.session
        for step in plays.win(session):
            if play(episode, [step])[-1]["dug.tree"]:
                break
        play(episode, [[mouse_up(), *press("4"), *press("s", ms=400), move_mouse(320, 340)]])
        dug, placed, again = play(
            episode,
            [
                [wait(500)],
                [mouse_down("right"), mouse_up("right"), wait(300)],
                [mouse_down(), wait(2700), mouse_up()],
            ],
        )
        blocks = [state["voxel.nonzero_nodes"] for state in (dug, placed, again)]
        assert blocks == [blocks[0], blocks[0] + 1, blocks[0]]
        assert (again["dug.tree"], again["mission.progress"]) == (1, dug["mission.progress"])


@installed
def test_two_episodes_of_one_seed_share_a_loopback(monkeypatch):
    monkeypatch.setenv("PLAYFIELD_SANDBOX", "off")
    with start("small-room") as one, start("small-room") as other:
        assert play(one, [press("w", ms=300)]) == play(other, [press("w", ms=300)])
