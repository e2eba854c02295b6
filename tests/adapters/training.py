"""A scripted vLLM for verifiers' training client, with a real tokenizer."""

import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from tokenizers import Tokenizer

from tests.adapters.commands import v1_episodes
from tests.endpoint import Raw

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@cache
def tokenizer_folder():
    code = (
        "import os; del os.environ['HF_HUB_OFFLINE'];"
        "from huggingface_hub import snapshot_download;"
        f"print(snapshot_download({MODEL!r}, allow_patterns=['*token*.json', 'config.json']))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    if done.returncode:
        pytest.skip(f"Can't download {MODEL}'s tokenizer.")
    return Path(done.stdout.strip())


class Sampler:
    """Makes Hanabi's last legal move, and keeps each prompt with the tokens that answered it."""

    def __init__(self, fails_at=None):
        self.tokenizer = Tokenizer.from_file(str(tokenizer_folder() / "tokenizer.json"))
        self.fails_at = fails_at
        self.sampled = {}

    def __call__(self, request):
        if len(self.sampled) == self.fails_at:
            return Raw(422)
        prompt = self.tokenizer.decode(request["token_ids"], skip_special_tokens=False)
        move = re.findall(r"Legal: [\w ]+", prompt)[-1].split()[-1]
        reply = f"Thought {len(self.sampled)}. <action>{move}</action><|im_end|>"
        ids = self.sampled[tuple(request["token_ids"])] = self.tokenizer.encode(reply).ids
        logprobs = {"content": [{"token": f"token_id:{each}", "logprob": -0.5} for each in ids]}
        choice = {"token_ids": ids, "logprobs": logprobs, "finish_reason": "stop"}
        return Raw(200, {"request_id": "scripted", "choices": [choice]})


def train_hanabi(program, endpoint, folder, flags="", fails_at=None):
    endpoint.script = sampler = Sampler(fails_at)
    line = (
        "hanabi-xml -n 1 --env.taskset.split train --env.taskset.num-players 3 "
        "--env.taskset.max-turns 9 --client.type train "
        f"--client.renderer-model-name {tokenizer_folder()} {flags}"
    )
    [episode] = v1_episodes(program, line, endpoint.url, folder)
    return episode, sampler


def trained_spans(trace):
    """Each run of tokens in the loss, by all the tokens before it."""
    tokens, spans, before = [], {}, None
    for node in trace["nodes"]:
        for token, trained in zip(node["token_ids"], node["mask"], strict=True):
            before = (before or tuple(tokens)) if trained else None
            if trained:
                spans.setdefault(before, []).append(token)
            tokens.append(token)
    return spans
