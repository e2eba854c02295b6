"""Many episodes: playing them, recording them, and what the records say."""
