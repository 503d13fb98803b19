"""Runs the checks of an exercise on one answer."""

import linecache
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cardlib.loop_guard import EndlessLoop, student_lines
from grading.checking import reference
from grading.checking.attempt import Attempt, attempt, nobody_watching
from grading.checking.declarations import Case, Check, Exercise
from grading.checking.example import build_example, cards_in
from grading.checking.expectations import Unmet
from grading.checking.members import first_unwritten, functions_of, is_blank, is_stub
from grading.checking.shared_state import remember_shared_state
from grading.checking.values import shorten
from grading.checking.workspace import MISSING, Source, Workspace
from grading.diagnosis.evidence import Evidence
from grading.diagnosis.resolver import diagnose, name_each_mistake_once
from grading.results import CheckResult, CheckStatus, ExerciseResult, Failure, SourceLine

MOST_SHRINK_STEPS = 300
ENDLESS = (
    "Your code was still running, so the check stopped it. Look for a loop whose condition "
    "never turns false, or a value that the loop should change and does not."
)


@dataclass(frozen=True)
class CheckSettings:
    seed: int = 0
    seconds: float = 1.0


def result_of(
    check: Check, status: CheckStatus, failure: Failure | None = None, waiting_for: str = ""
) -> CheckResult:
    """Record a verdict. Nothing else about a private check is ever recorded."""
    if check.private:
        return CheckResult(check.id, check.title, check.points, status, private=True)
    return CheckResult(check.id, check.title, check.points, status, failure, waiting_for)


class Evaluation:
    """One answer to one exercise, as it stands in the workspace now."""

    def __init__(self, exercise: Exercise, workspace: Workspace, settings: CheckSettings) -> None:
        self._exercise = exercise
        self._workspace = workspace
        self._settings = settings
        self._answer = workspace.answer(exercise.answer)
        self._reference_ids = reference.reference_code_ids(exercise.references)
        self._put_back = remember_shared_state(self._answer)
        self.ran_out_of_memory = False
        self.uses_reference = reference.is_built_on(
            self._answer, exercise.references, self._reference_ids
        )

    def run(self, run_check: Callable[[Check], CheckResult] | None = None) -> ExerciseResult:
        """Run every public check. The grader passes `run_check` to keep watch on each."""
        exercise = self._exercise
        checks = [check for check in exercise.checks if not check.private]
        results = list(map(run_check or self.run_check, checks))
        name_each_mistake_once(results)
        note = reference.pasted_reference(self._answer, exercise.references)
        if self.uses_reference:
            results = [result_of(check, "failed") for check in checks]
            note = reference.uses_reference(exercise.answer)
        code, first_line = self._source.text, self._source.first_line
        notes = [note] if note else []
        return ExerciseResult(exercise.id, exercise.title, results, code, first_line, notes)

    def run_check(self, check: Check) -> CheckResult:
        """Run one check on each of its cases, and explain the first that fails."""
        if self.uses_reference:
            return result_of(check, "failed")
        name = self._exercise.answer
        if self._answer is MISSING or self._answer is ...:
            return result_of(check, "not_started", waiting_for=name)
        with nobody_watching(self._workspace.names), ExitStack() as afterwards:
            afterwards.callback(self._put_back)
            for case, outcome in self._attempts(check):
                if outcome.error is not None:
                    return self._explain(check, case, outcome)
        return result_of(check, "passed")

    @cached_property
    def _source(self) -> Source:
        if self._answer is MISSING:
            return Source()
        return self._workspace.source_of(self._exercise.answer, self._answer)

    def _attempts(self, check: Check) -> Iterator[tuple[Case, Attempt]]:
        cases = check.cases_for(self._settings.seed)
        deadline = time.process_time() + self._settings.seconds * check.time_factor
        for case in cases:
            if time.process_time() > deadline:
                yield case, Attempt(error=Unmet("Your code is too slow for this check to finish."))
                return
            yield case, self._try(check, case)

    def _try(self, check: Check, case: Case) -> Attempt:
        def call() -> None:
            others = [self._argument(name, case) for name in check.parameters[1:]]
            check.function(self._answer, *others)

        seconds = self._settings.seconds * check.time_factor
        self._put_back()
        outcome = attempt(call, seconds, self._settings.seed, self._reference_ids)
        self.uses_reference |= outcome.used_reference
        self.ran_out_of_memory |= isinstance(outcome.error, MemoryError)
        return outcome

    def _argument(self, name: str, case: Case) -> Any:
        if name in case:
            # A copy, since a student's code may keep the list and change it.
            return list(case[name]) if type(case[name]) is list else case[name]
        if name not in self._workspace.names:
            raise Unmet(f"This check also needs `{name}`. Run the cell that defines it.")
        return self._workspace.names[name]

    def _explain(self, check: Check, case: Case, outcome: Attempt) -> CheckResult:
        waiting_for = self._unwritten_part(check, outcome)
        if check.private:
            return result_of(check, "not_started" if waiting_for else "failed")
        if not waiting_for:
            case, outcome = self._shrink(check, case, outcome)
        seen = Evidence(
            self._answer,
            self._source,
            self._workspace.names,
            outcome,
            _member_names([check]),
            _member_names(self._exercise.checks),
        )
        diagnosis = diagnose(self._exercise, check, case, seen, bool(waiting_for))
        stages = {each.id: each.stage for each in self._exercise.mistakes}
        if diagnosis and stages.get(diagnosis.id):
            return result_of(check, "not_started", waiting_for=stages[diagnosis.id])
        if waiting_for and diagnosis is None:
            return result_of(check, "not_started", waiting_for=waiting_for)
        failure = _failure(check, case, outcome)
        failure.diagnosis = diagnosis
        return result_of(check, "failed", failure)

    def _unwritten_part(self, check: Check, outcome: Attempt) -> str:
        if need := first_unwritten(self._answer, check.needs):
            return need
        if is_blank(self._answer):
            return self._exercise.answer
        for name, function in functions_of(self._answer).items():
            if id(function.__code__) in outcome.called and is_stub(function.__code__):
                return f"{name}()"
        return ""

    def _shrink(self, check: Check, case: Case, outcome: Attempt) -> tuple[Case, Attempt]:
        """Take items out of the case's lists for as long as it fails in the same way."""
        if isinstance(outcome.error, EndlessLoop | MemoryError):
            return case, outcome
        smaller_cases = _smaller(case)
        deadline = time.process_time() + self._settings.seconds * check.time_factor
        for _ in range(MOST_SHRINK_STEPS):
            smaller = next(smaller_cases, None)
            if smaller is None or time.process_time() > deadline:
                break
            retry = self._try(check, smaller)
            if _fails_alike(retry, outcome):
                case, outcome, smaller_cases = smaller, retry, _smaller(smaller)
        return case, outcome


