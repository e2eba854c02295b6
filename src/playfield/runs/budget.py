"""Keeps a run within `--max-total-tokens`."""

from playfield.agents.endpoint import UNPARSED, Completion
from playfield.agents.failures import FatalError


class BudgetSpentError(Exception):
    """No more requests may be sent. The episode is left for `--resume`."""


class Budget:
    def __init__(self, limit: int | None, spent: int, episodes: int, lost: int = 0) -> None:
        """`spent` tokens went into the `episodes` that a resumed run has, and `lost` into none."""
        self.limit = limit
        self.spent = spent + lost
        self._lost = lost
        self._ended_tokens = spent
        self._ended = episodes

    def check(self) -> None:
        if self.limit is not None and self.spent >= self.limit:
            raise BudgetSpentError

    def charge(self, completion: Completion) -> None:
        self.spent += completion.input_tokens + completion.output_tokens
        if self.limit is not None and self.spent == 0 and completion is not UNPARSED:
            raise FatalError("The endpoint reports no token use, so --max-total-tokens can't work.")

    def episode_ended(self, tokens: int) -> None:
        self._ended_tokens += tokens
        self._ended += 1

    def has_room(self, running: int) -> bool:
        """Whether one more episode is likely to end within the limit, beside those running.

        Without this, the whole budget could go into episodes of which none ends.
        """
        if self.limit is None or running == 0:
            return True
        # The first to end are the short ones, so a few of them vouch for only a few more.
        if running >= self._ended:
            return False
        likely = self._ended_tokens / self._ended * (self._ended + running + 1)
        return self._lost + likely <= self.limit
