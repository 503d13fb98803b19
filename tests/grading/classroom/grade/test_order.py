"""Order is no evidence, a penalty needs evidence, and a lesson counts once it was set."""

from contextlib import ExitStack

import pytest

from tests.courses import SAMPLE, cardgrade, table
from tests.grading.classroom.grade.canvas_class import IDS, POLICY, export, upload, week
from tests.grading.classroom.pretend import ONE, THREE, TWO, Term, notebook


def test_an_early_file_makes_nobody_late(course):
    course.run(course.put("ana.ipynb", notebook(ONE, note="ana", words="As ana sees it.")))
    course.run(course.put("download", week(1, ONE) | week(2, TWO)))
    assert course.column("Lab 1") == course.column("Lab 2") == ["10"] * 4
    assert course.column("Labs") == ["100"] * 4


@pytest.mark.parametrize(
    "commands",
    [
        ["all/1", "all/2", "all/3", "mail/cy.ipynb", "mail/di.ipynb"],
        ["mail/di.ipynb", "all/3", "mail/cy.ipynb", "all/2", "all/1"],
        ["all/1 all/2 all/3 mail/cy.ipynb", "mail/di.ipynb"],
        ["all/1", "all/2", "all/3", "mail/cy.ipynb mail/di.ipynb"],
        ["all", "mail"],
        ["all/1", "all", "all", "mail"],
    ],
)
def test_the_same_gradebook_every_way(course, commands):
    weeks = {1: week(1, ONE, earns=18), 2: week(2, TWO), 3: week(3, THREE, earns=16)}
    del weeks[1][f"cy_3_103_{ONE}.ipynb"], weeks[2][f"di_4_204_{TWO}.ipynb"]
    del weeks[3][f"bo_2_302_{THREE}.ipynb"]
    weeks[3].update([upload("bo", 302, late=True)])
    for number, files in weeks.items():
        course.put(f"all/{number}", files)
    course.put("mail", {"cy.ipynb": notebook(ONE, 14), "di.ipynb": notebook(TWO, 12)})
    for paths in commands:
        course.run(*(course.root / path for path in paths.split()))
    assert [course.column(title) for title in ("Lab 1", "Lab 2", "Lab 3", "Labs")] == [
        ["9", "9", "7", "9"],
        ["10", "10", "10", "6"],
        ["8", "9", "8", "8"],
        ["90", "93.33", "83.33", "76.67"],
    ]


def test_the_same_parent_folder_each_week(course):
    for number, lesson in enumerate((ONE, TWO, THREE), 1):
        course.run(course.put(f"all/{number}", week(number, lesson)).parent)
    assert course.column("Labs") == ["100"] * 4


@pytest.mark.parametrize("order", [("old", "new"), ("new", "old")])
def test_times_decide_between_two_downloads(term, order):
    def attempt(user, day, earns):
        return f"Lab 3_{user}_attempt_2026-03-{day:02}-10-00-00_a.ipynb", notebook(earns=earns)

    policy = 'version = 1\ntime_zone = "UTC"\n[late]\npercent_per_day = 10\n'
    term.put("old", dict([attempt("ana", 2, 12), attempt("bo", 3, 18)]))
    term.put("new", dict([attempt("ana", 3, 19), attempt("bo", 7, 18), attempt("cy", 7, 20)]))
    for name in order:
        term.run(term.root / name, policy=f"{policy}[lessons.{THREE}]\ndue = 2026-03-04")
    rows = [term.row(student) for student in ("ana", "bo", "cy")]
    assert rows == ["19/20 graded", "18/20 graded", "14/20 graded"]


def test_a_lesson_that_was_only_touched_does_not_count(course):
    folders = {f"{name}/my-lessons/{ONE}.ipynb": notebook(ONE) for name in IDS}
    touched = notebook(TWO, earns=0, note="print('hello')")
    folders |= {f"{name}/my-lessons/{TWO}.ipynb": touched for name in ("ana", "bo", "cy")}
    course.run(course.put("download", folders))
    assert (course.column("Labs"), course.row("ana", TWO)) == (["100"] * 4, None)


def test_half_the_class_working_ahead_does_not_set_a_lesson(course):
    course.run(course.put("1", week(1, ONE)))
    course.run(course.put("early", {f"{name}.ipynb": notebook(TWO, 8) for name in ("ana", "bo")}))
    assert course.column("Labs") == ["100"] * 4
    course.run("--lesson", TWO)
    assert course.column("Labs") == ["70", "70", "50", "50"]


def test_old_work_in_a_later_download_is_held_only_under_a_penalty(course):
    first = week(1, ONE)
    del first[f"di_4_104_{ONE}.ipynb"]
    course.run(course.put("1", first), course.put("2", week(2, TWO) | dict([upload("di", 9, ONE)])))
    assert (course.row("di", ONE), course.column("Lab 1")[3]) == ("20/20 review", "")
    course.run(policy=POLICY.replace("marked_late_percent = 10", ""))
    assert (course.row("di", ONE), course.column("Lab 1")[3]) == ("20/20 graded", "10")


@pytest.mark.parametrize("lesson", [(), ("--lesson", THREE)])
def test_out_and_course_agree_on_the_sample(tmp_path, lesson):
    for option in ("--out", "--course"):
        cardgrade("run", SAMPLE / "week-1", *lesson, option, tmp_path / option[2:])
    rows = table(tmp_path / "out" / "grades.csv")
    assert rows and rows == table(tmp_path / "course" / "grades.csv")


def test_out_and_course_give_one_gradebook(term):
    download = term.put(
        "download", dict(upload(name, id, late=id == 2) for name, id in IDS.items())
    )
    with ExitStack() as stack:
        alone = Term(term.root, stack, "alone")
        alone.mode = "--out"
        for folder in (term, alone):
            folder.run(download, roster=export(), policy=POLICY)
    for name in ("grades.csv", "totals.csv"):
        assert term.read(name) == alone.read(name)
    assert term.column("Lab 3") == alone.column("Lab 3") == ["10", "9", "10", "10"]
    assert "Labs" not in alone.read("gradebook.csv")  # one week's work is not the term's total


@pytest.mark.parametrize("commands", [["mail"], [f"mail/ana_{ONE}.ipynb", f"mail/ana_{TWO}.ipynb"]])
def test_a_loose_file_that_earns_nothing_was_handed_in(course, commands):
    course.put("mail", {f"ana_{ONE}.ipynb": notebook(ONE, 0), f"ana_{TWO}.ipynb": notebook(TWO)})
    for path in commands:
        course.run(course.root / path)
    assert course.row("ana", ONE) == "0/20 graded"


def test_an_idle_notebook_is_passed_over_though_an_earlier_submission_had_that_lesson(term):
    first, second = (f"Lab 3_ana_attempt_2026-03-0{day}-10-00-00" for day in (1, 2))
    files = {f"{first}_{TWO}.ipynb": notebook(TWO), f"{second}_{TWO}.ipynb": notebook(TWO, 0)}
    files |= {f"{start}_{THREE}.ipynb": notebook(THREE) for start in (first, second)}
    term.run(term.put("download", files))
    assert term.row("ana", TWO) == "20/20 graded"


def test_a_total_that_we_wrote_is_ours_though_other_lessons_count_now(course):
    course.run(course.put("1", week(1, ONE, earns=10)), course.put("2", dict([upload("ana", 9)])))
    uploaded = export([*IDS, "ed", "flo", "gus", "hal", "ivy"])  # lesson 1 no longer counts
    course.run("--lesson", THREE, roster=uploaded.replace("A,,,,", "A,,,,50", 1))
    assert course.column("Labs")[0] == "100"
