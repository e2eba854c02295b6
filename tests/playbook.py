"""A scripted model that knows only the prompts of episodes that it has rehearsed.

Any other prompt is refused, so a test that passes has sent exactly `turn.messages`.
"""

import json
from random import Random

import playfield
from playfield.chat import assistant_message
from playfield.registry import find_environment
from tests.endpoint import Raw

DOOM = {"game": "doom", "mission": "doom.map.map01.easy"}
OVERFLOW = Raw(
    400,
    {
        "error": {
            "code": 400,
            "message": "request (4390 tokens) exceeds the available context size (4096 tokens)",
            "type": "exceed_context_size_error",
        }
    },
)


def _key(messages, tools):
    fields = ("role", "content", "tool_call_id", "tool_calls")
    spoken = [[message.get(name) or None for name in fields] for message in messages]
    return json.dumps([spoken, tools or None], sort_keys=True)


class Playbook:
    def __init__(self, env_id, seeds, agent="random", **args):
        """`agent` is a bot's name, or a function of the turn."""
        self.results = {}
        self.seats = {}
        self._pages = {}
        for seed in seeds:
            with playfield.make(env_id, seed=seed, **args) as episode:
                player = agent
                if isinstance(agent, str):
                    player = find_environment(env_id).bots[agent]().player(episode, Random(seed))
                self.seats[seed] = []
                while turn := episode.turn:
                    page = (assistant_message(player(turn)), seed, len(self.seats[seed]))
                    page = self._pages.setdefault(_key(turn.messages, turn.tools), page)
                    self.seats[seed].append(turn.seat)
                    episode.submit(page[0])
            self.results[seed] = episode.result

    @property
    def rewards(self):
        return {seed: result.reward for seed, result in self.results.items()}

    def place(self, request):
        """The seed, and the number of the turn."""
        return self._pages[_key(request["messages"], request.get("tools"))][1:]

    def __call__(self, request):
        page = self._pages.get(_key(request["messages"], request.get("tools")))
        return page[0] if page else Raw(400, {"error": {"message": "an unrehearsed prompt"}})
