"""A game of Hanabi as an episode."""

from contextlib import suppress
from typing import Any

from playfield.conversation import Conversation
from playfield.episode import Result
from playfield.hanabi.arguments import HanabiArguments
from playfield.hanabi.bots import BOTS
from playfield.hanabi.cards import shuffled_deck
from playfield.hanabi.metrics import COUNTS, count_move
from playfield.hanabi.moves import NOTES, PASS, Move, read_move
from playfield.hanabi.prompts import MAX_NOTES_LENGTH, QUESTION, reminder, style_for
from playfield.hanabi.rules import Game, why_illegal
from playfield.hanabi.view import View
from playfield.tags import InvalidReplyError
from playfield.text_episode import FORFEIT, TextEpisode

_NO_COUNTS = dict.fromkeys(COUNTS, 0.0)


class HanabiEpisode(TextEpisode[View]):
    def __init__(self, args: HanabiArguments, seed: int) -> None:
        super().__init__(seed, args.num_players, args.max_retries)
        self._args = args
        self._max_turns = args.max_turns
        self._game = Game(args.deck or shuffled_deck(seed), args.num_players)
        recent_moves = args.recent_moves if args.history == "recent" else None
        self._style = style_for(args.num_players, args.prompt_style, recent_moves, args.max_turns)
        self._keeps_notes = args.prompt_style == "notes"
        self._notes = [""] * args.num_players
        self._counts = _NO_COUNTS.copy()
        self._lead_counts = _NO_COUNTS.copy() if args.partner else None
        self._begin(BOTS[args.partner] if args.partner else None, forgets=bool(recent_moves))

    def details(self) -> dict[str, Any]:
        details = {
            "players": self.num_seats,
            "deck": " ".join(self._game.deck),
            "moves": " ".join(event.move for event in self._game.history),
        }
        if self._args.partner:
            details |= {"partner": self._args.partner, "lead_seat": self.lead_seat}
        return details

    def _view(self) -> View:
        game = self._game
        return game.view(self._notes[game.seat])

    def _new_conversation(self, seat: int) -> Conversation[View]:
        return Conversation(self._style.system_prompt, self._style.render, QUESTION)

    def _play(self, view: View, reply: str) -> None:
        if self._keeps_notes:
            with suppress(InvalidReplyError):
                self._notes[view.seat] = NOTES.read(reply).strip()[:MAX_NOTES_LENGTH]
        move = read_move(reply)
        if move not in view.legal_moves:
            raise InvalidReplyError(why_illegal(view, move))
        self._make(view, move)

    def _reminder(self, view: View) -> str:
        return reminder(view)

    def _give_up(self) -> None:
        if self._args.on_invalid == "lose_life":
            self._make(self._view(), PASS)
        else:
            self._finish(FORFEIT, truncated=False)

    def _truncate(self, end_reason: str) -> None:
        self._finish(end_reason, truncated=True)

    def _make(self, view: View, move: Move) -> None:
        game = self._game
        event = game.apply(move)
        count_move(self._counts, view, event)
        if self._lead_counts is not None and view.seat == self.lead_seat:
            count_move(self._lead_counts, view, event)
        if game.end_reason:
            self._finish(game.end_reason, truncated=False)
        elif len(game.history) >= self._max_turns:
            self._finish("max_turns", truncated=True)

    def _finish(self, end_reason: str, *, truncated: bool) -> None:
        game = self._game
        score = float(game.score)
        metrics = {
            "strict_score": score if game.lives and end_reason != FORFEIT else 0.0,
            "turns": float(len(game.history)),
            "invalid_replies": float(self._invalid_replies),
            "lives": float(game.lives),
            **self._counts,
        }
        if self._lead_counts is not None:
            metrics |= {f"lead_{name}": count for name, count in self._lead_counts.items()}
        self._end(Result(score, metrics, not truncated, truncated, end_reason))
