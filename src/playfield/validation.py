"""Checks users' settings against a pydantic model, with errors that name the cause."""

import difflib
import reprlib
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic import BaseModel


MAX_LISTED = 40


def unknown(kind: str, name: object, allowed: Iterable[str]) -> str:
    """A sentence that names what is unknown, and what is allowed."""
    names = list(allowed)
    sentence = f"Unknown {kind} {str(name)[:100]!r}."
    if close := difflib.get_close_matches(str(name)[:100].lower(), names, n=1):
        sentence += f" Did you mean {close[0]!r}?"
    if 0 < len(names) <= MAX_LISTED:
        sentence += f" Allowed: {', '.join(names)}."
    return sentence


def validated[ModelT: "BaseModel"](
    model: type[ModelT], data: object, source: str, noun: str = "field"
) -> ModelT:
    """`data` as a `model`, or a ValueError that starts with `source` and names each fault."""
    from pydantic import ValidationError

    try:
        return model.model_validate(data)
    except ValidationError as error:
        faults = []
        for fault in error.errors()[:5]:
            place = ".".join(map(str, fault["loc"]))
            if fault["type"] == "extra_forbidden":
                faults.append(unknown(noun, place, () if "." in place else model.model_fields))
                continue
            text = fault["msg"].removeprefix("Value error, ").rstrip(".")
            if place and fault["type"] not in ("missing", "value_error"):
                text += f", not {reprlib.repr(fault['input'])}"
            faults.append(f"{place}: {text}." if place else f"{text}.")
        raise ValueError(f"{source}: {' '.join(faults)}") from None
