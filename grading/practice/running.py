"""Runs a question's code, and a student's answer to it. Every answer comes from here."""

import ast
import io
import re
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from pprint import pformat
from typing import Any

from cardlib.loop_guard import EndlessLoop, LoopGuard
from cardlib.ui._inside.watch import ShortText, unattended

_MOST_LINES = 20_000
_ADDRESS = re.compile(r"(?<=<)__main__\.| at 0x[0-9a-fA-F]+")


@dataclass(frozen=True)
class Outcome:
    """What one statement did. `value` is a `repr`, and `error` is the name of a class."""

    statement: str = field(compare=False)
    value: str = "None"
    error: str = ""
    printed: str = ""
    message: str = field(default="", compare=False)

    def __str__(self) -> str:
        if self.error == EndlessLoop.__name__:
            return "runs for ever"
        if self.error:
            return f"raises {self.error}"
        if self.printed:
            return f"prints {' '.join(self.printed.split())}"
        return f"gives {self.value}"

    @property
    def is_silent(self) -> bool:
        return self == Outcome(self.statement)


def statements(lines: str) -> list[str]:
    """Split code into whole statements, at `;` too."""
    return [ast.get_source_segment(lines, node) or "" for node in ast.parse(lines).body]


def run(program: str, lines: str = "") -> tuple[dict[str, Any], list[Outcome]]:
    """Run `program`, then each statement of `lines`, even after an error, as separate cells would.

    Give the names that are left, and the program's outcome followed by each statement's.
    """
    names: dict[str, Any] = {"__name__": "__main__"}
    return names, [_run_one(part, names) for part in [program, *statements(lines)]]


def transcript(outcomes: list[Outcome]) -> str:
    """The statements after the program, each with what it did as a comment."""
    return "\n".join(
        outcome.statement if outcome.is_silent else f"{outcome.statement}  # {outcome}"
        for outcome in outcomes[1:]
    )


def _run_one(statement: str, names: dict[str, Any]) -> Outcome:
    try:
        code = compile(statement, "<question>", "eval")
    except SyntaxError:
        code = compile(statement, "<question>", "exec")
    printed = io.StringIO()
    try:
        with unattended(ShortText()), redirect_stdout(printed), LoopGuard(lines=_MOST_LINES):
            value = _ADDRESS.sub("", pformat(eval(code, names), width=10**9))
    except (Exception, EndlessLoop, SystemExit) as error:
        return Outcome(statement, "", type(error).__name__, printed.getvalue(), str(error))
    return Outcome(statement, value, printed=_ADDRESS.sub("", printed.getvalue()))
