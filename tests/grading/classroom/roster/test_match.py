"""An ordinary evening's surprises: each gives the right cell, or `review` with the cause."""

import pytest

from grading.errors import InputError
from tests.grading.classroom.roster.rosters import (
    BLACKBOARD,
    CANVAS,
    MOODLE,
    fill,
    grade,
    grades_from,
    load,
)

EIGHT = "Name,Score /10\n" + "\n".join("abcdefgh")
OLD = "02_comparing_cards"


def in_review(filled):
    return {g.student: " ".join(g.staff_notes) for g in filled.grades if g.status == "review"}


def work(students, lesson="03_deck"):
    return [grade(student, 20, lesson) for student in students]


def from_lms(lms, name, number, score=17):
    return grade(name, score, lms=lms, lms_id=number, name=name if lms == "moodle" else "")


@pytest.mark.parametrize("right", [5, 6, 7])
def test_last_weeks_notebook_costs_nobody_else_anything(tmp_path, right):
    others = "abcdefgh"[right:]
    filled = fill(tmp_path, EIGHT, work("abcdefgh"[:right]) + work(others, OLD))
    assert filled.cells == ["10"] * right + [""] * len(others)
    assert "".join(in_review(filled)) == others
    assert f"It is {OLD}, and the class was set 03_deck" in in_review(filled)["h"]


def test_nor_does_handing_in_both_weeks(tmp_path):
    filled = fill(tmp_path, EIGHT, work("abcdefgh") + work("abcd", OLD))
    assert filled.cells == ["10"] * 8


def test_a_class_split_evenly_is_not_guessed_at(tmp_path):
    filled = fill(tmp_path, EIGHT, work("abcd") + work("efgh", OLD))
    assert filled.data is None
    assert "If the class was set it, run with --lesson 03_deck." in filled.notices


def test_a_lesson_counts_once_most_have_sent_it_or_staff_name_it(tmp_path):
    grades = work("abcdefgh") + work("abcdefg", OLD)
    inferred = fill(tmp_path, EIGHT, grades)
    assert (inferred.cells[-2:], in_review(inferred)) == (["10", "5"], {})
    named = fill(tmp_path, EIGHT, grades[:9], due=["03_deck", OLD])
    assert (named.cells, in_review(named)) == (["10"] + ["5"] * 7, {})


@pytest.mark.parametrize(
    "submitters",
    [
        [("Ana Rivera", "732"), ("José Müller", "731")],
        [("Ana Lopez", "731")],
        [("Team A", "731")],
    ],
)
def test_a_moodle_number_with_another_name_is_never_filled_in(tmp_path, submitters):
    filled = fill(tmp_path, MOODLE, [from_lms("moodle", *sender) for sender in submitters])
    assert filled.cells == ["", "", ""]
    assert len(in_review(filled)) == len(submitters)
    assert all("is for this assignment" in why for why in in_review(filled).values())


def test_a_moodle_name_with_an_unknown_number_is_reviewed(tmp_path):
    filled = fill(tmp_path, MOODLE, [from_lms("moodle", "Ana Rivera", "9")])
    assert filled.cells == ["", "", ""]
    assert "by name alone" in in_review(filled)["Ana Rivera"]


@pytest.mark.parametrize("name", ["Rivera, Ana", "Team A-Ana Rivera", "Ana", "Participant"])
def test_other_ways_to_write_a_moodle_name_are_no_alarm(tmp_path, name):
    filled = fill(tmp_path, MOODLE, [from_lms("moodle", name, "731")])
    assert (filled.cells, in_review(filled)) == (["8.5", "", ""], {})


def test_anonymous_marking_in_moodle(tmp_path):
    roster = "Identifier,Status,Grade,Maximum Grade\nParticipant 731,Submitted,,10.00\n"
    filled = fill(tmp_path, roster, [from_lms("moodle", "Participant", "731")])
    assert (filled.cells, in_review(filled)) == (["8.5"], {})


def test_a_stranger_from_no_lms_is_reviewed(tmp_path):
    assert list(in_review(fill(tmp_path, EIGHT, work("abcdefgz")))) == ["z"]
    assert in_review(fill(tmp_path, EIGHT, work("abcdefghz")))["z"].startswith(
        "This name is not on"
    )


TEAMS = """\
Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed
Participant 1,Ana Rivera,Submitted,Team A,,10.00,Yes
Participant 2,José Müller,Submitted,Team B,,10.00,Yes
Participant 3,Ben Okafor,Submitted,Team A,,10.00,Yes
Participant 4,Cy Diaz,No submission,Team C,,10.00,Yes
"""


