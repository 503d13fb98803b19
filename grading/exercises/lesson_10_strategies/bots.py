"""What the strategies' checks share. A bot must play legally and clearly beat a weak baseline.

The deals are fixed, so a grade never depends on the grader's seed. Each time factor allows
a bot at least 1,000 lines a decision, as the lesson promises. The targets forgive an illegal
answer, which has already cost the marks for legal play.
"""

import random
import re

SEED = 10
NUMBER_CALLED = r"\.(total|points)\s*\("
SPEED_HINT = "If the check stopped your bot and no loop is endless, make it do less each time."


def fix_luck() -> None:
    """Give a bot that uses `random` the same luck in the notebook as in the grader."""
    random.seed(SEED)


def uncalled(methods: str) -> str:
    """A pattern for a condition that names one of these methods, and does not call it."""
    before = r"^[^#\n]*\b(?:if|elif|and|or|not|return) [^#\n]*"
    return rf"{before}\.({methods})(?:\s*[:\]]| (?:and|or|else)\b| *(?:#|$))"


def explain_uncalled(source: str, methods: str) -> str:
    found = re.search(uncalled(methods), source, re.MULTILINE)
    if found is None:
        return ""
    return (
        f"Without parentheses, `{found[1]}` is the method itself: it does not run, and an `if` "
        "always counts it as true."
    )


def returned(error: object, pattern: str) -> bool:
    """Tell whether a simulator refused an answer whose repr starts like this."""
    return isinstance(error, ValueError) and bool(re.search(f" returned (?:{pattern})", str(error)))


def calls_a_number(error: object, source: str) -> bool:
    return bool(re.search(NUMBER_CALLED, source)) and "'int' object is not callable" in str(error)


def compares_with_number(error: object, kind: str) -> bool:
    """Tell whether this is Python's complaint about `<` between an int and this kind of thing."""
    pairs = (f"instances of '{kind}' and 'int'", f"instances of 'int' and '{kind}'")
    return isinstance(error, TypeError) and str(error).endswith(pairs)
