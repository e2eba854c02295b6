"""A chart in play: which note a press or a release meets, and when one is missed."""

from collections import deque
from collections.abc import Iterator
from math import inf

from playfield.wargames.games.quaver.charts import Chart, Note
from playfield.wargames.games.quaver.scoring import (
    GOOD,
    MARV,
    MISS,
    OKAY,
    RELEASE_LENIENCY,
    Scoreboard,
    judge_press,
    judge_release,
)


class Lane:
    def __init__(self, notes: list[Note], mines: list[Note], board: Scoreboard) -> None:
        self.notes, self.mines = deque(notes), deque(mines)
        self.down = False
        self.holding: Note | None = None
        self.ghost_taps = 0
        self._board = board

    def press(self, now: float) -> None:
        self.down = True
        if not self.notes or not (judgement := judge_press(self.notes[0].start_time - now)):
            self.ghost_taps += 1
        elif judgement is MISS:
            self._miss()
        else:
            self._board.add(judgement)
            note = self.notes.popleft()
            self.holding = note if note.is_long else None

    def release(self, now: float) -> None:
        self.down = False
        if self.holding:
            self._board.add(judge_release(self.holding.end_time - now))
            self.holding = None

    def deadline(self) -> float:
        """Once this time has passed, something happens without the player."""
        return min(self._deadlines(), default=(inf, ""))[0]

    def expire(self) -> None:
        match min(self._deadlines())[1]:
            case "note":
                self._miss()
            case "hold":
                self._board.add(GOOD)
                self.holding = None
            case "mine":
                self.mines.popleft()
                if self.down:
                    self._board.add(MISS)

    def _deadlines(self) -> Iterator[tuple[float, str]]:
        if self.notes:
            yield self.notes[0].start_time + OKAY.window_ms, "note"
        if self.holding:
            yield self.holding.end_time + OKAY.window_ms * RELEASE_LENIENCY, "hold"
        if self.mines:
            mine = self.mines[0]
            struck, passed = mine.start_time - MARV.window_ms, mine.last_time + MARV.window_ms
            yield struck if self.down else passed, "mine"

    def _miss(self) -> None:
        for _ in range(1 + self.notes.popleft().is_long):
            self._board.add(MISS)


class Performance:
    def __init__(self, chart: Chart, start_ms: float, mirrored: bool) -> None:
        notes = chart.notes
        mines = sorted(
            (each for each in chart.hit_objects if each.type == "Mine"), key=lambda m: m.start_time
        )
        self.now = start_ms
        self.board = Scoreboard(notes)
        # From left to right.
        self.lanes = [
            Lane([n for n in notes if n.lane == at], [m for m in mines if m.lane == at], self.board)
            for at in range(1, chart.key_count + 1)
        ][:: -1 if mirrored else 1]

    @property
    def failed(self) -> bool:
        return not self.board.health

    @property
    def over(self) -> bool:
        return self.failed or not any(
            each.notes or each.mines or each.holding for each in self.lanes
        )

    def run(self, ticks: int, tick_ms: int) -> int:
        """Returns the ticks run, which stop with the one in which the chart ends."""
        ran = 0
        while not self.over:
            lane = min(self.lanes, key=Lane.deadline)
            if (deadline := lane.deadline()) >= self.now + ticks * tick_ms:
                ran = ticks
                break
            ran = max(ran, 1, int((deadline - self.now) // tick_ms) + 1)
            lane.expire()
        self.now += ran * tick_ms
        return ran
