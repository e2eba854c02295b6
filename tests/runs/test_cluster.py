"""`--ray`, on a real cluster of two nodes on loopback."""

import asyncio
import json
import os
import secrets
import signal
import socket
from pathlib import Path

import pytest

from playfield.environment import Needs
from tests.commands import count_lines, records, rewards, started, wait_until
from tests.endpoint import Raw, tool_calls
from tests.playbook import Playbook

# Ray reads these on import. The second keeps it on loopback, whatever its name says.
LOCAL_RAY = {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
NODE = {"num_cpus": 1, "memory": 2**31, "node_ip_address": "127.0.0.1"}


@pytest.fixture(scope="module")
def cluster():
    with pytest.MonkeyPatch.context() as patch:
        for name, value in LOCAL_RAY.items():
            patch.setenv(name, value)
        # Or Ray would make one, and keep it in the home folder.
        patch.setenv("RAY_AUTH_TOKEN", secrets.token_hex())
        pytest.importorskip("ray")
        from ray._private.node import Node
        from ray.cluster_utils import Cluster

        # It asks the clouds' metadata services where it runs, even with usage reporting off.
        patch.setattr(Node, "start_api_server", lambda *args, **kwargs: None)
        cluster = Cluster(shutdown_at_exit=False)
        try:
            cluster.add_node(**NODE, include_dashboard=False, no_monitor=True)
            cluster.add_node(**NODE)
            yield cluster
        finally:
            cluster.shutdown()


def finished(*args):
    with started(*args, "--json") as process:
        out, err = process.communicate(timeout=300)
    assert process.returncode == 0, err
    return json.loads(out)


def by_seed(folder):
    return sorted(records(folder), key=lambda line: line["seed"])


def test_a_node_that_dies_in_mid_run_loses_and_doubles_nothing(cluster, cli, endpoint):
    playbook = Playbook("hanabi-xml", range(12), "conventions", max_turns=10)
    stalled, hung_up = [], []

    async def stalling(request):
        seed, turn = playbook.place(request)
        if seed >= 4 and turn == 5 and len(stalled) < 4:
            stalled.append(seed)
            try:
                while endpoint.script is stalling:
                    await asyncio.sleep(0.05)
            except asyncio.CancelledError:
                hung_up.append(seed)
                raise
        return playbook(request)

    endpoint.script = stalling
    command = f"eval hanabi-xml -m scripted -b {endpoint.url} -n 12 -c 4".split()
    command += ["-a", '{"max_turns": 10}']
    with started(*command, "--ray", cluster.address, "--out", "ray") as process:
        wait_until(lambda: len(stalled) == 4 and count_lines("ray") == 4)
        cluster.remove_node(next(iter(cluster.worker_nodes)), allow_graceful=False)
        wait_until(lambda: len(hung_up) == 2)
        endpoint.script = playbook
        _, err = process.communicate(timeout=300)
    cluster.add_node(**NODE)
    assert process.returncode == 0, err
    assert rewards("ray") == playbook.rewards
    assert endpoint.count == 12 * 10 + 2 * 6  # The two games on that node began again.
    cli(*command, "--out", "local")
    assert by_seed("ray") == by_seed("local")


def test_a_game_on_the_cluster_leaves_the_same_files_as_here(cluster, cli, endpoint):
    walk = tool_calls(("key_down", {"key": "ArrowUp"}), ("wait", {"ms": 300}))
    endpoint.script = lambda request: walk
    args = {"width": 320, "height": 180, "max_steps": 4, "recorder_mode": "full"}
    command = ["eval", "wargames", "-m", "scripted", "-b", endpoint.url, "-n", 3]
    command += ["-a", json.dumps(args)]
    finished(*command, "--ray", cluster.address, "--out", "ray")
    cli(*command, "--out", "local")
    there, here = (
        {file.relative_to(run): file.read_bytes() for file in Path(run).glob("episodes/**/*.*")}
        for run in ("ray", "local")
    )
    assert there == here and len(here) == 3 * 8
    assert by_seed("ray") == by_seed("local")


def test_only_nodes_that_have_what_the_run_needs_get_its_episodes(cluster, cli, tmp_path):
    # Each node reads `~` as its own, as it does for installed games.
    homes = [tmp_path / "driver", tmp_path / "node"]
    for home in homes:
        (home / "mine").mkdir(parents=True)
    args = {"width": 320, "height": 180, "max_steps": 1, "scenarios_dir": "~/mine"}
    command = ["eval", "wargames", "--agent", "idle", "-n", 3, "-a", json.dumps(args)]
    command += ["--ray", cluster.address, "--out", "run"]
    driver = {"env": os.environ | {"HOME": str(homes[0])}}
    with started(*command, **driver) as process:
        _, err = process.communicate(timeout=300)
    assert process.returncode == 1 and "No node of the cluster can play this run" in err
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(homes[1]))
        node = cluster.add_node(**NODE)
    with started(*command, **driver) as process:
        _, err = process.communicate(timeout=300)
    cluster.remove_node(node)
    assert process.returncode == 0 and len(rewards("run")) == 3, err


def test_an_interrupted_run_is_finished_and_a_wrong_key_stops_one(cluster, cli, endpoint):
    playbook = Playbook("lewis-signaling", range(6))

    async def stalling(request):
        await asyncio.sleep(600 if playbook.place(request)[0] == 2 else 0)
        return playbook(request)

    endpoint.script = stalling
    line = f"eval lewis-signaling -m x -b {endpoint.url} -n 6 --ray {cluster.address} --out run"
    with started(*line.split()) as process:
        wait_until(lambda: count_lines("run") == 5)
        process.send_signal(signal.SIGINT)
        _, err = process.communicate(timeout=300)
    assert process.returncode == 130 and "--resume" in err
    endpoint.script = lambda request: Raw(401)
    with started(*line.split(), "--resume") as process:
        _, err = process.communicate(timeout=300)
    assert process.returncode == 1 and "answered 401" in err and "Traceback" not in err
    endpoint.script = playbook
    assert cli("eval", "--out", "run", "--resume").code == 0
    assert rewards("run") == playbook.rewards


def test_a_wrong_address_is_refused_at_once(cluster, cli):
    command = ("eval", "hanabi-xml", "--agent", "random", "--ray")
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        assert "Can't connect" in cli(*command, f"127.0.0.1:{unheard.getsockname()[1]}").err
    assert "HOST:PORT" in cli(*command, "local").err


def test_a_node_gets_no_more_games_than_its_memory_holds(cluster):
    from playfield.runs.cluster import share_out

    nodes = [
        {"NodeID": name, "Resources": {"CPU": cores, "memory": gigabytes * 2**30}}
        for name, cores, gigabytes in [("large", 4, 64), ("tight", 4, 3), ("small", 4, 0.5)]
    ]
    game = Needs(blocking=True, memory_mb=1000)
    assert share_out(nodes, game, per_core=8, limit=1000) == {"large": (4, 8), "tight": (2, 1)}
    assert share_out(nodes, game, per_core=8, limit=3) == {"large": (3, 1)}
