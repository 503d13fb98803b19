"""A decision stands until a person changes it, and the gradebook holds only settled grades."""

import re

import pytest

from tests.grading.classroom.grade.canvas_class import IDS, POLICY, upload, week
from tests.grading.classroom.pretend import THREE, notebook
from tests.grading.classroom.reports.test_pages import words

OVERRIDE = f'[[overrides]]\nstudent = "ana"\nlesson = "{THREE}"\nscore = 20\ncomment = "Shown."\n'


@pytest.fixture
def pat(course):
    course.run(course.put("download", week(1)))
    return course.marker()


def cells(course):
    course.publish()
    return course.column("Lab 3")


def mark_everyone(pat, points=2):
    pat.add_item("Right", points)
    for name in IDS:
        pat.give(name, "Right")


def edit_item(pat, **fields):
    pat.question()
    (form,) = set(re.findall(r'<form[^>]* id="(item-[^"]+)"', pat.page))
    return pat.submit(form, **fields)


def test_a_row_in_review_keeps_its_last_settled_grade_and_total(course, pat):
    course.run(course.put("again", dict([upload("ana", 900, earns=11, flagged=True)])))
    assert course.row("ana") == "11/20 review"
    assert (cells(course)[0], course.column("Labs")[0]) == ("10", "100")
    pat.review("ana", comment="")
    assert (cells(course)[0], course.column("Labs")[0]) == ("5.5", "55")


def test_a_doubtful_score_is_not_in_the_gradebook(course):
    course.run(course.put("download", week(1) | dict([upload("ana", 101, flagged=True)])))
    assert (course.column("Lab 3"), course.column("Labs")[0]) == (["", "10", "10", "10"], "")


def test_no_cell_moves_until_the_marking_is_finished(course, pat):
    pat.add_item("Right", 2)
    pat.add_item("Half right", 1)
    for name in ("ana", "bo", "cy"):
        pat.give(name, "Half right")
    assert (cells(course), course.row("ana")) == (["10"] * 4, "20/20 graded")
    pat.give("di", "Right")
    assert cells(course) == ["9.55", "9.55", "9.55", "10"]


def test_correcting_an_item_corrects_the_maximum(course, pat):
    mark_everyone(pat, 20)
    edit_item(pat, text="Right", points=2)
    assert (cells(course), course.row("ana")) == (["10"] * 4, "22/22 graded")


def test_removing_the_only_item_removes_its_marks(course, pat):
    mark_everyone(pat)
    edit_item(pat, text="Right", points=2, action="remove")
    assert (cells(course), course.row("ana")) == (["10"] * 4, "20/20 graded")


def test_a_pdf_scored_by_hand_in_a_lesson_with_a_marked_question(course):
    files = week(1) | dict([upload("di", 104, ending="pdf")])
    del files[f"di_4_104_{THREE}.ipynb"]
    course.run(course.put("download", files))
    (pat := course.marker()).add_item("Right", 2)
    for name in ("ana", "bo", "cy"):
        pat.give(name, "Right")
    pat.review("di", score=15, comment="Read on paper.")
    assert (cells(course)[3], course.row("di")) == ("6.82", "15/22 graded")


def test_zero_by_hand_is_zero_whatever_the_weights(course, pat):
    course.run(policy=f"{POLICY}exercise_weights = {{ deck = 2 }}\n")
    pat.review("ana", score=0, comment="Copied.")
    assert cells(course)[0] == "0" and course.row("ana").startswith("0/")


def test_an_override_is_looked_at_again_when_the_maximum_changes(course, pat):
    course.run(policy=POLICY + OVERRIDE)
    mark_everyone(pat, 5)
    assert (cells(course)[0], course.row("ana")) == ("10", "20/25 review")


@pytest.mark.parametrize("ending", ["ipynb", "pdf"])
def test_a_score_by_hand_stands_when_new_work_comes(course, pat, ending):
    pat.review("ana", score=5, comment="A penalty for copying.")
    assert cells(course)[0] == "2.5"
    course.run(course.put("again", dict([upload("ana", 900, ending=ending, earns=19)])))
    assert (cells(course)[0], course.row("ana")) == ("2.5", "5/20 review")
    assert "A penalty for copying." in pat.review("ana")


def test_a_score_by_hand_stands_when_a_name_is_ruled_on(course, pat):
    pat.review("ana", score=5, comment="A penalty for copying.")
    course.run(course.put("annie.ipynb", notebook(earns=19)))
    pat.office.refresh()
    students = pat.office.course.students
    (ana,), (annie,) = students.named("ana"), students.named("annie")
    pat.send("names", sender=annie.senders[0].key, student=ana.id)
    assert (cells(course)[0], course.row("ana")) == ("2.5", "5/20 review")
    assert "A penalty for copying." in pat.review("ana")


def test_a_chosen_attempt_stands_when_a_third_comes(course, pat):
    course.run(course.put("second", dict([upload("ana", 900, earns=12)])))
    pat.review("ana")
    (ana,) = pat.office.course.students.named("ana")
    pat.review("ana", counted=pat.office.course.records[ana].choices[THREE].works[0].work)
    assert (cells(course)[0], course.row("ana")) == ("10", "20/20 graded")
    course.run(course.put("third", dict([upload("ana", 901, earns=14)])))
    assert course.row("ana") == "20/20 review"


def test_a_mark_stays_with_the_same_answer_in_another_attempt(course, pat):
    course.run(course.put("second", dict([upload("ana", 900, earns=12, words="As ana sees it.")])))
    mark_everyone(pat)
    (ana,) = pat.office.course.students.named("ana")
    pat.review("ana", counted=pat.office.course.records[ana].choices[THREE].works[0].work)
    assert (cells(course)[0], course.row("ana")) == ("10", "22/22 graded")


def test_an_edited_feedback_page_is_kept(course, pat):
    (course.folder / "feedback" / "ana.html").write_text("My own words.")
    course.run(course.put("again", dict([upload("ana", 900, earns=19)])))
    assert course.read("earlier/1/feedback/ana.html") == "My own words."
    assert "19 of 20" in words(course.read("feedback/ana.html"))


def test_the_feedback_shows_the_arithmetic_that_ends_in_the_cell(term):
    files = week(1) | dict([upload("ana", 900, late=True, earns=15.8, words="Because.")])
    del files[f"ana_1_101_{THREE}.ipynb"]
    roster = "Student,ID,Section,Lab 3 (13)\nPoints Possible,,,20\n"
    roster += "\n".join(f"{name},{id},A," for name, id in IDS.items())
    policy = "version = 1\n[late]\nmarked_late_percent = 10"
    term.run(term.put("download", files), roster=roster, policy=policy)
    mark_everyone(term.marker())
    assert cells(term)[0] == "14.18"
    table = term.read("feedback/ana.html").split('class="arithmetic">')[1].split("</table>")[0]
    assert [words(cell) for cell in re.findall("<td.*?</td>", table)] == [
        *("The checks", "15.8 of 20"),
        *("A written answer", "+ 2 of 2"),
        *("Late: 10% of 22", "− 2.2"),
        *("Your score", "15.6 of 22"),
        *("In the gradebook, Lab 3 is out of 20: 15.6 ÷ 22 × 20", "14.18"),
    ]
