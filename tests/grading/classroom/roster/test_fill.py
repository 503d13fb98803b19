from dataclasses import replace

import pytest

from grading.classroom.lms import LMS_BY_ID
from tests.grading.classroom.roster.rosters import (
    BLACKBOARD,
    BRIGHTSPACE,
    CANVAS,
    MOODLE,
    ROSTERS,
    fill,
    grade,
    grades_from,
)


@pytest.mark.parametrize("roster", ROSTERS)
@pytest.mark.parametrize("download", ROSTERS)
def test_downloads_match_rosters(tmp_path, roster, download):
    grades = grades_from(download)
    if roster == "moodle" and LMS_BY_ID[download].names_by_login:  # it lists no user names
        grades = [
            replace(sent, name=name)
            for sent, name in zip(grades, ["Ana Rivera", "José Müller"], strict=True)
        ]
    filled = fill(tmp_path, ROSTERS[roster], grades)
    assert filled.cells == ["8.5", "10", ""]
    assert [g.name for g in filled.grades if g.status == "missing"] == ["Ben Okafor"]
    assert {g.name for g in filled.grades} == {"Ana Rivera", "José Müller", "Ben Okafor"}


def test_an_lms_gets_back_only_its_students_and_our_column(tmp_path):
    assert fill(tmp_path, CANVAS, grades_from("canvas")).data.decode().splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (5512)",
        ",,,,,Manual Posting",
        "Points Possible,,,,,10.00",
        '"Rivera, Ana",4821,S001,arivera,Sec A,8.5',
        '"Müller, José",4822,S002,jmuller,Sec A,10',
        '"Okafor, Ben",4823,S003,bokafor,Sec A,',
        '"Student, Test",4999,,,Sec A,',
    ]
    filled = fill(tmp_path, BLACKBOARD.encode("utf-16"), grades_from("blackboard"))
    assert filled.data.decode("utf-16").splitlines()[:2] == [
        '"Last Name","First Name","Username","Student ID","Lab 1 [Total Pts: 10 Score] |71"',
        '"Rivera","Ana","arivera","900123","8.5"',
    ]
    assert fill(tmp_path, BRIGHTSPACE, grades_from("")).data.endswith(b"Okafor,Ben,,#\n")


def test_a_plain_roster_gains_a_column(tmp_path):
    filled = fill(tmp_path, "Username,Year\r\nana,1\r\nben\r\n", [grade("ANA")])
    assert filled.data == b"Username,Year,Score\r\nana,1,17\r\nben,,\r\n"
    assert "in marks" in filled.notices


def test_cells_that_are_left_alone(tmp_path):
    roster = "Name,Score\nana,EX\nben,4\ncy,5\ndi,INC\ned,6\n"
    grades = [grade("ana"), grade("cy", None, "", "unreadable"), grade("di")]
    filled = fill(tmp_path, roster, [*grades, grade("ed", status="review")])
    assert filled.cells == ["EX", "4", "5", "INC", "6"]
    for notice in ("(excused): ana", "(staff entered it): ben, cy, ed", "holds text): di"):
        assert notice in filled.notices
    assert "It has 6, and the work earns 17." in filled.notices
    assert [g.status for g in filled.grades if g.student == "cy"] == ["graded"]  # as 5 of 20


def test_a_locked_moodle_grade(tmp_path):
    assert fill(tmp_path, MOODLE.replace("Yes", "No", 1), grades_from("moodle")).cells[:2] == [
        "",
        "10",
    ]


def test_some_lessons_but_not_all(tmp_path):
    grades = [grade(name, 20) for name in ("ana", "ben", "cy")]
    grades += [grade("ana", 10, "04_house"), grade("cy", None, "04_house", "unreadable")]
    filled = fill(tmp_path, "Name,Lab (out of 100)\nana,\nben,\ncy,\n", grades)
    assert filled.cells == ["75", "50", ""]
    assert "(it is held for review): cy" in filled.notices


@pytest.mark.parametrize("cell", ["9" * 400, "9" * 13, "1e400", "nan"])
def test_a_number_that_is_no_grade_is_text(tmp_path, cell):
    filled = fill(tmp_path, f"Name,Lab 3\nana,{cell}\n", [grade("ana")])
    assert (filled.cells, filled.grades[0].score) == ([cell], 17)


def test_halves_round_up(tmp_path):
    assert fill(tmp_path, "Name,Score /10\nana,", [grade("ana", 5.35)]).cells == ["2.68"]


def test_namesakes_are_told_apart_by_id_or_not_at_all(tmp_path):
    roster = "Name,ID\nLi Wei,00123\nWei Li,900124\n"
    filled = fill(tmp_path, roster, [grade("li_wei")])
    assert (filled.cells, len(filled.grades)) == (["", ""], 1)
    assert "It may be `Li Wei` or `Wei Li`." in filled.notices
    assert fill(tmp_path, roster, [grade("123", 1), grade("li_wei_900124", 2)]).cells == ["1", "2"]


def test_two_submitters_never_share_a_row(tmp_path):
    filled = fill(tmp_path, "Name\nAna Li\n", [grade("Ana Li#1"), grade("Ana Li#2")])
    assert filled.cells == [""]
    assert "who these are: `Ana Li (1)`, `Ana Li (2)`" in filled.notices


def test_another_canvas_id_is_another_person(tmp_path):
    filled = fill(tmp_path, CANVAS, [grade("riveraana", lms="canvas", lms_id="7")])
    assert filled.cells == ["", "", ""]
    assert (
        "Not on the roster, so not in the gradebook; their work is kept: `riveraana`"
        in filled.notices
    )


def test_a_misspelling_is_suggested_but_not_matched(tmp_path):
    filled = fill(tmp_path, CANVAS, [grade("ana_riviera")])
    assert filled.cells == ["", "", ""]
    assert "It may be `Ana Rivera`." in filled.notices
