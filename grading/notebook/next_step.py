"""Help with the first check that is not started, for a student who has no failure to read."""

from grading.checking.attempt import nobody_watching
from grading.checking.declarations import Check
from grading.checking.example import failure_of
from grading.checking.homework import Fix, Make
from grading.checking.trial import Failed, Trial
from grading.checking.workspace import MISSING
from grading.diagnosis.in_files import place_in_file
from grading.display import NextStep
from grading.results import ExerciseResult, Failure


def next_step(trial: Trial, result: ExerciseResult) -> NextStep | None:
    exercise, workspace = trial.exercise, trial.workspace
    waiting = [check for check in result.checks if check.status == "not_started"]
    if not waiting or any(check.status == "failed" for check in result.checks):
        return None
    check = next(check for check in exercise.checks if check.id == waiting[0].id)
    name, advice, tried = exercise.answer, "", None
    if workspace.answer(name) is MISSING:
        if exercise.file:
            wanted = "test" if name.endswith("*") else f"`{name}`"
            advice = (
                f"There is no {wanted} in `{exercise.file.module}.py` yet. Put it in that file's "
                "cell, with exactly the right name, and run the cell. Then check again."
            )
        elif isinstance(exercise, Make) and not result.notes:
            advice = f"Write `{name}` in its cell and run that cell. Then check again."
    elif isinstance(exercise, Fix) and not result.started:
        advice = f"`{name}` is still as you received it. This is what goes wrong:"
        tried = _what_happens(trial, check)
    elif waiting[0].waiting_for in [stage.name for stage in check.stages]:
        tried = _what_happens(trial, check)
    elif isinstance(exercise, Make) and not result.started and waiting[0].waiting_for != name:
        advice = f"`{name}` is begun. The first check also needs `{waiting[0].waiting_for}`."
    if tried and exercise.file:
        place_in_file(tried, exercise)
    return NextStep(check.id, check.hints, advice, tried)


def _what_happens(trial: Trial, check: Check) -> Failure | None:
    failed = trial.failed.get(check.id)
    with trial.exercise.given.in_force(), nobody_watching(trial.workspace.names):
        if not failed and (found := trial.first_failure(check)):
            failed = Failed(check, *found)
        trial.put_back()
        return failure_of(*failed) if failed else None