def test_each_member_of_a_moodle_group_gets_its_grade(tmp_path):
    grades = [from_lms("moodle", "Team A", "2"), from_lms("moodle", "Team B", "1", 10)]
    filled = fill(tmp_path, TEAMS, grades)
    assert filled.cells == ["8.5", "5", "8.5", ""]
    assert [(g.student, g.lms_id, g.status) for g in filled.grades] == [
        ("Ana Rivera", "1", "graded"),
        ("Ben Okafor", "3", "graded"),
        ("Cy Diaz", "4", "missing"),
        ("José Müller", "2", "graded"),
    ]
    assert filled.grades[1].notes == ["This is the work of the group `Team A`."]


def test_two_groups_of_one_name_are_left_to_the_instructor(tmp_path):
    grades = [from_lms("moodle", "Team A", number) for number in "78"]
    filled = fill(tmp_path, TEAMS, grades)
    assert (filled.cells, list(in_review(filled))) == ([""] * 4, ["Ana Rivera", "Ben Okafor"])


def test_a_group_column_does_not_share_out_a_students_own_work(tmp_path):
    filled = fill(tmp_path, "ID,Group\n1,2\n2,1\n3,1\n", [grade("1")])
    assert filled.cells == ["17", "", ""]


def with_details(folder, other, grades):
    return fill(folder, CANVAS, grades, details=other).cells


def test_a_canvas_group_needs_its_members_listed(tmp_path):
    team = [from_lms("canvas", "team1", "4821")]
    assert "Group column" in in_review(fill(tmp_path, CANVAS, team))["team1"]
    groups = (
        "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id\n"
        '"Rivera, Ana",4821,S001,arivera,A,Team 1,7,\n'
        '"Müller, José",4822,S002,jmuller,A,Team 2,8,\n'
        '"Okafor, Ben",4823,S003,bokafor,A,Team 1,7,\n'
    )
    assert with_details(tmp_path, groups, team) == ["8.5", "", "8.5"]
    with pytest.raises(InputError, match="Only the first --roster is filled in"):
        with_details(tmp_path, "Name\nAnother Section\n", team)


GITHUB = """\
"identifier","github_username","github_id","name","group_name"
"Ana Rivera","ana-codes","11","","reds"
"jmuller","Pepe99","12","Pepe",""
"S003","","","","reds"
"""


def test_github_classroom(tmp_path):
    logins = [from_lms("github", "ana-codes", "ana-codes"), from_lms("github", "pepe99", "pepe99")]
    assert fill(tmp_path, GITHUB, logins).cells == ["17", "17", ""]
    assert fill(tmp_path, GITHUB, [from_lms("github", "reds", "reds")]).cells == ["17", "", "17"]
    assert with_details(tmp_path, GITHUB, logins) == ["8.5", "8.5", ""]


@pytest.mark.parametrize(
    "cell", ["Needs Grading(12.00)", "In Progress(9.00)", "Needs Marking (9)", "À noter(9,00)"]
)
def test_a_blackboard_attempt_beside_an_earlier_grade(tmp_path, cell):
    filled = fill(tmp_path, BLACKBOARD.replace("Needs Grading", cell), grades_from("blackboard"))
    assert filled.cells == ["8.5", "10", ""]
    assert in_review(filled) == {}


def test_a_blackboard_exemption_may_show_a_grade(tmp_path):
    roster = BLACKBOARD.replace("Needs Grading", "Exempt(9.00)")
    filled = fill(tmp_path, roster, grades_from("blackboard"))
    assert filled.cells == ["Exempt(9.00)", "10", ""]
    assert "(excused): Ana Rivera" in filled.notices


@pytest.mark.parametrize(("cell", "why"), [("N/A", "not set this work"), ("EX", "excused")])
def test_whoever_owes_no_work_is_not_missing(tmp_path, cell, why):
    roster = CANVAS.replace("bokafor,Sec A,", f"bokafor,Sec A,{cell}")
    filled = fill(tmp_path, roster, grades_from("canvas"))
    assert filled.cells == ["8.5", "10", cell]
    assert [row.status for row in filled.grades] == ["graded", "graded"]
    assert f"({why}): Ben Okafor" in filled.notices


