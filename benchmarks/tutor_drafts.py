"""Measures the tutor on drafts with two or three faults.

Usage: python benchmarks/tutor_drafts.py FOLDER [--most N] [--list]

A draft is a right answer from FOLDER, in which two or three methods are replaced by the faulty ones
of wrong answers. A method is taken only if, alone, it fails there exactly as it does at home. To
follow advice is to put back the right method, when the advice is on one of its faulty lines.
--most limits the drafts for each exercise.
"""

import argparse
import ast
import itertools
import random
import re
import sys
import time
import tomllib
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from benchmarks.tutor import exercise_of, first_failure, is_sure, result_of, workspace_in
from grading.checking.declarations import Exercise
from grading.checking.trial import CheckSettings, Trial

FAULT = "# FAULT"
Faults = dict[str, str]  # the text of each faulty method, by its name


def methods_of(code: str) -> dict[str, str]:
    lines, found = code.split("\n"), defaultdict(list)
    for cls in ast.parse(code).body:
        for node in cls.body if isinstance(cls, ast.ClassDef) else ():
            if isinstance(node, ast.FunctionDef):
                first = min(part.lineno for part in [node, *node.decorator_list])
                found[node.name].append("\n".join(lines[first - 1 : node.end_lineno]) + "\n")
    return {name: texts[0] for name, texts in found.items() if len(texts) == 1}


def with_faults(right: str, faults: Faults) -> str:
    methods = methods_of(right)
    for name, text in faults.items():
        right = right.replace(methods[name], text)
    return right


def unmarked(code: str) -> str:
    return re.sub(rf" *{FAULT}.*", "", code)


def behaviour(lesson: str, exercise: Exercise, code: str) -> list[str]:
    try:
        trial = Trial(exercise, workspace_in(lesson, code), CheckSettings())
    except Exception:
        return ["the cell stops", code]
    with exercise.given.in_force():
        failures = [trial.first_failure(check) for check in exercise.checks]
    return [failure[1].error_text if failure else "" for failure in failures]


def in_the_names_of(right: str, wrong: str, method: str) -> str | None:
    """The method, with its one attribute that the right answer calls something else renamed."""
    theirs, ours = (set(re.findall(r"self\.(\w+)", code)) for code in (wrong, right))
    foreign = set(re.findall(r"self\.(\w+)", method)) - ours - set(methods_of(right))
    spare = ours - theirs - set(methods_of(right))
    if len(foreign) == len(spare) == 1:
        return re.sub(rf"self\.{foreign.pop()}\b", f"self.{spare.pop()}", method)
    return None if foreign else method


def faults_for(
    lesson: str, exercise: Exercise, right: str, wrongs: list[str]
) -> Iterator[tuple[str, str]]:
    for wrong in wrongs:
        marked = [(name, text) for name, text in methods_of(wrong).items() if FAULT in text]
        if len(marked) != 1 or marked[0][1].count(FAULT) != wrong.count(FAULT):
            continue
        name, text = marked[0][0], in_the_names_of(right, wrong, marked[0][1])
        if text and name in methods_of(right):
            alone = behaviour(lesson, exercise, with_faults(right, {name: text}))
            if any(alone) and alone == behaviour(lesson, exercise, wrong):
                yield name, text


def drafts_in(folder: Path, most: int) -> Iterator[tuple[str, Exercise, str, Faults]]:
    for path in sorted(folder.glob("*.toml")):
        answers = tomllib.loads(path.read_text(encoding="utf-8"))["answer"]
        for id in sorted({answer["exercise"] for answer in answers}):
            exercise, rng = exercise_of(path.stem, id, general=False), random.Random(id)
            codes = [answer["code"] for answer in answers if answer["exercise"] == id]
            wrongs, drafts = [code for code in codes if FAULT in code], {}
            for right in [code for code in codes if FAULT not in code][:6]:
                if any(behaviour(path.stem, exercise, right)):
                    continue
                faults = list(faults_for(path.stem, exercise, right, wrongs))
                for size in (2, 3):
                    for chosen in itertools.combinations(faults, size):
                        if len(dict(chosen)) == size:
                            drafts[chosen] = right
            for size, share in ((2, most - most // 3), (3, most // 3)):
                sized = [chosen for chosen in drafts if len(chosen) == size]
                for chosen in rng.sample(sized, min(share, len(sized))):
                    yield path.stem, exercise, drafts[chosen], dict(chosen)


def follow(lesson: str, exercise: Exercise, right: str, faults: Faults, listing: bool) -> list[str]:
    """What each piece of advice was worth, until full marks or until it leads nowhere."""
    steps: list[str] = []
    while faults:
        code = with_faults(right, faults)
        result = result_of(lesson, exercise, unmarked(code))
        if result.passed:
            break
        failure = first_failure(result)
        advice = failure.diagnosis if failure else None
        if not advice or not advice.line:
            return [*steps, "no line"]
        lines = code.split("\n")
        is_faulty = FAULT in lines[advice.line.number - 1]
        steps.append(f"{'sure' if is_sure(advice) else 'hedged'}, "
                     f"on a {'faulty' if is_faulty else 'right'} line")  # fmt: skip
        if listing and steps[-1] != "sure, on a faulty line":
            print(f"## {lesson} {exercise.id}: {steps[-1]}", *faults.values(), advice, sep="\n")
        if not is_faulty:
            break
        method = re.findall(r"def (\w+)", "\n".join(lines[: advice.line.number]))[-1:]
        if lines[advice.line.number - 1].strip().startswith("@"):
            method = re.findall(r"def (\w+)", "\n".join(lines[advice.line.number :]))[:1]
        faults = {name: text for name, text in faults.items() if [name] != method}
    return steps


def measure(drafts: list[tuple[str, Exercise, str, Faults]], listing: bool) -> None:
    paths = [steps for draft in drafts if (steps := follow(*draft, listing))]
    print(f"{len(paths)} drafts. The first advice is:")
    for verdict, count in Counter(steps[0] for steps in paths).most_common():
        print(f"  {count:4} {count / len(paths):4.0%} {verdict}")
    reached = sum(steps[-1].endswith("faulty line") for steps in paths)
    print(f"Following it reaches full marks in {reached} ({reached / len(paths):.0%}).")
    print("All advice on the way:", dict(Counter(step for steps in paths for step in steps)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--most", type=int, default=9)
    parser.add_argument("--list", action="store_true")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    measure(list(drafts_in(options.folder, options.most)), options.list)
    print(f"{time.process_time():.0f} s of CPU")
