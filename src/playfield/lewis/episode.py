"""A Lewis signaling game of one or more rounds, as an episode."""

from typing import Any, NamedTuple

from playfield.conversation import Conversation
from playfield.environment import split_of
from playfield.episode import Result
from playfield.lewis import prompts
from playfield.lewis.arguments import LewisArguments
from playfield.lewis.bots import BOTS
from playfield.lewis.view import Feedback, Message, ReceiverView, SenderView, View
from playfield.lewis.vocabulary import SIGNALS
from playfield.shuffling import sample, shuffled
from playfield.text_episode import FORFEIT, TextEpisode


class Round(NamedTuple):
    target: str
    candidates: tuple[str, ...]
    sent: Message
    received: Message
    choice: str


class LewisEpisode(TextEpisode[View]):
    def __init__(self, args: LewisArguments, seed: int) -> None:
        super().__init__(seed, 2, args.max_retries)
        self._args = args
        self._referents = args.referents(split_of(seed))
        signals = SIGNALS[: args.num_alien_words]
        self._signals = tuple(shuffled(signals, f"lewis signal order {seed}"))
        # Each position has its own renaming, or a repeated signal would still carry a code.
        self._renamings = [
            dict(zip(signals, shuffled(signals, f"lewis scramble {seed} {place}"), strict=True))
            for place in range(args.message_length if args.scramble else 0)
        ]
        self._rounds: list[Round] = []
        self._deal()
        self._begin(BOTS[args.partner] if args.partner else None)

    def details(self) -> dict[str, Any]:
        rounds = []
        for played in self._rounds:
            row = {
                "target": played.target,
                "candidates": list(played.candidates),
                "message": " ".join(played.sent),
                "choice": played.choice,
            }
            if self._renamings:
                row["received"] = " ".join(played.received)
            rounds.append(row)
        return {"rounds": rounds}

    def _deal(self) -> None:
        key = f"{self.seed} {len(self._rounds)}"
        drawn = sample(self._referents, self._args.num_distractors + 1, f"lewis draw {key}")
        self._target = drawn[0]
        self._distractors = tuple(drawn[1:]) if self._args.sender_sees_distractors else ()
        self._candidates = tuple(shuffled(drawn, f"lewis candidate order {key}"))
        self._sent: Message = ()

    def _view(self) -> View:
        number = len(self._rounds) + 1
        last = self._rounds[-1] if self._rounds else None
        if not self._sent:
            feedback = Feedback(last.target, last.sent, last.choice) if last else None
            length = self._args.message_length
            return SenderView(
                self._target, self._distractors, self._signals, length, number, feedback
            )
        received = self._sent
        if self._renamings:
            received = tuple(map(dict.__getitem__, self._renamings, self._sent))
        feedback = Feedback(last.target, last.received, last.choice) if last else None
        return ReceiverView(received, self._candidates, len(self._signals), number, feedback)

    def _new_conversation(self, seat: int) -> Conversation[View]:
        rules = prompts.system_prompt(self._args, seat)
        return Conversation(rules, prompts.render, prompts.question(self._args, seat))

    def _play(self, view: View, reply: str) -> None:
        if isinstance(view, SenderView):
            self._sent = prompts.read_message(view, reply)
            return
        choice = prompts.read_choice(view, reply)
        self._rounds.append(Round(self._target, view.candidates, self._sent, view.message, choice))
        if len(self._rounds) == self._args.num_rounds:
            self._finish("completed", truncated=False)
        else:
            self._deal()

    def _reminder(self, view: View) -> str:
        return prompts.reminder(view)

    def _give_up(self) -> None:
        self._finish(FORFEIT, truncated=False)

    def _truncate(self, end_reason: str) -> None:
        self._finish(end_reason, truncated=True)

    def _finish(self, end_reason: str, *, truncated: bool) -> None:
        successes = sum(played.choice == played.target for played in self._rounds)
        metrics = {
            "rounds": float(len(self._rounds)),
            "invalid_replies": float(self._invalid_replies),
        }
        # Rounds that were never played count as failures, so quitting while ahead pays nothing.
        reward = successes / self._args.num_rounds
        self._end(Result(reward, metrics, not truncated, truncated, end_reason))
