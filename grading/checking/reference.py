"""Notices when an answer leans on the finished version that it was meant to replace."""

from functools import partial
from types import FrameType

from cardlib.loop_guard import is_student_frame
from grading.checking.members import function_in, functions_of
from grading.checking.workspace import Source
from grading.results import Diagnosis

USES_REFERENCE = "uses_reference"
PASTED_REFERENCE = "pasted_reference"


def reference_code_ids(references: tuple[object, ...]) -> frozenset[int]:
    """Identify the code that only the reference has. Decorators lend theirs to everyone."""
    return frozenset(
        id(function.__code__)
        for reference in references
        for function in functions_of(reference).values()
        if function.__globals__.get("__name__") == reference.__module__
    )


def is_built_on(answer: object, references: tuple[object, ...], code_ids: frozenset[int]) -> bool:
    """Tell whether the answer is the reference, extends it or holds one of its methods."""
    while isinstance(answer, partial):  # it calls the reference with no student's line between
        answer = answer.func
    family = answer.__mro__ if isinstance(answer, type) else (answer,)
    if any(relative is reference for relative in family for reference in references):
        return True
    return any(id(function.__code__) in code_ids for function in functions_of(answer).values())


def is_called_by_student(frame: FrameType, check_frame: FrameType | None) -> bool:
    """Tell whether a student's code stands between a check and this call."""
    caller = frame.f_back
    while caller is not None and caller is not check_frame:
        if is_student_frame(caller):
            return True
        caller = caller.f_back
    return False


def uses_reference(name: str, source: Source) -> Diagnosis:
    return Diagnosis(
        USES_REFERENCE,
        "Uses cardlib's finished version",
        f"This `{name}` is cardlib's finished version or coach, or lets one do the work, so it "
        "earns no marks. If an import has replaced your own, run your cell again.",
        source.find(r"\bcardlib\b"),
    )


def pasted_reference(answer: object, references: tuple[object, ...]) -> Diagnosis | None:
    """Recognise a copy by its docstrings: nobody writes two of the same by chance."""
    theirs = {text for reference in references for text in _docstrings(reference)}
    if len(_docstrings(answer) & theirs) < 2:
        return None
    return Diagnosis(
        PASTED_REFERENCE,
        "Has the docstrings of cardlib's version",
        "This has the same docstrings as cardlib's finished version, so it looks pasted. "
        "It is scored as usual, and your instructor is asked to look at it.",
    )


def _docstrings(answer: object) -> set[str]:
    if not isinstance(answer, type):
        return set()
    parts: list[object] = [answer, *filter(None, map(function_in, vars(answer).values()))]
    # A dataclass and total_ordering write docstrings of their own.
    texts = [part.__doc__ for part in parts if part.__module__ == answer.__module__]
    return {
        " ".join(text.split())
        for text in texts
        if isinstance(text, str) and not text.startswith(f"{answer.__name__}(")
    }
