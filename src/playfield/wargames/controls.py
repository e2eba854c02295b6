"""The seven tools: their names and arguments, and which calls of a reply may run."""

import string
from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field
from pydantic_core import from_json

from playfield.chat import Tool
from playfield.validation import unknown, validated
from playfield.wargames.game import Game
from playfield.wargames.scripts import Call

MAX_CALLS = 64
MAX_WAIT_MS = 5000
MAX_NOTCHES = 50
MAX_ARGUMENTS_LENGTH = 1000

KEYS = (
    *string.ascii_lowercase,
    *string.digits,
    *"[]-=;',./`\\",
    *("ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Control", "Shift", "Alt", "Meta"),
    *("PageUp", "PageDown", "Home", "End", "Insert", "Delete"),
    *("Enter", "Escape", "Space", "Tab", "Backspace"),
    *(f"F{number}" for number in range(1, 13)),
)
BUTTONS = ("left", "middle", "right")

_KEY_SPELLINGS = {key.lower(): key for key in KEYS} | {
    " ": "Space",
    "ctrl": "Control",
    "esc": "Escape",
    "return": "Enter",
    "up": "ArrowUp",
    "down": "ArrowDown",
    "left": "ArrowLeft",
    "right": "ArrowRight",
}


def _lower(value: object) -> object:
    return str(value).lower() if isinstance(value, str | int) else value


class _Arguments(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class _Point(_Arguments):
    x: float
    y: float


class _Button(_Arguments):
    button: Annotated[Literal["left", "middle", "right"], BeforeValidator(_lower)] = "left"


class _Key(_Arguments):
    key: Annotated[str, BeforeValidator(_lower)]


class _Scroll(_Arguments):
    dx: int = Field(0, ge=-MAX_NOTCHES, le=MAX_NOTCHES)
    dy: int = Field(0, ge=-MAX_NOTCHES, le=MAX_NOTCHES)


class _Wait(_Arguments):
    ms: float = Field(0, ge=0, le=MAX_WAIT_MS)


_INTEGER = {"type": "integer"}
_BUTTON = {"button": {"type": "string", "enum": list(BUTTONS)}}
_KEY = {"key": {"type": "string"}}
_TOOLS: dict[str, tuple[type[_Arguments], str, dict[str, Any]]] = {
    "move_mouse": (
        _Point,
        "Move the pointer, in pixels from the top left.",
        {"x": _INTEGER, "y": _INTEGER},
    ),
    "mouse_down": (_Button, "Press a mouse button (left by default) and hold it.", _BUTTON),
    "mouse_up": (_Button, "Release a mouse button.", _BUTTON),
    "key_down": (_Key, "Press a key and hold it until key_up.", _KEY),
    "key_up": (_Key, "Release a key.", _KEY),
    "scroll": (
        _Scroll,
        "Turn the wheel by notches. Positive dy is up.",
        {"dx": _INTEGER, "dy": _INTEGER},
    ),
    "wait": (_Wait, "Let the game run for ms milliseconds.", {"ms": _INTEGER}),
}

TOOLS: tuple[Tool, ...] = tuple(
    {
        "type": "function",
        "function": {
            "name": name,
            "description": description,
            "parameters": {
                "type": "object",
                "properties": properties,
                "required": [key for key, each in model.model_fields.items() if each.is_required()],
            },
        },
    }
    for name, (model, description, properties) in _TOOLS.items()
)


def keys_of(game: Game) -> list[str]:
    return [key for key in KEYS if key in game.keys]


class Controls:
    """Checks calls against one game and frame size."""

    def __init__(self, game: Game, width: int, height: int) -> None:
        self._game = game
        self._width = width
        self._height = height

    def check(self, tool_calls: Sequence[dict[str, Any]]) -> list[Call | str]:
        """For each call of a reply, the call in its canonical form, or why it may not run."""
        checked: list[Call | str] = []
        waited = 0
        for tool_call in tool_calls[:MAX_CALLS]:
            try:
                call = self._parse(**tool_call["function"])
            except ValueError as error:
                checked.append(str(error))
                continue
            ms = call.arguments.get("ms", 0)
            if waited + ms > MAX_WAIT_MS:
                left = MAX_WAIT_MS - waited
                checked.append(f"A turn holds at most {MAX_WAIT_MS} ms of waiting: {left} is left.")
            else:
                waited += ms
                checked.append(call)
        excess = len(tool_calls) - len(checked)
        return checked + [f"A turn holds at most {MAX_CALLS} calls."] * excess

    def _parse(self, name: str, arguments: str) -> Call:
        if name not in _TOOLS:
            raise ValueError(unknown("tool", name, _TOOLS))
        if len(arguments) > MAX_ARGUMENTS_LENGTH:
            raise ValueError(f"{name}: arguments are at most {MAX_ARGUMENTS_LENGTH} characters.")
        try:
            values = from_json(arguments.encode().strip() or b"{}")
        except ValueError as error:
            raise ValueError(f"{name}: the arguments are not valid JSON ({error}).") from None
        if not isinstance(values, dict):
            raise ValueError(f"{name}: the arguments must be a JSON object.")
        # Strict-mode servers send null for an argument that was left out.
        given = {key: value for key, value in values.items() if value is not None}
        return Call(name, self._admit(validated(_TOOLS[name][0], given, name, noun="argument")))

    def _admit(self, arguments: _Arguments) -> dict[str, Any]:
        game = self._game
        match arguments:
            case _Wait(ms=ms):
                return {"ms": round(ms)}
            case _Key(key=spelling):
                key = _KEY_SPELLINGS.get(spelling)
                if key not in game.keys:
                    cause = f"{key} doesn't reach the game" if key else f"Unknown key {spelling!r}"
                    raise ValueError(f"{cause}. Keys: {' '.join(keys_of(game))}")
                return {"key": key}
            case _Button(button=button):
                if button not in game.buttons:
                    raise ValueError(f"This game doesn't use the {button} mouse button.")
                return {"button": button}
            case _Point(x=x, y=y):
                if not game.uses_pointer:
                    raise ValueError("This game doesn't use the pointer.")
                if not (0 <= x < self._width and 0 <= y < self._height):
                    raise ValueError(
                        f"({x:g}, {y:g}) is outside the frame: "
                        f"x is 0 to {self._width - 1}, and y is 0 to {self._height - 1}."
                    )
                return {"x": int(x), "y": int(y)}
            case _:
                if not game.uses_wheel:
                    raise ValueError("This game doesn't use the wheel.")
                return arguments.model_dump()
