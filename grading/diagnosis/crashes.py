"""Puts Python's commonest errors in plain words. Each sentence follows from the error alone."""

import re

from grading.results import Diagnosis, SourceLine

# The first pattern that fits gives the id, the instructor's summary and the student's message.
_WORDS = [
    (
        r"^(?:Type|Attribute)Error: .*\bNoneType\b",
        "none_is_used",
        "None is used as if it were a value",
        "A value is `None` here, and is used as if it held something. Where does that `None` come "
        "from? If `None` is allowed, test for it first, with `is None`.",
    ),
    (
        r"^TypeError: '([A-Z]\w*)' object is not subscriptable",
        "no_square_brackets",
        "Square brackets are used on an object that has none",
        "Square brackets work on a list or a dictionary, but not on this `{0}` object. Which of "
        "its methods or attributes gives what you need?",
    ),
    (
        r"^TypeError: '([<>]=)' not supported between instances of '([A-Z]\w*)' and '\2'",
        "no_or_equal",
        "Objects are compared with <= or >=, which their class does not have",
        "Two `{1}` objects cannot be compared with `{0}`. `__lt__` gives only `<` and `>`. Compare "
        "the numbers that they hold.",
    ),
    (
        r"^AttributeError: '(\w+)' object has no attribute '(\w+)'",
        "no_such_member",
        "An object is asked for something that it does not have",
        "This `{0}` object has nothing called `{1}`. Is it the object that you mean, and is that "
        "the right name?",
    ),
]


def explain_crash(error_text: str, line: SourceLine) -> Diagnosis | None:
    """`line` is the last of the student's own lines in the traceback."""
    for pattern, id, summary, message in _WORDS:
        if found := re.search(pattern, error_text):
            return Diagnosis(id, summary, message.format(*found.groups()), line)
    return None
