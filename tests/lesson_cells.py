"""Made-up answers, written as small changes to the cells of a lesson."""

import re

from tests.programs import code_cells


def cell_defining(name, lesson, folder="solutions"):
    cells = code_cells(folder, lesson)
    (cell,) = [cell for cell in cells if re.search(rf"^(class|def) {name}\b", cell, re.MULTILINE)]
    return re.sub(r" *### (BEGIN|END) SOLUTION\n?", "", cell) + "\n"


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
