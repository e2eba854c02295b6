import subprocess
import sys

import pytest

from tests.adapters.commands import BIN, ROOT, branches, paid
from tests.adapters.training import train_hanabi, trained_spans


def test_a_seat_is_one_sample_of_exactly_the_models_tokens(v1_program, endpoint, tmp_path):
    episode, sampler = train_hanabi(v1_program, endpoint, tmp_path)
    assert set(paid(episode)) == {0, 1, 2}
    assert [branches(trace) for trace in episode["traces"]] == [1, 1, 1]
    spans = [span for trace in episode["traces"] for span in trained_spans(trace).items()]
    assert len(spans) == 9
    assert dict(spans) == sampler.sampled


def test_a_bot_partner_gives_no_sample(endpoint, tmp_path):
    flags = "--env.taskset.partner conventions"
    episode, sampler = train_hanabi(BIN / "eval", endpoint, tmp_path, flags)
    [trace] = episode["traces"]
    assert len(sampler.sampled) == 3
    assert trained_spans(trace) == sampler.sampled


def test_an_episode_in_which_a_seat_erred_gives_no_sample(endpoint, tmp_path):
    episode, _ = train_hanabi(BIN / "eval", endpoint, tmp_path, fails_at=4)
    assert len(episode["traces"]) == 3
    assert not any(trace["ok"] or trace.get("rewards") for trace in episode["traces"])


@pytest.mark.parametrize("name", ["hanabi-xml", "lewis-signaling", "wargames"])
def test_a_prime_rl_config_fits_prime_rls_schema(name):
    pytest.importorskip("prime_rl.configs", reason="Needs prime-rl's own prime-rl-configs package.")
    code = """if True:
        import sys, tomllib
        from prime_rl.configs.rl import RLConfig
        config = RLConfig.model_validate(tomllib.load(open(sys.argv[1], "rb")))
        [source] = config.orchestrator.train.source
        assert (source.env.taskset.split, source.group_size) == ("train", 8)
        assert source.env.player.runtime.type == "subprocess"
    """
    path = ROOT / f"environments/prime/prime-rl/{name}.toml"
    subprocess.run([sys.executable, "-c", code, path], check=True)
