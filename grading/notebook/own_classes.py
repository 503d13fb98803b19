"""Finds the classes that a student wrote in earlier notebooks, to move into a file."""

import ast
import symtable
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from grading.checking.declarations import Exercise
from grading.checking.files.modules import Files
from grading.checking.files.opening import passes
from grading.checking.trial import CheckSettings
from grading.checking.workspace import names_bound, parse_or_empty
from grading.submission.notebook_file import Unreadable, read_cells


@dataclass
class Found:
    name: str
    code: str  # with the student's helpers above it
    imports: str = ""
    notebook: str = ""  # empty for the finished version


def own_or_finished(exercise: Exercise, folder: Path) -> list[Found]:
    """Each class of the exercise's file: the student's newest that works, or the finished one."""
    assert exercise.file
    text = exercise.file.finished
    statements = _statements([text])
    given = [code for node, code in statements if not isinstance(node, ast.ClassDef)]
    known = names_bound(ast.parse(text).body)
    chosen = {
        node.name: Found(node.name, code)
        for node, code in statements
        if isinstance(node, ast.ClassDef)
    }
    notebooks = {path.name: _statements(_cells(path)) for path in folder.glob("[!.]*.ipynb")}
    for name in chosen:
        for notebook in sorted(notebooks, reverse=True):
            own = _last_definition(name, notebooks[notebook], known)
            if own and _works(exercise, given, {**chosen, name: own}):
                chosen[name] = replace(own, notebook=notebook)
                break
    return list(chosen.values())


def _cells(path: Path) -> list[str]:
    try:
        cells = read_cells(path.read_bytes(), path.name)
    except (OSError, Unreadable):
        return []
    return [cell.source for cell in cells if cell.kind == "code"]


def _statements(cells: list[str]) -> list[tuple[ast.stmt, str]]:
    return [(node, _code_of(node, cell)) for cell in cells for node in parse_or_empty(cell).body]


def _code_of(node: ast.stmt, cell: str) -> str:
    first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
    return "\n".join(cell.split("\n")[first - 1 : node.end_lineno])


def _last_definition(
    name: str, statements: list[tuple[ast.stmt, str]], known: set[str]
) -> Found | None:
    kinds = ast.ClassDef | ast.FunctionDef | ast.Assign | ast.AnnAssign
    where = {
        bound: index
        for index, (node, _) in enumerate(statements)
        for bound in (names_bound([node]) if isinstance(node, kinds) else ())
    }
    if name not in where or "replace the dots" in statements[where[name]][1]:
        return None
    needed = [where[name]]
    for index in needed:
        used = _globals_of(statements[index][1]) - known
        needed += {where[each] for each in used if each in where}.difference(needed)
    code = "\n\n\n".join(statements[index][1] for index in sorted(needed))
    return Found(name, code, "\n".join(_imports(statements)))


def _globals_of(code: str) -> set[str]:
    names: set[str] = set()
    try:
        tables = [symtable.symtable(code, "<a cell>", "exec")]
    except SyntaxError:  # such as a parameter named twice, which parsing lets through
        return names
    for table in tables:
        tables += table.get_children()
        names |= {each.get_name() for each in table.get_symbols() if each.is_global()}
    return names


def _imports(statements: list[tuple[ast.stmt, str]]) -> Iterator[str]:
    """Those that a program without the kit can have. Adding them is left to the student."""
    for node in (each for statement, _ in statements for each in ast.walk(statement)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = ast.unparse(node).split()[1].rstrip(",").partition(".")[0]
            if module in sys.stdlib_module_names and module != "__future__":
                yield ast.unparse(node)


def _works(exercise: Exercise, given: list[str], classes: dict[str, Found]) -> bool:
    assert exercise.file
    parts = [*(each.imports for each in classes.values()), *given]
    text = "\n".join([*parts, *(each.code for each in classes.values())])
    return passes(exercise, Files(Path(), {exercise.file.module: text}), CheckSettings())
