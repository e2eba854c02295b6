"""Registers `WarGames-v0` with Gymnasium, whichever of the two is imported first.

Gymnasium has no plug-ins, and is too slow to import for those who don't use it.
"""

import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType


def _register(gymnasium: ModuleType) -> None:
    gymnasium.register("WarGames-v0", entry_point="playfield.adapters.gymnasium:WarGamesEnv")


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _register(module)


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name == "gymnasium" and (spec := PathFinder.find_spec(name, path)) and spec.origin:
            spec.loader = _Loader(name, spec.origin)
            return spec
        return None


def register_when_imported() -> None:
    if gymnasium := sys.modules.get("gymnasium"):
        _register(gymnasium)
    else:
        sys.meta_path.insert(0, _Finder())
