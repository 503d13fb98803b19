"""What the exercises share: the program's folder, a keyboard, and the rules of its game."""

import builtins
import io
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

import cardlib
from grading.checking import Exercise, fail
from grading.checking.declarations import AnswerFile

FOLDER = "my_program"
CARD_CLASSES = {"Card": "cards", "Deck": "cards"}


def in_file(
    module: str, uses: Sequence[Exercise] = (), borrows: Mapping[str, str] | None = None
) -> AnswerFile:
    path = Path(__file__).with_name(f"{module}.finished.txt")
    finished = path.read_text(encoding="utf-8") if path.is_file() else ""
    return AnswerFile(FOLDER, module, uses, borrows or {}, finished)


def as_own(Card: Any, cards: Sequence[cardlib.Card]) -> list[Any]:
    """A student's other classes may rely on what they added to their Card."""
    return [Card(card.rank, card.suit) for card in cards]


def score_of(cards: Sequence[cardlib.Card]) -> int:
    total = cardlib.Hand(cards).total
    return 50 if total == 21 else 0 if total > 21 else total


class Keyboard(io.StringIO):
    """Types these answers in turn. It is also the screen, and keeps what each question followed."""

    def __init__(self, answers: Sequence[str]) -> None:
        super().__init__()
        self._answers = list(answers)
        self.screens: list[str] = []

    @contextmanager
    def typing(self) -> Iterator[None]:
        real_input, real_stdin = builtins.input, sys.stdin
        vars(builtins)["input"], sys.stdin = self._input, self
        try:
            with redirect_stdout(self):
                yield
        finally:
            builtins.input, sys.stdin = real_input, real_stdin

    @property
    def story(self) -> str:
        typed = [f"`{answer!r}`" for answer in self._answers[: len(self.screens)]]
        return f"The check typed {', then '.join(typed)}." if typed else "Nothing was asked."

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        return self._input() + "\n"

    def _input(self, prompt: object = "") -> str:
        if len(self.screens) == len(self._answers):
            fail(f"Your code asked one question too many. {self.story if self.screens else ''}")
        self.screens.append(f"{self.getvalue()}{prompt}")
        self.seek(0)
        self.truncate()
        return self._answers[len(self.screens) - 1]
