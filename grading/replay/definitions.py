"""Remembers every value that a submission gives to the names a lesson asks for."""

import ast
import builtins
from dataclasses import dataclass, field
from typing import Any

from grading.engine.authoring import Exercise
from grading.engine.members import functions_of, is_blank, names_used
from grading.engine.workspace import MISSING
from grading.replay.statements import Statement

MOST_DEFINITIONS = 6


@dataclass
class Definition:
    value: Any
    statement: Statement
    imported: bool
    # The namespace as it stood at the end of this definition's cell.
    names_then: dict[str, Any] = field(default_factory=dict)

    def names_rebound_since(self, names: dict[str, Any]) -> dict[str, Any]:
        """The globals that this answer uses and a later cell took over, with their old values."""
        used: set[str] = set()
        for function in functions_of(self.value).values():
            used |= names_used(function.__code__, "LOAD_GLOBAL")
        then = {**vars(builtins), **self.names_then}
        now = {**vars(builtins), **names}
        return {
            name: then[name]
            for name in sorted(used & then.keys())
            if now.get(name, MISSING) is not then[name] and not is_blank(then[name])
        }


class Definitions:
    def __init__(self, exercises: list[Exercise], names: dict[str, Any]) -> None:
        self._names = names
        self._references = [each for exercise in exercises for each in exercise._references]
        answers = [exercise._answer for exercise in exercises]
        self._prefixes = tuple(name[:-1] for name in answers if name.endswith("*"))
        self._found: dict[str, list[Definition]] = {name: [] for name in answers}
        self._gathered: dict[str, object] = {}

    def record(self, statement: Statement) -> None:
        """Note what a statement that has just run did to the answers."""
        node = statement.node
        for name, found in self._found.items():
            value = self._names.get(name, MISSING)
            if value is not MISSING and not (found and found[-1].value is value):
                imported = isinstance(node, ast.Import | ast.ImportFrom) or any(
                    value is reference for reference in self._references
                )
                found.append(Definition(value, statement, imported))
            if found and found[-1].statement.cell == statement.cell:
                found[-1].names_then = dict(self._names)
        if isinstance(node, ast.FunctionDef) and node.name.startswith(self._prefixes):
            # An untouched starter never replaces a function of the same name that has work in it.
            value = self._names.get(node.name, ...)
            if not is_blank(value):
                self._gathered[node.name] = value
            elif node.name in self._gathered:
                self._names[node.name] = self._gathered[node.name]

    def best_first(self, name: str) -> list[Definition]:
        """The student's own definitions from the last one back, and then any imports."""
        found = self._found[name]
        if any(callable(each.value) for each in found):
            found = [each for each in found if callable(each.value)]  # not `Deck = Deck()`
        ranked = sorted(
            found,
            key=lambda each: (each.imported, is_blank(each.value), -each.statement.position),
        )
        return ranked[:MOST_DEFINITIONS]
