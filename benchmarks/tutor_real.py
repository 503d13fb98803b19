"""Measures how often the tutor is sure of a line in real students' wrong programs.

Usage: python benchmarks/tutor_real.py DATA QUESTION... [--every N] [--list]

DATA is the unpacked `data.zip` of github.com/githubhuyang/refactory (Hu, Ahmed, Mechtaev, Leong and
Roychoudhury, ASE 2019). Each function is set as an instructor would set it: one check, with its
tests as the cases, and no known mistake. A program counts once, by its first function that fails.
The programs run in this process, unconfined.
--every takes each Nth program, and --list prints each with its advice, for reading.
"""

import argparse
import ast
import sys
import time
import warnings
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parent.parent))

from benchmarks.tutor import first_failure, is_sure
from grading import Lesson, expect
from grading.checking.declarations import Exercise
from grading.checking.trial import CheckSettings
from grading.diagnosis.evaluate import Evaluation
from tests.programs import workspace_of


def exercises_of(question: Path, given: str) -> list[Exercise]:
    """One exercise for each function that the question's tests call."""
    cases, names = defaultdict(list), workspace_of(given).names
    for path in sorted(question.glob("ans/input_*")):
        call: Any = ast.parse(path.read_text().strip(), mode="eval").body
        wanted = ast.literal_eval(path.with_name(path.name.replace("in", "out", 1)).read_text())
        values = [names[a.id] if type(a) is ast.Name else ast.literal_eval(a) for a in call.args]
        # In a tuple, the arguments cannot be shrunk apart from the value that they should give.
        cases[call.func.id].append({"row": (tuple(values), wanted)})
    return [exercise_of(name, rows) for name, rows in cases.items()]


def exercise_of(name: str, cases: list[dict[str, Any]]) -> Exercise:
    exercise = Lesson(name, "").exercise(name, name)

    @exercise.check(cases=cases)
    def gives_the_answer(function: Any, row: tuple[Any, Any]) -> None:
        """It gives the right answer."""
        expect(function(*row[0]), row[1])

    return exercise


def measure(question: Path, every: int, listing: bool) -> Counter[str]:
    given = "".join(path.read_text() for path in question.glob("code/global.py"))
    exercises, counts = exercises_of(question, given), Counter[str]()
    for path in sorted(question.glob("code/wrong/*.py"))[::every]:
        code = path.read_text(encoding="utf-8")
        try:
            workspace = workspace_of(given, code)
        except Exception:
            counts["left out: its cell stops with an error"] += 1
            continue
        for exercise in exercises:
            evaluation = Evaluation(exercise, workspace, CheckSettings())
            if failure := first_failure(evaluation.advise(evaluation.run())):
                break
        if failure is None:
            counts["left out: it passes, or is not started"] += 1
            continue
        advice = failure.diagnosis
        verdict = "sure" if is_sure(advice) else "hedged" if advice and advice.line else "no line"
        counts[verdict] += 1
        if listing:
            print(f"## {path.stem}: {verdict} {advice and advice.id}", *evaluation.detector_errors)
            for number, line in enumerate(code.split("\n"), 1):
                if line.strip():
                    print(">" if advice and advice.line and advice.line.number == number else " ",
                          line)  # fmt: skip
            print(*failure.example, failure.message, advice and advice.message, sep=" | ")
    return counts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("questions", nargs="+")
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--list", action="store_true")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    for number in options.questions:
        counts = measure(options.data / f"question_{number}", options.every, options.list)
        wrong = counts["sure"] + counts["hedged"] + counts["no line"]
        print(f"Question {number}: sure of {counts['sure'] / wrong:.0%} of {wrong}.", dict(counts))
    print(f"{time.process_time():.0f} s of CPU")
