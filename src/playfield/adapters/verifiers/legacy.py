# verifiers ships no type information.
# mypy: allow-subclassing-any, allow-untyped-decorators
"""`load_environment`: an episode is one rollout, whose steps are the turns of all its seats."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import verifiers as vf
from datasets import Dataset
from verifiers.types import Response, ResponseMessage, Tool
from verifiers.utils.message_utils import normalize_messages

from playfield.agents.failures import (
    MAX_RETRIES,
    NO_ROOM,
    ContextOverflowError,
    UnparsedReplyError,
    classify,
    wait_before_retry,
)
from playfield.agents.sent_prompt import SentPrompt
from playfield.chat import Message
from playfield.environment import Environment, Example, Split
from playfield.runs.live import LiveEpisode

TABLE = "playfield_table"
RESULT = "playfield_result"


class Table:
    """What a rollout holds while it is played."""

    def __init__(self, live: LiveEpisode) -> None:
        self.live = live
        self.seats: dict[int, SentPrompt[Any]] = defaultdict(lambda: SentPrompt(_typed))
        self.seat = 0
        self.ended = False


def _typed(message: Message) -> Any:
    return normalize_messages([message])[0]


def _empty_response(model: str) -> Any:
    empty = ResponseMessage(content="", finish_reason="stop", is_truncated=False)
    return Response(id="empty", created=int(time.time()), model=model, message=empty)


@contextmanager
def _as_rollout_error() -> Iterator[None]:
    """Any other kind of exception would end the whole run, and not just this rollout."""
    try:
        yield
    except Exception as error:
        raise vf.InfraError(str(error)) from error


class GameRubric(vf.Rubric):
    """The episode's reward and metrics. Which metrics there are is known only once it ends."""

    def __init__(self) -> None:
        super().__init__(funcs=[self.game_reward])

    async def game_reward(self, state: Any, **_: Any) -> float:
        return float(state[RESULT].reward) if RESULT in state else 0.0

    async def score_rollout(self, state: Any) -> None:
        await super().score_rollout(state)
        self._add_metrics(state)

    async def score_group(self, states: list[Any]) -> None:
        await super().score_group(states)
        scored = [state for state in states if RESULT in state]
        # An error's 0 is no score, so it must not move the baseline of the others.
        baseline = sum(state["reward"] for state in scored) / max(1, len(scored))
        for state in states:
            state["advantage"] = state["reward"] - baseline if RESULT in state else 0.0
            for step in state["trajectory"]:
                step["advantage"] = state["advantage"]
            self._add_metrics(state)

    @staticmethod
    def _add_metrics(state: Any) -> None:
        if RESULT in state:
            state["metrics"] |= {name: float(v) for name, v in state[RESULT].metrics.items()}


