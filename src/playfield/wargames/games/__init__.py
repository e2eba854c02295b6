"""One folder a game. Its `__init__` holds `GAME` and imports nothing heavy."""
