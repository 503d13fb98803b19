"""A course of format 2, from tools/make_course_2.py, opens whole."""

from typing import get_args

from grading.classroom.course.opening import opened
from grading.classroom.decisions import Value
from grading.classroom.publish.files import publish
from tests.courses import scores, table
from tests.released.archives import unpack


def test_it_gives_the_grades_that_it_gave(tmp_path):
    course = unpack("folders-2.tar.xz", tmp_path) / "canvas"

    def results():
        return scores(course), table(course / "totals.csv"), table(course / "gradebook.csv")

    before = results()
    for path in course.glob("*.csv"):
        path.unlink()
    with opened(course) as store:
        publish(store)
        kinds = {type(decision.value) for decision in store.decisions()}
    assert results() == before
    assert kinds == {*get_args(Value), type(None)}
    assert "We had agreed on this." in (course / "grades.csv").read_text("utf-8")
