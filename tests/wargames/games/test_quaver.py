import hashlib
import zipfile

import pytest

import playfield
from playfield.episode import GameError
from playfield.wargames import catalogue
from playfield.wargames.bots import reply_of
from playfield.wargames.games.quaver import GAME, library
from playfield.wargames.games.quaver.charts import parse_chart
from playfield.wargames.games.quaver.generated import RECIPES
from playfield.wargames.games.quaver.rules import Performance
from playfield.wargames.games.quaver.scripts import autoplay
from playfield.wargames.games.quaver.scrolling import tracks_of
from playfield.wargames.scripts import press, wait

HEAD = "Mode: Keys4\nMapId: 7\nArtist: Zoë\nTitle: Air\nDifficultyName: Calm\n"
CHART = HEAD + "HitObjects:\n- Lane: 2\n- {StartTime: 1000, Lane: 1, EndTime: 2000}\n"
NAME = "zo-air-calm.7.easy"


@pytest.fixture(autouse=True)
def _empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYFIELD_CACHE", str(tmp_path / "cache"))
    catalogue._own_missions.cache_clear()


def perform(notes, *times):
    """Presses and releases the first lane by turns, and plays to the end."""
    show = Performance(parse_chart(f"{HEAD}HitObjects: {notes}".encode(), "test"), 0, False)
    for index, time in enumerate(times):
        show.run(time - int(show.now), 1)
        (show.lanes[0].release if index % 2 else show.lanes[0].press)(show.now)
    show.run(10**6, 1)
    return show.board


def judged(board):
    return [each.name for each, count in board.counts.items() for _ in range(count)]


def play(mission, script, seed=0):
    with playfield.make("wargames", seed, mission=mission, width=160, height=120) as episode:
        for step in script(episode.session):
            episode.submit(reply_of(step))
            if episode.turn is None:
                break
        return episode.result, episode.driver.referee.state


@pytest.mark.parametrize(
    ("error", "name"),
    {
        18: "marv",
        19: "perf",
        -43: "perf",
        76: "great",
        -106: "good",
        127: "okay",
        -128: "miss",
        128: "miss",
    }.items(),
)
def test_the_published_windows(error, name):
    assert judged(perform("[{StartTime: 1000, Lane: 1}]", 1000 + error)) == [name]


@pytest.mark.parametrize(
    ("times", "names"),
    [
        ((1000, 2027), ["marv", "marv"]),
        ((1000, 1850), ["marv", "good"]),
        ((1000, 1820), ["marv", "good"]),
        ((1000, 1800), ["marv", "miss"]),
        ((1000,), ["marv", "good"]),
        ((), ["miss", "miss"]),
        ((500, 600, 1000, 2000), ["marv", "marv"]),
    ],
)
def test_long_notes(times, names):
    assert judged(perform("[{StartTime: 1000, EndTime: 2000, Lane: 1}]", *times)) == names


@pytest.mark.parametrize(("release", "names"), [(1900, ["marv"]), (2000, ["marv", "miss"])])
def test_a_mine_is_a_miss_only_under_a_held_key(release, names):
    notes = "[{StartTime: 1000, Lane: 1}, {StartTime: 2000, Lane: 1, Type: Mine}]"
    assert judged(perform(notes, 1000, release)) == names


def test_score_accuracy_and_health():
    notes = str([{"StartTime": 500 * beat, "Lane": 1} for beat in range(1, 5)])
    board = perform(notes, 500, 510, 1030, 1040, 1600, 1610)
    assert judged(board) == ["marv", "perf", "good", "miss"]
    assert board.score == 1_000_000 * (100 + 50 + 10) // 400
    assert board.accuracy == pytest.approx((100 + 98.25 + 25 - 50) / 4)
    # At 8/3 actions a second, a Good costs 0.65 and not 3.
    assert board.health == pytest.approx(100 - 0.65 - 6)


def test_scroll_speed_follows_velocities_tempo_and_groups():
    text = CHART + (
        "TimingPoints: [{Bpm: 100}, {StartTime: 1800, Bpm: 200}]\n"
        "SliderVelocities: [{StartTime: 1000, Multiplier: 0.5}]\n"
        "TimingGroups:\n  slow: !ScrollGroup {InitialScrollVelocity: 0.1}\n"
    )
    tracks = tracks_of(parse_chart(text.encode(), "test"))
    assert tracks[""].position([1000, 1800, 2000]).tolist() == [1000, 1400, 1800]
    assert tracks["slow"].position(1000) == 100


