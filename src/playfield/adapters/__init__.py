"""Playfield's environments inside other frameworks, written once against the episode protocol."""
