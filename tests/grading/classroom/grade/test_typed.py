"""What staff put in the LMS is a decision too, and an odd name is a question for a person."""

import pytest

from tests.grading.classroom.grade.canvas_class import IDS, POLICY, export, upload, week
from tests.grading.classroom.grade.test_decisions import cells, mark_everyone
from tests.grading.classroom.pretend import ONE, THREE, notebook
from tests.grading.classroom.reports.test_pages import words


def with_cells(lab_3=("",) * 4, labs=("",) * 4):
    head, points, *rows = export().split("\n")
    rows = [f"{row[:-1]}{one},{total}" for row, one, total in zip(rows, lab_3, labs, strict=True)]
    return "\n".join([head, points, *rows])


@pytest.fixture
def marked(course):
    """Everybody's cell was 8, and is 8.18 since the question was marked."""
    course.run(course.put("download", week(1, earns=16)))
    mark_everyone(course.marker())
    assert cells(course) == ["8.18"] * 4
    return course


def test_a_typed_number_that_an_earlier_gradebook_had_too_is_kept(marked):
    marked.run(roster=with_cells([8, 8.18, 8.18, 8.18]))
    assert (cells(marked)[0], marked.row("ana")) == ("8", "17.6/22 review")


def test_an_earlier_export_shows_what_was_uploaded(marked):
    marked.run(roster=with_cells([8.18] * 4))
    marked.run(roster=with_cells([8, 8, 8, 8.18]))
    assert cells(marked) == ["8", "8", "8", "8.18"]


def test_a_gradebook_that_was_never_uploaded_holds_nobody(marked):
    for numbers in ([8] * 4, [8.18] * 4, [8] * 4):  # the last is the first file, given again
        marked.run(roster=with_cells(numbers))
        assert (cells(marked), marked.row("ana")) == (["8.18"] * 4, "18/22 graded")


def test_a_marker_must_choose_between_two_numbers(course):
    course.run(course.put("download", week(1)), roster=with_cells([0, "", "", ""]))
    pat = course.marker()
    assert "checked" not in pat.review("ana").partition('name="typed"')[2].partition("</div>")[0]
    assert pat.review("ana", comment="").startswith("Refused: Choose between")
    pat.review("ana", typed="ours")
    assert cells(course)[0] == "10"


def test_a_typed_total_is_looked_at_again_when_another_lesson_counts(course):
    course.run(course.put("3", week(3, earns=10)), roster=with_cells(labs=[100, "", "", ""]))
    course.marker().review("ana", "term total", typed="keep")
    course.publish()
    assert "review" not in course.read("totals.csv")
    course.run(course.put("1", week(1, ONE)))
    assert course.read("totals.csv").splitlines()[1].endswith("review")


def test_an_excused_lesson_is_named_in_the_report_and_the_feedback(course):
    third = {name: data for name, data in week(3).items() if not name.startswith("ana")}
    downloads = course.put("1", week(1, ONE)), course.put("3", third)
    course.run(*downloads, roster=with_cells(["EX", "", "", ""]))
    assert f"without {THREE}, from which you were excused" in words(
        course.read("feedback/ana.html")
    )
    assert 'class="badge excused">E<' in course.read("report.html")


@pytest.mark.parametrize(
    "name", ["Nina Berg late", "Nina_Berg_Lab_2", "berg-nina-final", "NinaBerg2", "my homework"]
)
def test_an_emailed_file_with_an_odd_name_is_held(term, name):
    roster = "Name,Lab\nNina Berg,\nTom Hale,"
    work = {"Nina Berg.ipynb": notebook(earns=16), "Tom Hale.ipynb": notebook()}
    term.run(term.put("download", work), roster=roster)
    assert "needs a look" in term.run(term.put(f"{name}.ipynb", notebook(note="again")))
    assert ("It may be `Nina Berg`" in term.read("grades.csv")) == ("berg" in name.lower())


def test_an_extension_needs_no_date_where_the_lms_only_marks_work_late(course):
    extension = f'[[extensions]]\nstudent = "ana"\nlesson = "{THREE}"\ndays = 2\n'
    late = dict(upload(name, 100 + id, late=True) for name, id in IDS.items())
    course.run(course.put("download", late), policy=POLICY + extension)
    assert (course.row("ana"), course.row("bo")) == ("20/20 review", "18/20 graded")
