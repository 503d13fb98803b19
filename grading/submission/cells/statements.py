"""Runs a submission one top-level statement at a time, so that one accident costs only itself."""

import __future__

import ast
import linecache
import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cardlib.loop_guard import LoopGuard
from grading.checking.values import describe_error, shorten
from grading.checking.workspace import names_bound
from grading.submission.cells.syntax_errors import SyntaxProblem, make_compilable
from grading.submission.job import WHY_STOPPED, Job, Watcher

# After this many stops, or this many cells' worth of time, only definitions are run.
# After twice the time, nothing more is.
MOST_STOPS = 8
MOST_CELL_LIMITS = 8
DEFINITIONS = (
    ast.ClassDef,
    ast.FunctionDef,
    ast.Import,
    ast.ImportFrom,
    ast.Assign,
    ast.AnnAssign,
    ast.Try,
)


@dataclass
class Statement:
    position: int
    cell: int  # counted from 1, over cells of every kind
    filename: str
    node: ast.stmt
    flags: int
    is_under_ready: bool  # under `if check.ready(...):`

    @property
    def is_inert(self) -> bool:
        """Tell whether this is a lesson's usual sort of line, which runs no code of its own."""
        match self.node:
            case ast.Import() | ast.ImportFrom() | ast.Assign([ast.Name()], ast.Constant()):
                return True
            case ast.Expr(ast.Call(ast.Name("check") | ast.Attribute(ast.Name("check")))):
                return True
        return False

    @property
    def place(self) -> str:
        text = shorten(linecache.getline(self.filename, self.node.lineno).strip()[:80])
        return f"Cell {self.cell}, line {self.node.lineno}, `{text}`,"


