import shutil

import pytest

import playfield
from playfield.wargames.bots import reply_of
from playfield.wargames.games.zeroad import GAME, session
from playfield.wargames.games.zeroad.plays import box
from playfield.wargames.scripts import press, wait

installed = pytest.mark.skipif(
    not GAME.installer.installed(), reason="needs `playfield install zeroad`"
)

PLAGUE = """
Engine.RegisterInterface("Plague");
function Plague() {}
Plague.prototype.Schema = "<a:component type='system'/><empty/>";
Plague.prototype.OnUpdate = function()
{
    if (Engine.QueryInterface(SYSTEM_ENTITY, IID_Timer).GetTime() < 9000)
        return;
    const world = Engine.QueryInterface(SYSTEM_ENTITY, IID_RangeManager);
    for (const each of world.GetEntitiesByPlayer(2))
        Engine.DestroyEntity(each);
};
Engine.RegisterSystemComponentType(IID_Plague, "Plague", Plague);
"""


def test_the_page_counts_the_missions():
    missions = list(GAME.missions())
    assert len(missions) == 390
    assert sum(not mission.unplayable for mission in missions) == 345


@pytest.mark.parametrize(
    "change",
    [{"map": "scenarios/_default"}, {"opponent": "x"}, {"resources": -1}, {"camp": "many"}],
)
def test_a_bad_start_is_refused(change):
    start = {"map": "scenarios/arcadia", "opponent": "none", "resources": None, "camp": 0}
    with pytest.raises(ValueError, match=next(iter(change))):
        GAME.check_start(start | change)


@installed
@pytest.mark.timeout(600)
@pytest.mark.parametrize(
    ("orders", "end"),
    [([*box(100, 60, 1200, 510), *press("h")], "objective_complete"), ([], "defeat")],
)
def test_the_games_victory_counts_only_for_a_player_who_fought(orders, end, tmp_path, monkeypatch):
    mod = shutil.copytree(session._MOD, tmp_path / "mod")
    (mod / "simulation/components/Plague.js").write_text(PLAGUE)
    monkeypatch.setattr(session, "_MOD", mod)
    with playfield.make("wargames", mission="zeroad.scenario.combat-demo.hard") as episode:
        assert episode.session.state()["enemies"][0]["level"] == 5
        episode.submit(reply_of([*orders, wait(5000)]))
        episode.submit(reply_of([wait(5000)]))
        assert episode.result.end_reason == end
        assert episode.driver.referee.state["enemies"] == []
        assert orders or episode.result.reward == -0.2


@installed
@pytest.mark.timeout(600)
def test_spending_costs_no_reward():
    with playfield.make("wargames", mission="zeroad.short.train") as episode:
        for step in GAME.reference(episode.mission)(episode.session):
            if episode.turn:
                episode.submit(reply_of(step))
                assert episode.view.reward >= 0
        assert episode.result.end_reason == "objective_complete"
        assert episode.driver.referee.state["us.resources"]["food"] < 300
