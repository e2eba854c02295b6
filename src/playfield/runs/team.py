"""The agents of a run, and how they play one episode."""

from collections import defaultdict
from dataclasses import dataclass
from math import isfinite
from typing import Any

from playfield.agents.bots import bot_rng
from playfield.agents.failures import NO_ROOM, ContextOverflowError, FatalError
from playfield.agents.model import Model
from playfield.agents.sent_prompt import SentPrompt, with_reasoning
from playfield.chat import Message, assistant_message
from playfield.environment import Bot, Player
from playfield.episode import Episode, GameError, Turn
from playfield.runs.budget import Budget
from playfield.runs.live import LiveEpisode
from playfield.runs.prompts import PromptLog
from playfield.runs.records import Record
from playfield.runs.settings import Job


@dataclass(frozen=True, slots=True)
class Team:
    """`lead` plays every seat, or only the episode's lead seat if there is a `partner`."""

    lead: Bot | Model
    partner: Model | None
    budget: Budget

    async def play(
        self, live: LiveEpisode, job: Job, record: Record, log: PromptLog | None
    ) -> None:
        """Play to the end. `record` holds the replies so far if this raises."""
        episode = live.episode
        lead: Player | Model
        if isinstance(self.lead, Bot):
            lead = await live.call(self.lead.player, episode, bot_rng(job.example, job.rollout))
        else:
            lead = self.lead
        seats: dict[int, SentPrompt[Message]] = defaultdict(lambda: SentPrompt(dict))
        asked: set[Model] = set()
        while (turn := episode.turn) is not None:
            agent = self.partner if self.partner and turn.seat != episode.lead_seat else lead
            if isinstance(agent, Model):
                try:
                    await self._model_turn(agent, live, turn, seats[turn.seat], record, log)
                except ContextOverflowError as error:
                    if agent not in asked:
                        raise FatalError(f"{NO_ROOM} {error}") from None
                    await live.call(episode.truncate)
                asked.add(agent)
            else:
                await live.call(_bot_turn, agent, episode, turn, record)
        if not isfinite(episode.result.reward):
            raise GameError(f"The reward is {episode.result.reward}.")
        if isinstance(self.lead, Bot):
            await live.call(self.lead.learn, episode)
        await live.call(record.score, episode)

    async def _model_turn(
        self,
        model: Model,
        live: LiveEpisode,
        turn: Turn[Any],
        sent: SentPrompt[Message],
        record: Record,
        log: PromptLog | None,
    ) -> None:
        self.budget.check()
        messages = sent.update(await live.messages(turn))
        if log:
            await live.call(log.add, turn.seat, messages, turn.tools)
        completion = await model.reply(messages, turn.tools)
        self.budget.charge(completion)
        record.usage.add(completion.input_tokens, completion.output_tokens)
        if completion.finish_reason == "length":
            record.cut_replies += 1
        reply = with_reasoning(completion.message)
        # Only tool calls need their reasoning sent back. Elsewhere it would just cost tokens.
        if "tool_calls" in reply:
            sent.replied(reply, reply)
        record.replies.append({"seat": turn.seat, **reply})
        await live.submit(reply)


def _bot_turn(player: Player, episode: Episode[Any], turn: Turn[Any], record: Record) -> None:
    reply = player(turn)
    record.replies.append({"seat": turn.seat, **assistant_message(reply)})
    episode.submit(reply)
