"""The module that verifiers imports for `lewis-signaling`."""

from typing import Any

from playfield.adapters import verifiers

__all__ = ["Env", "Harness", "Taskset", "load_environment"]


def load_environment(**args: Any) -> Any:
    return verifiers.load("lewis-signaling", args)


def __getattr__(name: str) -> Any:
    return verifiers.plugin("lewis-signaling", name)
