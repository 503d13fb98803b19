"""Points out an answer's syntax errors, so that a page of feedback can mark their lines."""

import re

from grading.results import Diagnosis, ExerciseResult, SourceLine
from grading.submission.cells.statements import Script
from grading.submission.cells.syntax_errors import SyntaxProblem

MOST_POINTED_OUT = 5


def point_out(name: str, result: ExerciseResult, cell: int, script: Script) -> None:
    """`cell` holds the definition that counted. An unreadable one is shown in place of none."""
    own = [(place, problem) for place, problem in script.reading.problems if _is_in(name, problem)]
    if own and not result.started:
        cell = own[-1][0]
        result.code, result.first_line = script.cells[cell - 1].source, 1
    for problem in [problem for place, problem in own if place == cell][:MOST_POINTED_OUT]:
        message = f"This has a syntax error, so Python cannot read it: {problem.message}."
        line = SourceLine(problem.line, problem.text)
        result.notes.append(Diagnosis("syntax_error", "The code has a syntax error", message, line))


def _is_in(name: str, problem: SyntaxProblem) -> bool:
    pattern = re.escape(name).replace(r"\*", r"\w*")
    if problem.owner:
        return bool(re.fullmatch(pattern, problem.owner))
    return bool(re.match(rf"\w+ +{pattern}\b", problem.text))  # such as `Class Deck:`
