"""Tries one answer on a check's cases, and makes a failing case as small as it can."""

import math
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import islice
from types import CodeType
from typing import Any, NamedTuple

from cardlib.loop_guard import EndlessLoop, student_lines
from grading.checking import reference
from grading.checking.attempt import Execution, attempt
from grading.checking.declarations import Case, Check, Exercise
from grading.checking.expectations import Unmet
from grading.checking.members import functions_of
from grading.checking.shared_state import remember_shared_state
from grading.checking.values import copy_of
from grading.checking.workspace import Workspace
from grading.results import CheckResult, CheckStatus, Failure

MOST_SHRINK_TRIES = 300
MOST_SHRINK_STEPS = 300_000
MOST_SYMPTOMS = 2
MOST_NEIGHBOURS = 40
LINES_TO_PROVE_AGAIN = 10_000


@dataclass(frozen=True)
class CheckSettings:
    seed: int = 0
    seconds: float = 1.0


class Failed(NamedTuple):
    check: Check
    case: Case
    outcome: Execution


def result_of(
    check: Check, status: CheckStatus, failure: Failure | None = None, waiting_for: str = ""
) -> CheckResult:
    """Record a verdict. Why a private check failed is kept apart, for staff alone."""
    if check.private:
        return CheckResult(
            check.id, check.title, check.points, status, private=True, staff_failure=failure
        )
    return CheckResult(check.id, check.title, check.points, status, failure, waiting_for)


class Trial:
    """One answer to one exercise, as it stands in the workspace now."""

    def __init__(self, exercise: Exercise, workspace: Workspace, settings: CheckSettings) -> None:
        self.exercise = exercise
        self.workspace = workspace
        self.settings = settings
        self.answer = workspace.answer(exercise.answer)
        self._reference_ids = reference.reference_code_ids(exercise.references)
        with exercise.given.in_force():
            self.put_back = remember_shared_state(self.answer)
            self.uses_reference = reference.is_built_on(
                self.answer, exercise.references, self._reference_ids
            )
        self._libraries = {  # only calls of the answer or a reference tell us anything
            path
            for owner in (self.answer, *exercise.references)
            for function in functions_of(owner).values()
            if type(path := function.__globals__.get("__file__")) is str
        }
        self.ran_out_of_memory = False
        self.failed: dict[str, Failed] = {}  # the smallest case so far, by the id of its check
        self._endless: list[CodeType] = []

    def first_failure(self, check: Check) -> tuple[Case, Execution] | None:
        cases = check.cases_for(self.settings.seed)
        deadline = time.process_time() + self.settings.seconds * check.time_factor
        for case in cases:
            if time.process_time() > deadline:
                outcome = Execution(error=Unmet("Your code is too slow for this check to finish."))
            else:
                outcome = self.try_case(check, case)
            if outcome.error is not None:
                self.failed[check.id] = Failed(check, case, outcome)
                return case, outcome
        return None

    def shrink(self, check: Check, case: Case, outcome: Execution) -> tuple[Case, Execution]:
        """Take items out of the case's lists for as long as it fails in the same way."""
        if not check.shrinks or isinstance(outcome.error, EndlessLoop | MemoryError):
            return case, outcome
        smaller_cases, steps = _smaller(case), 0
        for _ in range(MOST_SHRINK_TRIES):
            smaller = next(smaller_cases, None)
            if smaller is None or steps > MOST_SHRINK_STEPS:
                break
            retry = self.try_case(check, smaller)
            steps += retry.steps
            # An IndexError from a list that became too short is not the student's trouble.
            if _place(retry.error) == _place(outcome.error):
                case, outcome, smaller_cases = smaller, retry, _smaller(smaller)
        self.failed[check.id] = Failed(check, case, outcome)
        return case, outcome

    def passing_case_like(self, failed: Failed) -> Case | None:
        """Of the cases that pass, the one that is most like this one."""
        check, case, outcome = failed
        if isinstance(outcome.error, EndlessLoop | MemoryError):
            return None
        others = list(islice(_smaller(case), MOST_NEIGHBOURS)) if check.shrinks else []
        others += check.cases_for(self.settings.seed)
        others.sort(key=lambda other: _distance(case, other))
        steps = 0
        for other in others[:MOST_NEIGHBOURS]:
            retry = self.try_case(check, other) if _distance(case, other)[0] else outcome
            if retry.error is None and retry.applies:
                return other
            if (steps := steps + retry.steps) > MOST_SHRINK_STEPS:
                break
        return None

    def other_failures(self, failed: Failed) -> Iterator[Failed]:
        """A few cases of the check that each fail in a way of their own."""
        check, seen, steps = failed.check, [_symptom(failed.outcome)], 0
        is_costly = isinstance(failed.outcome.error, EndlessLoop | MemoryError)
        for case in () if is_costly else check.cases_for(self.settings.seed):
            outcome = self.try_case(check, case)
            if (steps := steps + outcome.steps) > MOST_SHRINK_STEPS or len(seen) > MOST_SYMPTOMS:
                return
            if outcome.error and _symptom(outcome) not in seen:
                seen.append(_symptom(outcome))
                yield Failed(check, case, outcome)

    def try_case(self, check: Check, case: Case) -> Execution:
        """A function that has once run for ever need not prove it at full length again."""
        if self._endless:
            outcome = self._try(check, case, LINES_TO_PROVE_AGAIN * check.time_factor)
            if not isinstance(outcome.error, EndlessLoop) or outcome.stuck_in in self._endless:
                return outcome
        outcome = self._try(check, case, math.inf)
        if outcome.stuck_in:
            self._endless.append(outcome.stuck_in)
        return outcome

    def _try(self, check: Check, case: Case, lines: float) -> Execution:
        call = call_of(check, case, self.answer, self.workspace.names)
        seconds = self.settings.seconds * check.time_factor
        self.put_back()
        outcome = attempt(
            call,
            seconds,
            self.settings.seed,
            self._reference_ids,
            lines=lines,
            libraries=self._libraries,
        )
        self.uses_reference |= outcome.used_reference
        self.ran_out_of_memory |= isinstance(outcome.error, MemoryError)
        return outcome