@pytest.mark.parametrize("name", RECIPES)
def test_generated_charts_are_won_by_playing_and_not_by_mashing(name):
    mission = f"quaver.generated.{name}.{RECIPES[name].difficulty}"
    result, state = play(mission, autoplay)
    assert (result.metrics["win"], state["gameplay.accuracy"] > 99.5) == (1, True)
    for pause in (0, 100, 200):
        mashed, _ = play(mission, lambda s, ms=pause: [[*press(*s.keys), wait(ms)] * 4] * 512)
        assert mashed.reward < 0


def test_a_sparse_installed_chart_is_not_won_by_tapping_blind(tmp_path):
    notes = "".join(f"- {{StartTime: {n * 700}, Lane: {n % 4 + 1}}}\n" for n in range(1, 21))
    (tmp_path / "air.qua").write_text(f"{HEAD}HitObjects:\n{notes}")
    GAME.installer.install(print, tmp_path / "air.qua")
    mission = f"quaver.chart.{NAME}"
    assert play(mission, autoplay)[0].metrics["win"] == 1
    result, state = play(mission, lambda s: [[*press(*s.keys), wait(20)] * 4] * 512)
    assert (result.end_reason, state["gameplay.health"] > 0) == ("defeat", True)


@pytest.mark.parametrize("saved", [CHART.encode(), CHART.replace("\n", "\r\n").encode("utf-8-sig")])
def test_a_users_chart_becomes_a_mission(tmp_path, saved):
    with zipfile.ZipFile(tmp_path / "Mine.QP", "w") as archive:
        archive.writestr("../Air.QUA", saved)
        archive.writestr("__MACOSX/._Air.qua", b"\0")
    GAME.installer.install(print, tmp_path / "Mine.QP")
    assert library.installed_charts() == [NAME]
    result, state = play(f"quaver.chart.{NAME}", autoplay)
    assert (result.metrics["win"], state["gameplay.score"]) == (1, 1_000_000)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CHART.replace("Keys4", "Keys5"), "Mode"),
        (CHART.replace("Lane: 2", "Lane: 5"), "in lane 5"),
        (CHART.replace("EndTime: 2000", "EndTime: 500"), "ends before it starts"),
        (CHART + "HasScratchKey: true", "scratch key"),
        (HEAD + "HitObjects: []", "no notes"),
        ("[" * 100_000, "nest"),
        ("a: &a [1]\nb: *a", "aliases"),
        ("#" * 4_000_001, "larger than"),
    ],
    ids=range(8),
)
def test_a_bad_chart_is_refused_and_adds_nothing(tmp_path, text, cause):
    (tmp_path / "a.qua").write_text(CHART)
    (tmp_path / "b.qua").write_text(text)
    with pytest.raises(ValueError, match=rf"b\.qua.*{cause}"):
        GAME.installer.install(print, tmp_path)
    assert library.installed_charts() == []


def test_default_charts_are_downloaded_and_checked(release_server, monkeypatch):
    folder, url = release_server
    with zipfile.ZipFile(folder / "Zoe - Air!.qp", "w") as archive:
        archive.writestr("7.qua", CHART)
    content = (folder / "Zoe - Air!.qp").read_bytes()
    monkeypatch.setattr(library, "RELEASE_URL", url)
    monkeypatch.setattr(library, "DEFAULT_CHARTS", [NAME])
    monkeypatch.setattr(library, "ARCHIVES", {"Zoe - Air!.qp": "0" * 40})
    with pytest.raises(GameError, match="not the pinned release"):
        GAME.installer.install(print)
    assert not GAME.installer.installed()
    library.ARCHIVES["Zoe - Air!.qp"] = hashlib.sha1(
        b"blob %d\0%b" % (len(content), content)
    ).hexdigest()
    GAME.installer.install(print)
    assert GAME.installer.installed()


def test_a_default_chart_that_is_not_installed_says_how_to_get_it():
    with pytest.raises(GameError, match="playfield install quaver"):
        playfield.make("wargames", mission="quaver.chart.plum-fantasy-collision-easy.10931.normal")
