import json
from pathlib import Path

import pytest
from scipy import stats

from tests.commands import records, rewards


def bots(cli, out, *args, agent="conventions", env="hanabi-xml"):
    assert cli("eval", env, "--agent", agent, "--out", out, *args).code == 0


def test_compare_pairs_the_seeds_that_both_runs_have(cli):
    bots(cli, "a", "-n", 8, "-r", 3, agent="random")
    bots(cli, "b", "-n", 10)
    result = cli("compare", "a", "b", "--json").json
    of_a = [sum(r["reward"] for r in records("a") if r["seed"] == seed) / 3 for seed in range(8)]
    paired = stats.ttest_rel([rewards("b")[seed] for seed in range(8)], of_a)
    assert (result["pairs"], result["unpaired"]) == (8, 2)
    assert result["reward"]["ci95"] == pytest.approx(list(paired.confidence_interval()))
    assert result["settings"]["agent"] == ["random", "conventions"]
    assert cli("compare", "a", "b").out.endswith("B has the higher reward.\n")
    assert cli("compare", "a", "a").out.endswith("within the noise.\n")


def test_compare_refuses_runs_with_nothing_in_common(cli):
    bots(cli, "a", "-n", 2)
    bots(cli, "b", "-n", 2, "--split", "train")
    bots(cli, "c", "-n", 2, env="lewis-signaling", agent="random")
    assert "no scored seed in common" in cli("compare", "a", "b").err
    assert "with a run of lewis-signaling" in cli("compare", "a", "c").err
    assert "not a run folder" in cli("compare", "a", "d").err


def test_replay_finds_a_reward_that_the_replies_do_not_give(cli):
    bots(cli, "run", "-n", 3, "--partner", "random")
    assert cli("replay", "run").out == "3 of 3 rewards match.\n"
    lines = records("run")
    lines[1]["reward"] += 1
    del lines[2]["replies"][-1]
    Path("run/episodes.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))
    done = cli("replay", "run", "--json")
    assert done.code == 1 and [wrong["seed"] for wrong in done.json["mismatches"]] == [1, 2]
    assert "Only wargames has video" in cli("replay", "run", "--video").err


def test_datasets_loads_a_line_for_each_seat_of_the_good_games(cli, tmp_path):
    import datasets

    bots(cli, "run", "-n", 6, "-a", '{"num_players": 3}')
    least = sorted(rewards("run").values())[3]
    good = [line for line in records("run") if line["reward"] >= least]
    assert cli("export", "run", "--out", "sft.jsonl", "--min-reward", least).code == 0
    rows = datasets.Dataset.from_json("sft.jsonl", cache_dir=tmp_path / "cache")
    assert 0 < len(good) < 6
    assert [
        (row["seed"], [m["content"] for m in row["messages"] if m["role"] == "assistant"])
        for row in rows
    ] == [
        (line["seed"], [reply["content"] for reply in line["replies"] if reply["seat"] == seat])
        for line in good
        for seat in range(3)
    ]
    assert "exists" in cli("export", "run", "--out", "sft.jsonl").err
    assert "no scored episode" in cli("export", "run", "--out", "no", "--min-reward", 26).err
    assert not Path("no").exists()


def test_games_survive_a_trip_through_hanab_live_unfinished_or_not(cli):
    bots(cli, "run", "-n", 3, "-a", '{"num_players": 4}')
    assert cli("export", "run", "--format", "hanablive", "--out", "games").code == 0
    game = json.loads(Path("games/game-0-0.json").read_text())
    Path("games/part.json").write_text(json.dumps(game | {"actions": game["actions"][:9]}))
    assert cli("import", "games", "--out", "imported").code == 0
    *whole, part = records("imported")
    fields = ("reward", "metrics", "replies")
    assert [[r[name] for name in fields] for r in whole] == [
        [r[name] for name in fields] for r in records("run")
    ]
    assert (part["end_reason"], part["truncated"], len(part["replies"])) == ("unfinished", True, 9)
    assert cli("replay", "imported").out == "4 of 4 rewards match.\n"
    assert cli("export", "imported", "--out", "sft.jsonl", "--json").json["count"] == 16

    Path("games/odd.json").write_text(json.dumps(game | {"options": {"variant": "Rainbow"}}))
    done = cli("import", "games", "--out", "refused")
    assert done.code == 1 and "odd.json" in done.err and "Rainbow" in done.err
    assert not Path("refused").exists()