def call_of(
    check: Check, case: Case, answer: object, names: dict[str, Any]
) -> Callable[[], object]:
    """One run of a check. It gets a copy of the case, which a student's code may change."""
    offered = copy_of({name: case[name] for name in check.parameters[1:] if name in case})

    def argument(name: str) -> object:
        if name in offered:
            return offered[name]
        if name not in names:
            raise Unmet(f"This check also needs `{name}`. Run the cell that defines it.")
        return names[name]

    def call() -> object:
        return check.function(answer, *map(argument, check.parameters[1:]))

    if (within := check.within) is None:
        return call

    def call_within() -> object:
        with within(names):
            return call()

    return call_within


def _smaller(case: Case) -> Iterator[Case]:
    for name, items in case.items():
        size = len(items) if type(items) is list else 0
        while size:
            for start in range(0, len(items), size):
                yield {**case, name: items[:start] + items[start + size :]}
            size //= 2


def _distance(case: Case, other: Case) -> tuple[int, float]:
    """How many values differ, and then by how much."""
    pairs = [(repr(value)[:200], repr(other.get(name))[:200]) for name, value in case.items()]
    unlike = [1 - SequenceMatcher(None, *pair).ratio() for pair in pairs if pair[0] != pair[1]]
    return len(unlike), sum(unlike)


def _place(error: BaseException | None) -> object:
    if error is None or isinstance(error, Unmet):
        return type(error)
    return type(error), [number for _, number in student_lines(error.__traceback__)]


def _symptom(outcome: Execution) -> object:
    """The lines that raised, or else the kind of answer that was wrong."""
    values = outcome.error.values if isinstance(outcome.error, Unmet) else ()
    return _place(outcome.error), [one if type(one) is bool else type(one) for one in values]
