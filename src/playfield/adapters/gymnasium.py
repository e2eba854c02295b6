"""WarGames as a Gymnasium environment: frames as arrays, and a tool call as an action."""

from collections.abc import Mapping, Sequence
from typing import Any, SupportsFloat

import gymnasium
import numpy as np
from numpy.typing import NDArray

from playfield.chat import assistant_message
from playfield.environment import FIRST_TRAIN_SEED, MAX_SEED, Example
from playfield.wargames.catalogue import find_game
from playfield.wargames.controls import Controls, keys_of
from playfield.wargames.environment import ENVIRONMENT
from playfield.wargames.episode import WarGamesEpisode
from playfield.wargames.game import Game
from playfield.wargames.scripts import Call

Pixels = NDArray[np.uint8]
ToolCall = Mapping[str, Any]
Step = tuple[Pixels, SupportsFloat, bool, bool, dict[str, Any]]

_LONGEST_SAMPLED_WAIT_MS = 500
_POINTER_GRID = (4, 3)


def _call(name: str, **arguments: Any) -> ToolCall:
    return {"name": name, "arguments": arguments}


class ToolCalls(gymnasium.Space[ToolCall]):
    """The calls that reach one game: `{"name": "key_down", "arguments": {"key": "w"}}`."""

    def __init__(self, game: Game, width: int, height: int) -> None:
        super().__init__()
        # By id, since a vector environment pickles its spaces.
        self._game_id, self._size = game.id, (width, height)

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def sample(self, mask: Any = None, probability: Any = None) -> ToolCall:
        game, (width, height) = find_game(self._game_id), self._size
        keys, buttons = keys_of(game), sorted(game.buttons)

        def below(count: int) -> int:
            return int(self.np_random.integers(count))

        calls = [_call("wait", ms=below(_LONGEST_SAMPLED_WAIT_MS))]
        for way in ("down", "up"):
            calls += [_call(f"key_{way}", key=keys[below(len(keys))])] if keys else []
            calls += [_call(f"mouse_{way}", button=button) for button in buttons]
        calls += [_call("move_mouse", x=below(width), y=below(height))] * game.uses_pointer
        calls += [_call("scroll", dx=0, dy=2 * below(2) - 1)] * game.uses_wheel
        return calls[below(len(calls))]

    def contains(self, x: Any) -> bool:
        calls = assistant_message({"tool_calls": [x]})["tool_calls"]
        return isinstance(Controls(find_game(self._game_id), *self._size).check(calls)[0], Call)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ToolCalls) and repr(self) == repr(other)

    def __repr__(self) -> str:
        return f"ToolCalls({self._game_id}, {self._size[0]}x{self._size[1]})"


def _plain(call: ToolCall) -> ToolCall:
    """With NumPy's numbers as Python's."""
    arguments = call.get("arguments", {})
    return _call(call["name"], **{k: np.asarray(v).tolist() for k, v in arguments.items()})


class WarGamesEnv(gymnasium.Env[Pixels, ToolCall | Sequence[ToolCall]]):
    """Takes the arguments of `wargames`. A list of calls is one step, as a model's reply is."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 10}  # noqa: RUF012

    def __init__(self, render_mode: str | None = None, **args: Any) -> None:
        if fixed := {"seed", "seeds"} & args.keys():
            raise ValueError(f"Give the seed to reset(), not as {fixed.pop()}.")
        self.args = ENVIRONMENT.check(args)
        ENVIRONMENT.require_installed(self.args)
        width, height = self.args.width, self.args.height
        self.render_mode = render_mode
        self.observation_space = gymnasium.spaces.Box(0, 255, (height, width, 3), np.uint8)
        self.action_space = ToolCalls(self.args.catalogue.game, width, height)
        self._episode: WarGamesEpisode | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Pixels, dict[str, Any]]:
        """With no seed, the next of a stream of training seeds."""
        super().reset(seed=seed)
        if seed is None or seed > MAX_SEED:
            seed = int(self.np_random.integers(FIRST_TRAIN_SEED, MAX_SEED))
        self.close()
        self._episode = ENVIRONMENT.start(self.args, Example(seed))
        return self._pixels(), {}

    def step(self, action: ToolCall | Sequence[ToolCall]) -> Step:
        episode = self._started()
        calls = [action] if isinstance(action, Mapping) else action
        episode.submit({"tool_calls": list(map(_plain, calls))})
        reward = episode.view.reward
        if episode.turn is not None:
            return self._pixels(), reward, False, False, {}
        result = episode.result
        info = {**result.metrics, "end_reason": result.end_reason}
        return self._pixels(), reward, result.terminated, result.truncated, info

    def render(self) -> Any:
        return self._pixels() if self.render_mode else None

    def close(self) -> None:
        if self._episode is not None:
            self._episode.close()

    def _started(self) -> WarGamesEpisode:
        if self._episode is None:
            raise gymnasium.error.ResetNeeded("Call reset() first.")
        return self._episode

    def _pixels(self) -> Pixels:
        return self._started().view.frame.rgb.copy()


class DiscreteControls(gymnasium.Wrapper[Pixels, Any, Pixels, Any]):
    """Action n holds `choices[n]`, and lets all else go, while the game runs for `step_ms`.

    A choice has keys, mouse buttons such as "left button", and places to point at as (x, y). By
    default: nothing, each key, each button, and a coarse grid of places.
    """

    def __init__(
        self,
        env: gymnasium.Env[Pixels, Any],
        choices: Sequence[Sequence[str | tuple[int, int]]] | None = None,
        step_ms: int = 100,
    ) -> None:
        super().__init__(env)
        assert isinstance(env.unwrapped, WarGamesEnv)
        args = env.unwrapped.args
        game, (columns, rows) = args.catalogue.game, _POINTER_GRID
        places = [
            (args.width * (2 * x + 1) // (2 * columns), args.height * (2 * y + 1) // (2 * rows))
            for y in range(rows * game.uses_pointer)
            for x in range(columns)
        ]
        buttons = [f"{button} button" for button in sorted(game.buttons)]
        inputs: list[str | tuple[int, int]] = [*keys_of(game), *buttons, *places]
        self.choices = choices or [(), *((each,) for each in inputs)]
        self._wait = _call("wait", ms=step_ms)
        for call in (self._wait, *(self._input(each, "down") for c in self.choices for each in c)):
            if call not in env.unwrapped.action_space:
                raise ValueError(f"{game.title} doesn't take {call}.")
        self.action_space = gymnasium.spaces.Discrete(len(self.choices))
        self._held: Sequence[str] = ()

    def reset(self, **kwargs: Any) -> tuple[Pixels, dict[str, Any]]:
        self._held = ()
        return super().reset(**kwargs)

    def step(self, action: int) -> Step:
        choice = self.choices[action]
        calls = [self._input(each, "up") for each in self._held if each not in choice]
        calls += [self._input(each, "down") for each in choice if each not in self._held]
        self._held = [each for each in choice if isinstance(each, str)]
        return self.env.step([*calls, self._wait])

    @staticmethod
    def _input(name: str | tuple[int, int], way: str) -> ToolCall:
        if not isinstance(name, str):
            return _call("move_mouse", x=name[0], y=name[1])
        if name.endswith(" button"):
            return _call(f"mouse_{way}", button=name.removesuffix(" button"))
        return _call(f"key_{way}", key=name)
