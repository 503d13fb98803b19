"""Made-up answers, written as small changes to the cells of a lesson."""

import ast
import re

from tests.programs import code_cells


def cell_defining(name, lesson, folder="solutions"):
    cells = code_cells(folder, lesson)
    (cell,) = [cell for cell in cells if re.search(rf"^(class|def) {name}\b", cell, re.MULTILINE)]
    return without_markers(cell)


def without_markers(cell):
    return re.sub(r" *### (BEGIN|END) SOLUTION\n?", "", cell) + "\n"


def wrong_program(lesson, name, wrong):
    """The solution's imports and definitions above the cell of `name`, then the wrong answer."""
    defines = re.compile(rf"^(class |def )?{name.replace('*', '.*')}\b ?[:(=]", re.MULTILINE)
    above = []
    for cell in code_cells("solutions", lesson)[1:]:
        if "BEGIN SOLUTION" in cell and defines.search(cell):
            answer = wrong if isinstance(wrong, str) else rewritten(without_markers(cell), wrong)
            return "\n".join([*above, answer])
        kinds = ast.ClassDef | ast.FunctionDef | ast.Import | ast.ImportFrom
        above += [ast.unparse(node) for node in ast.parse(cell).body if isinstance(node, kinds)]
    raise LookupError(f"No answer cell of {lesson} defines {name}.")


def rewritten(code, changes):
    for old, new in changes.items():
        assert code.count(old) == 1, old
        code = code.replace(old, new)
    return code


def editor_of(original):
    """Give a function that takes old, new, old, new, ... and replaces every occurrence."""

    def edited(*changes):
        code = original
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in code
            code = code.replace(old, new)
        return code

    return edited
