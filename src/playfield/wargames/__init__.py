"""Real games, played from pixels with mouse and keyboard."""
