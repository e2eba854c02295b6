"""Hanabi and Lewis signaling as PettingZoo AEC environments, with action masks."""

from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}. Install playfield[pettingzoo].") from None

from playfield.encoding import Encoding
from playfield.environment import FIRST_TRAIN_SEED, MAX_SEED, Example
from playfield.episode import Episode, Turn
from playfield.hanabi.encoding import HanabiEncoding
from playfield.lewis.encoding import LewisEncoding
from playfield.registry import find_environment
from playfield.validation import unknown

ENCODINGS: dict[str, Callable[[Any], Encoding[Any]]] = {
    "hanabi-xml": HanabiEncoding,
    "lewis-signaling": LewisEncoding,
}
RENDER_MODES = ["ansi"]


def env(env_id: str, render_mode: str | None = None, **args: Any) -> "PlayfieldEnv":
    """`args` are those of `playfield.make`. The seed goes to `reset`."""
    return PlayfieldEnv(env_id, render_mode, args)


class PlayfieldEnv(AECEnv):  # type: ignore[misc]
    def __init__(self, env_id: str, render_mode: str | None, args: dict[str, Any]) -> None:
        super().__init__()
        if env_id not in ENCODINGS:
            raise ValueError(unknown("PettingZoo environment", env_id, ENCODINGS))
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise ValueError(unknown("render_mode", render_mode, RENDER_MODES))
        self.metadata = {"name": env_id, "render_modes": RENDER_MODES, "is_parallelizable": False}
        self.render_mode = render_mode
        self._env_id = env_id
        self._args = find_environment(env_id).check(args)
        self._encoding = ENCODINGS[env_id](self._args)
        self._rng = Random()
        self._episode: Episode[Any] | None = None

        sample = self._start(0, partner=None)
        assert sample.turn is not None
        self._size = self._encoding.observe(sample.turn.view, ()).size
        # A partner leaves one seat, which changes with the seed.
        count = 1 if self._args.partner else sample.num_seats
        self.possible_agents = [f"player_{seat}" for seat in range(count)]
        actions = self._encoding.num_actions
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(actions) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(observation=_bits(self._size), action_mask=_bits(actions))
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    @property
    def turn(self) -> Turn[Any] | None:
        """The acting seat's turn, with its view and prompt. None once the game is over."""
        if self._episode is None:
            raise RuntimeError("Call reset() first.")
        return self._episode.turn

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Plays the game of `seed`. Later resets without one draw training seeds from it."""
        if seed is None:
            seed = self._rng.randint(FIRST_TRAIN_SEED, MAX_SEED)
        else:
            # Trainers pass seeds of 32 bits and more.
            self._rng.seed(int(seed))
            seed = int(seed) % (MAX_SEED + 1)
        self._episode = self._start(seed)
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._views: dict[str, Any] = {}
        self._follow(self._episode)

    def observe(self, agent: str) -> dict[str, NDArray[np.int8]]:
        """An agent that is not to move has its latest view, and no legal action."""
        observation = np.zeros(self._size, np.int8)
        mask = np.zeros(self._encoding.num_actions, np.int8)
        is_acting = self.turn is not None and agent == self.agent_selection
        if (view := self._views.get(agent)) is not None:
            observation[self._encoding.observe(view, self._chosen if is_acting else ()).ones] = 1
            if is_acting:
                mask[self._encoding.legal_actions(view)] = 1
        return {"observation": observation, "action_mask": mask}

    def step(self, action: int | None) -> None:
        if (turn := self.turn) is None:
            self._was_dead_step(action)
            return
        assert self._episode is not None
        if action is None or not self.action_space(self.agent_selection).contains(action):
            last = self._encoding.num_actions - 1
            raise ValueError(f"An action is a whole number from 0 to {last}, not {action!r}.")
        # A masked action is an invalid reply, and the game's own policy for those applies.
        reply: str | None = ""
        if int(action) in self._encoding.legal_actions(turn.view):
            self._chosen.append(int(action))
            reply = self._encoding.reply(turn.view, self._chosen)
        if reply is not None:
            self._episode.submit(reply)
            self._follow(self._episode)

    def render(self) -> str | None:
        """The acting seat's newest message."""
        if self.render_mode is None:
            return None
        return self.turn.messages[-1]["content"] if self.turn else "The game is over."

    def close(self) -> None:
        if self._episode is not None:
            self._episode.close()

    def _start(self, seed: int, **changes: object) -> Episode[Any]:
        args = self._args.model_copy(update=changes) if changes else self._args
        return find_environment(self._env_id).start(args, Example(seed))

    def _follow(self, episode: Episode[Any]) -> None:
        self._chosen: list[int] = []
        if turn := episode.turn:
            self.agent_selection = self.agents[0 if self._args.partner else turn.seat]
            self._views[self.agent_selection] = turn.view
            return
        result = episode.result
        for agent in self.agents:
            self.rewards[agent] = result.reward
            self.terminations[agent] = result.terminated
            self.truncations[agent] = result.truncated
            self.infos[agent] = {"end_reason": result.end_reason, **result.metrics}
        self._accumulate_rewards()


def _bits(size: int) -> spaces.Box:
    return spaces.Box(0, 1, (size,), np.int8)
