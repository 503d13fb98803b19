"""Cuts an example of each known mistake out of its wrong answer, for the room's projector.

Usage: python tools/mistake_examples.py

An example holds the wrong lines and the lines that they are indented under, so that neither the
projector nor the installed kit gives the rest of a solution away.
"""

import json
import re
import subprocess
from difflib import SequenceMatcher
from functools import cache
from pathlib import Path

from ruff import find_ruff_bin

from grading.catalog import find_lesson
from grading.checking.declarations import WrongAnswer
from grading.room.host.material import EXAMPLES

ROOT = Path(__file__).parent.parent
MOST_LINES = 14
WIDTH = 72


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())


@cache
def laid_out(code: str) -> str:
    """A wrong answer is written to be tested, and may pack several statements into a line."""
    command = [find_ruff_bin(), "format", "--isolated", f"--line-length={WIDTH}", "-"]
    return subprocess.run(command, input=code, capture_output=True, encoding="utf-8").stdout or code


def code_lines(code: str) -> list[str]:
    # A solution's comments are not true of a wrong answer.
    code = re.sub(r"(?m)^( *#|%%).*|  # .*", "", code)
    return [line.rstrip() for line in laid_out(code).split("\n") if line.strip()]


def excerpt(solution: str, wrong: WrongAnswer) -> str:
    changed = wrong if isinstance(wrong, str) else solution
    for old, new in {} if isinstance(wrong, str) else wrong.items():
        changed = changed.replace(old, new)
    right, lines = code_lines(solution), code_lines(changed)
    kept = set()
    for kind, start, _, first, last in reversed(SequenceMatcher(None, right, lines).get_opcodes()):
        if kind == "delete":
            lines.insert(first, " " * indent_of(right[start]) + "# Something is missing here.")
            kept = {index + 1 for index in kept} | {first}
            if right[start].lstrip().startswith("@"):
                kept.add(first + 1)  # the `def` that lacks it
        elif kind != "equal":
            kept.update(range(first, last))
    for index in sorted(kept):
        indent = indent_of(lines[index])
        for above in reversed(range(index)):
            if indent_of(lines[above]) < indent:
                kept.add(above)
                indent = indent_of(lines[above])
    kept |= {index - 1 for index in kept if index and lines[index - 1].lstrip().startswith("@")}
    shown = []
    for index, line in enumerate(lines):
        if index in kept:
            shown.append(line)
        elif index - 1 in kept and indent_of(line):
            shown.append(" " * indent_of(line) + "...")
    return "\n".join(shown) if len(shown) <= MOST_LINES else ""


def examples_in(notebook: Path) -> dict[str, str]:
    sources = ["".join(cell["source"]) for cell in json.loads(notebook.read_bytes())["cells"]]
    cells = [re.sub(r" *### \w+ SOLUTION\n?", "", cell) for cell in sources if " SOLUTION" in cell]
    examples = {}
    for exercise in find_lesson(notebook.stem, notebook.parent).exercises.values():
        defines = rf"^(class |def )?{exercise.answer.replace('*', '.*')}\b ?[:(=]"
        solution = next((cell for cell in cells if re.search(defines, cell, re.MULTILINE)), "")
        for mistake in exercise.mistakes:
            excerpts = [excerpt(solution, wrong) for wrong in mistake.wrong_answers]
            if code := next(filter(None, excerpts), ""):
                examples[f"{exercise.id}.{mistake.id}"] = code
    return examples


def write_examples(notebook: Path) -> None:
    text = json.dumps(examples_in(notebook), indent=1, ensure_ascii=False)
    (EXAMPLES / f"{notebook.stem}.json").write_bytes(f"{text}\n".encode())


if __name__ == "__main__":
    for path in sorted(ROOT.glob("solutions/*.ipynb")):
        write_examples(path)
