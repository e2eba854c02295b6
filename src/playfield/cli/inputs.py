"""Reads what a command is given: JSON on the command line, and TOML files."""

import json
from pathlib import Path
from typing import Any

MAX_CONFIG_BYTES = 2**20

# Two spellings of one argument. Overriding either replaces both.
SPELLINGS = (("seed", "seeds"), ("mission", "missions"))


def json_object(text: str, flag: str) -> dict[str, Any]:
    example = f"""{flag} takes a JSON object such as '{{"name": 3}}'"""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{example}. {error}.") from None
    if not isinstance(value, dict):
        raise ValueError(f"{example}, not {text[:100]}.")
    return value


def read_config(path: Path) -> dict[str, Any]:
    import tomllib

    with path.open("rb") as file:
        raw = file.read(MAX_CONFIG_BYTES + 1)
    if len(raw) > MAX_CONFIG_BYTES:
        raise ValueError(f"{path} is over 1 MB, which is too large for a config.")
    try:
        return tomllib.loads(raw.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise ValueError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ValueError(f"{path} is not valid TOML: {error}.") from None


def environment_args(config: Path | None, overrides: str | None) -> dict[str, Any]:
    args = read_config(config) if config else {}
    given = json_object(overrides, "-a") if overrides is not None else {}
    for names in SPELLINGS:
        if any(name in given for name in names):
            args = {name: value for name, value in args.items() if name not in names}
    return args | given