def _smaller(case: Case) -> Iterator[Case]:
    for name, items in case.items():
        size = len(items) if type(items) is list else 0
        while size:
            for start in range(0, len(items), size):
                yield {**case, name: items[:start] + items[start + size :]}
            size //= 2


def _fails_alike(retry: Attempt, first: Attempt) -> bool:
    # An IndexError from a list that became too short is the check's trouble, not the student's.
    def place(error: BaseException | None) -> object:
        if error is None or isinstance(error, Unmet):
            return type(error)
        return type(error), [number for _, number in student_lines(error.__traceback__)]

    return place(retry.error) == place(first.error)


def _member_names(checks: list[Check]) -> list[str]:
    needs = [need for check in checks for need in check.needs]
    return [choice for need in needs for choice in need.split("|")]


def _failure(check: Check, case: Case, outcome: Attempt) -> Failure:
    error = outcome.error
    assert error is not None
    failure = Failure(hints=list(check.hints))
    if isinstance(error, Unmet):
        failure.expected, failure.got, failure.message = error.expected, error.got, error.message
        remark = f"expected {error.expected}, got {error.got}" if error.expected else ""
    else:
        endless = isinstance(error, EndlessLoop)
        failure.message = ENDLESS if endless else outcome.error_text
        failure.trace = trace_of(error)
        remark = "never finished" if endless else f"raised {type(error).__name__}"
    failure.example, placed = build_example(check, case, error.__traceback__, remark)
    if failure.expected and not placed:
        failure.message = (
            f"{failure.message} Expected {failure.expected}, got {failure.got}.".strip()
        )
    failure.cards = cards_in(failure.example)
    return failure


def trace_of(error: BaseException) -> list[SourceLine]:
    """The student's own lines in a traceback: the last few, without recursion's repeats."""
    lines: list[SourceLine] = []
    for frame, number in student_lines(error.__traceback__):
        text = shorten(linecache.getline(frame.f_code.co_filename, number).strip())
        line = SourceLine(number, text, frame.f_code.co_name)
        if text and line not in lines:
            lines.append(line)
    return lines[-4:]
