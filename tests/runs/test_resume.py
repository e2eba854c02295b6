"""Real runs, killed and finished."""

import asyncio
import errno
import json
import os
import signal
from pathlib import Path

import pytest

from playfield.runs import folder as run_folder
from tests.commands import count_lines, records, rewards, started, wait_until
from tests.playbook import Playbook

LEWIS = ("eval", "lewis-signaling", "--agent", "random", "-n", 20, "--out", "run")


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT, signal.SIGTERM])
def test_a_killed_run_loses_nothing_and_resumes(cli, endpoint, stop):
    playbook = Playbook("hanabi-xml", range(12), "conventions", max_turns=10)

    async def stalling(request):
        seed, turn = playbook.place(request)
        if seed % 3 == 0 and turn == 5:
            await asyncio.sleep(600)
        return playbook(request)

    endpoint.script = stalling
    command = ["eval", "hanabi-xml", "-m", "scripted", "-b", endpoint.url, "-n", 12]
    command += ["-a", '{"max_turns": 10}', "--out", "run"]
    with started(*command) as process:
        wait_until(lambda: count_lines("run") == 8 and endpoint.count == 8 * 10 + 4 * 6)
        assert "Another process is writing" in cli(*command, "--resume").err
        process.send_signal(stop)
        _, err = process.communicate(timeout=60)
    if stop != signal.SIGKILL:
        assert process.returncode == 130 and "--out run --resume" in err
    ended = Path("run/episodes.jsonl").read_bytes()
    Path("run/episodes.jsonl").write_bytes(ended + ended[:150])

    endpoint.script, endpoint.count = playbook, 0
    done = cli(*command, "--resume", "--json")
    assert (done.code, done.json["episodes"], endpoint.count) == (0, 12, 4 * 10)
    assert rewards("run") == playbook.rewards
    assert Path("run/episodes.jsonl").read_bytes().startswith(ended)


def test_a_learning_agent_resumes_as_if_it_had_never_stopped(cli):
    whole = cli("eval", "lewis-signaling", "--agent", "urn", "-n", 300, "--out", "run", "--json")
    file = Path("run/episodes.jsonl")
    before = file.read_bytes()
    file.write_bytes(before[: len(before) // 2])
    assert cli("eval", "--out", "run", "--resume", "--json").json == whole.json
    assert file.read_bytes() == before


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (["-a", '{"num_distractors": 5}'], "num_distractors was 3 and is 5"),
        (["-n", 21], "num_examples was 20 and is 21"),
        (["-r", 2], "rollouts_per_example was 1 and is 2"),
        (["--agent", "memory"], "agent was 'random' and is 'memory'"),
        (["--partner", "memory"], "partner was None and is 'memory'"),
    ],
)
def test_resume_refuses_a_changed_setting_by_name(cli, change, named):
    cli(*LEWIS)
    before = records("run")
    done = cli(*LEWIS, "--resume", *change)
    assert done.code == 1 and named in done.err
    assert records("run") == before


def test_resume_takes_a_default_spelt_out_but_no_other_version(cli):
    cli(*LEWIS)
    assert cli(*LEWIS, "--resume", "-r", 1, "-a", '{"num_distractors": 3}').code == 0
    header = json.loads(Path("run/run.json").read_text())
    header["versions"]["lewis-signaling"] = "0"
    Path("run/run.json").write_text(json.dumps(header))
    assert "the version of lewis-signaling was '0'" in cli(*LEWIS, "--resume").err


def test_a_new_run_overwrites_nothing(cli):
    Path("run").mkdir()
    Path("run/notes.txt").write_text("mine")
    assert "is not empty" in cli(*LEWIS).err
    assert "is not empty" in cli(*LEWIS, "--resume").err
    assert [file.name for file in Path("run").iterdir()] == ["notes.txt"]
    Path("run/notes.txt").unlink()
    assert cli(*LEWIS).code == 0
    assert "holds a run" in cli(*LEWIS).err


def test_a_full_disk_stops_the_run_and_keeps_each_episode_that_ended(cli, monkeypatch):
    write, calls = os.write, iter(range(100))

    def filling(descriptor, data):
        call = next(calls) if data.startswith(b'{"example"') else None
        if call == 5:
            return write(descriptor, data[:0])
        if call == 6:
            write(descriptor, data[:40])
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(descriptor, data)

    with monkeypatch.context() as patch:
        patch.setattr(run_folder.os, "write", filling)
        done = cli(*LEWIS)
    assert done.code == 1 and "No space left" in done.err and "--resume" in done.err
    assert sorted(rewards("run")) == list(range(6))
    assert cli(*LEWIS, "--resume").code == 0
    assert sorted(rewards("run")) == list(range(20))


def test_a_damaged_line_is_named_and_not_dropped(cli):
    cli(*LEWIS)
    file = Path("run/episodes.jsonl")
    file.write_bytes(damaged := file.read_bytes().replace(b'{"example":3,', b"{oops"))
    assert "line 4" in cli(*LEWIS, "--resume").err
    assert file.read_bytes() == damaged
