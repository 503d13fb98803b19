"""The reasons why a person should look at an answer's score."""

import re
from collections.abc import Iterator

from grading.checking.reference import PASTED_REFERENCE, USES_REFERENCE
from grading.results import ExerciseResult
from grading.submission.cells.statements import Script


def reasons_to_review(
    name: str, result: ExerciseResult, cell: int, times_defined: int, script: Script
) -> Iterator[str]:
    """`cell` holds the definition that counted."""
    pattern = re.escape(name).replace(r"\*", r"\w*")
    for note in result.notes:
        if note.id in (USES_REFERENCE, PASTED_REFERENCE):
            yield f"`{name}`: {note.summary[0].lower()}{note.summary[1:]}."

    problems = script.reading.problems
    damaged = {place for place, problem in problems if re.fullmatch(pattern, problem.owner)}
    if cell in damaged or (damaged and not result.passed):
        yield f"`{name}` has a syntax error, so only the parts that Python can read count."
    if result.passed or damaged:
        return

    definition = re.compile(rf"^[ \t]*(?:class|def) +{pattern}\b.*:.*\n+[ \t]+\S", re.MULTILINE)
    written = 0
    for number, typed in enumerate(script.cells, start=1):
        found = len(definition.findall(typed.source))
        if typed.kind == "code":
            is_a_file = times_defined and typed.source.lstrip().startswith("%%writefile")
            written += 0 if is_a_file else found
        elif found and not result.started:
            yield f"`{name}` is in cell {number}, a {typed.kind} cell, which never runs."
    if written > times_defined and not (name.endswith("*") and times_defined):
        yield f"A definition of `{name}` did not run to its end, so it could not be checked."
    if any(place == cell for place, _ in problems):
        yield f"The cell that holds `{name}` has a syntax error, which may have cost it marks."
