"""What keys and the mouse do in Doom."""

from math import atan, degrees

# Each of the engine's buttons, and what holds it down.
BINDINGS = {
    "MOVE_FORWARD": ("ArrowUp", "w"),
    "MOVE_BACKWARD": ("ArrowDown", "s"),
    "TURN_LEFT": ("ArrowLeft",),
    "TURN_RIGHT": ("ArrowRight",),
    "MOVE_LEFT": ("a", ","),
    "MOVE_RIGHT": ("d", "."),
    "STRAFE": ("Alt",),
    "SPEED": ("Shift",),
    "ATTACK": ("Control", "left"),
    "USE": ("Space", "e"),
}
# Keys that act once, when pressed.
COMMANDS = {str(slot): f"slot {slot}" for slot in range(1, 8)}

KEYS = frozenset(COMMANDS).union(*BINDINGS.values()) - {"left"}


def focal_length(height: int) -> float:
    """In pixels. The middle 4:3 of the frame spans 90 degrees."""
    return height * 2 / 3


def turn_to_column(x: int, width: int, height: int) -> float:
    """Degrees to the right."""
    return degrees(atan((x - width / 2) / focal_length(height)))
