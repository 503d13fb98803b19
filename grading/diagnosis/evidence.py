"""What a diagnosis has to go on."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from types import FunctionType
from typing import Any

from cardlib.loop_guard import student_lines
from grading.checking.attempt import Execution
from grading.checking.expectations import Unmet
from grading.checking.given import given
from grading.checking.members import functions_of, is_written
from grading.checking.workspace import MISSING, Source, parse_or_empty
from grading.results import SourceLine


@dataclass
class Evidence:
    """All that is known about one failure."""

    answer: Any
    source: Source
    names: dict[str, Any]
    attempt: Execution
    # Members as they are used: "size" is read, and "grow()" is called.
    needs: list[str]  # of this check
    asked_for: list[str]  # by any check of the exercise
    cells: list[str] = field(default_factory=list)  # in the order that they ran
    waiting_for: str = ""  # the part that looks unwritten
    detector_errors: list[str] = field(default_factory=list)

    @property
    def got(self) -> object:
        error = self.attempt.error
        return error.values[1] if isinstance(error, Unmet) and error.values else MISSING

    @cached_property
    def functions_run(self) -> dict[str, FunctionType]:
        functions = functions_of(self.answer).items()
        return {name: each for name, each in functions if id(each.__code__) in self.attempt.called}

    @cached_property
    def others_methods(self) -> set[str]:
        """The names that are called on the objects that this answer may meet."""
        return self._others_members(FunctionType) - self._others_members(property) | {"pop"}

    @cached_property
    def others_properties(self) -> set[str]:
        return self._others_members(property) - self._others_members(FunctionType)

    def _others_members(self, kind: type) -> set[str]:
        own = [each for each in self.names.values() if isinstance(each, type)]
        classes = {*given().classes, *(each for each in own if each.__module__ == "__main__")}
        return {
            name
            for cls in classes - {self.answer}
            for name, member in vars(cls).items()
            if isinstance(member, kind) and not name.startswith("_")
        }

    def error_says(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self.attempt.error_text)

    @cached_property
    def nodes_run(self) -> list[tuple[ast.FunctionDef, ast.AST]]:
        """Each piece of syntax in the functions that ran, with its function."""
        return [each for each in _nodes_in(self.source.tree) if each[0].name in self.functions_run]

    @cached_property
    def calls(self) -> list[tuple[str, int]]:
        """The answer's part of the traceback: each function, and its line in the source."""
        error, length = self.attempt.error, self.source.text.count("\n") + 1
        files = {each.__code__.co_filename for each in functions_of(self.answer).values()}
        calls = [
            (frame.f_code.co_name, number - self.source.first_line + 1)
            for frame, number in student_lines(error.__traceback__ if error else None)
            if frame.f_code.co_filename in files
        ]
        return [(name, number) for name, number in calls if 1 <= number <= length]

    @cached_property
    def circle(self) -> list[tuple[str, int]]:
        """The calls that repeat for ever. A traceback ends wherever Python gave up."""
        is_endless = isinstance(self.attempt.error, RecursionError)
        return [call for call, times in Counter(self.calls).items() if is_endless and times > 10]

    def definition(self, name: str) -> SourceLine | None:
        return self.source.find(rf"\bdef\s+{re.escape(name)}\b")

    def functions_below(self) -> Iterator[tuple[str, ast.FunctionDef]]:
        """The plain functions between this class and the next, each with its cell.

        A kernel also remembers functions whose code is gone, or was meant for another class.
        """
        own, end = self.source.cell, self.source.first_line + self.source.text.count("\n")
        runs = [n for n, cell in enumerate(self.cells) if cell.strip() == own.strip()]
        for cell in [own, *(self.cells[runs[-1] + 1 :] if runs else [])]:
            for node in parse_or_empty(cell).body:
                if cell == own and node.lineno <= end:
                    continue
                if isinstance(node, ast.ClassDef):
                    return
                if isinstance(node, ast.FunctionDef):
                    yield cell, node

    def absent(self) -> list[str]:
        """The members that this check needs and the class does not have."""
        wanted = [need.removesuffix("()") for need in self.needs]
        if not self.waiting_for.endswith(("()", "__")):  # no `__init__` supplies a method
            wanted.insert(0, "__init__")
        if missing := self.error_says(rf"'{self.answer.__name__}' object has no attribute '(\w+)'"):
            wanted.append(missing[1])
        return [name for name in wanted if not is_written(self.answer, name)]


@lru_cache(maxsize=16)  # every failing check asks again
def _nodes_in(tree: ast.Module) -> list[tuple[ast.FunctionDef, ast.AST]]:
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    return [(function, node) for function in functions for node in ast.walk(function)]
