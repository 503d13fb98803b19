"""Lines up two strings that look alike, so that a stray space can be seen."""

import ast
import unicodedata
import warnings
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest

from grading.display.escaping import spelled_out

_CONTEXT = 24  # characters kept on each side of the first difference
_SPACE = "·"


@dataclass(frozen=True)
class Difference:
    """What both strings start with, then each one's differing character and its remainder."""

    shared: str
    expected: tuple[str, str]
    got: tuple[str, str]

    @property
    def column(self) -> int:
        """How far along the difference is, in a terminal's columns."""
        return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in self.shared)

    @property
    def caption(self) -> str:
        has_space = _SPACE in "".join((self.shared, *self.expected, *self.got))
        return "first difference" + (f" ({_SPACE} is a space)" if has_space else "")


def subtle_difference(expected_repr: str, got_repr: str) -> Difference | None:
    """Where two reprs part, if they are of strings that could be mistaken for each other."""
    expected, got = _string_from(expected_repr), _string_from(got_repr)
    if expected is None or got is None or expected == got:
        return None
    at = next(at for at, (one, other) in enumerate(zip_longest(expected, got)) if one != other)
    start, end = max(at - _CONTEXT, 0), at + _CONTEXT
    if not _look_alike(expected[start:end], got[start:end]):
        return None

    def rest(text: str) -> tuple[str, str]:
        more = "…" if len(text) > end else ""
        return _shown(text[at : at + 1]), _shown(text[at + 1 : end]) + more

    shared = ("…" if start else "") + _shown(expected[start:at])
    return Difference(shared, rest(expected), rest(got))


def _string_from(text: str) -> str | None:
    if not text.startswith(("'", '"')):
        return None
    try:
        with warnings.catch_warnings(action="ignore"):  # a student's __repr__ may say anything
            value = ast.literal_eval(text)
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return None
    return value if isinstance(value, str) else None


def _look_alike(first: str, second: str) -> bool:
    first, second = ("".join(text.casefold().split()) for text in (first, second))
    return SequenceMatcher(None, first, second).ratio() >= 0.5


def _shown(text: str) -> str:
    def show(character: str) -> str:
        if character == " ":
            return _SPACE
        # Combining marks count as printable, but take no room of their own.
        hidden = not character.isprintable() or unicodedata.category(character) == "Mn"
        return spelled_out(character) if hidden else character

    return "".join(map(show, text))
