"""One question as plain data, which a notebook, a paper and an LMS can each show.

In every sentence here, `backticks` mark code. Nothing is HTML but a choice's `svg`.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["trace", "picture", "find", "tell apart", "write"]


@dataclass(frozen=True)
class Listing:
    """Lines of code. Show the first listing with line numbers: choices refer to them."""

    code: str
    title: str = ""


@dataclass(frozen=True)
class Choice:
    """An answer with its verdict. Where there is a picture, `text` says the same in words."""

    text: str
    is_right: bool
    feedback: str
    svg: str = ""


@dataclass(frozen=True)
class Question:
    """It has `choices`, or else the student writes code, which `judge` runs and marks.

    `answer` is the right choice's text, or one piece of code that is right. `steps` is a whole
    program for the stepper, and `starter` is the code that an answer begins with.
    """

    kind: Kind
    prompt: str
    listings: tuple[Listing, ...]
    answer: str
    explanation: str
    steps: str
    choices: tuple[Choice, ...] = ()
    starter: str = ""
    judge: Callable[[str], Choice] | None = field(default=None, compare=False)
