"""Undoes a submission's changes to the names that the checks rely on."""

import builtins
import random
import sys
import types
from collections.abc import Callable, Iterable
from operator import is_
from types import ModuleType
from typing import Any

_WATCHED_PACKAGES = ("grading", "cardlib")
_WATCHED_MODULES = (
    "builtins",
    "random",
    "json",
    "json.encoder",
    "contextlib",
    "dataclasses",
    "math",
)


def watch(graders_objects: Iterable[object] = ()) -> Callable[[], list[bool]]:
    """Give a function that puts everything back, and tells of each name if it was the grader's.

    That function looks up no global and no builtin, since those are what it mends.
    """
    random.Random("")  # in newer Pythons, the first text as a seed rebinds `random._sha512`
    owners: list[tuple[Any, bool]] = [(owner, True) for owner in graders_objects]
    for name, module in list(sys.modules.items()):
        is_graders = name.startswith(("grading.", "_exercises_"))
        if is_graders or name.partition(".")[0] in _WATCHED_PACKAGES or name in _WATCHED_MODULES:
            for key, value in list(vars(module).items()):
                # From Python 3.15, a lazy import rebinds its own name when it is first used.
                if type(value) is getattr(types, "LazyImportType", None):
                    setattr(module, key, value.resolve())
            owners.append((module, is_graders))
            owners += [
                (value, is_graders)
                for value in vars(module).values()
                if isinstance(value, type) and value.__module__ == name != "builtins"
            ]
    saved = [
        (owner, is_graders, isinstance(owner, ModuleType), vars(owner), dict(vars(owner)))
        for owner, is_graders in owners
    ]
    builtin_names, missing = frozenset(vars(builtins)), object()
    every, pairwise, same, size, listed = all, map, is_, len, list
    assign, remove = setattr, delattr

    def restore() -> list[bool]:
        mended = []
        for owner, is_graders, is_module, live, original in saved:
            if size(live) == size(original) and every(
                pairwise(same, live.values(), original.values())
            ):
                continue
            for name, value in original.items():
                if live.get(name, missing) is not value:
                    assign(owner, name, value)
                    mended.append(is_graders)
            for name in listed(live.keys() - original.keys()):
                # A helper added to a cardlib class may stay: the student's answer may use it.
                hides = name in builtin_names if is_module else is_graders and name[:2] != "__"
                if hides:
                    remove(owner, name)
                    mended.append(is_graders)
        return mended

    return restore
