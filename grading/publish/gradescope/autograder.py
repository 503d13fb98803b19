"""Grades one Gradescope submission. It may import only the packages that the bundle lists."""

import json
import sys
from pathlib import Path
from typing import Any

from grading.classroom.raw_scores import grade_paths
from grading.classroom.writing import write_atomically
from grading.display import exercise_view
from grading.errors import InputError
from grading.results import Grade
from grading.submission.job import Limits
from grading.submission.process.pool import Settings

MEMORY_MB = 512  # the default container has 768 MB for everything


def results_for(root: Path) -> dict[str, Any]:
    source = root / "source"
    options = json.loads((source / "autograder.json").read_bytes())
    lesson, files = options["lesson"], [source / name for name in options["exercises"]]
    settings = Settings(Limits(memory_mb=MEMORY_MB), options["seed"], files)
    try:
        run = grade_paths([root / "submission"], settings)
        if not run.lesson_titles:
            run = grade_paths([root / "submission"], settings, forced_lesson=lesson)
    except InputError as error:
        print(error)  # for staff, since it names the autograder's folders
        return _nothing(f"No notebook could be graded. Upload your {lesson}.ipynb.")
    print("\n".join(run.notices))

    # Gradescope knows who the student is, so every file here is theirs, whatever its name.
    scored = [grade for grade in run.grades if grade.lesson == lesson and grade.score is not None]
    if not scored:
        causes = [
            f"{Path(grade.file).name}: {' '.join(grade.notes)}"
            if grade.score is None
            else f"{Path(grade.file).name} is the lesson {grade.lesson}."
            for grade in run.grades
        ]
        return _nothing("\n".join([*causes, f"Upload your {lesson}.ipynb."]))
    best = max(scored, key=lambda grade: grade.score or 0)
    if len(scored) > 1:
        best.status = "review"
        best.notes.append(f"Several files hold this lesson. {Path(best.file).name} scores best.")
    return _report(best)


def _nothing(why: str) -> dict[str, Any]:
    return {"score": 0, "output": why, "output_format": "text", "tests": []}


def _report(grade: Grade) -> dict[str, Any]:
    tests = [
        {
            "name": exercise.title,
            "score": exercise.score,
            "max_score": exercise.max_score,
            "status": "passed" if exercise.passed else "failed",
            "output": exercise_view(exercise).text,
            "output_format": "text",
            "visibility": "visible",
        }
        for exercise in grade.exercises
    ]
    output = "\n".join(grade.notes)
    if grade.status == "review":
        output = f"Marked for review: your instructor should look at this.\n{output}"
    return {"score": grade.score, "output": output, "output_format": "text", "tests": tests}


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    write_atomically(folder / "results" / "results.json", json.dumps(results_for(folder)).encode())
