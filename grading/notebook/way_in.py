"""Two ways into a failure: a case like it that passes, and its example in the stepper."""

import random
import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any

from grading.checking.attempt import nobody_watching
from grading.checking.example import whole_example
from grading.checking.shared_state import remember_shared_state
from grading.checking.trial import Failed, Trial
from grading.checking.workspace import parse_or_empty
from grading.results import Failure

MOST_CHANGES = 2
LONGEST_TEXT = 140


def name_a_passing_case(trial: Trial, failed: Failed, failure: Failure) -> None:
    """Add to the message the lines in which the two cases' examples differ."""
    shown = {line.partition("    # ")[0] for line in failure.example}
    with trial.exercise.given.in_force(), nobody_watching(trial.workspace.names):
        failing = whole_example(failed.check, failed.case)
        case = trial.passing_case_like(failed)
        trial.put_back()
        passing = whole_example(failed.check, case) if case else []
    # Lines that only repeat a change are left out.
    pairs = [pair for pair in zip(failing, passing, strict=False) if pair[0] in shown]
    changes = {_change(*pair): pair for pair in reversed(pairs) if pair[0] != pair[1]}
    if len(failing) != len(passing) or not 0 < len(changes) <= MOST_CHANGES:
        return
    fails, passes = (
        " and ".join(f"`{_telling_part(line)}`" for line in reversed(lines))
        for lines in zip(*changes.values(), strict=True)
    )
    if max(len(fails), len(passes)) <= LONGEST_TEXT:
        both = f"It fails with {fails}\nbut passes with {passes}."
        failure.message = f"{failure.message}\n{both}".strip()


def _telling_part(line: str) -> str:
    return re.sub(r"^for .+? in (.+):$", r"\1", line.strip())


def _change(old: str, new: str) -> tuple[frozenset[str], frozenset[str]]:
    before, after = (frozenset(re.findall(r"\w+", line)) for line in (old, new))
    return before - after, after - before


def stepper_button(trial: Trial, failed: Failed, failure: Failure, notebook: dict[str, Any]) -> Any:
    """The widget that opens the example, or None if there are no lines to run."""
    if not parse_or_empty("\n".join(failure.example)).body:
        return None
    from cardlib.ui._steps.example import ExampleButton  # the grader never needs widgets

    # The names as the check had them, which are kept even if a cell is run before the click.
    check, own = failed.check, trial.workspace.names
    ours = {name: held for name, held in check.function.__globals__.items() if name[0] != "_"}
    names = notebook | own | ours | {name: own[name] for name in check.parameters if name in own}
    names[check.parameters[0]] = trial.answer
    line = failure.diagnosis.line if failure.diagnosis else None
    suspect = (line.number, line.text.strip()) if line else None
    return ExampleButton(failure.example, partial(_as_in_the_check, trial, failed, names), suspect)


@contextmanager
def _as_in_the_check(
    trial: Trial, failed: Failed, names: dict[str, Any]
) -> Iterator[dict[str, Any]]:
    own, within = trial.workspace.names, failed.check.within
    with trial.exercise.given.in_force(), nobody_watching(own):
        put_back = remember_shared_state(trial.answer)
        random.seed(trial.settings.seed)
        try:
            with within(own) if within else nullcontext():
                yield dict(names)
        finally:
            put_back()
