# verifiers ships no type information.
# mypy: allow-subclassing-any, allow-untyped-decorators
"""`verifiers.v1`: a task is a seed, and each seat that the model plays is one trace."""

import types
from collections.abc import Iterator
from contextlib import AsyncExitStack
from functools import cache
from typing import Any, ClassVar

import verifiers.v1 as vf

from playfield.adapters.verifiers.harness import CONTEXT_LENGTH, Exchange
from playfield.agents.failures import NO_ROOM
from playfield.agents.sent_prompt import SentPrompt, with_reasoning
from playfield.chat import Message
from playfield.environment import Environment, Example, Split
from playfield.episode import CONTEXT_OVERFLOW, GameError, Result, Turn
from playfield.registry import find_environment
from playfield.runs.live import LiveEpisode


class GameData(vf.TaskData):
    seed: int
    mission: str | None = None


class GameTask(vf.Task[GameData, Exchange]):
    pass


class GameTasksetConfig(vf.TasksetConfig):
    split: Split | None = None
    """Which seeds to play. Unset, it is `eval`, and training is refused."""


class GameTaskset:
    """What `taskset_class` adds to a `vf.Taskset`."""

    environment: ClassVar[Environment[Any]]
    config: Any

    def arguments(self) -> Any:
        names = self.environment.arguments.model_fields.keys()
        return self.environment.check(self.config.model_dump(include=names, exclude_defaults=True))

    def __iter__(self) -> Iterator[GameTask]:
        """Repeats come after `-n` has chosen the examples. A trainer has its own group size."""
        repeats = getattr(self.config, "rollouts_per_example", None) or 1
        for task in super().__iter__():  # type: ignore[misc]
            yield from [task] * (1 if self.config.split == "train" else repeats)

    def load(self) -> Iterator[GameTask]:
        examples = self.environment.examples(self.arguments(), self.config.split or "eval")
        for index, example in enumerate(examples):
            name = f"{example.mission or self.environment.id} seed {example.seed}"
            data = GameData(idx=index, name=name, seed=example.seed, mission=example.mission)
            yield GameTask(data, self.config.task)


@cache
def taskset_class(env_id: str) -> type:
    """A taskset whose config has each of the environment's arguments as a field."""
    environment = find_environment(env_id)
    name = env_id.title().replace("-", "")
    config = types.new_class(
        f"{name}Config",
        (GameTasksetConfig, environment.arguments),
        exec_body=lambda body: body.update(
            __module__=__name__, model_config={"frozen": False, "defer_build": False}
        ),
    )
    return types.new_class(
        f"{name}Taskset",
        (GameTaskset, vf.Taskset[GameTask, config]),
        exec_body=lambda body: body.update(__module__=__name__, environment=environment),
    )


class GameEnvConfig(vf.EnvConfig):
    # The default runtime is a cloud sandbox. This one is an empty folder, and nothing runs in it.
    player: vf.AgentConfig = vf.AgentConfig(runtime=vf.SubprocessConfig())


class Seat:
    def __init__(self, number: int, interaction: Any) -> None:
        self.interaction = interaction
        self.trace = interaction.trace
        self.trace.info["seat"] = number
        self.sent: SentPrompt[Message] = SentPrompt(dict)

    async def play(self, live: LiveEpisode, turn: Turn[Any], *, first: bool) -> None:
        messages = self.sent.update(await live.messages(turn))
        exchange = self.trace.state
        exchange.request = {"messages": messages} | ({"tools": turn.tools} if turn.tools else {})
        await self.interaction.turn(messages[-1:])
        reply, exchange.reply = exchange.reply, None
        stop = self.trace.stop_condition
        if error := self.trace.last_error:
            raise vf.EnvError(f"Seat {turn.seat} failed: {error.message}")
        if reply is not None:
            self.sent.replied(reply, with_reasoning(reply))
            await live.submit(reply)
        elif stop is None or "timeout" in stop:  # A score must not depend on a server's speed.
            raise vf.EnvError(f"Seat {turn.seat} got no reply: {stop}")
        elif stop == CONTEXT_LENGTH and first:
            raise vf.EnvError(NO_ROOM)
        else:  # The context, or a limit that the user set, such as `player.max_turns`.
            reason = CONTEXT_OVERFLOW if stop == CONTEXT_LENGTH else stop
            await live.call(live.episode.truncate, reason)

    def pay(self, result: Result) -> None:
        self.trace.record_reward("reward", result.reward)
        self.trace.record_metrics(result.metrics)
        self.trace.info.update(end_reason=result.end_reason, truncated=result.truncated)
        overflowed = result.end_reason == CONTEXT_OVERFLOW
        self.trace.stop(CONTEXT_LENGTH if overflowed else result.end_reason)


class GameEnv(vf.Env[GameEnvConfig]):
    def __init__(self, config: GameEnvConfig) -> None:
        super().__init__(config)
        if config.taskset.system_prompt is not None:
            raise ValueError(f"{config.taskset.id} writes its own prompts: unset system_prompt.")
        self._environment = self.taskset.environment
        self._args = self.taskset.arguments()

    async def setup(self, agents: Any) -> None:
        if agents.player.config.client.type == "train" and self.config.taskset.split is None:
            raise vf.EnvError(
                'These are evaluation seeds. To train, set split = "train" on the taskset.'
            )

    async def run(self, task: GameTask, agents: Any) -> None:
        example = Example(task.data.seed, task.data.mission)
        seats: dict[int, Seat] = {}
        # Whatever is raised in here fails every open trace, so that none of them is trained on.
        async with AsyncExitStack() as stack:

            async def seat(number: int) -> Seat:
                if number not in seats:
                    interaction = await stack.enter_async_context(agents.player.interaction(task))
                    seats[number] = Seat(number, interaction)
                return seats[number]

            try:
                async with LiveEpisode(self._environment, self._args, example) as live:
                    while (turn := live.episode.turn) is not None:
                        first = not seats
                        await (await seat(turn.seat)).play(live, turn, first=first)
            except GameError as error:
                raise vf.EnvError(str(error)) from error
            if not seats:  # A partner ended the game before the model's first turn.
                await seat(live.episode.lead_seat)
            for played in seats.values():
                played.pay(live.episode.result)

    async def finalize(self, task: GameTask, episode: Any) -> None:
        # A trace can still fail as it closes, after its partners have closed well.
        if not all(trace.ok for trace in episode.traces):
            for trace in episode.traces:
                trace.rewards.clear()
                if trace.ok:
                    trace.record_error(vf.EnvError("Another seat failed."))
