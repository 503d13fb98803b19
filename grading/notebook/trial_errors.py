"""One sentence on an error in a student's own cell, where the cause is known."""

import inspect
import linecache
import re
from collections.abc import Iterator
from traceback import walk_tb

from grading.checking.attempt import trace_of
from grading.checking.declarations import Exercise, Lesson
from grading.checking.members import functions_of, stored_attributes
from grading.checking.trial import CheckSettings
from grading.checking.values import describe_error
from grading.diagnosis.evaluate import Evaluation
from grading.display.wording import line_name
from grading.notebook.kernel import Kernel

_UNSURE = "may be right"


def cause_of(error: BaseException, code: str, lesson: Lesson, kernel: Kernel) -> str:
    """`code` is that of the cell which raised the error."""
    if not isinstance(error, Exception) or not trace_of(error):
        return ""
    return next(_causes(error, code, lesson, kernel), "")


def _causes(error: Exception, code: str, lesson: Lesson, kernel: Kernel) -> Iterator[str]:
    yield from _old_object(error, kernel)
    yield from _cell_failed(error, kernel)
    for exercise in lesson.exercises.values():
        if _is_involved(exercise, error, code, kernel):
            yield from _found_by_the_checks(exercise, error, kernel)
    yield from _misuse(error, kernel)


def _old_object(error: Exception, kernel: Kernel) -> Iterator[str]:
    """Code that has since been changed raised the error, or lacks what the new class has."""
    for frame, number in walk_tb(error.__traceback__):
        kind = type(frame.f_locals.get("self"))
        if kernel.is_outdated(kind):
            line = linecache.getline(frame.f_code.co_filename, number)
            now = functions_of(kernel.names[kind.__name__]).values()
            if not any(line in linecache.getlines(new.__code__.co_filename) for new in now):
                yield _made_before(kind)
    if isinstance(error, AttributeError) and kernel.is_outdated(kind := type(error.obj)):
        new = kernel.names[kind.__name__]
        if error.name in {*dir(new), *stored_attributes(new)}:
            yield _made_before(kind)


def _made_before(kind: type) -> str:
    return (
        f"This object was made before you last ran the `{kind.__name__}` cell, so it still has "
        "the old code: run the line that makes it again."
    )


def _cell_failed(error: Exception, kernel: Kernel) -> Iterator[str]:
    name = error.name if isinstance(error, NameError) else None
    runs = [run for run in kernel.runs[:-1] if name in run.definitions]
    if name and runs and runs[-1].failed_to_define(name):
        yield f"The cell that defines `{name}` stopped with an error, so mend and run that first."


def _is_involved(exercise: Exercise, error: Exception, code: str, kernel: Kernel) -> bool:
    if exercise.file or exercise.answer not in kernel.names:
        return False
    functions = [line.function for line in trace_of(error)]
    own = functions_of(kernel.names[exercise.answer])
    words = re.findall(r"\w+", f"{code} {describe_error(error)}")
    return exercise.answer in words or any(name in own for name in functions)


def _found_by_the_checks(exercise: Exercise, error: Exception, kernel: Kernel) -> Iterator[str]:
    """A check meets the very same error on the same line, and the tutor is sure of its cause."""
    inner = [line for line in trace_of(error)[-1:] if line.function != "<module>"]
    if any(line.text.startswith("raise") for line in inner):
        return  # the class may be right to refuse
    evaluation = Evaluation(exercise, kernel.workspace(), CheckSettings())
    result = evaluation.run()
    for check in result.checks:
        failure = check.failure
        if failure and (failure.message, failure.trace[-1:]) == (describe_error(error), inner):
            evaluation.advise(result, check.id)
            if (found := failure.diagnosis) and found.line and _UNSURE not in found.message:
                yield (
                    f"{found.summary}: look at {line_name(found.line)} of `{exercise.answer}`'s "
                    f'cell, `{found.line.text.strip()}`, or run `check("{exercise.id}")` for more.'
                )
            return


def _misuse(error: Exception, kernel: Kernel) -> Iterator[str]:
    """The cell's own line asks a class in place of an object, or has the wrong parentheses."""
    line, text = trace_of(error)[-1], describe_error(error)
    if line.function != "<module>":
        return
    for name, member, call in re.findall(r"\b([A-Za-z_]\w*)\.(\w+)(\(?)", line.text):
        owner = kernel.names.get(name)
        held = inspect.getattr_static(owner, member, None)
        if isinstance(owner, type):
            lacks_self = inspect.isfunction(held) and f"{name}.{member}() missing" in text
            is_stored = member in stored_attributes(owner) and f"attribute {member!r}" in text
            if lacks_self or is_stored:
                yield (
                    f"`{name}` is the class, and `{member}` belongs to each object: make one with "
                    f"`{name}(...)`, and ask that."
                )
        elif call and "is not callable" in text and held is not None and _is_value(held):
            yield f"`{member}` is a value and not a method, so it takes no parentheses."
        elif not call and "'method'" in text and inspect.isfunction(held):
            yield f"`{member}` is a method, so it needs parentheses to run: `{name}.{member}()`."


def _is_value(held: object) -> bool:
    return not callable(held) and not isinstance(held, classmethod)
