"""Measures how often the first advice is on the faulty line, and what the search costs.

Usage: python benchmarks/tutor.py FOLDER [--general] [--list] [--kernel]

FOLDER holds a TOML file of made-up answers for each lesson. A wrong answer has a `cause`, and
`# FAULT` on its faulty lines. --general leaves out every mistake that an exercise declares.
--kernel times `check` in a real kernel, from sending the cell until its output has come.
"""

import ast
import atexit
import contextlib
import copy
import io
import re
import statistics
import sys
import time
import tomllib
import warnings
from collections import Counter
from functools import cache
from pathlib import Path

from jupyter_client import BlockingKernelClient
from jupyter_client.manager import start_new_kernel

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))

from grading.catalog import load_lessons  # noqa: E402
from grading.checking.declarations import Exercise, Lesson  # noqa: E402
from grading.checking.trial import CheckSettings  # noqa: E402
from grading.checking.workspace import Workspace  # noqa: E402
from grading.diagnosis.evaluate import Evaluation  # noqa: E402
from grading.notebook.checker import Checker  # noqa: E402
from grading.notebook.kernel import Kernel  # noqa: E402
from grading.results import Diagnosis, ExerciseResult, Failure  # noqa: E402
from tests.lesson_cells import wrong_program  # noqa: E402
from tests.programs import code_cells, exercise_named, workspace_of  # noqa: E402

CHIPS = ROOT / "examples" / "chips"
CHIPS_LESSON = load_lessons([CHIPS / "chips_checks.py", CHIPS / "private.py"])["chips"]


def exercise_of(lesson: str, id: str, general: bool) -> Exercise:
    found = copy.copy(
        CHIPS_LESSON.exercises[id] if lesson == "chips" else exercise_named(lesson, id)
    )
    if general or lesson == "chips":
        found.mistakes = []
    return found


def workspace_in(lesson: str, code: str) -> Workspace:
    return workspace_of("" if lesson == "chips" else code_cells("solutions", lesson)[0], code)


def result_of(lesson: str, exercise: Exercise, code: str) -> ExerciseResult:
    """What `check` shows, with the private checks added."""
    evaluation = Evaluation(exercise, workspace_in(lesson, code), CheckSettings())
    result = evaluation.advise(evaluation.run())
    result.checks += [evaluation.run_check(each) for each in exercise.checks if each.private]
    return result


def seconds_to_check(lesson: str, exercise: Exercise, code: str) -> float:
    """The CPU time of the whole call `check(id)`, without a kernel's own share."""
    workspace, alone = workspace_in(lesson, code), Lesson(lesson, "")
    alone.exercises[exercise.id] = exercise
    check = Checker(alone, Kernel(workspace.names))
    workspace.names["_ih"] = workspace.cells
    with contextlib.redirect_stdout(io.StringIO()):
        start = time.process_time()
        check(exercise.id)
        return time.process_time() - start


@cache
def kernel() -> BlockingKernelClient:
    manager, client = start_new_kernel(cwd=CHIPS)
    atexit.register(manager.shutdown_kernel, now=True)
    return client


def seconds_in_a_kernel(lesson: str, exercise: Exercise, code: str) -> float:
    def run(cell: str) -> str:
        return kernel().execute_interactive(cell, output_hook=id)["content"]["status"]

    first = code_cells(CHIPS if lesson == "chips" else "solutions", lesson)[0]
    for cell in ("get_ipython().reset()", first, code):
        run(cell)
    start = time.perf_counter()
    assert run(f"check({exercise.id!r})") == "ok"
    return time.perf_counter() - start


SECONDS = seconds_in_a_kernel if "--kernel" in sys.argv else seconds_to_check


@cache
def seconds_to_pass(lesson: str, id: str) -> float:
    exercise = exercise_of(lesson, id, general=False)
    if lesson == "chips":
        code = code_cells(CHIPS, lesson)[1]
    else:
        code = wrong_program(lesson, exercise.answer, {})
    assert result_of(lesson, exercise, code).passed
    return statistics.median(SECONDS(lesson, exercise, code) for _ in range(5))


def method_at(code: str, number: int) -> str:
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.FunctionDef):
            first = min(each.lineno for each in [node, *node.decorator_list])
            if first <= number <= (node.end_lineno or 0):
                return node.name
    return ""


def first_failure(result: ExerciseResult) -> Failure | None:
    return next((check.failure for check in result.checks if check.failure), None)


def is_sure(advice: Diagnosis | None) -> bool:
    """It names a line, and the student is not told that the line may be right."""
    return bool(advice and advice.line and "may be right" not in advice.message)


def verdict_on(result: ExerciseResult, marked: str) -> str:
    faults = [number for number, line in enumerate(marked.split("\n"), 1) if "# FAULT" in line]
    if not faults:
        return "right, full marks" if result.passed else "RIGHT, LOSES A MARK"
    if result.passed:
        return "WRONG, FULL MARKS"
    failure = first_failure(result)
    advice = failure.diagnosis if failure else None
    if advice is None or advice.line is None:
        return "no line"
    tone = "sure" if is_sure(advice) else "hedged"
    if advice.line.number in faults:
        return f"{tone}, on the faulty line"
    if method_at(marked, advice.line.number) in [method_at(marked, number) for number in faults]:
        return f"{tone}, on another line of that method"
    return f"{tone}, IN ANOTHER METHOD"


def measure(folder: Path, general: bool, listing: bool) -> None:
    counts: dict[str, Counter[str]] = {"lessons": Counter(), "chips": Counter()}
    ratios = []
    for path in sorted(folder.glob("*.toml")):
        for answer in tomllib.loads(path.read_text(encoding="utf-8"))["answer"]:
            exercise = exercise_of(path.stem, answer["exercise"], general)
            code = re.sub(r" *# FAULT.*", "", answer["code"])
            result = result_of(path.stem, exercise, code)
            verdict = verdict_on(result, answer["code"])
            counts["chips" if path.stem == "chips" else "lessons"][verdict] += 1
            if not result.passed:
                seconds = SECONDS(path.stem, exercise, code)
                ratios.append(seconds / seconds_to_pass(path.stem, exercise.id))
            if listing:
                print(f"{path.stem} {answer['name']}: {verdict}. {answer.get('cause', '')}")
                for each in result.diagnoses[:1]:
                    print(f"    {each.line.text if each.line else ''} <- {each.message}")
    for name, verdicts in counts.items():
        print(name, *(f"\n  {count:4} {verdict}" for verdict, count in verdicts.most_common()))
    print(f"A failing check takes {statistics.median(ratios):.1f}x a passing one (median).")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    warnings.simplefilter("ignore")
    measure(Path(sys.argv[1]), "--general" in sys.argv, "--list" in sys.argv)
