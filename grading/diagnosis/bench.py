"""Tries edited copies of an answer on the checks, within a budget that is counted in steps."""

import ast
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from types import FunctionType
from typing import Any

from cardlib.loop_guard import EndlessLoop, student_lines
from grading.checking.attempt import Attempt, OnCall, OnStep, attempt
from grading.checking.declarations import Case, Check
from grading.checking.members import functions_of
from grading.checking.shared_state import remember_shared_state
from grading.checking.trial import Trial, call_of
from grading.checking.workspace import Workspace
from grading.diagnosis.program import FILE_NAME, Change, Program, Site
from grading.diagnosis.recording import Recording
from grading.diagnosis.vocabulary import Vocabulary

BUDGET = 400_000
FEWEST_LINES = 1500
STEPS_TO_COMPILE = 50


class NoTrueCopy(Exception):
    """The answer cannot be built again from its source, or behaves differently when it is."""


@dataclass
class Example:
    """One case of one check, and what came of it."""

    check: Check
    case: Case
    outcome: Attempt


class Bench:
    def __init__(self, trial: Trial, failed: list[Example], passed: list[Check]) -> None:
        self.trial = trial
        self.failed = failed
        self.passed = passed
        # Most edits leave an endless loop endless, and so use up every line that they are given.
        self.steps_left = BUDGET // (4 if isinstance(failed[0].outcome.error, EndlessLoop) else 1)
        exercise = trial.exercise
        others = [name for check in exercise.checks for name in check.parameters[1:]]
        program = attempt(lambda: Program(trial.workspace, exercise.answer, others), 1).value
        if not isinstance(program, Program) or not program.sites:
            raise NoTrueCopy
        self.program = program
        self.recording = Recording(failed[0].check.function.__code__)
        names = self.build()
        if names is None:
            raise NoTrueCopy
        data = [value for name, value in names.items() if not name.startswith("__")]
        self._put_back = remember_shared_state(self.answer_in(names), data)
        outcome = self.run(failed[0], names, self.recording.on_step, self.recording.on_call)
        # By name, because an exception of the student's own has been built again too.
        expected = type(failed[0].outcome.error).__name__
        if not outcome.error or type(outcome.error).__name__ != expected:
            raise NoTrueCopy
        # The student's lines in the traceback, outermost first.
        self.raised_at = [
            number
            for frame, number in student_lines(outcome.error.__traceback__)
            if frame.f_code.co_filename == FILE_NAME
        ]
        self.words = Vocabulary(exercise, program, names, self.recording, outcome)

    @cached_property
    def reached(self) -> list[Site]:
        """What the first failing example ran, or could have: it decides nothing else."""
        ran = {self.program.function_at(number) for number in self.recording.lines}
        return [
            site
            for site in self.program.sites
            if site.function is None or site.function in ran or site.node is site.function
        ]

    @cached_property
    def suspects(self) -> list[Site]:
        """One edit can mend every failure only in a function that each of them ran."""
        ran = [{code.co_name for code in each.outcome.called.values()} for each in self.failed]
        return [
            site
            for site in self.reached
            if site.function in (None, site.node) or all(site.function.name in each for each in ran)
        ]

    @cached_property
    def lines_run_by_passing(self) -> set[int]:
        lines: set[int] = set()
        passing = {check.id for check in self.passed}
        for example in self._everything:
            if example.check.id in passing:
                self._put_back()
                self.run(example, self.words.names, lambda frame, *_: lines.add(frame.f_lineno))
        return lines

    def build(self, changes: Iterable[Change] = ()) -> dict[str, Any] | None:
        self.steps_left -= len(self.program.sites) // 2  # compiling takes about that long
        built = attempt(lambda: self.program.build(changes), 1, lines=FEWEST_LINES)
        self.program.restore_libraries()
        return built.value if isinstance(built.value, dict) else None

    def answer_in(self, names: dict[str, Any]) -> Any:
        return Workspace(names).answer(self.trial.exercise.answer)

    def run(
        self,
        example: Example,
        names: dict[str, Any],
        on_step: OnStep | None = None,
        on_call: OnCall | None = None,
    ) -> Attempt:
        check, before, settings = example.check, example.outcome, self.trial.settings
        lines = FEWEST_LINES + (0 if isinstance(before.error, EndlessLoop) else 3 * before.steps)
        outcome = attempt(
            call_of(check, example.case, self.answer_in(names), names),
            settings.seconds * check.time_factor,
            settings.seed,
            lines=lines,
            on_step=on_step,
            on_call=on_call,
        )
        self.program.restore_libraries()
        self.steps_left -= outcome.steps
        return outcome

    def may_mend(self, site: Site, changes: list[Change]) -> bool:
        """A quick first look, which most edits fail: swap one function's code, and try it."""
        function = self._functions.get(site.function)
        if function is None or site.function in (None, site.node):
            return True
        original = function.__code__
        self.steps_left -= STEPS_TO_COMPILE
        try:
            function.__code__ = self.program.code_of(site, changes)
        except (SyntaxError, ValueError):
            return False
        try:
            self._put_back()
            return not self.run(self.failed[0], self.words.names).error
        finally:
            function.__code__ = original

    @cached_property
    def _functions(self) -> dict[ast.FunctionDef | None, FunctionType]:
        own = [
            each
            for each in self.words.names.values()
            if getattr(each, "__module__", "") == self.program.module
        ]
        return {
            self.program.function_at(function.__code__.co_firstlineno): function
            for each in own
            for function in functions_of(each).values()
            if function.__code__.co_filename == FILE_NAME
        }

    def mends_all(self, changes: list[Change]) -> bool:
        """Tell whether an edit passes every check that the student has begun."""
        return self._mends(changes, [*(each.check for each in self.failed), *self.passed])

    def mends_first(self, changes: list[Change]) -> bool:
        """Tell whether an edit passes the first failing example, and spoils no passing check."""
        return self._mends(changes, self.passed)

    def avoids_crash(self, changes: list[Change]) -> bool:
        """Tell whether an edit only keeps the first example away from the line that raised."""
        if not self.raised_at or (names := self.build(changes)) is None:
            return False
        lines: set[int] = set()
        self.run(self.failed[0], names, lambda frame, *_: lines.add(frame.f_lineno))
        return self.raised_at[-1] not in lines

    def _mends(self, changes: list[Change], checks: list[Check]) -> bool:
        names = self.build(changes)
        if names is None:
            return False
        put_back = remember_shared_state(self.answer_in(names))
        if self.run(self.failed[0], names).error:
            return False
        ids = {check.id for check in checks}
        for example in [each for each in self._everything if each.check.id in ids]:
            put_back()
            if self.steps_left < 0 or self.run(example, names).error:
                # What stopped one edit is the likeliest to stop the next.
                self._everything.sort(key=lambda each: each is not example)
                return False
        return True

    @cached_property
    def _everything(self) -> list[Example]:
        checks = [*(each.check for each in self.failed), *self.passed]
        roomy = Attempt(steps=20_000)
        seed = self.trial.settings.seed
        cases = [Example(check, case, roomy) for check in checks for case in check.cases_for(seed)]
        return [*self.failed[1:], *cases]
