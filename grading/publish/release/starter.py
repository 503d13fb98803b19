"""Takes the answers and outputs out of a solution notebook."""

import ast
import copy
import re
from collections.abc import Mapping
from typing import Any

from grading.checking.workspace import names_bound, parse_or_empty
from grading.errors import InputError
from grading.submission.written import PLACEHOLDER

# nbgrader's regions. An answer leaves a stub, and the others leave nothing.
_REGIONS = r"(BEGIN|END)\s+(SOLUTION|HIDDEN TESTS|MARK SCHEME)"
_MARKER = re.compile(rf"^(\s*)(?:#{{2,}}|={{2,}})\s*{_REGIONS}[\s=]*$", re.IGNORECASE)
_NEAR_MARKER = re.compile(r"\b(BEGIN|END)[\s_-]*(SOLU|HIDDEN|MARK[\s_-]*SCH|TESTS)")
_NEAR_COMMENT = re.compile(
    r"#\s*((BEGIN|END)[\s_-]*(SOLU|HIDDEN|MARK[\s_-]*SCH)|(?-i:HIDDEN|SOLUTION)( TESTS?)?[\s#]*$)",
    re.I,
)
_KEPT_METADATA = ("kernelspec", "language_info")
_NBVAL_TAG = "nbval-"


def student_notebook(
    solution: dict[str, Any], name: str, starters: Mapping[str, str]
) -> dict[str, Any]:
    """Copy a notebook with a stub for each answer, and with nothing left of its last run.

    A marked answer that defines a name in `starters` gets that code in place of a stub.
    """
    notebook = copy.deepcopy(solution)
    metadata = notebook.get("metadata", {})
    notebook["metadata"] = {key: metadata[key] for key in _KEPT_METADATA if key in metadata}
    for number, cell in enumerate(notebook["cells"], start=1):
        is_code = cell["cell_type"] == "code"
        where = f"{name}, cell {number}"
        source = without_answers("".join(cell["source"]), is_code, where, starters)
        is_answer = cell.get("metadata", {}).get("nbgrader", {}).get("solution")
        if is_answer and source.strip() and source == "".join(cell["source"]):
            raise InputError(
                f"{name}, cell {number} is an answer to nbgrader, but has no markers and would be "
                "published. Put ### BEGIN SOLUTION and ### END SOLUTION around the answer."
            )
        cell["source"] = source.splitlines(keepends=True)
        tags = cell.get("metadata", {}).get("tags", [])
        tags = [tag for tag in tags if not tag.startswith(_NBVAL_TAG)]
        cell["metadata"] = {"tags": tags} if tags else {}
        if is_code:
            cell["outputs"], cell["execution_count"] = [], None
    return notebook


def marked_answers(source: str) -> list[str]:
    """What stands between each pair of markers."""
    return re.findall(r"BEGIN SOLUTION\n(.*?)#+ *END SOLUTION", source, re.DOTALL)


def answer_defining(name: str, sources: list[str]) -> str:
    """The marked answer that holds the whole definition of `name`, or nothing."""
    answers = (answer for source in sources for answer in marked_answers(source))
    return next((answer for answer in answers if name in _defined_by(answer)), "")


def without_answers(source: str, is_code: bool, where: str, starters: Mapping[str, str]) -> str:
    """Take each marked region out of one cell."""
    kept: list[str] = []
    answer: list[str] | None = None
    indent, region, opened_at = "", "", 0
    for number, line in enumerate(source.split("\n"), start=1):
        marker = _MARKER.match(line)
        if marker is None:
            if _NEAR_MARKER.search(line) or (is_code and _NEAR_COMMENT.search(line)):
                raise InputError(
                    f"{where}, line {number}: {line.strip()!r} is nearly a marker. Write "
                    "### BEGIN SOLUTION or ### END SOLUTION on a line of its own, or the same with "
                    "HIDDEN TESTS or MARK SCHEME."
                )
            (kept if answer is None else answer).append(line)
        elif marker[2].upper() == "BEGIN":
            if answer is not None:
                break
            answer, indent, region, opened_at = [], marker[1], marker[3].upper(), number
        elif answer is None or marker[3].upper() != region:
            ended = marker[3].upper()
            raise InputError(f"{where}, line {number}: ### END {ended} has no ### BEGIN {ended}.")
        else:
            if region == "SOLUTION":
                kept += _stub(answer, indent, starters) if is_code else [PLACEHOLDER]
            answer = None
    if answer is not None:
        raise InputError(f"{where}, line {opened_at}: ### BEGIN {region} is never closed.")
    return "\n".join(kept)


def _defined_by(code: str) -> set[str]:
    """One file of a program may import the answer that another defines."""
    statements = parse_or_empty(code).body
    return names_bound([node for node in statements if not isinstance(node, ast.ImportFrom)])


def _stub(answer: list[str], indent: str, starters: Mapping[str, str]) -> list[str]:
    statements = parse_or_empty(text := "\n".join(answer)).body
    if given := [code for name, code in starters.items() if name in _defined_by(text)]:
        return ["\n\n\n".join(given)]
    # `...` and not nbgrader's `raise`, so that an untouched lesson runs from top to bottom.
    match statements:
        case [ast.Assign(targets=[ast.Name(id=name)])]:
            return [f"{name} = ...  # replace the dots with your answer"]
    return [f"{indent}...  # replace the dots with your code"]
