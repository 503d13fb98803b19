"""Help with the first check that is not started, for a student who has no failure to read."""

from grading.checking.attempt import nobody_watching
from grading.checking.declarations import Check, Exercise
from grading.checking.example import failure_of
from grading.checking.files.opening import files_of, open_answer
from grading.checking.homework import Fix, Make
from grading.checking.trial import CheckSettings, Trial
from grading.checking.workspace import MISSING, Workspace
from grading.diagnosis.in_files import place_in_file
from grading.display import NextStep
from grading.results import ExerciseResult, Failure


def next_step(exercise: Exercise, result: ExerciseResult, workspace: Workspace) -> NextStep | None:
    waiting = [each for each in result.checks if each.status == "not_started"]
    if not waiting or any(each.status == "failed" for each in result.checks):
        return None
    check = next(each for each in exercise.checks if each.id == waiting[0].id)
    name, advice, tried = exercise.answer, "", None
    if exercise.file:
        workspace = open_answer(exercise, files_of(exercise), CheckSettings()).workspace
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
        tried = _what_happens(exercise, check, workspace)
    elif waiting[0].waiting_for in [stage.name for stage in check.stages]:
        tried = _what_happens(exercise, check, workspace)
    elif isinstance(exercise, Make) and not result.started and waiting[0].waiting_for != name:
        advice = f"`{name}` is begun. The first check also needs `{waiting[0].waiting_for}`."
    if tried and exercise.file:
        place_in_file(tried, exercise)
    return NextStep(check.id, check.hints, advice, tried)


def _what_happens(exercise: Exercise, check: Check, workspace: Workspace) -> Failure | None:
    trial = Trial(exercise, workspace, CheckSettings())
    with exercise.given.in_force(), nobody_watching(workspace.names):
        failed = trial.first_failure(check)
        trial.put_back()
        return failure_of(check, *failed) if failed else None
