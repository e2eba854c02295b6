import os
import socket
import subprocess
import sys
import threading
import time

import psutil
import pytest

from playfield.episode import GameError
from playfield.wargames.runtime.activity import settle
from playfield.wargames.runtime.channel import Channel
from playfield.wargames.runtime.sandbox import Sandbox

PARENT = """
import os, sys, time
from pathlib import Path
from playfield.wargames.runtime.sandbox import Sandbox
sandbox = Sandbox(Path(sys.argv[1]))
sandbox.start("sleeper", ["sleep", "600"])
sandbox.run("other", ["true"])
pids = sandbox.pids()
if os.fork():
    print(*pids, flush=True)
sys.stdin.read()
"""


@pytest.fixture(params=["on", "off"])
def either_way(request, monkeypatch):
    monkeypatch.setenv("PLAYFIELD_SANDBOX", request.param)


def test_the_host_is_out_of_sight(root, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "hush")
    with Sandbox(root) as sandbox, socket.create_server(("127.0.0.1", 0)) as server:
        assert "hush" not in sandbox.run("env", ["sh", "-c", "env; cat /proc/1/environ"])
        assert sandbox.run("id", ["id", "-un"]) == "player\n"
        for command in (
            ["ls", str(tmp_path)],
            ["touch", "/usr/mark"],
            ["socat", "-", f"TCP4:127.0.0.1:{server.getsockname()[1]}"],
        ):
            with Sandbox(root) as other, pytest.raises(GameError, match="ended with status"):
                other.run("trial", command)


def test_files_arguments_and_streams_pass_unchanged(either_way, sandbox):
    awkward = "a b'\"$HOME `id`\nż"
    sandbox.write("notes/a.txt", awkward)
    assert sandbox.run("cat", ["cat", "a.txt"], cwd="notes") == awkward
    assert sandbox.run("echo", ["printenv", "WORDS"], {"WORDS": awkward}) == awkward + "\n"
    to_cat, from_cat = (Channel.fifo(sandbox, "cat", path) for path in ("/tmp/in", "/tmp/out"))
    sandbox.start("cat", ["cat"], stdin="/tmp/in", stdout="/tmp/out")
    to_cat.send(b"one\ntwo\n")
    assert [from_cat.read_until(), from_cat.read(3)] == [b"one", b"two"]


def test_a_port_inside_can_be_reached(either_way, sandbox):
    port = sandbox.free_port(6000)
    channel = Channel.tcp(sandbox, "server", port)
    channel.send(b"early\n")
    sandbox.start("server", ["socat", f"TCP4-LISTEN:{port},bind=127.0.0.1", "EXEC:cat"])
    assert channel.read_until() == b"early"


def test_an_ended_process_is_reported_with_its_output(sandbox):
    sandbox.start("server", ["sh", "-c", "echo no map; exit 3"])
    with pytest.raises(GameError, match=r"server ended with status 3.*\nno map"):
        sandbox.pause(10)


def test_settle_waits_for_work_to_end(sandbox):
    work = "i=0; while [ $i -lt 100000 ]; do i=$((i+1)); done; : >done; exec sleep 600"
    sandbox.start("worker", ["sh", "-c", ": >began; " + work])
    sandbox.wait_until("worker", sandbox.path("began").exists)
    settle(sandbox, sandbox.pids(), quiet=0.02)
    assert sandbox.path("done").exists()


def test_it_outlives_the_thread_that_started_it(root):
    made = []
    thread = threading.Thread(target=lambda: made.append(Sandbox(root)))
    thread.start()
    thread.join()
    with made[0] as sandbox:
        sandbox.pause(0.1)
        assert sandbox.run("echo", ["echo", "here"]) == "here\n"


def test_closing_leaves_nothing(either_way, root):
    descriptors = psutil.Process().num_fds()
    with Sandbox(root) as sandbox:
        Channel.fifo(sandbox, "sleeper", "/tmp/fifo")
        sandbox.start("sleeper", ["sleep", "600"])
        sandbox.run("other", ["true"])
        processes = [psutil.Process(pid) for pid in sandbox.pids()]
    assert_ended(processes)
    assert not sandbox.path("/tmp").exists()
    assert psutil.Process().num_fds() <= descriptors


def test_nothing_outlives_a_killed_parent_whose_fork_lives_on(either_way, root, tmp_path):
    with subprocess.Popen(
        [sys.executable, "-c", PARENT, root],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**os.environ, "TMPDIR": str(tmp_path)},
    ) as parent:
        processes = [psutil.Process(int(pid)) for pid in parent.stdout.readline().split()]
        processes.append(psutil.Process(min(each.pid for each in processes)).parent())
        parent.kill()
        assert_ended(processes)
    assert not list(tmp_path.iterdir())


def test_a_host_without_user_namespaces_is_told_what_to_do(root, tmp_path, monkeypatch):
    refusing = tmp_path / "bwrap"
    refusing.write_text("#!/bin/sh\necho 'bwrap: No permissions to create a namespace' >&2; exit 1")
    refusing.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    with pytest.raises(GameError, match=r"No permissions.*Dockerfile.*PLAYFIELD_SANDBOX=off"):
        Sandbox(root)


def assert_ended(processes):
    def lives(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    assert len(processes) >= 3
    deadline = time.monotonic() + 5
    while any(map(lives, processes)):
        assert time.monotonic() < deadline
        time.sleep(0.01)
