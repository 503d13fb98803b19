"""Each grade goes to the assignment that it is for, in whichever section."""

import pytest

from tests.grading.classroom.grade.canvas_class import IDS, export, upload, week
from tests.grading.classroom.pretend import ONE, THREE, TWO, notebook

POLICY = f"""version = 1
time_zone = "UTC"
[late]
percent_per_day = 10
[lessons.{ONE}]
due = "2026-03-04 23:59"
"""
FIRST = f"gradebook-{ONE}.csv"


def sheet(term, first, names=IDS, **days):
    """Each assignment has its own `first` number."""
    rows = [
        f'Participant {first + IDS[name]},{name},,10.00,Yes,"{days.get(name, 4)} March 2026 21:00"'
        for name in names
    ]
    head = (
        "Identifier,Full name,Grade,Maximum Grade,Grade can be changed,Last modified (submission)"
    )
    return "--roster", term.put(f"{first}-{'-'.join(names)}.csv", "\n".join([head, *rows]))


def files(first, lesson=ONE, **earned):
    return {
        f"{name}_{first + IDS[name]}_assignsubmission_file/{lesson}.ipynb": notebook(lesson, score)
        for name, score in earned.items()
    }


def test_each_sections_worksheet_is_filled_in(term):
    downloads = term.put("a", files(700, ana=20, bo=18)), term.put("b", files(700, cy=16, di=14))
    term.run(*downloads, *sheet(term, 700, ["ana", "bo"]), *sheet(term, 700, ["cy", "di"]))
    term.marker().review("bo", ONE, score=10, comment="Copied.")
    term.publish()
    assert term.column("Grade", FIRST) == ["10", "5"]
    assert term.column("Grade", f"gradebook-{ONE}-2.csv") == ["8", "7"]
    term.run(*sheet(term, 700))
    assert [path.name for path in term.folder.glob("gradebook*")] == [FIRST]


def test_a_new_grade_for_another_section_asks_for_its_export(course):
    head, points, *rows = export().split("\n")
    course.run(course.put("3", week(3, earns=14)))
    assert "new grades" not in course.run(roster="\n".join([head, points, *rows[:2]]))
    assert "lists them: `di`." in course.run(course.put("again", dict([upload("di", 900)])))
    assert "new grades" not in course.run(roster="\n".join([head, points, *rows[2:]]))


@pytest.mark.parametrize("order", [1, -1])
def test_work_in_an_assignment_for_late_work_is_graded_in_the_lessons_own(term, order):
    own = term.put("1", files(700, ana=20, bo=18, cy=16)), *sheet(term, 700)
    late = term.put("late", files(900, di=20)), *sheet(term, 900, di=6)
    said = [term.run(*given, policy=POLICY) for given in [own, late][::order]]
    assert "The grades go there" in said[-1]
    assert term.column("Grade", FIRST) == ["10", "9", "8", "8"]
    assert term.column("Identifier", FIRST)[0] == "Participant 701"


@pytest.mark.parametrize("mode", ["--out", "--course"])
def test_a_worksheet_waits_to_be_told_which_of_two_lessons_was_set(term, mode):
    term.mode, whole = mode, dict.fromkeys(IDS, 20)
    given = term.put("2", files(800, **whole) | files(800, TWO, ana=14, bo=14, cy=14, di=14))
    assert "with --lesson for each" in term.run(given, *sheet(term, 800))
    assert not list(term.folder.glob("gradebook*"))
    term.run(given, *sheet(term, 800), "--lesson", TWO)
    (path,) = term.folder.glob("gradebook*")
    assert term.column("Grade", path.name) == ["7"] * 4


def test_so_does_a_column_that_is_named_in_the_command(term):
    given = term.put("3", week(1, ONE) | week(3, earns=14)), "--column", "Lab 3"
    assert "with --lesson for each" in term.run(*given, roster=export())
    assert not list(term.folder.glob("gradebook*"))
    term.run(*given, "--lesson", THREE)
    assert term.column("Lab 3") == ["7"] * 4


def test_a_late_lesson_in_another_assignment_is_held_with_its_penalty(term):
    term.run(term.put("1", files(700, ana=20, bo=20, cy=20)), *sheet(term, 700), policy=POLICY)
    second = files(800, TWO, **dict.fromkeys(IDS, 20)) | files(800, di=18)
    term.run(term.put("2", second), *sheet(term, 800, di=6))
    assert (term.row("di", ONE), term.column("Grade", FIRST)[3]) == ("14/20 review", "")


def test_an_old_worksheet_that_came_with_new_work_does_not_date_it_for_good(term):
    term.run(term.put("1", files(700, ana=20, di=14)), *sheet(term, 700), policy=POLICY)
    again = term.put("again", files(700, ana=20, di=20))
    term.run(again, *sheet(term, 700))
    assert term.row("di", ONE) == "20/20 review"
    term.run(again, *sheet(term, 700, di=6))
    assert term.row("di", ONE) == "16/20 graded"


def test_an_earlier_lessons_worksheet_outlasts_downloads_that_carry_that_lesson(term):
    everyone = dict.fromkeys(IDS, 20)
    term.run(term.put("1", files(700, **everyone)), *sheet(term, 700))
    for name, carried in (("2", ["ana", "bo", "cy"]), ("again", ["bo", "cy"])):
        work = files(800, TWO, **everyone) | files(800, **dict.fromkeys(carried, 20))
        term.run(term.put(name, work), *sheet(term, 800, ana=len(name)))
    names = sorted(path.name for path in term.folder.glob("gradebook*"))
    assert names == [FIRST, f"gradebook-{TWO}.csv"]


def test_a_lesson_that_has_no_worksheet_is_named(term):
    term.run(term.put("1", files(700, ana=20, bo=20, cy=20)), *sheet(term, 700))
    said = term.run(term.put("2", files(800, TWO, ana=20, bo=20, cy=20)), *sheet(term, 700))
    assert f"Not in any gradebook: {TWO}" in said
