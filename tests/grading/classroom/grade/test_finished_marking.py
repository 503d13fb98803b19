"""A question counts for nobody until its marking has been finished once, and from then on."""

from tests.grading.classroom.grade.canvas_class import IDS, POLICY, upload, week
from tests.grading.classroom.pretend import TWO


def test_marking_the_one_early_answer_does_not_finish_it_once_the_rest_have_come(course):
    course.run(course.put("early", dict([upload("ana", 101, words="As ana sees it.")])))
    pat = course.marker()
    pat.add_item("Right", 2)
    course.run(course.put("download", week(1)))
    pat.give("ana", "Right")
    course.publish()
    assert [course.row(name) for name in IDS] == ["20/20 graded"] * 4


def test_it_stays_finished_when_it_was_a_download_that_finished_it(course):
    course.run(course.put("download", week(1)))
    pat = course.marker()
    pat.add_item("Right", 2)
    for name in ("ana", "bo", "cy"):
        pat.give(name, "Right")
    course.run(course.put("blank", dict([upload("di", 800)])))
    assert course.row("ana") == "22/22 graded"
    course.run(course.put("again", dict([upload("di", 900, words="On second thoughts.")])))
    assert (course.row("ana"), course.row("di")) == ("22/22 graded", "20/22 review")


def test_an_override_has_a_row_before_its_lesson_counts(course):
    override = f'[[overrides]]\nstudent = "ana"\nlesson = "{TWO}"\nscore = 9\ncomment = "Oral."\n'
    course.run(course.put("download", week(1)), policy=POLICY + override)
    assert course.row("ana", TWO) == "9/20 graded"
