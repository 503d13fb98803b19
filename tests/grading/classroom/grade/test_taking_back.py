"""What staff correct, in the LMS or in the course, stays corrected after the next upload."""

import pytest

from tests.grading.classroom.grade.canvas_class import IDS, POLICY, export, upload, week
from tests.grading.classroom.grade.test_changes_in_term import uploaded
from tests.grading.classroom.grade.test_decisions import cells
from tests.grading.classroom.grade.test_typed import with_cells
from tests.grading.classroom.pretend import ONE, THREE

WITHOUT_DI = dict(list(week(3, earns=14).items())[:3])


@pytest.fixture
def mistaken(course):
    """A file was taken for Di's, and has been withdrawn."""
    course.run(course.put("3", WITHOUT_DI))
    course.run(wrong := course.put("wrong", dict([upload("di", 900)])))
    course.run(wrong, "--withdraw")
    return course


def test_a_grade_that_no_work_earns_becomes_0_once_staff_agree(mistaken):
    mistaken.run(roster=with_cells([7, 7, 7, 10], labs=[70, 70, 70, 100]))
    assert (cells(mistaken)[3], mistaken.row("di")) == ("10", "20/20 review")
    mistaken.marker().review("di", typed="ours")
    said = mistaken.run()
    assert (cells(mistaken)[3], mistaken.column("Labs")[3]) == ("0", "")
    assert "No work earns the number in `Labs`" in said
    said = mistaken.run(roster=with_cells([7, 7, 7, 0], labs=[70, 70, 70, ""]))
    assert (cells(mistaken)[3], mistaken.row("di")) == ("0", "/20 missing")
    assert "a look" not in said and "No work earns" not in said


def test_withdrawn_work_is_not_the_last_settled_grade_of_a_row_that_is_held(mistaken):
    mistaken.run(mistaken.put("real", dict([upload("di", 901, earns=4, flagged=True)])))
    assert (cells(mistaken)[3], mistaken.row("di")) == ("", "4/20 review")


def test_the_grades_of_a_whole_withdrawn_download_can_be_cleared(course):
    course.run(course.put("1", week(1, ONE)), third := course.put("3", week(3, earns=14)))
    course.run(roster=with_cells([7] * 4, labs=[85] * 4))
    assert "4 rows need a look" in course.run(third, "--withdraw")
    for name in IDS:
        course.marker().review(name, typed="ours")
    course.publish()
    assert (cells(course), course.column("Labs")) == ([""] * 4, ["100"] * 4)


def test_a_total_is_cleared_for_somebody_who_is_excused_from_everything(course):
    course.run(course.put("3", week(3, earns=14)))
    assert "a look" not in course.run(roster=with_cells(["EX", 7, 7, 7], labs=[70] * 4))
    assert course.column("Labs") == ["", "70", "70", "70"]


@pytest.mark.parametrize("entries", [[9, ""], ["EX", ""], ["EX", 7, "EX"]])
def test_an_upload_does_not_undo_a_correction_that_is_in_doubt(course, entries):
    course.run(course.put("3", week(3, earns=14)))
    for entry in entries:
        course.run(roster=with_cells([7, 7, 7, entry]))
    assert (uploaded(course), course.row("di")) == (["ana", "bo", "cy"], "14/20 review")
    course.marker().review("di", comment="")
    course.publish()
    assert cells(course) == ["7", "7", "7", entries[-1] or "7"]


def test_a_number_that_was_typed_back_is_told_by_the_total(course):
    course.run(course.put("3", week(3, earns=14)))
    course.run(course.put("again", dict([upload("di", 900)])))
    course.run(roster=with_cells([7] * 4, labs=[70, 70, 70, 100]))
    assert (cells(course)[3], course.row("di")) == ("7", "14/20 review")


def test_a_change_that_staff_made_in_both_places_holds_nothing(course):
    course.run(course.put("3", week(3, earns=14)))
    course.marker().review("di", score=20, comment="Shown.")
    course.publish()
    assert "a look" not in course.run(roster=with_cells([7, 7, 7, 10], labs=[70] * 4))
    assert course.column("Labs")[3] == "100"


