"""Small real models, behind a server on loopback such as `transformers serve`.

    MODEL_URL=http://127.0.0.1:8000/v1 pytest --opt-in -s tests/test_real_models.py

They score badly. What is tested is that a real server takes our prompts, and that whatever comes
back is scored. With -s the replies are printed, to be read.
"""

import json
import os

import pytest

from tests.commands import records

TEXT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
VISION_MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"
DOOM = {"width": 320, "height": 180, "max_steps": 2, "max_context_frames": 1, "tool_format": "text"}

pytestmark = [pytest.mark.opt_in, pytest.mark.timeout(3600)]


@pytest.mark.parametrize(
    ("env", "model", "args", "episodes"),
    [
        ("hanabi-xml", TEXT_MODEL, {"max_turns": 4}, 2),
        ("lewis-signaling", TEXT_MODEL, {}, 3),
        ("wargames", VISION_MODEL, DOOM, 1),
    ],
)
def test_a_real_model_is_scored(cli, env, model, args, episodes):
    if not (url := os.environ.get("MODEL_URL")):
        pytest.skip("Needs a server's URL in MODEL_URL.")
    flags = ("-n", episodes, "-t", 32, "-T", 0, "-c", 1, "-a", json.dumps(args), "--timeout", 1800)
    done = cli("eval", env, "-m", model, "-b", url, *flags, "--out", "run", "--json")
    assert done.code == 0, done.err + done.out
    assert (done.json["episodes"], done.json["errors"]) == (episodes, 0)
    assert done.json["usage"]["output_tokens"] > 0
    assert cli("replay", "run").code == 0
    print(*(reply for line in records("run") for reply in line["replies"]), sep="\n")
