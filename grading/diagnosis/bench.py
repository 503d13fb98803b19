"""Tries edited copies of an answer on the checks, within a budget that is counted in steps."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cardlib.loop_guard import EndlessLoop
from grading.checking.attempt import Attempt, OnStep, attempt
from grading.checking.declarations import Case, Check
from grading.checking.shared_state import remember_shared_state
from grading.checking.trial import Trial, call_of
from grading.checking.workspace import Workspace
from grading.diagnosis.program import Change, Program
from grading.diagnosis.recording import Recording

BUDGET = 600_000
# The time of a step or so, for each piece of syntax that is compiled.
FEWEST_LINES = 1500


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
        self.steps_left = BUDGET
        others = [name for check in trial.exercise.checks for name in check.parameters[1:]]
        self.program = Program(trial.workspace, trial.exercise.answer, others)

    def build(self, changes: Iterable[Change] = ()) -> dict[str, Any] | None:
        self.steps_left -= len(self.program.sites) // 2
        built = attempt(lambda: self.program.build(changes), 1, lines=FEWEST_LINES)
        return built.value if isinstance(built.value, dict) else None

    def answer_in(self, names: dict[str, Any]) -> Any:
        return Workspace(names).answer(self.trial.exercise.answer)

    def run(
        self, example: Example, names: dict[str, Any], on_step: OnStep | None = None
    ) -> Attempt:
        check, before, settings = example.check, example.outcome, self.trial.settings
        lines = FEWEST_LINES + (0 if isinstance(before.error, EndlessLoop) else 3 * before.steps)
        outcome = attempt(
            call_of(check, example.case, self.answer_in(names), names),
            settings.seconds * check.time_factor,
            settings.seed,
            lines=lines,
            on_step=on_step,
        )
        self.steps_left -= outcome.steps
        return outcome

    def record(self, example: Example) -> tuple[Recording, Attempt] | None:
        """Watch the unedited copy fail. If it does not, it is no true copy."""
        recording = Recording()
        if names := self.build():
            outcome = self.run(example, names, recording.on_step)
            if type(outcome.error) is type(example.outcome.error):
                return recording, outcome
        return None

    def mends_all(self, changes: list[Change]) -> bool:
        """Tell whether an edit passes every check that the student has begun."""
        names = self.build(changes)
        if names is None or self.run(self.failed[0], names).error:
            return False
        return self._passes(self._everything, changes)

    def mends_first(self, changes: list[Change]) -> bool:
        """Tell whether an edit passes the first failing example, and spoils no passing check."""
        names = self.build(changes)
        if names is None or self.run(self.failed[0], names).error:
            return False
        return self._passes([each for each in self._everything if each.check in self.passed], changes)

    def _passes(self, examples: list[Example], changes: list[Change]) -> bool:
        names = self.build(changes) or {}
        put_back = remember_shared_state(self.answer_in(names))
        for example in examples:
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
