"""What goes wrong only in a file: an import that is missing or fails, or code that runs on one."""

import ast
import collections
import dataclasses
import functools
import re
import sys
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from cardlib.loop_guard import EndlessLoop, student_lines
from grading.checking.attempt import trace_of
from grading.checking.declarations import Exercise
from grading.checking.example import ENDLESS
from grading.checking.files.modules import Files
from grading.checking.files.opening import Opened
from grading.checking.workspace import names_bound, parse_or_empty
from grading.results import Diagnosis, Failure

UNREADABLE = "file_unreadable"
_TAUGHT: list[Any] = [dataclasses, functools, collections]
_GUARD = '`if __name__ == "__main__":`'


def failure_to_import(opened: Opened) -> Failure:
    error, name = opened.outcome.error, opened.module
    failure = Failure(example=[f"import {name}"])
    if opened.noisy_at and (guard := _guard_above(opened.text, opened.noisy_at)):
        message = (
            f"Importing `{name}.py` runs the lines under this `if`, and it should not. Compare it "
            f"with {_GUARD}, letter by letter."
        )
        line = opened.files.line(name, guard)
        failure.diagnosis = Diagnosis("guard_misspelt", "The __name__ line is wrong", message, line)
    elif opened.noisy_at:
        failure.diagnosis = Diagnosis(
            "runs_on_import",
            "A module prints or asks when it is imported",
            f"Importing `{name}.py` prints or asks something. An import runs every line that is "
            f"not inside a `def`. Lines that use your code go under {_GUARD}, with an indent.",
            opened.files.line(name, opened.noisy_at),
        )
    elif error is not None:
        failure.example[0] += (
            "    # never finished"
            if isinstance(error, EndlessLoop)
            else (f"    # raised {type(error).__name__}")
        )
        failure.message = ENDLESS if isinstance(error, EndlessLoop) else opened.outcome.error_text
        failure.trace, failure.diagnosis = trace_of(error), import_slip(error, opened.files)
    return failure


def _guard_above(text: str, number: int) -> int | None:
    for node in parse_or_empty(text).body:
        is_around = isinstance(node, ast.If) and node.lineno < number <= (node.end_lineno or 0)
        if is_around and re.search("name|main", text.split("\n")[node.lineno - 1]):
            return node.lineno
    return None


def import_slip(error: BaseException | None, files: Files) -> Diagnosis | None:
    if isinstance(error, SyntaxError) and (name := Path(error.filename or "").stem) in files.texts:
        message = f"Python cannot read `{name}.py`, so none of it runs."
        line = files.line(name, error.lineno or 1)
        return Diagnosis(UNREADABLE, "A file has a syntax error", message, line)
    lines = trace_of(error) if error else []
    if not lines or not lines[-1].file:
        return None
    if isinstance(error, ImportError):
        message = _why_not_imported(error, files)
        return Diagnosis("import_fails", "An import fails", message, lines[-1]) if message else None
    if type(error) is NameError and error.name and (home := _home_of(error.name, error, files)):
        message = (
            f"`{lines[-1].file}` uses `{error.name}`, and does not import it. A file sees nothing "
            f"of the notebook or of other files until it imports it. {home}"
        )
        return Diagnosis("import_missing", "An import is missing", message, lines[-1])
    return None


def _home_of(name: str, error: NameError, files: Files) -> str:
    here = student_lines(error.__traceback__)[-1][0].f_globals
    texts = {**files.finished, **files.texts}
    own = Path(here["__file__"]).stem
    if name in names_bound(parse_or_empty(texts.get(own, "")).body):
        return ""
    for module in texts:
        if name in _defined_in(texts[module]) | _defined_in(files.finished.get(module, "")):
            if module in here:
                return f"After `import {module}`, its full name is `{module}.{name}`."
            return f"`{name}` is in `{module}.py`."
    line = trace_of(error)[-1].text
    is_a_module = name in texts or name in sys.stdlib_module_names
    if is_a_module and (f"{name}." in line or name == "random"):
        return f"`{name}` is a module."
    homes = [each.__name__ for each in _TAUGHT if name in each.__all__]
    is_called = f"{name}(" in line or f"@{name}" in line
    return f"`{name}` is in Python's module `{homes[0]}`." if homes and is_called else ""


def _defined_in(text: str) -> set[str]:
    kinds = ast.ClassDef | ast.FunctionDef
    body = parse_or_empty(text).body
    constants = names_bound([node for node in body if isinstance(node, ast.Assign)])
    return {node.name for node in body if isinstance(node, kinds)} | set(
        filter(str.isupper, constants)
    )


def _why_not_imported(error: ImportError, files: Files) -> str:
    name, texts = error.name or "", {**files.texts, **files.finished}
    if "relative import" in str(error):
        return "Leave out the dot. Your files lie side by side, so a module's name is enough."
    if isinstance(error, ModuleNotFoundError):
        if parts := [part for part in name.split(".") if part in texts]:
            return f"This module's name is only `{parts[0]}`, with no folder and no `.py`."
        if name.partition(".")[0] in ("cardlib", "grading"):
            return (
                "Your program must run on a computer that does not have the course kit. Import "
                "only your own files and Python's own modules."
            )
        if homes := [module for module, text in texts.items() if name in _defined_in(text)]:
            return (
                f"`{name}` is not a file. It is a name inside `{homes[0]}.py`. A name is imported "
                f"from its file, as in `from {homes[0]} import {name}`."
            )
        close = get_close_matches(name.lower(), texts, n=1)
        return f"There is no `{name}.py` in your folder, and Python has no such module. " + (
            f"Did you mean `{close[0]}`?" if close else "If it is yours, run its cell."
        )
    wanted = re.search(r"cannot import name '(\w+)'", str(error))
    if not wanted or name not in texts:
        return ""
    if wanted[1] in _defined_in(texts[name]):
        return (
            f"`{name}.py` is still being imported here: the imports go round in a circle. A file "
            "must not import itself, or a file that imports it. Take out one of those imports."
        )
    homes = [module for module, text in texts.items() if wanted[1] in _defined_in(text)]
    return f"`{name}.py` has no `{wanted[1]}`. " + (
        f"That is in `{homes[0]}.py`." if homes else "Compare the spelling, capitals too."
    )


def place_in_file(failure: Failure, exercise: Exercise) -> None:
    """Give the advice its file, and the example the imports that it needs."""
    assert exercise.file
    module, used = exercise.file.module, set(re.findall(r"\w+", "\n".join(failure.example)))
    if failure.diagnosis and (line := failure.diagnosis.line) and not line.file:
        line.file = f"{module}.py"
    if failure.example and not failure.example[0].startswith(("import ", "from ")):
        asked = [name for check in exercise.checks for name in check.parameters if name.istitle()]
        homes = dict.fromkeys([exercise.answer, *asked], module) | dict(exercise.file.borrows)
        homes = {name: home for name, home in homes.items() if name in used}
        failure.example[:0] = [
            f"from {home} import {', '.join(sorted(n for n in homes if homes[n] == home))}"
            for home in sorted(set(homes.values()))
        ]


def notes_on_stand_ins(opened: Opened) -> list[Diagnosis]:
    names = ", ".join(f"`{name}.py`" for name in opened.files.finished)
    message = (
        f"Not finished yet: {names}. These checks use the course's own version in its place, so "
        "one mistake does not cost marks twice."
    )
    return [Diagnosis("stand_in", "Checked on a finished file", message)] if names else []
