"""What `check` showed the student, as the notebook's outputs have kept it.

Anyone can edit an output, so it only ever asks for a look.
"""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from grading.results import CheckResult, ExerciseResult

_KEY = "cardlib"
FORMAT_VERSION = 1


@dataclass(frozen=True)
class Shown:
    lesson: str
    exercise: str
    score: float
    python: int  # the minor version
    # With these, a notebook that had other points than the grader's can still be compared.
    out_of: float | None = None
    passed: tuple[str, ...] | None = None

    def score_on(self, checks: list[CheckResult]) -> float:
        if self.passed is None:
            return self.score
        return sum(check.points for check in checks if check.id in self.passed)


def output_metadata(lesson: str, results: list[ExerciseResult]) -> dict[str, Any]:
    """What `check` attaches to an output. Jupyter saves it, and nbval does not compare it."""
    record = {
        "format": FORMAT_VERSION,
        "lesson": lesson,
        "scores": {result.id: result.score for result in results},
        "checks": {
            result.id: {
                "out_of": result.max_score,
                "passed": [check.id for check in result.checks if check.status == "passed"],
            }
            for result in results
        },
        "python": sys.version_info.minor,
    }
    return {_KEY: record}


def shown_in(outputs: object) -> Iterator[Shown]:
    for output in outputs if isinstance(outputs, list) else ():
        match output:
            case {
                "metadata": {
                    "cardlib": {
                        "lesson": str(lesson),
                        "scores": dict(scores),
                        "python": int(python),
                    } as record
                }
            }:
                for exercise, score in scores.items():
                    if isinstance(score, int | float) and 0 < score < 1e6:
                        details = _details(record.get("checks"), exercise)
                        yield Shown(lesson, exercise, score, python, *details)


def _details(checks: object, exercise: str) -> tuple[float | None, tuple[str, ...] | None]:
    match checks.get(exercise) if isinstance(checks, dict) else None:
        case {"out_of": int(out_of) | float(out_of), "passed": list(passed)} if 0 < out_of < 1e6:
            return out_of, tuple(id for id in passed if isinstance(id, str))
    return None, None


def shown_otherwise(shown: list[Shown], lesson: str, results: list[ExerciseResult]) -> list[str]:
    """The exercises that the notebook showed out of other marks than the grader gives."""
    return [
        result.id
        for result in results
        for public in [sum(check.points for check in result.checks if not check.private)]
        if any(
            (mark.lesson, mark.exercise) == (lesson, result.id)
            and abs((mark.out_of or public) - public) > 1e-6
            for mark in shown
        )
    ]


def disagreement(shown: Iterable[Shown], lesson: str, results: list[ExerciseResult]) -> str:
    """A note, if the student was shown more for some exercise than its public checks earn now."""
    ours = [mark for mark in shown if mark.lesson == lesson]
    seen_total = total = 0.0
    lower = []
    for result in results:
        public = [check for check in result.checks if not check.private]
        score = sum(check.score for check in public)
        seen = max([score, *(mark.score_on(public) for mark in ours if mark.exercise == result.id)])
        seen = min(seen, sum(check.points for check in public))
        seen_total, total = seen_total + seen, total + score
        if seen > score + 1e-6:
            lower.append(f"`{result.id}`")
    if not lower:
        return ""
    note = (
        f"The notebook's saved output shows {seen_total:g} marks, but from a clean start the same "
        f"checks give {total:g}, with less for {', '.join(lower)}. The code may have changed "
        "since, or rely on something that was not saved or handed in."
    )
    if (python := max(mark.python for mark in ours)) != sys.version_info.minor:
        note += f" It ran on Python 3.{python}, and the grader has 3.{sys.version_info.minor}."
    return note
