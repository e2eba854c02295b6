"""The module that verifiers imports for `hanabi-xml`."""

from typing import Any

from playfield.adapters import verifiers

__all__ = ["Env", "Harness", "Taskset", "load_environment"]


def load_environment(**args: Any) -> Any:
    return verifiers.load("hanabi-xml", args)


def __getattr__(name: str) -> Any:
    return verifiers.plugin("hanabi-xml", name)
