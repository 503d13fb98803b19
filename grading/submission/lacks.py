"""Names what a student's computer had and the grader's has not, and says how to supply it."""

import ast
import re
import sys
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from grading.submission import newer_python

LackKind = Literal[
    "module", "file", "input", "python", "read", "write", "network", "program", "size", "outside"
]

MOST_NAMED = 8
REFUSAL = "This is not allowed while work is being graded"
_OUR_PYTHON = "{}.{}".format(*sys.version_info)
_NOTES: dict[LackKind, str] = {
    "module": "The code imports `{name}`, which the grader does not have, and which was not "
    "handed in.",
    "file": "The code needs the file `{name}`, which was not handed in.",
    "input": "The code waits for typed input, and nobody types while it is graded.",
    "read": "The code reads `{name}`, outside its own folder, which the grader refused.",
    "write": "The code changes or enters `{name}`, outside its own folder, which the grader "
    "refused.",
    "network": "The code uses the network, which the grader refused.",
    "program": "The code starts or signals another program, which the grader refused.",
    "size": "The code writes a larger file than the grader allows.",
    "outside": "The code asks the system for something that the grader refused, such as a change "
    "to its limits or to a file's permissions.",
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
    "read": "Paths outside a submission's folder that it may not read: {names}. In a copy, put "
    "the file beside the notebook and change the path, and grade that.",
    "write": "Paths outside a submission's folder that it may not change: {names}. In a copy, "
    "change the path to a plain file name, and grade that.",
    "network": "The network is used by {count}. Read that code, and grade it by hand.",
    "program": "Another program is used by {count}. Read that code, and grade it by hand.",
    "size": "Too large a file is written by {count}. Raise --file-mb, and run again.",
    "outside": "The system refused something to {count}. Read that code, and grade it by hand.",
    "python": f"The grader has Python {_OUR_PYTHON}, and some work needs a newer one: {{names}}. "
    "Install the kit on the newest of these, and run again.",
}
_MISSING_MODULE = re.compile(r"ModuleNotFoundError: No module named '([\w.]+)")
_MISSING_FILE = re.compile(
    r"""(?:FileNotFoundError|PermissionError: \[Errno 13\])[^'"]*['"]([^'"]+)"""
    r"|File `'?([^'`]+)'?` not found|FileNotFoundError: (\S+)"
)
# Before Linux 5.19, Landlock gives error 18 for a move from one folder to another.
_OUTSIDE = re.compile(r"\[Errno (?:1|18)\]")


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
    if REFUSAL in text:
        return None  # the hook has told the grader of it already
    if "[Errno 27]" in text:
        return Lack("size")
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
    return "1 submission" if count == 1 else f"{count} submissions"
