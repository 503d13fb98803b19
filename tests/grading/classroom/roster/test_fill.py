from dataclasses import replace

import pytest

from grading.classroom.lms import LMS_BY_ID
from tests.grading.classroom.roster.rosters import (
    BLACKBOARD,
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
            replace(each, name=n)
            for each, n in zip(grades, ["Ana Rivera", "José Müller"], strict=True)
        ]
    filled = fill(tmp_path, ROSTERS[roster], grades)
    assert filled.cells == ["8.5", "10", ""]
    assert [g.name for g in filled.grades if g.status == "missing"] == ["Ben Okafor"]
    assert {g.name for g in filled.grades} == {"Ana Rivera", "José Müller", "Ben Okafor"}


def test_only_the_grade_cells_change(tmp_path):
    expected = CANVAS.replace(",,71", ",8.5,71").replace(",,80", ",10,80")
    assert fill(tmp_path, CANVAS, grades_from("canvas")).data == expected.encode()
    expected = BLACKBOARD.replace("Needs Grading", "8.5").replace('124","",""', '124","","10"')
    filled = fill(tmp_path, BLACKBOARD.encode("utf-16"), grades_from("blackboard"))
    assert filled.data == expected.encode("utf-16")


def test_a_plain_roster_gains_a_column(tmp_path):
    filled = fill(tmp_path, "Username,Year\r\nana,1\r\nben\r\n", [grade("ANA")])
    assert filled.data == b"Username,Year,Score\r\nana,1,17\r\nben,,\r\n"
    assert "nothing was scaled" in filled.notices


def test_cells_that_are_left_alone(tmp_path):
    roster = "Name,Score\nana,EX\nben,4\ncy,5\ndi,INC\ned,6\n"
    grades = [grade("ana"), grade("cy", None, "", "unreadable"), grade("di")]
    filled = fill(tmp_path, roster, [*grades, grade("ed", status="review")])
    assert filled.cells == ["EX", "4", "5", "INC", "17"]
    for notice in ("excused: ana", "handed in: ben", "unreadable: cy", "text: di", "ed (6 → 17)"):
        assert notice in filled.notices
    assert "Look at these before uploading: ed (03_deck)" in filled.notices
    assert [g.status for g in filled.grades if g.student == "cy"] == ["unreadable"]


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
    assert "0 for a lesson not handed in: ben (04_house)" in filled.notices


def test_halves_round_up(tmp_path):
    assert fill(tmp_path, "Name,Score /10\nana,", [grade("ana", 5.35)]).cells == ["2.68"]


def test_namesakes_are_told_apart_by_id_or_not_at_all(tmp_path):
    roster = "Name,ID\nLi Wei,00123\nWei Li,900124\n"
    filled = fill(tmp_path, roster, [grade("li_wei")])
    assert (filled.cells, len(filled.grades)) == (["", ""], 1)
    assert "line 2 or 3" in filled.notices
    assert fill(tmp_path, roster, [grade("123", 1), grade("li_wei_900124", 2)]).cells == ["1", "2"]


def test_two_submitters_never_share_a_row(tmp_path):
    filled = fill(tmp_path, "Name\nAna Li\n", [grade("Ana Li (1)"), grade("Ana Li (2)")])
    assert filled.cells == [""]
    assert "enter that grade yourself" in filled.notices


def test_another_canvas_id_is_another_person(tmp_path):
    filled = fill(tmp_path, CANVAS, [grade("riveraana", lms="canvas", lms_id="7")])
    assert filled.cells == ["", "", ""]
    assert "`riveraana` is not on the roster" in filled.notices


def test_a_misspelling_is_suggested_but_not_matched(tmp_path):
    filled = fill(tmp_path, CANVAS, [grade("ana_riviera")])
    assert filled.cells == ["", "", ""]
    assert "Is it Ana Rivera?" in filled.notices
