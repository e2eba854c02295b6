"""Lewis signaling's built-in agents. Each sees only `turn.view`, and answers in text."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from random import Random
from typing import Any

from playfield.environment import Bot, Player
from playfield.episode import Episode, Turn
from playfield.lewis.view import ANSWER, SENDER, Feedback, Message, ReceiverView, SenderView, View
from playfield.lewis.vocabulary import ATTRIBUTES, SIGNALS, WORDS
from playfield.text_episode import RandomBot

_WORD_NUMBERS = {word: number for number, word in enumerate(WORDS)}


class Urn(Bot):
    """Roth-Erev reinforcement: each success adds a ball for the choice that led to it."""

    learns = True
    # Small, so that the first success all but settles a word. With 1, learning takes 100 times
    # as long.
    INITIAL_WEIGHT = 0.01

    def __init__(self) -> None:
        self._balls: defaultdict[Hashable, Counter[str]] = defaultdict(Counter)
        # For each seat played in this episode, the round whose outcome it has yet to hear.
        self._awaited: dict[int, int] = {}

    def player(self, episode: Episode[Any], rng: Random) -> Player:
        self._awaited = {}

        def draw(urn: Hashable, options: Sequence[str]) -> str:
            balls = self._balls.get(urn) or Counter()
            weights = [self.INITIAL_WEIGHT + balls.get(option, 0) for option in options]
            return rng.choices(options, weights)[0]

        def answer(turn: Turn[View]) -> str:
            view = turn.view
            if view.previous:
                self._reinforce(view.seat, view.previous)
            self._awaited[view.seat] = view.round
            if isinstance(view, ReceiverView):
                return ANSWER.wrap(draw(view.message, view.candidates))
            places = range(view.message_length)
            return ANSWER.wrap(" ".join(draw((view.target, i), view.signals) for i in places))

        return answer

    def learn(self, episode: Episode[Any]) -> None:
        # No turn follows the last round, so its feedback comes from the record.
        rounds = episode.details()["rounds"]
        for seat, number in self._awaited.items():
            if number <= len(rounds):
                last = rounds[number - 1]
                seen = last["message"] if seat == SENDER else last.get("received", last["message"])
                self._reinforce(seat, Feedback(last["target"], tuple(seen.split()), last["choice"]))
        self._awaited = {}

    def _reinforce(self, seat: int, feedback: Feedback) -> None:
        if not feedback.success:
            return
        if seat == SENDER:
            for place, signal in enumerate(feedback.message):
                self._balls[feedback.target, place][signal] += 1
        else:
            self._balls[feedback.message][feedback.target] += 1


class Memory(Bot):
    """Gives each new target a message of its own, and remembers them for one episode."""

    def player(self, episode: Episode[Any], rng: Random) -> Player:
        sent: dict[str, str] = {}
        taken: set[str] = set()
        # For each target, the message that last stood for it, and in which round.
        heard: dict[str, tuple[Message, int]] = {}

        def send(view: SenderView) -> str:
            if view.target not in sent:
                replies = view.legal_replies
                if len(taken) == len(replies):
                    taken.clear()
                while (reply := rng.choice(replies)) in taken:
                    pass
                taken.add(reply)
                sent[view.target] = reply
            return sent[view.target]

        def receive(view: ReceiverView) -> str:
            if view.previous:
                heard[view.previous.target] = view.previous.message, view.round
            known = [name for name in view.candidates if name in heard]
            if matches := [name for name in known if heard[name][0] == view.message]:
                return ANSWER.wrap(max(matches, key=lambda name: heard[name][1]))
            return ANSWER.wrap(rng.choice([c for c in view.candidates if c not in heard] or known))

        def answer(turn: Turn[View]) -> str:
            return send(turn.view) if isinstance(turn.view, SenderView) else receive(turn.view)

        return answer


class Codebook(Bot):
    """Speaks one fixed language: a signal for each word, or a position for each attribute."""

    def player(self, episode: Episode[Any], rng: Random) -> Player:
        def answer(turn: Turn[View]) -> str:
            view = turn.view
            if isinstance(view, SenderView):
                message = _encode(view.target, len(view.signals), view.message_length)
                return ANSWER.wrap(" ".join(message))

            def agreement(candidate: str) -> int:
                expected = _encode(candidate, view.num_signals, len(view.message))
                return sum(map(str.__eq__, expected, view.message))

            # Candidates come in random order, so a tie is a fair guess.
            return ANSWER.wrap(max(view.candidates, key=agreement))

        return answer


def _encode(referent: str, num_signals: int, length: int) -> list[str]:
    values = referent.split()
    if len(values) == 1:
        digits = [_WORD_NUMBERS[referent] // num_signals**place for place in range(length)]
    else:
        digits = list(map(tuple.index, ATTRIBUTES[-len(values) :], values)) + [0] * length
    return [SIGNALS[digit % num_signals] for digit in digits[:length]]


BOTS: dict[str, Callable[[], Bot]] = {
    "random": RandomBot,
    "urn": Urn,
    "memory": Memory,
    "codebook": Codebook,
}
