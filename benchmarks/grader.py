"""Times `cardgrade run` from a cold cache, beside nbgrader and as the class grows.

Usage: python benchmarks/grader.py nbgrader [COUNT]
       python benchmarks/grader.py scale

nbgrader gets an environment of its own, with the same kit, notebooks and checks.
"""

import csv
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))

from grading.catalog import load_lessons  # noqa: E402
from grading.classroom.raw_scores import points_of  # noqa: E402
from tests.submissions import DECK, LESSON, SHUFFLE, submission, write_notebook  # noqa: E402

# Three in five are right. The others have a usual mistake, which costs us a diagnosis.
DECKS = [
    *[DECK] * 3,
    DECK.replace("self.cards.pop(0)", "self.cards[0]"),
    DECK.replace(SHUFFLE, f"self.cards = {SHUFFLE}"),
]
REPORT_PEAK = (
    "import atexit, resource, sys; from grading.cli import app; "
    "atexit.register(lambda: print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)); app()"
)


def write_class(folder: Path, count: int) -> list[Path]:
    """Made-up students in nbgrader's layout. No two have the same code."""
    return [
        write_notebook(
            folder / "submitted" / f"s{number:04}" / "lab" / f"{LESSON}.ipynb",
            submission(DECKS[number % len(DECKS)].replace("self.cards", f"self.cards{number}")),
        )
        for number in range(count)
    ]


def timed(*command: object, cwd: Path, **options: object) -> tuple[float, str]:
    start = time.perf_counter()
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, capture_output=True, text=True, **options
    )
    if done.returncode:
        sys.exit(done.stdout + done.stderr)
    return time.perf_counter() - start, done.stdout


def time_ours(folder: Path, count: int) -> tuple[float, float]:
    """Give the wall time, and the peak memory of the grader's own process in MB."""
    shutil.rmtree(folder / "grades", ignore_errors=True)
    seconds, output = timed(sys.executable, "-c", REPORT_PEAK, "run", "submitted", cwd=folder)
    with (folder / "grades" / "grades.csv").open(encoding="utf-8-sig") as file:
        full = sum(row["score"] == row["max_score"] for row in csv.DictReader(file))
    assert full == count * 3 // 5
    return seconds, int(output.split()[-1]) / 1024


def mark_for_nbgrader(path: Path) -> None:
    """Mark answer cells as such, and turn each check cell into a test that is worth its points."""
    notebook = json.loads(path.read_bytes())
    points = points_of(load_lessons(only=LESSON)[LESSON])
    tests = {f'check("{id}")': id for id in points}
    for cell in notebook["cells"]:
        marks = {"schema_version": 3, "grade_id": cell["id"], "locked": False, "task": False}
        if id := tests.get(cell["source"].strip()):
            cell["source"] = f"assert check.ready({id!r})"
            marks |= {"grade": True, "solution": False, "points": points[id]}
        elif "BEGIN SOLUTION" in cell["source"] or cell["source"].startswith("class Deck"):
            marks |= {"grade": False, "solution": True}
        else:
            # Spare nbgrader the payoffs and the progress cell, which our grader skips too.
            if (
                cell["cell_type"] == "code"
                and "check" in cell["source"].partition("lesson(")[0][:9]
            ):
                cell["source"] = "pass"
            continue
        cell["metadata"]["nbgrader"] = marks
    notebook["metadata"]["kernelspec"]["language"] = "python"
    path.write_text(json.dumps(notebook), encoding="utf-8")


def beside_nbgrader(folder: Path, count: int) -> None:
    notebooks = write_class(folder, count)
    ours = statistics.median(time_ours(folder, count)[0] for _ in range(3))
    print(f"cardgrade: {ours:.2f} s for {count} notebooks (median of 3)", flush=True)

    uv = (sys.executable, "-m", "uv")
    timed(*uv, "venv", "env", "--python", sys.executable, cwd=folder)
    timed(*uv, "pip", "install", "--compile-bytecode", "-p", "env", "nbgrader", ROOT, cwd=folder)
    source = write_notebook(folder / "source" / "lab" / f"{LESSON}.ipynb", submission())
    for path in [source, *notebooks]:
        mark_for_nbgrader(path)
    scripts = folder / "env" / "bin"
    environment = {**os.environ, "PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}"}

    def nbgrader(*arguments: str) -> tuple[float, str]:
        return timed(scripts / "nbgrader", *arguments, cwd=folder, env=environment)

    print("nbgrader", nbgrader("--version")[1].split()[-1])
    nbgrader("generate_assignment", "lab")
    grading, feedback = nbgrader("autograde", "lab")[0], nbgrader("generate_feedback", "lab")[0]
    nbgrader("export")
    with (folder / "grades.csv").open(encoding="utf-8") as file:
        full = sum(row["score"] == row["max_score"] for row in csv.DictReader(file))
    assert full == count * 3 // 5
    print(f"nbgrader: {grading:.1f} s to autograde, {feedback:.1f} s for feedback")
    print(f"ratio: {(grading + feedback) / ours:.0f}")


def scale(folder: Path) -> None:
    for count in (300, 3000):
        write_class(folder, count)
        seconds, memory = time_ours(folder, count)
        print(f"{count} notebooks: {seconds:.1f} s, {memory:.0f} MB", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        match sys.argv[1:]:
            case ["scale"]:
                scale(Path(scratch))
            case ["nbgrader", *count]:
                beside_nbgrader(Path(scratch), int(count[0]) if count else 100)
            case _:
                sys.exit(__doc__)
