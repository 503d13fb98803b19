"""Measures how many disguised copies are found, and how many independent students are listed.

Usage: python benchmarks/similar.py tune|speed
       python benchmarks/similar.py report SEED

The figures in grading/classroom/similar/rarity.py were chosen on `tune`. The classes of `report`
come from other answers and other seeds, partly from other lessons, and have two more disguises.
All are made up. After any tuning, report on a seed that has not been run before.
"""

import json
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from pathlib import Path

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))

from benchmarks.similar_class import Writer, answers_in, grade_of  # noqa: E402
from grading.classroom.raw_scores import grade_paths  # noqa: E402
from grading.classroom.similar import similar_pairs  # noqa: E402
from grading.results import Grade  # noqa: E402
from grading.submission.process.pool import Settings  # noqa: E402

TUNED_LESSONS = ["01_card", "03_deck", "05_house_of_cards", "07_hand", "09_blackjack"]
OTHER_LESSONS = ["02_comparing_cards", "04_house", "06_rules", "08_dealer"]
ALL_ANSWERS = [1, 2, 3, 4, 5]  # by their `writer`
ONE_EXERCISE = "longest exercise only"
DISGUISES: dict[str, Callable[[Writer, str], str]] = {
    "whole lesson": Writer.disguised,
    ONE_EXERCISE: Writer.disguised,
    "whole lesson, a line rewritten in each answer": partial(Writer.disguised, rewrites=1),
    "whole lesson, dressed up": Writer.dressed_up,
    "whole lesson, padded": Writer.padded,
}
KINDS = list(DISGUISES)
SETS = {
    "tune": ([1, 2], TUNED_LESSONS, KINDS[:3]),
    "report": ([4, 5], sorted(TUNED_LESSONS + OTHER_LESSONS), KINDS),
}
CLASSES = {30: 10, 300: 1}  # how many of each size, for each lesson

Copies = dict[frozenset[str], str]


def made_up_class(
    writer: Writer, lesson: str, size: int, kinds: Iterator[str]
) -> tuple[list[Grade], Copies]:
    """A tenth of the class copies, each from another student, and one more from the solution."""
    work = {f"s{number:04}": writer.independent() for number in range(size - size // 10 - 1)}
    finished = [student for student in work if len(work[student]) == len(writer.exercises)]
    copies = {}
    for number, source in enumerate(writer.rng.sample(finished, size // 10)):
        kind, theirs = next(kinds), work[source]
        taken = [max(theirs, key=lambda id: len(theirs[id]))] if kind == ONE_EXERCISE else theirs
        copied = {id: DISGUISES[kind](writer, theirs[id]) for id in taken}
        work[f"copy{number}"] = writer.independent() | copied if kind == ONE_EXERCISE else copied
        copies[frozenset([source, f"copy{number}"])] = kind
    work["leak"] = {id: writer.disguised(writer.solution[id]) for id in writer.exercises}
    copies[frozenset(["leak", "solution"])] = "the solution"
    return [grade_of(student, lesson, code) for student, code in work.items()], copies


def count(lesson: str, grades: list[Grade], copies: Copies) -> tuple[Counter[str], Counter[str]]:
    listed = {frozenset([pair.student, pair.other]) for pair in similar_pairs(lesson, grades)}
    independent = {grade.student for grade in grades}.difference(*copies)
    hits = Counter(kind for pair, kind in copies.items() if pair in listed)
    hits["independent students listed"] = len(independent & set().union(*listed))
    return hits, Counter([*copies.values(), *["independent students listed"] * len(independent)])


def accuracy(name: str, seed: str) -> None:
    writers, lessons, kinds = SETS[name]
    for size, repeats in CLASSES.items():
        hits, totals = Counter[str](), Counter[str]()
        for lesson in lessons:
            writer = Writer(lesson, writers, random.Random(f"{seed} {lesson} {size}"))
            turns = cycle(kinds)
            for _ in range(repeats):
                found, of = count(lesson, *made_up_class(writer, lesson, size, turns))
                hits, totals = hits + found, totals + of
        print(f"Classes of {size}")
        show(hits, totals)


def show(hits: Counter[str], totals: Counter[str]) -> None:
    for kind, total in totals.items():
        print(f"  {kind}: {hits[kind]} of {total} ({hits[kind] / total:.1%})")


def as_written() -> None:
    """No generator: each right answer to a lesson's most answered exercise is one student."""
    listed = total = 0
    for lesson in SETS["report"][1]:
        answers = answers_in(ALL_ANSWERS, lesson)
        answers = [each for each in answers if "cause" not in each]
        ((id, _),) = Counter(each["exercise"] for each in answers).most_common(1)
        codes = [each["code"] for each in answers if each["exercise"] == id]
        grades = [grade_of(f"s{number}", lesson, {id: code}) for number, code in enumerate(codes)]
        listed += sum(count(lesson, grades, {})[0].values())
        total += len(grades)
    print(f"Right answers as they were written: {listed} of {total} listed")


def speed(lesson: str = "09_blackjack") -> None:
    """The solution is graded in place of the made-up answers, since right work grades fastest."""
    writer = Writer(lesson, ALL_ANSWERS, random.Random(0))
    notebook = json.loads((ROOT / "solutions" / f"{lesson}.ipynb").read_bytes())
    with tempfile.TemporaryDirectory() as folder:
        for number in range(1000):
            own = {"cell_type": "code", "metadata": {}, "source": f"number = {number}"}
            text = json.dumps(notebook | {"cells": [*notebook["cells"], own]})
            Path(folder, f"student{number}.ipynb").write_text(text)
        start = time.perf_counter()
        grade_paths([Path(folder)], Settings())
        grading = time.perf_counter() - start
    print(f"Grading 1000: {grading:.1f} s")
    for size in (250, 1000):
        grades, copies = made_up_class(writer, lesson, size, cycle(KINDS))
        start = time.perf_counter()
        similar_pairs(lesson, grades)
        seconds = time.perf_counter() - start
        print(f"Similar work in {size}: {seconds:.1f} s, {seconds / grading:.2f} of that")
    show(*count(lesson, grades, copies))


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["tune"]:
            accuracy("tune", "tune")
        case ["report", seed]:
            accuracy("report", seed)
            as_written()
        case ["speed"]:
            speed()
        case _:
            sys.exit(__doc__)