def test_another_sections_upload_says_nothing_of_this_ones(course):
    head, points, *rows = with_cells([7] * 4, labs=[70] * 4).split("\n")
    course.run(course.put("3", week(3, earns=14)))
    course.run(roster="\n".join([head, points, rows[0]]))
    course.marker().review("ana", score=17, comment="Shown.")
    course.publish()
    again = course.put("again", dict(upload(name, 900) for name in ("bo", "cy", "di")))
    course.run(again, roster="\n".join([head, points, *rows[1:]]))
    course.run(roster=with_cells([7, 10, 10, 10], labs=[70, 100, 100, 100]))
    assert (cells(course)[0], course.row("ana")) == ("8.5", "17/20 graded")


def test_entries_in_an_export_that_only_an_assistant_had_are_not_erased(course):
    course.run(course.put("3", week(3, earns=14)))
    copy, newer = course.copy("sam"), with_cells([7, "EX", 7, 9])
    copy.run(roster=newer)
    copy.marker("Sam").review("di", typed="keep")
    course.merge(copy)
    assert uploaded(course) == ["ana", "cy"]
    assert "a look" not in course.run(roster=newer) + course.merge(copy)
    assert cells(course) == ["7", "EX", "7", "9"]


@pytest.mark.parametrize("typed", [90, -1])
def test_a_number_that_cannot_be_a_grade_is_held_though_no_work_says_otherwise(course, typed):
    course.run(course.put("3", WITHOUT_DI), roster=with_cells(["", "", "", typed]))
    assert (course.row("di")[-6:], course.column("Labs")[3]) == ("review", "")


@pytest.mark.parametrize("change", ["points = 30", "weight = 2"])
def test_a_number_in_a_column_with_no_maximum_is_held_when_the_lessons_changes(term, change):
    roster, policy = "Name,Lab\nana,\nbo,\ncy,\ndi,16", f"version = 1\n[lessons.{THREE}]\n"
    term.run(term.put("3", WITHOUT_DI), "--column", "Lab", roster=roster)
    assert term.row("di") == "16/20 graded"
    term.run(policy=policy + change)
    assert term.row("di").endswith("review") and "typed out of 20" in term.notes("di")


def test_a_heading_that_passes_to_another_column_is_not_filled_until_staff_say(course):
    course.run(course.put("3", week(3, earns=14)))
    shifted = export().replace("Lab 3", "Lab 4").replace("Lab 2", "Lab 3")
    assert "`Lab 4 (13)` or `Lab 3 (12)`" in course.run(roster=shifted)
    assert "Lab 3" not in course.read("gradebook.csv")
    course.run(policy=POLICY.replace('"Lab 3"', '"Lab 4 (13)"'))
    assert course.column("Lab 4") == ["7"] * 4


def test_a_lesson_that_is_worth_nothing_is_said_to_be_left_out(course):
    policy = POLICY.replace('"Lab 3"', '"Lab 3"\nweight = 0')
    assert "which is worth no marks" in course.run(course.put("3", week(3)), policy=policy)


def test_out_says_that_a_roster_is_gone_only_if_none_took_its_place(term):
    term.mode, third = "--out", term.put("3", week(3))
    term.run(third, roster=export(), policy=POLICY)
    assert "--roster" not in term.run(
        third, "--roster", term.put("new.csv", export()), policy=POLICY
    )
    assert "had `--roster new.csv`" in term.run(third, policy=POLICY)


@pytest.mark.parametrize("was_uploaded", [True, False])
def test_a_number_that_is_typed_again_after_an_upload_replaced_it_is_held(course, was_uploaded):
    course.run(course.put("3", week(3, earns=14)))
    course.run(roster=with_cells([7, 7, 7, 9], labs=[70] * 4))
    course.marker().review("di", typed="ours")
    course.run(course.put("1", week(1, ONE)))
    course.run(roster=with_cells([7, 7, 7, 9], labs=[85 if was_uploaded else 70.0] * 4))
    expected = ("9", "18/20 review") if was_uploaded else ("7", "14/20 graded")
    assert (cells(course)[3], course.row("di")) == expected


def test_somebody_who_returns_is_not_held_for_the_uploads_that_they_missed(course):
    course.run(course.put("3", week(3, earns=14)))
    course.marker().review("di", score=20, comment="Shown.")
    course.publish()
    without_di = with_cells([7] * 4, labs=[70] * 4).rpartition("\n")[0]
    course.run(course.put("1", week(1, ONE)), roster=without_di)
    assert "a look" not in course.run(roster=with_cells([7] * 4, labs=[85, 85, 85, 70]))
    assert (cells(course)[3], course.column("Labs")[3]) == ("10", "100")
