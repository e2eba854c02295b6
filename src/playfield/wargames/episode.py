"""One mission, played a reply at a time."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playfield.chat import Message
from playfield.episode import Episode, Result, Turn
from playfield.wargames.arguments import WarGamesArguments
from playfield.wargames.context import Budget, Context
from playfield.wargames.controls import TOOLS, Controls
from playfield.wargames.driver import Driver
from playfield.wargames.game import Launch
from playfield.wargames.missions import Mission
from playfield.wargames.prompt import (
    MAX_SILENT_REPLIES,
    REMINDER,
    View,
    status_texts,
    system_prompt,
)
from playfield.wargames.recorder import Recorder
from playfield.wargames.rewards import OUTCOMES
from playfield.wargames.scripts import Call, wait
from playfield.wargames.text_calls import answers_text, as_text, read_calls


class WarGamesEpisode(Episode[View]):
    """`session` and `driver` are the trusted side, for reference scripts and `verify`."""

    def __init__(self, args: WarGamesArguments, mission: Mission, seed: int, folder: Path) -> None:
        super().__init__(seed, num_seats=1)
        self.game = game = args.catalogue.game
        self.mission = mission
        self.args = args
        game.require_installed(mission)
        self.controls = Controls(game, args.width, args.height)
        self._context = Context(
            system_prompt(args, mission),
            Budget(args.max_context_frames, args.max_context_turns, args.max_context_chars),
            args.image_format,
        )
        self._in_text = args.tool_format == "text"
        self._recorder = None
        if args.recorder_mode != "none":
            self._recorder = Recorder(folder, args.recorder_mode == "full", args.image_format)
        self._steps = self._silent_replies = self._invalid_calls = 0
        self._paid = 0.0
        self.session = game.start(Launch(mission, seed, args.width, args.height))
        with self._closing_on_error():
            self.driver = Driver(game, mission, args.profile, self.session)
            self._observe([], [], None)

    def details(self) -> dict[str, Any]:
        return {"mission": self.mission.id, "terms": self.driver.ledger.terms}

    def close(self) -> None:
        super().close()
        self.session.close()

    @contextmanager
    def _closing_on_error(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.close()
            raise

    def _apply(self, message: Message) -> None:
        tool_calls = message.get("tool_calls", ())
        if self._in_text:
            tool_calls = tool_calls or read_calls(message["content"])
        checked = self.controls.check(tool_calls)
        calls = [call for call in checked if isinstance(call, Call)]
        self._steps += 1
        self._invalid_calls += len(checked) - len(calls)
        self._silent_replies = 0 if tool_calls else self._silent_replies + 1
        answers = ["ok" if isinstance(call, Call) else f"Error: {call}" for call in checked]
        notes = [] if tool_calls else [REMINDER]
        if self._in_text:
            self._context.add_reply([as_text(message)])
            notes += [answers_text(tool_calls, answers)]
        else:
            tool_messages = (
                {"role": "tool", "tool_call_id": call["id"], "content": answer}
                for call, answer in zip(tool_calls, answers, strict=True)
            )
            self._context.add_reply([message, *tool_messages])
        if self.args.clock == "realtime":
            calls.insert(0, wait(round((time.monotonic() - self._shown_at) * 1000)))
        with self._closing_on_error():
            self.driver.run(calls)
            stop = "max_steps" if self._steps >= self.args.max_steps else None
            if self._silent_replies >= MAX_SILENT_REPLIES:
                stop = "agent_stop"
            record = [
                {**call["function"], "answer": answer}
                for call, answer in zip(tool_calls, answers, strict=True)
            ]
            self._observe(notes, record, stop)

    def _truncate(self, end_reason: str) -> None:
        with self._closing_on_error():
            self._finish(self._settle(end_reason))

    def _settle(self, stop: str | None) -> str:
        """Pay all that is due at the end. Returns the end reason: the game's own comes first."""
        driver = self.driver
        driver.score()
        driver.ledger.pay_step()
        state = driver.referee.state
        if state["mission.finished"]:
            stop = "objective_complete"
        elif state["mission.failed"]:
            stop = "defeat"
        end_reason = "truncated" if stop is None else stop
        driver.ledger.pay_end(end_reason)
        return end_reason

    def _observe(
        self, notes: list[str], calls: Sequence[Mapping[str, Any]], stop: str | None
    ) -> None:
        driver, end_reason = self.driver, None
        if stop or driver.over:
            end_reason = self._settle(stop)
        elif self._steps:
            driver.ledger.pay_step()
        total = driver.ledger.total
        self.view = View(
            driver.frame, self._steps, total - self._paid, total, tuple(driver.held), end_reason
        )
        self._paid = total
        if self._recorder:
            self._recorder.add_step(self.view, calls, driver.referee.state, driver.ledger.terms)
        if end_reason:
            self._finish(end_reason)
            return
        build = self._context.show([*notes, *status_texts(self.view)], driver.frame)
        self.turn = Turn(0, self.view, build, () if self._in_text else TOOLS)
        self._shown_at = time.monotonic()

    def _finish(self, end_reason: str) -> None:
        ledger, state = self.driver.ledger, self.driver.referee.state
        metrics = {
            "win": float(state["mission.finished"]),
            "progress": state["mission.progress"],
            "steps": self._steps,
            "game_seconds": float(self.driver.tick * self.game.tick_ms / 1000),
            "invalid_calls": self._invalid_calls,
        }
        terminated = end_reason in OUTCOMES
        self._end(Result(ledger.total, metrics, terminated, not terminated, end_reason))
        self.session.close()
        if self._recorder:
            self._recorder.add_summary(
                {
                    **self.details(),
                    "seed": self.seed,
                    "reward_profile": self.args.profile.id,
                    "reward": ledger.total,
                    "end_reason": end_reason,
                    "metrics": metrics,
                    "final_state": state,
                }
            )
