"""Keeps each released import path alive, by the table in `paths.py`.

Importing this package installs the hook that does it, so every app imports it first. It loads
nothing else: an adapter is imported only when a program asks for one of its names.
"""

import sys
from collections import defaultdict
from collections.abc import Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

from config.released.paths import MODULES, NAMES

_OLD_PATHS = {*MODULES, *(old.partition(":")[0] for old in NAMES)}


class _OldPath(ModuleType):
    """A name that it lacks is read, set and deleted at its new home, so patching one works too."""

    def _home_of(self, name: str) -> tuple[ModuleType, str] | None:
        if name in vars(self) or name.startswith("__") or self._has_submodule(name):
            return None
        if new := NAMES.get(f"{self.__name__}:{name}"):
            module, _, new_name = new.partition(":")
            return import_module(module), new_name or name
        known = _found.get((self.__name__, name))
        home = known or next((home for home in self._homes() if hasattr(home, name)), None)
        if home:
            _found[self.__name__, name] = home
        return (home, name) if home else None

    def _has_submodule(self, name: str) -> bool:
        return bool(PathFinder.find_spec(name, vars(self).get("__path__", [])))

    def _homes(self) -> list[ModuleType]:
        return [import_module(home) for home in MODULES.get(self.__name__, "").split()]

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return [each for each in dir(self) if not each.startswith("_")]
        if home := self._home_of(name):
            return getattr(*home)
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")

    def __setattr__(self, name: str, value: Any) -> None:
        if home := self._home_of(name):
            if hasattr(*home):
                _replaced[home].append(getattr(*home))
            setattr(*home, value)
        else:
            super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        if not (home := self._home_of(name)):
            super().__delattr__(name)
        elif _replaced[home]:
            setattr(*home, _replaced[home].pop())
        else:
            delattr(*home)

    def __dir__(self) -> list[str]:
        listed = [old.partition(":")[2] for old in NAMES if old.startswith(f"{self.__name__}:")]
        return sorted({*vars(self), *listed, *(n for home in self._homes() for n in vars(home))})


# Homes are remembered, so that a deleted name can be set again.
_found: dict[tuple[str, str], ModuleType] = {}
# Mock and pytest take such a name for an inherited one, and undo a patch by deleting it.
_replaced: defaultdict[tuple[ModuleType, str], list[object]] = defaultdict(list)


class _Finder(MetaPathFinder, Loader):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _OLD_PATHS:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.loader is None:
            return ModuleSpec(name, self)
        # The module is still there, and has only lost some of its names.
        vars(spec.loader)["create_module"] = self.create_module
        return spec

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldPath(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """A module that has gone has no code of its own."""


sys.meta_path.insert(0, _Finder())
