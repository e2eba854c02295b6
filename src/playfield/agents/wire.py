"""JSON as bytes. A model can write half of a surrogate pair, which becomes a question mark."""

import json
from typing import Any

import orjson


def to_json(value: object, *, indent: bool = False) -> bytes:
    options = orjson.OPT_NON_STR_KEYS | orjson.OPT_SERIALIZE_NUMPY
    try:
        return orjson.dumps(value, option=options | (orjson.OPT_INDENT_2 if indent else 0))
    except orjson.JSONEncodeError:
        text = json.dumps(value, ensure_ascii=False, indent=2 if indent else None)
        return text.encode(errors="replace")


def from_json(raw: bytes) -> Any:
    """Raises ValueError if `raw` is not JSON."""
    try:
        return orjson.loads(raw)
    except orjson.JSONDecodeError:
        try:
            return json.loads(to_json(json.loads(raw.decode(errors="replace"))))
        except RecursionError:
            raise ValueError("The JSON is nested too deeply.") from None
