"""The rules and each seat's view, as text, and the reading of its answer."""

from playfield.lewis.arguments import LewisArguments
from playfield.lewis.view import ANSWER, SENDER, Message, ReceiverView, SenderView, View
from playfield.lewis.vocabulary import SIGNAL_LENGTH
from playfield.tags import InvalidReplyError, squeezed


def _signals(count: int) -> str:
    return "one signal" if count == 1 else f"{count} signals"


def system_prompt(args: LewisArguments, seat: int) -> str:
    noun = "word" if args.num_attributes is None else "object"
    message = _signals(args.message_length)
    sender_sees, receiver_sees = f"a target {noun}", f"the target among other {noun}s"
    if args.sender_sees_distractors:
        sender_sees, receiver_sees = f"{sender_sees} and some distractors", f"the same {noun}s"
    parts = [
        f"You are the {'sender' if seat == SENDER else 'receiver'} in a cooperative signaling "
        f"game. The sender sees {sender_sees}, and sends {message} from an "
        "alien language that has no agreed meaning. The receiver sees only that message and "
        f"{receiver_sees} in random order. You both score if the receiver picks the target."
    ]
    if args.num_rounds > 1:
        parts.append(
            f"There are {args.num_rounds} rounds. After each, you both learn the target and the "
            "receiver's pick."
        )
    if args.scramble:
        parts.append(
            "Signals reach the receiver under other names, which stay the same for this game."
        )
    if seat == SENDER:
        example = " ".join(["SIGNAL"] * args.message_length)
        parts.append(f"End your reply with {message} from your list: {ANSWER.wrap(example)}")
    else:
        parts.append(f"End your reply with one candidate: {ANSWER.wrap('CANDIDATE')}")
    return " ".join(parts)


def question(args: LewisArguments, seat: int) -> str:
    wanted = "signal" if args.message_length == 1 else "signals"
    return f"Your {wanted if seat == SENDER else 'pick'}, in <answer></answer>?"


def render(view: View) -> str:
    lines = []
    if last := view.previous:
        who = "The receiver" if view.seat == SENDER else "You"
        verdict = "right" if last.success else f"wrong, the target was {last.target}"
        lines += [f"{who} picked {last.choice}: {verdict}.", f"Round {view.round}"]
    if isinstance(view, ReceiverView):
        lines += [f"Message: {' '.join(view.message)}", f"Candidates: {', '.join(view.candidates)}"]
    else:
        if view.round == 1:
            lines.append(f"Signals: {', '.join(view.signals)}")
        lines.append(f"Target: {view.target}")
        if view.distractors:
            lines.append(f"Distractors: {', '.join(view.distractors)}")
    return "\n".join(lines)


def reminder(view: View) -> str:
    if isinstance(view, ReceiverView):
        return f"Try again, with one of these in <answer></answer>: {', '.join(view.candidates)}"
    count = "one" if view.message_length == 1 else view.message_length
    return f"Try again, with {count} of these in <answer></answer>: {', '.join(view.signals)}"


def read_message(view: SenderView, reply: str) -> Message:
    letters = squeezed(ANSWER.read(reply))
    if len(letters) == SIGNAL_LENGTH * view.message_length:
        starts = range(0, len(letters), SIGNAL_LENGTH)
        message = tuple(letters[start : start + SIGNAL_LENGTH] for start in starts)
        if all(signal in view.signals for signal in message):
            return message
    raise InvalidReplyError(
        f"Your <answer> tag does not hold exactly {_signals(view.message_length)} from your list."
    )


def read_choice(view: ReceiverView, reply: str) -> str:
    letters = squeezed(ANSWER.read(reply))
    for candidate in view.candidates:
        if candidate.replace(" ", "") == letters:
            return candidate
    raise InvalidReplyError("Your <answer> tag does not hold exactly one of the candidates.")
