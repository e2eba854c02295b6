"""Pays a profile's terms from readings of the trusted state."""

from playfield.wargames.missions import State
from playfield.wargames.profiles import Profile, Term

# The end reasons that decide a mission. Every other one is a truncation.
OUTCOMES = {"objective_complete": "win", "defeat": "defeat", "agent_stop": "defeat"}

CLAMP_TERM = "step_clamp"


class _Meter:
    """A term's running total. A step is paid the difference, so cutting steps changes nothing."""

    def __init__(self, term: Term, start: State) -> None:
        self.term = term
        self._start = self._last = self._value(start)
        self._total = 0.0

    def _value(self, state: State) -> float:
        return float(sum(state[name] for name in self.term.primitive.fields))

    def read(self, state: State, seconds: float) -> None:
        value = self._value(state)
        match self.term.primitive.pays:
            case "change":
                self._total = value - self._start
            case "record":
                self._total = max(self._total, value - self._start)
            case "rise":
                self._total += max(0.0, value - self._last)
            case "fall":
                self._total += max(0.0, self._last - value)
            case "seconds":
                self._total += value * seconds
        self._last = value

    @property
    def earned(self) -> float:
        total, cap = self._total * self.term.primitive.scale, self.term.cap
        return self.term.weight * (total if cap is None else max(-cap, min(cap, total))) + 0.0


class Ledger:
    """What an episode has been paid, by term."""

    def __init__(self, profile: Profile, start: State, tick_seconds: float) -> None:
        self._profile = profile
        self._tick_seconds = tick_seconds
        self._tick = start["tick"]
        self._meters = [_Meter(term, start) for term in profile.terms]
        self.terms = {term.id: 0.0 for term in profile.terms}
        self.terms |= {term.id: 0.0 for term in profile.outcomes}

    @property
    def total(self) -> float:
        return sum(self.terms.values())

    def read(self, state: State) -> None:
        seconds = (state["tick"] - self._tick) * self._tick_seconds
        self._tick = state["tick"]
        for meter in self._meters:
            meter.read(state, seconds)

    def pay_step(self) -> None:
        before = self.total
        self.terms.update({m.term.id: m.earned for m in self._meters if not m.term.at_end})
        earned = clamped = self.total - before
        if self._profile.step_min is not None:
            clamped = max(clamped, self._profile.step_min)
        if self._profile.step_max is not None:
            clamped = min(clamped, self._profile.step_max)
        if clamped != earned:
            self.terms[CLAMP_TERM] = self.terms.get(CLAMP_TERM, 0.0) + clamped - earned

    def pay_end(self, end_reason: str) -> None:
        outcome = OUTCOMES.get(end_reason, "")
        self.terms.update({m.term.id: m.earned for m in self._meters if m.term.at_end})
        for term in self._profile.outcomes:
            self.terms[term.id] = {"win": term.win, "defeat": term.defeat}.get(outcome, 0.0)