@pytest.mark.parametrize(
    ("cell", "student"),
    [
        ("12345", "0012345"),
        ("0012345", "12345"),
        ("1.23E+08", "123456789"),
        ("1,23457E+11", "ana_123456789012"),
        ("1.3E+08", "125000000"),
        ("123,456,789", "123456789"),
        ("12345.00", "12345"),
    ],
)
def test_ids_that_excel_changed(tmp_path, cell, student):
    assert fill(tmp_path, f'ID\n"{cell}"\n9.87E+08\n7\n', [grade(student)]).cells == ["17", "", ""]
    roster = BLACKBOARD.replace("arivera", cell)
    number = student.removeprefix("ana_")
    assert fill(tmp_path, roster, [from_lms("blackboard", number, number)]).cells[0] == "8.5"


def test_an_exact_id_beats_one_that_excel_may_have_changed(tmp_path):
    assert fill(tmp_path, "ID\n012\n12\n", [grade("12", 1), grade("012", 2)]).cells == ["2", "1"]


def test_a_rounded_id_that_fits_several_names_the_cause(tmp_path):
    roster = "Name,ID\nAna Li,1.23E+08\nBo Wu,1.23E+08\n"
    filled = fill(tmp_path, roster, [grade("123456789"), grade("bo_wu_123456000", 5)])
    assert (filled.cells, list(in_review(filled))) == (["", "5"], ["123456789"])
    assert "a spreadsheet has rounded long ids, as in 1.23E+08" in filled.notices
    two = fill(tmp_path, "ID\n1.23E+08\n", [grade("123456789"), grade("123000001")])
    assert (two.cells, len(in_review(two))) == ([""], 2)
    with pytest.raises(InputError, match=r"rounded long ids, as in 1\.23E\+08 on lines 4 and 5"):
        load(tmp_path, CANVAS.replace("4821", "1.23E+08").replace("4822", "1.23E+08"))


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        *((heading, "85") for heading in ("Lab3/100", "Lab 3 (%)", "Lab 3 [100]", "Lab 3 (100%)")),
        *((heading, "85") for heading in ("Percent", "Grade in %", "Lab 3（100）", "Score%")),
        *(
            (heading, "34")
            for heading in ("Lab 3 / 40", "Lab 3 (max. 40)", "Lab 3 - 40 pts", "Mark/40")
        ),
        ("Lab 3 (out of 12)", "10.2"),
        ("Lab 3 (12 points)", "10.2"),
        *((heading, "17") for heading in ("Lab 3", "Lab 100", "Lab 3 (2026)", "HW 3/10/2026")),
    ],
)
def test_a_heading_gives_the_maximum(tmp_path, heading, cell):
    assert (
        fill(tmp_path, f"Name,{heading}\nana,\n", [grade("ana")])
        .data.decode()
        .endswith(f"ana,{cell}\n")
    )


@pytest.mark.parametrize("heading", ["Lab 3/4", "Lab 3 (20%)", "Lab (3)"])
def test_a_number_that_may_be_no_maximum_is_asked_about(tmp_path, heading):
    with pytest.raises(InputError, match="may or may not be out of"):
        load(tmp_path, f"Name,{heading}\nana,\n")
    assert fill(tmp_path, f"Name,{heading},Max\nana,,40\n", [grade("ana")]).cells == ["34"]


def test_a_filled_column_of_percentages_is_not_written_over(tmp_path):
    filled = fill(tmp_path, "Name,Attendance (%)\nana,90\n", [grade("ana")])
    assert filled.data == b"Name,Attendance (%),Score\nana,90,17\n"


def test_marks_tell_thai_names_apart_but_not_polish_ones(tmp_path):
    filled = fill(tmp_path, "Name\nมาลี\nมาลา\nมาลิ\nŁucja Żak\n", [grade("มาลิ"), grade("lucja_zak")])
    assert filled.cells == ["", "", "17", "17"]


@pytest.mark.parametrize(("name", "encoding"), [("É. Roux", "cp1252"), ("Jiří", "cp1250")])
def test_a_guessed_code_page_is_shown_and_can_be_corrected(tmp_path, name, encoding):
    data = f"Name\n{name}\n".encode(encoding)
    assert "--encoding" in load(tmp_path, data).notices[0]
    roster = load(tmp_path, data, encoding=encoding)
    assert (roster.people[0].name, roster.notices) == (name, [])
    with pytest.raises(InputError, match="not text in utf-8"):
        load(tmp_path, data, encoding="utf-8")
