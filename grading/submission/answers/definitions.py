"""Remembers every value that a submission gives to the names a lesson asks for."""

import ast
import builtins
from dataclasses import dataclass, field
from inspect import ismodule
from typing import Any

from grading.checking.declarations import Exercise
from grading.checking.members import functions_of, is_blank, names_used
from grading.checking.workspace import MISSING, Workspace
from grading.submission.cells.reading import Statement
from grading.submission.cells.working_folder import is_own_module

MOST_DEFINITIONS = 6


@dataclass
class Definition:
    value: Any
    statement: Statement
    imported: bool
    # The namespace as it stood at the end of this definition's cell.
    names_then: dict[str, Any] = field(default_factory=dict)

    def names_rebound_since(self, names: dict[str, Any]) -> dict[str, Any]:
        """The globals that this answer uses and later code took over, with their old values."""
        then, now = {**vars(builtins), **self.names_then}, {**vars(builtins), **names}
        used: set[str] = set()
        pending = list(self.value.values()) if isinstance(self.value, dict) else [self.value]
        while pending:  # through the student's helpers too
            for function in functions_of(pending.pop()).values():
                if function.__globals__ is names:
                    new = (names_used(function.__code__, "LOAD_GLOBAL") & then.keys()) - used
                    used |= new
                    pending += [then[name] for name in new]
        return {
            name: then[name]
            for name in sorted(used)
            if now.get(name, MISSING) is not then[name] and not is_blank(then[name])
        }

    def keep_up_with(self, names: dict[str, Any]) -> None:
        """Follow the rest of its cell, except for slips such as `list = list(deck)`."""
        for name, value in names.items():
            old = self.names_then.get(name, vars(builtins).get(name, MISSING))
            if old is not value and (callable(value) or not (callable(old) or ismodule(old))):
                self.names_then[name] = value


class Definitions:
    """Cells up to the number `before` belong to another lesson."""

    def __init__(self, exercises: list[Exercise], names: dict[str, Any], before: int) -> None:
        self._before = before
        self._names = names
        self._references = [reference for task in exercises for reference in task.references]
        self._found: dict[str, list[Definition]] = {exercise.answer: [] for exercise in exercises}

    def record(self, statement: Statement) -> None:
        """Note what a statement that has just run did to the answers."""
        for name, found in self._found.items():
            if name.endswith("*"):
                self._record_gathered(name, found, statement)
            elif (value := self._names.get(name, MISSING)) is not MISSING and not (
                found and found[-1].value is value
            ):
                imported = self._is_borrowed(value, statement)
                found.append(Definition(value, statement, imported, dict(self._names)))
            if found and found[-1].statement.cell == statement.cell:
                found[-1].keep_up_with(self._names)

    def _is_borrowed(self, value: object, statement: Statement) -> bool:
        if isinstance(statement.node, ast.Import | ast.ImportFrom):
            return callable(value) and not is_own_module(getattr(value, "__module__", None))
        return any(value is reference for reference in self._references)

    def _record_gathered(self, name: str, found: list[Definition], statement: Statement) -> None:
        """One answer is many functions. It has a new version when a cell rewrites one of them."""
        before = found[-1].value if found else {}
        now = Workspace(self._names).answer(name)
        gathered = {} if now is MISSING else now
        for key, old in before.items():
            if key in self._names and is_blank(gathered.get(key, ...)):
                gathered[key] = old  # neither a starter nor a variable replaces work
        if gathered == before:
            return
        rewritten = any(
            gathered.get(key, old) is not old and not is_blank(old) for key, old in before.items()
        )
        if found and (not rewritten or found[-1].statement.cell == statement.cell):
            found.pop()
        if gathered:
            found.append(Definition(gathered, statement, False, dict(self._names)))

    def count(self, name: str) -> int:
        """How many times the student's own code has given this name a value."""
        return sum(not version.imported for version in self._found[name])

    def best_first(self, name: str) -> list[Definition]:
        """The student's own definitions from the last one back, and then any imports."""
        found = self._found[name]
        found = [version for version in found if version.statement.cell > self._before] or found
        if any(callable(version.value) for version in found):
            found = [version for version in found if callable(version.value)]  # not `Deck = Deck()`
        ranked = sorted(
            found,
            key=lambda made: (made.imported, is_blank(made.value), -made.statement.position),
        )
        return ranked[:MOST_DEFINITIONS]
