"""Lewis signaling as numbers. A sender picks one signal an action, and a receiver a candidate."""

from collections.abc import Sequence

from playfield.encoding import Bits, Encoding
from playfield.lewis.arguments import LewisArguments
from playfield.lewis.view import ANSWER, SenderView, View
from playfield.lewis.vocabulary import ATTRIBUTES, SIGNALS, WORDS

_SIGNAL_NUMBERS = {signal: number for number, signal in enumerate(SIGNALS)}


class LewisEncoding(Encoding[View]):
    def __init__(self, args: LewisArguments) -> None:
        self._args = args
        self.num_actions = max(args.num_alien_words, args.num_distractors + 1)
        # A word is an object with one attribute.
        rows = [WORDS[: args.num_real_words]]
        if args.num_attributes is not None:
            rows = [row[: args.num_values] for row in ATTRIBUTES[-args.num_attributes :]]
        self._values = {value: i for i, value in enumerate(v for row in rows for v in row)}

    def legal_actions(self, view: View) -> range:
        return range(len(view.signals if isinstance(view, SenderView) else view.candidates))

    def reply(self, view: View, chosen: Sequence[int]) -> str | None:
        if not isinstance(view, SenderView):
            return ANSWER.wrap(view.candidates[chosen[0]])
        if len(chosen) < view.message_length:
            return None
        return ANSWER.wrap(" ".join(SIGNALS[action] for action in chosen))

    def observe(self, view: View, chosen: Sequence[int]) -> Bits:
        bits = Bits()
        bits.add(2, [view.seat])
        if isinstance(view, SenderView):
            unseen = [""] * self._args.num_distractors
            self._add_referents(bits, view.target, *(view.distractors or unseen))
            self._add_message(bits, [SIGNALS[action] for action in chosen])
        else:
            self._add_referents(bits, *view.candidates)
            self._add_message(bits, view.message)
        target, message, choice = view.previous or ("", (), "")
        self._add_referents(bits, target, choice)
        self._add_message(bits, message)
        return bits

    def _add_referents(self, bits: Bits, *names: str) -> None:
        for name in names:
            bits.add(len(self._values), map(self._values.__getitem__, name.split()))

    def _add_message(self, bits: Bits, message: Sequence[str]) -> None:
        width = self._args.num_alien_words
        ones = (place * width + _SIGNAL_NUMBERS[signal] for place, signal in enumerate(message))
        bits.add(width * self._args.message_length, ones)
