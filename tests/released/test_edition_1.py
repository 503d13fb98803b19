"""The notebooks that went out with version 1.0.0 get the scores that it gave them."""

import json
from pathlib import Path

import pytest

from grading.classroom.raw_scores import grade_paths
from grading.submission.process.pool import Settings

EDITION = Path(__file__).parent / "edition_1"
# What 1.0.0 gave each exercise of the solved notebooks. The untouched ones got nothing.
POINTS = json.loads((EDITION / "points.json").read_bytes())


@pytest.mark.parametrize(("folder", "share"), [("solutions", 1), ("lessons", 0)])
def test_the_released_scores(folder, share):
    grades = grade_paths([EDITION / folder], Settings()).grades
    scores = {grade.lesson: {each.id: each.score for each in grade.exercises} for grade in grades}
    assert scores == {
        lesson: {id: points * share for id, points in exercises.items()}
        for lesson, exercises in POINTS.items()
    }
    assert {(grade.status, grade.max_score, *grade.notes) for grade in grades} == {("graded", 20)}
