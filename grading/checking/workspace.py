"""A student's names, and the code that made them. No notebook file is needed."""

import ast
import io
import linecache
import re
import tokenize
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from types import FunctionType
from typing import Any

from cardlib.loop_guard import is_student_file
from grading.checking.members import functions_of
from grading.results import SourceLine

MISSING: Any = object()


@dataclass
class Source:
    """Some lines of a cell. `first_line` is where they start in it."""

    text: str = ""
    first_line: int = 1
    cell: str = ""

    def line(self, number: int) -> SourceLine:
        """The line with this number, counted from the start of `text`."""
        return SourceLine(number + self.first_line - 1, self.text.split("\n")[number - 1].strip())

    def find(self, pattern: str) -> SourceLine | None:
        """The first line of code that matches."""
        for number, line in enumerate(self.code.split("\n"), start=1):
            if re.search(pattern, line):
                return self.line(number)
        return None

    @property
    def code(self) -> str:
        """The same lines without their comments and docstrings, which prove nothing."""
        return _without_remarks(self.text)

    @cached_property
    def tree(self) -> ast.Module:
        return parse_or_empty(self.text)


@dataclass
class Workspace:
    """The namespace that a student's cells ran in, and those cells, oldest first."""

    names: dict[str, Any]
    cells: list[str] = field(default_factory=list)

    def answer(self, name: str) -> Any:
        """What the student gave this name. `test_*` gathers functions into a dict."""
        if not name.endswith("*"):
            return self.names.get(name, MISSING)
        found = {
            key: value
            for key, value in self.names.items()
            if key.startswith(name[:-1]) and isinstance(value, FunctionType)
        }
        return found or MISSING

    def bind(self, name: str, answer: Any) -> None:
        """Make `answer` what the name stands for."""
        if not name.endswith("*"):
            self.names[name] = answer
            return
        current = self.answer(name)
        for key in () if current is MISSING else current:
            del self.names[key]
        self.names.update(answer)

    def source_of(self, name: str, answer: object) -> Source:
        """The student's statement that made an answer, or nothing if it cannot be found."""
        if name.endswith("*") and isinstance(answer, dict):
            return Source("\n\n\n".join(self.source_of(*item).text for item in answer.items()))
        functions = functions_of(answer).values()
        own = [found for found in functions if is_student_file(found.__code__.co_filename)]
        for function in own:
            cell = "".join(linecache.getlines(function.__code__.co_filename))
            for first, last in _definitions(cell.removesuffix("\n"), name):  # as it was parsed
                if first <= function.__code__.co_firstlineno <= last:
                    return _excerpt(cell, first, last)
        is_borrowed = len(own) < len(functions)
        for cell in reversed(self.cells):
            spans = list(_definitions(cell, name)) if name in cell else []
            spans += _imports(cell, name) if is_borrowed else ()
            if spans:
                return _excerpt(cell, *max(spans))
        return Source()


@lru_cache(maxsize=1024)
def parse(text: str) -> ast.Module:
    """Everyone who asks gets the same tree, so never change it."""
    return ast.parse(text)


def parse_or_empty(text: str) -> ast.Module:
    """Parse code, taking what Python cannot read as no code at all."""
    try:
        return parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module(body=[], type_ignores=[])


@lru_cache(maxsize=256)
def _without_remarks(text: str) -> str:
    lines = text.split("\n")
    with suppress(tokenize.TokenError, SyntaxError):  # a part of a class need not be whole
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            (first, start), (last, _) = token.start, token.end
            if token.type == tokenize.COMMENT:
                lines[first - 1] = lines[first - 1][:start].rstrip()
            elif token.string[-3:] in ('"""', "'''") and token.line.strip() == token.string:
                lines[first - 1 : last] = [token.line[:start] + '""'] + [""] * (last - first)
    return "\n".join(lines)


def names_bound(statements: list[ast.stmt]) -> set[str]:
    """The global names that some top-level statements assign."""
    names: set[str] = set()
    pending: list[ast.AST] = list(statements)
    while pending:
        match node := pending.pop():
            case ast.FunctionDef() | ast.ClassDef():
                names.add(node.name)
            case ast.alias():
                names.add((node.asname or node.name).partition(".")[0])
            case ast.Name(ctx=ast.Store()):
                names.add(node.id)
            case ast.comprehension():
                continue
            case _:
                pending.extend(ast.iter_child_nodes(node))
    return names


def _definitions(cell: str, name: str) -> Iterator[tuple[int, int]]:
    for node in parse_or_empty(cell).body:
        if isinstance(node, ast.ClassDef | ast.FunctionDef):
            if node.name == name:
                first = min(part.lineno for part in [node, *node.decorator_list])
                yield first, node.end_lineno or first
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            if any(isinstance(target, ast.Name) and target.id == name for target in targets):
                yield node.lineno, node.end_lineno or node.lineno


def _imports(cell: str, name: str) -> Iterator[tuple[int, int]]:
    for node in ast.walk(parse_or_empty(cell)):
        if isinstance(node, ast.ImportFrom) and names_bound([node]) & {name, "*"}:
            yield node.lineno, node.end_lineno or node.lineno


def _excerpt(cell: str, first: int, last: int) -> Source:
    return Source("\n".join(cell.split("\n")[first - 1 : last]), first, cell)
