"""Who answers a turn: a model behind an endpoint, or a built-in bot."""