class Script:
    """The code cells of a submission."""

    def __init__(self, job: Job, watcher: Watcher, names: dict[str, Any]) -> None:
        self._job = job
        self._watcher = watcher
        self._names = names
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self._early: list[tuple[Statement, str]] = []
        self._statements: list[Statement] = []
        self.originals: dict[str, str] = {}  # each cell as it runs → as it was written
        self.cells = job.cells
        self.cut_short = False
        self.problems: list[tuple[int, SyntaxProblem]] = []  # each with its cell
        self.skipped_names: set[str] = set()
        self.syntax_notes: list[str] = []
        self.notes: dict[int, str] = {}  # by position
        for number, cell in enumerate(job.cells, start=1):
            if cell.kind == "code":
                self._read_cell(number, cell.source)

    def run(self, after_each: Callable[[Statement], None]) -> None:
        """Run everything in order, and then whatever only failed for coming too early."""
        allowance = MOST_CELL_LIMITS * self._job.limits.cell_seconds
        stops = sum(step.startswith("statement") for step in self._job.stopped)
        start = time.process_time()
        for statement in self._statements:
            spent = time.process_time() - start
            if spent > 2 * allowance:
                self.cut_short = True
                break
            hurry = stops >= MOST_STOPS or spent > allowance
            if hurry and not isinstance(statement.node, DEFINITIONS):
                self.notes[-1] = "So much had to be stopped that only definitions were run."
                if f"statement {statement.position}" not in self._job.stopped:
                    continue
            self.execute(statement)
            after_each(statement)
        while retry := next((each for each in self._early if self._can_retry(*each)), None):
            self._early.remove(retry)
            statement, name = retry
            if self.execute(statement, tried_for=name):
                self.notes[statement.position] = (
                    f"{statement.place} uses `{name}`, which is defined further down, so it was "
                    "run again at the end."
                )
            after_each(statement)

    def _can_retry(self, statement: Statement, missing: str) -> bool:
        """Only a definition is run late, and only if that undoes nothing below it."""
        if missing not in self._names or statement.is_under_ready:
            return False
        below = [each.node for each in self._statements[statement.position + 1 :]]
        defines = isinstance(statement.node, DEFINITIONS) and names_bound([statement.node])
        return bool(defines and defines.isdisjoint(names_bound(below)))

    def execute(self, statement: Statement, tried_for: str = "") -> bool:
        """Run one statement, and tell whether it finished."""
        step, seconds = f"statement {statement.position}", self._job.limits.cell_seconds
        if reason := self._job.stopped.get(step):
            self.notes[statement.position] = (
                f"{statement.place} {WHY_STOPPED[reason]}, and was skipped."
            )
            return False
        self._watcher.begin(step, seconds)
        guard, problem = LoopGuard(seconds), ""
        with guard:
            try:
                module = ast.Module([statement.node], [])
                code = compile(module, statement.filename, "exec", statement.flags, True)
                if (waiting := eval(code, self._names)) is not None:
                    waiting.close()  # a top-level `await` has nobody to wait for
            except MemoryError:
                self._watcher.give_up("memory")
            except BaseException as error:
                problem = describe_error(error)
                if isinstance(error, NameError) and error.name and error.name != tried_for:
                    self._early.append((statement, error.name))
        if guard.tripped:
            # Starting again without it is cleaner than going on with what it left behind.
            self._watcher.give_up("time")
        if problem and not statement.is_under_ready:
            self.notes[statement.position] = f"{statement.place} stopped with `{problem}`."
        return not problem

    def _read_cell(self, number: int, source: str) -> None:
        step = f"cell {number}"
        if step in self._job.stopped:
            self.syntax_notes.append(f"Cell {number} is too large or too tangled to read.")
            return
        self._watcher.begin(step, self._job.limits.cell_seconds)
        cell = make_compilable(source)
        if cell.file_to_write:
            with suppress(OSError, ValueError):
                Path(Path(cell.file_to_write).name).write_text(cell.text, encoding="utf-8")
            return
        lines = source.split("\n")
        for problem in cell.problems:
            self.problems.append((number, problem))
            text = shorten(lines[problem.line - 1].strip())
            self.syntax_notes.append(
                f"Cell {number}, line {problem.line}, `{text}`, has a syntax error: "
                f"{problem.message}. The rest of the code still counts."
            )
        filename = f"<cell {number}.{len(self._statements)}>"
        kept_lines = re.findall(r"[^\n]*\n", cell.text + "\n")
        linecache.cache[filename] = (len(cell.text), None, kept_lines, filename)
        self.originals[cell.text] = source
        for node in ast.parse(cell.text).body:
            exported = list(_exported_magic(node))
            for code in exported:
                self._read_cell(number, code)
            if not exported:
                self._add(number, filename, node)

    def _add(
        self, number: int, filename: str, node: ast.stmt, is_under_ready: bool = False
    ) -> None:
        match node:
            case ast.ImportFrom(module="__future__"):
                for alias in node.names:
                    self._flags |= getattr(getattr(__future__, alias.name, 0), "compiler_flag", 0)
            case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])):
                for inner in node.body:
                    self._add(number, filename, inner, is_under_ready)
                return
            case ast.If(ast.Call(ast.Attribute(ast.Name("check"), "ready"))):
                # Games and simulations are skipped, but an answer may need what is defined there.
                for inner in node.body:
                    if _is_plain_definition(inner):
                        self._add(number, filename, inner, is_under_ready=True)
                    else:
                        self.skipped_names |= names_bound([inner])
                return
        position = len(self._statements)
        self._statements.append(
            Statement(position, number, filename, node, self._flags, is_under_ready)
        )


def _is_plain_definition(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assign):
        return not any(isinstance(part, ast.Call) for part in ast.walk(node))
    return isinstance(node, ast.ClassDef | ast.FunctionDef | ast.Import | ast.ImportFrom)


def _exported_magic(node: ast.stmt) -> Iterator[str]:
    """Give back the cell that Jupyter turned into a call when it exported a .py file."""
    match node:
        case ast.Expr(
            ast.Call(
                ast.Attribute(attr="run_cell_magic"),
                [ast.Constant(str(name)), ast.Constant(str(line)), ast.Constant(str(body))],
            )
        ):
            yield f"%%{name} {line}\n{body}"
        case ast.Expr(
            ast.Call(
                ast.Attribute(attr="run_line_magic"),
                [ast.Constant("time"), ast.Constant(str(line))],
            )
        ):
            yield line
