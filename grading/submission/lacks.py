"""Names what a student's computer had and the grader's has not, and says how to supply it."""

import ast
import re
import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from grading.submission import newer_python

LackKind = Literal["module", "file", "input", "outside", "python"]

MOST_NAMED = 8
_OUR_PYTHON = "{}.{}".format(*sys.version_info)
_NOTES: dict[LackKind, str] = {
    "module": "The code imports `{name}`, which the grader does not have, and which was not "
    "handed in.",
    "file": "The code needs the file `{name}`, which was not handed in.",
    "input": "The code waits for typed input, and nobody types while it is graded.",
    "outside": "The code does what the grader forbids, such as going online or starting a program.",
    "python": f"The code seems to need Python {{name}}, and the grader has {_OUR_PYTHON}.",
}
_REMEDIES: dict[LackKind, str] = {
    "module": "Modules that the grader lacks: {names}. If one is a package that you know, install "
    "it in the Python that grades. If it is a student's own file, put it beside their notebook, "
    "in a folder of their own. Then run again.",
    "file": "Files that were not handed in: {names}. Put each beside the student's notebook, in a "
    "folder of their own, and run again.",
    "input": "Typed input is awaited by {count}. In a copy, put the value in place of "
    "`input(...)`, and grade that.",
    "outside": "The network, another program or the like is used by {count}. Read that code, and "
    "grade it by hand.",
    "python": f"The grader has Python {_OUR_PYTHON}, and some work needs a newer one: {{names}}. "
    "Install the kit on the newest of these, and run again.",
}
_MISSING_MODULE = re.compile(r"ModuleNotFoundError: No module named '([\w.]+)")
_MISSING_FILE = re.compile(
    r"""(?:FileNotFoundError|PermissionError: \[Errno 13\])[^'"]*['"]([^'"]+)"""
    r"|File `'?([^'`]+)'?` not found|FileNotFoundError: (\S+)"
)
_OUTSIDE = re.compile(
    r"\[Errno 1\] Operation not permitted|not allowed while work|URLError|gaierror|ConnectionError"
)


@dataclass(frozen=True)
class Lack:
    kind: LackKind
    name: str = ""

    @property
    def note(self) -> str:
        return _NOTES[self.kind].format(name=self.name)


def lack_in_statement(error: BaseException, text: str, node: ast.stmt) -> Lack | None:
    """What a top-level statement lacked, if anything. `text` describes its error."""
    if isinstance(error, EOFError) and "input()" in text:
        return Lack("input")
    if isinstance(error, SyntaxError):  # in a module of the student's
        return lack_in_syntax(str(error.text))
    if isinstance(error, NameError) and (version := newer_python.for_annotation(error.name, node)):
        return Lack("python", version)
    return _lack_in_error(text)


def lack_in_check(message: str, code: str) -> Lack | None:
    """What an answer lacked while it was checked. `code` is all that the student wrote."""
    lack = _lack_in_error(message)
    if lack and lack.kind == "file" and re.split(r"[/\\]", lack.name)[-1] not in code:
        return None  # a check asked for it, to see what the answer does without
    return lack


def lack_in_syntax(line: str) -> Lack | None:
    version = newer_python.for_syntax(line)
    return Lack("python", version) if version else None


def _lack_in_error(text: str) -> Lack | None:
    if version := newer_python.for_error(text):
        return Lack("python", version)
    if found := _MISSING_MODULE.search(text):
        return Lack("module", found[1])
    if _OUTSIDE.search(text):
        return Lack("outside")
    if found := _MISSING_FILE.search(text):
        return Lack("file", found[found.lastindex or 0])
    return None


def remedies(lacks: Iterable[Lack]) -> list[str]:
    """For the instructor, one notice of each kind. Give each submission's lacks once."""
    counts = Counter(lacks)
    notices = []
    for kind, remedy in _REMEDIES.items():
        found = sorted((-count, lack.name) for lack, count in counts.items() if lack.kind == kind)
        names = [f"`{name}` ({_submissions(-count)})" for count, name in found[:MOST_NAMED]]
        if len(found) > MOST_NAMED:
            names.append(f"and {len(found) - MOST_NAMED} more")
        if found:
            notices.append(remedy.format(names=", ".join(names), count=_submissions(-found[0][0])))
    return notices


def _submissions(count: int) -> str:
    return f"{count} submission{'s' * (count != 1)}"
