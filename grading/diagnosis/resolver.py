"""Finds the cause of a failure, or says nothing: a wrong diagnosis is worse than none."""

import inspect
import math
import re
from collections.abc import Iterable
from functools import partial

from cardlib.loop_guard import EndlessLoop, student_lines
from grading.checking.attempt import attempt
from grading.checking.declarations import Case, Check, Exercise, Mistake
from grading.checking.expectations import Unmet
from grading.checking.values import copy_of, describe_error
from grading.checking.workspace import MISSING
from grading.diagnosis import class_mistakes
from grading.diagnosis.class_mistakes import Recogniser
from grading.diagnosis.evidence import Evidence
from grading.results import CheckResult, Diagnosis, SourceLine

PROBE_SECONDS = 0.25
LINES_IF_ENDLESS = 3000


def diagnose(
    exercise: Exercise, check: Check, case: Case, seen: Evidence, looks_unwritten: bool
) -> Diagnosis | None:
    """Try the mistakes of any class, then those that the exercise file describes."""
    known = [
        partial(_confirm, mistake, case)
        for mistake in exercise.mistakes
        if (not mistake.checks or check.id in mistake.checks)
        and (mistake.unwritten or not looks_unwritten)
    ]
    if not isinstance(seen.answer, type):
        return _first([*class_mistakes.FOR_FUNCTIONS, *known], seen)
    if looks_unwritten:
        return _first([*class_mistakes.LOOKS_UNWRITTEN, *known], seen)
    return _first([*class_mistakes.BASIC, *known, *class_mistakes.LAST_RESORT], seen)


def name_each_mistake_once(results: list[CheckResult]) -> None:
    """Where the exercise has its own words for the line that keeps state on the class, use them."""
    failures = [result.failure for result in results if result.failure]
    found = [failure.diagnosis for failure in failures if failure.diagnosis]
    own = [each for each in found if each.id != "state_on_class" and each.line]
    for failure in failures:
        general = failure.diagnosis
        if general and general.id == "state_on_class":
            failure.diagnosis = next((each for each in own if each.line == general.line), general)


def _first(recognisers: Iterable[Recogniser], seen: Evidence) -> Diagnosis | None:
    for recognise in recognisers:
        try:
            if diagnosis := recognise(seen):
                return diagnosis
        except Exception as error:  # code too odd to understand gets the example alone
            seen.detector_errors.append(f"the tutor raised {describe_error(error)}")
    return None


def _confirm(mistake: Mistake, case: Case, seen: Evidence) -> Diagnosis | None:
    error = seen.attempt.error
    offered = {
        **seen.names,
        "source": seen.source.code,
        **copy_of(case),
        "error": None if isinstance(error, Unmet) else error,
    }
    for name in ("expected", "got"):
        offered.pop(name, None)
    if isinstance(error, Unmet):
        offered.update(zip(("expected", "got"), error.values, strict=False))
    wanted = list(inspect.signature(mistake.probe).parameters)[1:]
    arguments = [offered.get(name, MISSING) for name in wanted]
    if any(argument is MISSING for argument in arguments):
        return None

    def probe() -> str:
        found = mistake.probe(seen.answer, *arguments)
        return found if type(found) is str else mistake.message if found else ""

    is_endless = isinstance(error, EndlessLoop)
    outcome = attempt(probe, PROBE_SECONDS, lines=LINES_IF_ENDLESS if is_endless else math.inf)
    message, raised = outcome.value, outcome.error
    # A probe runs a broken answer, so an error from inside that answer is only a "no".
    if isinstance(raised, Exception) and not student_lines(raised.__traceback__):
        seen.detector_errors.append(f"the mistake `{mistake.id}` raised {outcome.error_text}")
    if not message:
        return None
    summary = re.split(r"(?<=[.!?]) ", mistake.message)[0].removesuffix(".")
    return Diagnosis(mistake.id, summary, str(message), _line_for(mistake.look, seen))


def _line_for(look: str, seen: Evidence) -> SourceLine | None:
    """Of the lines that fit, one in the traceback is likelier to be at fault than the first."""
    for _, number in reversed(seen.circle or (seen.calls if look else [])):
        if (line := seen.source.line(number)) and re.search(look, line.text):
            return line
    return seen.source.find(look) if look else None
