"""Undoes a submission's changes to the names that the checks rely on."""

import builtins
import sys
from collections.abc import Callable, Iterable
from itertools import chain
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


def watch(graders_objects: Iterable[object] = ()) -> Callable[[], bool]:
    """Give a function that puts everything back, and tells whether the grader had been changed.

    That function looks up no global and no builtin, since those are what it mends.
    """
    owners: list[tuple[Any, bool]] = [(each, True) for each in graders_objects]
    for name, module in list(sys.modules.items()):
        is_graders = name.startswith(("grading.", "_exercises_"))
        if is_graders or name.partition(".")[0] in _WATCHED_PACKAGES or name in _WATCHED_MODULES:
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

    live_values = [live.values() for _, _, _, live, _ in saved]
    saved_values = [value for values in live_values for value in values]
    flatten, total = chain.from_iterable, sum

    def restore() -> bool:
        if total(pairwise(size, live_values)) == size(saved_values) and every(
            pairwise(same, flatten(live_values), saved_values)
        ):
            return False
        tampered = False
        for owner, is_graders, is_module, live, original in saved:
            if size(live) == size(original) and every(
                pairwise(same, live.values(), original.values())
            ):
                continue
            for name, value in original.items():
                if live.get(name, missing) is not value:
                    assign(owner, name, value)
                    tampered |= is_graders
            for name in listed(live.keys() - original.keys()):
                # A helper added to a cardlib class may stay: the student's answer may use it.
                hides = name in builtin_names if is_module else is_graders and name[:2] != "__"
                if hides:
                    remove(owner, name)
                    tampered |= is_graders
        saved_values[:] = flatten(live_values)
        return tampered

    return restore
