"""The two kinds of homework that earn points: mending a class, and writing one from nothing."""

import ast
import hashlib
import textwrap

from grading.checking.declarations import Exercise
from grading.checking.workspace import parse_or_empty


class Fix(Exercise):
    """The student's cell starts as `faulty`, which must fail every check."""

    def __init__(self, id: str, answer: str, *, faulty: str, title: str = "") -> None:
        super().__init__(id, answer, title=title or f"Fix: {answer}")
        self.starter = textwrap.dedent(faulty).strip()

    def is_untouched(self, definition: ast.Module) -> bool:
        given = [ast.dump(node) for node in parse_or_empty(self.starter).body]
        found = [ast.dump(node) for node in definition.body]
        return found == given if self.file else any(node in given for node in found)


class Make(Exercise):
    """The student's cell starts empty, and the last hint is the solution's lines, shuffled."""

    def __init__(self, id: str, answer: str, *, title: str = "", reference: object = ()) -> None:
        super().__init__(id, answer, title=title or f"Make: {answer}", reference=reference)
        self.starter = f"# Write {answer} here."
        self.puzzle = ""

    def add_puzzle(self, lines: str) -> None:
        """End each check's hints with these lines, which `shuffled` made from the solution."""
        self.puzzle = lines
        hint = (
            "Here are the lines of one answer, in the wrong order. Each has the right indent. "
            f"Copy them to your cell, and put them in order.\n```\n{lines}```"
        )
        for check in self.checks:
            check.hints += (hint,)


def shuffled(solution: str) -> str:
    """The lines of code in another order, which is the same on every machine."""
    lines = [line.rstrip() for line in solution.split("\n")]
    lines = [line for line in lines if line and not line.lstrip().startswith("#")]
    numbered = [f"{number} {line}" for number, line in enumerate(lines)]
    numbered.sort(key=lambda line: hashlib.sha256(line.encode()).digest())
    mixed = [line.partition(" ")[2] for line in numbered]
    return "".join(f"{line}\n" for line in (mixed if mixed != lines else mixed[::-1]))
