"""The keys, and the length of a tick."""

LANE_KEYS = {4: ("a", "s", "k", "l"), 7: ("a", "s", "d", "Space", "j", "k", "l")}
# An input takes a tick, so it must be short enough for a chord of seven to fit the best window.
TICK_MS = 5

# Presses at nothing that are allowed: this many, or one for so many notes if that is more.
MOST_GHOST_TAPS, NOTES_A_GHOST_TAP = 60, 4
