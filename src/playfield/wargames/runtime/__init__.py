"""Runs stock Linux games in lockstep. It knows no particular game: see docs/runtime.md."""
