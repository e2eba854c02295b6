"""Stacked decks, and quick ways to move."""

import playfield
from playfield.hanabi.cards import FULL_DECK

# Two seats that always play slot 0 score 25.
_IN_ORDER = [colour + rank for colour in "RYGWB" for rank in "12345"]
PERFECT = " ".join(_IN_ORDER[:10:2] + _IN_ORDER[1:10:2] + _IN_ORDER[10:])


def stacked(top):
    rest = list(FULL_DECK)
    for card in top.split():
        rest.remove(card)
    return top.split() + rest


def table(top="R1 R2 Y1 G5 B3 Y2 Y3 W1 W1 B4", moves="", **args):
    episode = playfield.make("hanabi-xml", deck=stacked(top), **args)
    make_moves(episode, moves)
    return episode


def make_moves(episode, moves):
    for move in moves.split():
        assert move in episode.turn.view.legal_moves
        episode.submit(f"<action>{move}</action>")


def patient_move(view, rng):
    """A random legal move that is seldom a blind play, so that games reach the deck's end."""
    calm = [move for move in view.legal_moves if move[0] != "P"]
    return rng.choice(view.legal_moves if rng.random() < 0.1 else calm)
