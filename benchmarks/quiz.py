"""Times `cardgrade quiz --course` beside the grading of the same made-up class.

Usage: python benchmarks/quiz.py [LESSON] [COUNT]

Every student hands in the solution, with a comment of their own so that no result is shared. Both
commands start cold, and take turns. CPU time includes the sandboxed processes.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))

from tests.courses import CARDGRADE, hand_in  # noqa: E402

ROUNDS = 3


def timed(*arguments: object) -> tuple[float, float]:
    """Seconds by the clock, and of CPU."""
    start, before = time.perf_counter(), os.times()
    subprocess.run([*CARDGRADE, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    cpu = after.children_user + after.children_system
    return time.perf_counter() - start, cpu - before.children_user - before.children_system


def main(folder: Path, lesson: str = "04_house", count: str = "300") -> None:
    for number in range(int(count)):
        hand_in(folder / "class" / f"s{number:04}" / f"{lesson}.ipynb", lesson, note=str(number))
    grading, quizzing = [], []
    for turn in range(ROUNDS):
        course, out = folder / f"course{turn}", folder / f"quiz{turn}"
        grading.append(timed("run", folder / "class", "--course", course))
        quizzing.append(timed("quiz", lesson, "--course", course, "--out", out))
        papers = (out / "papers.html").read_text(encoding="utf-8")
        assert papers.count("<h2>Your code</h2>") == int(count)
    for index, clock in enumerate(["by the clock", "of CPU"]):
        graded, quizzed = (statistics.median(t[index] for t in ts) for ts in (grading, quizzing))
        print(f"{lesson}, {clock}: {graded:.1f} s to grade, {quizzed:.1f} s for papers", end=", ")
        print(f"ratio {quizzed / graded:.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), *sys.argv[1:])
