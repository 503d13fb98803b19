"""Mistakes that can be made in the __eq__ or __lt__ of any class."""

from typing import Any

from grading.checking.workspace import Source

WHOLE_OBJECT = r"\.index\((self|other)\)"
COPIED = r"isinstance\(\s*other\s*,\s*(Time|Square|Card|Room)\b"
MISUSED = r"\braise\s+NotImplemented|\bNotImplementedError"
ITSELF = r"\bself\s*==\s*other\b(?!\.)"


def asks_for_another_class(cls: Any, source: str) -> bool:
    """`isinstance` asks about a class from an earlier example. It should ask whether `other`
    is of the class that you are writing now."""
    line = Source(source).find(COPIED)
    return line is not None and cls.__name__ not in line.text


def not_implemented_misused(cls: Any, source: str) -> bool:
    """`__eq__` uses `raise`, or `NotImplementedError`. It needs the value `NotImplemented`,
    with no `Error` in its name, and gives it with `return`."""
    method = source.partition("def __eq__(")[2].partition(" def ")[0]
    return Source(method).find(MISUSED) is not None


def eq_calls_itself(cls: Any, source: str, error: object) -> bool:
    """`__eq__` calls itself for ever. `self == other` is the very question that it has to
    answer. Compare their attributes."""
    return isinstance(error, RecursionError) and Source(source).find(ITSELF) is not None


def eq_assumes_same_class(cls: Any, error: object) -> bool:
    """`__eq__` assumes that `other` is of the same class. It can be anything: `None`,
    some text, a number. Ask `isinstance` before you read its attributes."""
    strangers = ("'NoneType' object has", "'str' object has", "'int' object has")
    return isinstance(error, AttributeError) and str(error).startswith(strangers)


def whole_object_looked_up(cls: Any, source: str, error: object) -> bool:
    """A whole object is looked up in a list of words. Give `index` the attribute that holds the
    word, as `Shirt` does."""
    return isinstance(error, ValueError) and Source(source).find(WHOLE_OBJECT) is not None


def hash_needs_a_tuple(cls: Any, error: object) -> bool:
    """`hash` is given two things, or a list. It takes one tuple, which needs its own pair of
    parentheses."""
    return any(text in str(error) for text in ("hash() takes exactly one", "type: 'list'"))
