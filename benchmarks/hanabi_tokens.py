"""Tokens in a game of Hanabi, for each prompt style and history. Needs `tokenizers`.

The `conventions` bot plays, and replies with its move alone. Chat-template tokens are left out.
"""

import json
from functools import cache
from itertools import product
from random import Random
from typing import Any

from tokenizers import Tokenizer

import playfield
from playfield.hanabi.bots import BOTS

TOKENIZER = "HuggingFaceTB/SmolLM2-135M-Instruct"
# What a model might write on each turn under `prompt_style = "notes"`.
NOTES = "<notes>My slot 1 is probably R2: play it once R1 is down. Keep slot 0, a 5.</notes>"


def measure(num_games: int = 20) -> list[dict[str, Any]]:
    """Means: input over all requests, the part of it that no earlier request had, the largest."""
    tokenizer = Tokenizer.from_pretrained(TOKENIZER)
    count = cache(lambda text: len(tokenizer.encode(text).ids))
    rows = []
    for players, style, history in product(
        (2, 5), ("bare", "deductions", "notes"), ("full", "recent")
    ):
        args = {"num_players": players, "prompt_style": style, "history": history}
        totals = dict.fromkeys(("input", "uncached", "largest_prompt"), 0)
        for seed in range(num_games):
            episode = playfield.make("hanabi-xml", seed, **args)
            bot = BOTS["conventions"]().player(episode, Random(seed))
            previous, sizes = {}, []
            while turn := episode.turn:
                texts = [message["content"] for message in turn.messages]
                shared = zip(texts, previous.get(turn.seat, ()), strict=False)
                sizes.append(sum(map(count, texts)))
                totals["uncached"] += sizes[-1] - sum(count(a) for a, b in shared if a == b)
                previous[turn.seat] = texts
                episode.submit(NOTES * (style == "notes") + bot(turn))
            totals["input"] += sum(sizes)
            totals["largest_prompt"] += max(sizes)
        rows.append(args | {name: round(total / num_games) for name, total in totals.items()})
    return rows


if __name__ == "__main__":
    for row in measure():
        print(json.dumps(row))
