"""An episode driven from an event loop, which it never blocks."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, Self

from playfield.chat import Message, Reply
from playfield.environment import Environment, Example
from playfield.episode import Episode, Turn
from playfield.runs.machine import usable_cores

# A hundred games that load at once would all miss their deadlines for starting.
_STARTING = threading.BoundedSemaphore(usable_cores())


class LiveEpisode:
    """`async with` starts the episode, and closes it whatever happens.

    A game in another process gets one thread for its whole life. So its calls stay in order even
    when a task is cancelled, and a process that is tied to the thread that started it lives on.
    """

    def __init__(
        self, environment: Environment[Any], args: Any, example: Example, folder: Path | None = None
    ) -> None:
        self._start = partial(environment.start, args, example, folder)
        self._thread = (
            ThreadPoolExecutor(1, "episode") if environment.needs(args).blocking else None
        )
        self._episode: Episode[Any] | None = None
        self._closed = False

    @property
    def episode(self) -> Episode[Any]:
        assert self._episode is not None, "The episode has not started."
        return self._episode

    async def call[T](self, function: Callable[..., T], *args: Any) -> T:
        """Run anything that touches the episode."""
        if self._thread is None:
            return function(*args)
        return await asyncio.get_running_loop().run_in_executor(self._thread, function, *args)

    async def messages(self, turn: Turn[Any]) -> list[Message]:
        return await self.call(lambda: turn.messages)

    async def submit(self, reply: Reply) -> None:
        await self.call(self.episode.submit, reply)

    async def start(self) -> None:
        if self._thread is None:
            self._episode = self._start()
        else:
            await self.call(self._start_in_turn)

    async def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        if self._thread is None:
            self._close()
            return
        closing = self._thread.submit(self._close)
        self._thread.shutdown(wait=False)
        await asyncio.shield(asyncio.wrap_future(closing))

    def _start_in_turn(self) -> None:
        with _STARTING:
            if not self._closed:
                self._episode = self._start()

    def _close(self) -> None:
        if self._episode is not None:
            self._episode.close()

    async def __aenter__(self) -> Self:
        try:
            await self.start()
        except BaseException:
            await self.close()
            raise
        return self

    async def __aexit__(self, *exc_info: object) -> None:
        await self.close()