class GameEnv(vf.MultiTurnEnv):
    def __init__(self, environment: Environment[Any], args: Any) -> None:
        self._environment = environment
        self._args = args
        super().__init__(
            dataset=partial(self._dataset, "train"),
            eval_dataset=partial(self._dataset, "eval"),
            rubric=GameRubric(),
        )

    def _dataset(self, split: Split) -> Any:
        """The prompt is only a label: the real one exists once the game has started."""
        examples = list(self._environment.examples(self._args, split))
        labels = (f"{e.mission or self._environment.id} seed {e.seed}" for e in examples)
        return Dataset.from_dict(
            {
                "prompt": [[{"role": "user", "content": label}] for label in labels],
                "info": [{"seed": e.seed, "mission": e.mission} for e in examples],
            }
        )

    async def evaluate(self, *args: Any, **kwargs: Any) -> Any:
        if rollouts := getattr(self._args, "rollouts_per_example", None):
            kwargs["rollouts_per_example"] = rollouts
        return await super().evaluate(*args, **kwargs)

    async def setup_state(self, state: Any) -> Any:
        example = Example(state["info"]["seed"], state["info"]["mission"])
        table = state[TABLE] = Table(LiveEpisode(self._environment, self._args, example))
        with _as_rollout_error():
            await table.live.start()
        if (turn := table.live.episode.turn) is not None:
            state["tool_defs"] = [Tool.model_validate(tool["function"]) for tool in turn.tools]
        table.ended = turn is None
        return state

    @vf.stop
    async def game_over(self, state: Any) -> bool:
        return bool(state[TABLE].ended)

    async def get_prompt_messages(self, state: Any) -> Any:
        table = state[TABLE]
        turn = table.live.episode.turn
        table.seat = turn.seat
        with _as_rollout_error():
            prompt = table.seats[turn.seat].update(await table.live.messages(turn))
        if not state["trajectory"]:
            state["prompt"] = prompt
        return prompt

    async def get_model_response(self, state: Any, prompt: Any, *args: Any, **kwargs: Any) -> Any:
        attempt = 0
        while True:
            try:
                return await super().get_model_response(state, prompt, *args, **kwargs)
            except vf.InvalidModelResponseError as error:
                if "no content" in str(error):  # An empty reply is a move, and is scored.
                    return _empty_response(state["model"])
                if attempt == MAX_RETRIES:  # No choices. The client retries all else itself.
                    raise
            except vf.ModelError as error:
                status = getattr(error.__cause__, "status_code", 0)
                kind = classify(status, str(error.__cause__))
                if kind is UnparsedReplyError:
                    return _empty_response(state["model"])
                if kind is ContextOverflowError:
                    raise vf.OverlongPromptError from error
                raise
            await asyncio.sleep(wait_before_retry(attempt))
            attempt += 1

    async def add_trajectory_step(self, state: Any, trajectory_step: Any) -> None:
        """Plays the reply at once: `env_response` is skipped after a rollout's last one."""
        table = state[TABLE]
        trajectory_step["extras"]["seat"] = table.seat
        await super().add_trajectory_step(state, trajectory_step)
        sampled = trajectory_step["completion"][-1]
        reply = sampled.model_dump(include={"content", "tool_calls", "reasoning_content"})
        table.seats[table.seat].replied(reply, sampled)
        with _as_rollout_error():
            await table.live.submit(reply)
        table.ended = table.live.episode.turn is None

    async def env_response(self, messages: Any, state: Any, **kwargs: Any) -> Any:
        raise NotImplementedError("get_prompt_messages builds each prompt whole.")

    async def render_completion(self, state: Any) -> None:
        """Each seat's last conversation, one after another, for people to read."""
        last = {step["extras"]["seat"]: step for step in state["trajectory"]}
        messages = [m for step in last.values() for m in (*step["prompt"], *step["completion"])]
        opening = len(state["prompt"])
        state["completion"] = messages[opening if messages[:opening] == state["prompt"] else 0 :]

    @vf.cleanup
    async def close_game(self, state: Any) -> None:
        if (table := state.pop(TABLE, None)) is None:
            return
        try:
            with _as_rollout_error():
                try:
                    await self._settle(table.live, state)
                finally:
                    await table.live.close()
        except vf.Error as error:
            state["error"] = state["error"] or error
        if state["error"] is not None:
            state.pop(RESULT, None)
        if RESULT not in state:
            state["trajectory"] = []  # The steps are the training samples.
        for step in state["trajectory"]:
            step["reward"] = state[RESULT].reward

    @staticmethod
    async def _settle(live: LiveEpisode, state: Any) -> None:
        if state.get("timed_out"):  # A score must not depend on a server's speed.
            raise TimeoutError("The rollout timed out.")
        if state["error"] is not None or not state["is_completed"]:
            return
        if state.get("prompt_too_long"):
            if not state["trajectory"]:
                raise ValueError(NO_ROOM)
            await live.call(live.episode.truncate)
        elif live.episode.turn is not None:
            await live.call(live.episode.truncate, state["stop_condition"])
        result = state[RESULT] = live.episode.result
        state["is_truncated"] = state["is_truncated"] or result.truncated
        state["info"]["end_reason"] = result.end_reason
