"""Our files, as a model of Canvas takes them."""

import pytest

from tests.courses import table
from tests.grading.classroom.lms.canvas_model import Canvas
from tests.grading.classroom.lms.uploads import returned
from tests.grading.classroom.pretend import ONE, THREE, notebook

ANA, JOSE, BEN = 4821, 4822, 4823
COLUMNS = """\
version = 1
[term]
column = "Labs"
[lessons.01_card]
column = "Lab 1"
[lessons.03_deck]
column = "Lab 3"
"""


def with_work(*others):
    canvas = Canvas("Lab 3", *others)
    canvas.submit("Lab 3", ANA, notebook(THREE, 17))
    canvas.submit("Lab 3", JOSE, notebook(THREE, 20))
    return canvas


def downloaded(term, canvas, title="Lab 3"):
    return term.put(f"download {len(list(term.root.iterdir()))}", canvas.download(title))


def upload(term, canvas, title="Lab 3"):
    canvas.import_grades(term.read("gradebook.csv"))
    return canvas[title].grades


@pytest.fixture
def canvas(term):
    """Two lessons are graded and uploaded. Ben has handed in only the first."""
    canvas = with_work("Lab 1", "Labs", "Midterm")
    for user in (ANA, JOSE, BEN):
        canvas.submit("Lab 1", user, notebook(ONE))
    weeks = downloaded(term, canvas, "Lab 1"), downloaded(term, canvas)
    term.run(*weeks, roster=canvas.export(), policy=COLUMNS)
    assert upload(term, canvas, "Labs") == {ANA: 9.25, JOSE: 10, BEN: 5}
    return canvas


def test_the_model_erases_a_grade_with_a_blank_as_canvas_does():
    canvas = Canvas("Midterm")
    export, canvas["Midterm"].grades[ANA] = canvas.export(), 8
    canvas.import_grades(export)
    assert canvas["Midterm"].grades == {}


def test_an_old_export_does_not_erase_the_midterm(term, canvas):
    canvas["Midterm"].grades[ANA] = 8
    term.run(term.put("u4823.ipynb", notebook()))
    assert upload(term, canvas) == {ANA: 8.5, JOSE: 10, BEN: 10}
    assert (canvas["Midterm"].grades, len(canvas.assignments)) == ({ANA: 8}, 4)


def test_an_excused_lesson_leaves_the_total_handed_in_or_not(term, canvas):
    canvas["Lab 3"].grades |= {ANA: "EX", BEN: "EX"}
    term.run(roster=canvas.export())
    assert upload(term, canvas) == {ANA: "EX", JOSE: 10, BEN: "EX"}
    assert canvas["Labs"].grades == {ANA: 10, JOSE: 10, BEN: 10}
    assert term.row("okaforben") is None


@pytest.mark.parametrize("mode", ["--out", "--course"])
def test_ex_needs_no_column_in_the_policy(term, mode):
    term.mode, canvas = mode, with_work()
    canvas["Lab 3"].grades |= {ANA: "EX", BEN: "EX"}
    term.run(downloaded(term, canvas), roster=canvas.export())
    assert upload(term, canvas) == {ANA: "EX", JOSE: 10, BEN: "EX"}
    assert "missing" not in term.read("grades.csv")
    owed = {row["name"]: row["max_score"] for row in table(term.folder / "totals.csv")}
    assert owed == {"Ana Rivera": "0", "José Müller": "20", "Ben Okafor": "0"}
    assert "(excused): Ben Okafor, Ana Rivera" in term.read("results.json")


def test_a_grade_typed_for_a_student_with_no_file_is_kept_and_counts(term, canvas):
    canvas["Lab 3"].grades[BEN] = 9
    term.run(roster=canvas.export())
    assert (upload(term, canvas)[BEN], canvas["Labs"].grades[BEN]) == (9, 9.5)
    assert term.row("okaforben") == "18/20 graded"


def test_a_grade_changed_in_canvas_is_kept_and_reviewed_once(term, canvas):
    canvas["Lab 3"].grades[ANA] = 9
    term.run(roster=canvas.export())
    assert term.row("riveraana") == "18/20 review"
    assert (upload(term, canvas)[ANA], canvas["Labs"].grades[ANA]) == (9, 9.25)
    term.marker().review("riveraana", typed="keep")
    term.publish()
    assert (upload(term, canvas)[ANA], canvas["Labs"].grades[ANA]) == (9, 9.5)
    term.run(roster=canvas.export())
    assert (term.row("riveraana"), upload(term, canvas)[ANA]) == ("18/20 graded", 9)


@pytest.mark.parametrize("column", [[], ["--column", "Lab 3"], ["--column", "Lab 3（5512）"]])
def test_a_heading_with_full_width_brackets_makes_no_new_assignment(term, column):
    canvas = with_work()
    export = canvas.export().replace(" (", "（").replace("(", "（").replace(")", "）")
    term.run(downloaded(term, canvas), *column, roster=export)
    assert (upload(term, canvas), len(canvas.assignments)) == ({ANA: 8.5, JOSE: 10}, 1)


def test_feedback_goes_under_the_newest_attachment(term):
    canvas = with_work()
    first = downloaded(term, canvas)
    canvas.submit("Lab 3", ANA, notebook(THREE, 17), "lab-1.ipynb")
    term.run(downloaded(term, canvas))
    term.run(first)
    assert canvas.reupload("Lab 3", returned(term)) == []
    assert sorted(user for user, _ in canvas["Lab 3"].comments) == [ANA, JOSE]


@pytest.mark.parametrize("name", ["text.html", "link.html", "lab.pdf"])
def test_work_that_canvas_takes_no_feedback_on_gets_a_page(term, name):
    canvas = with_work()
    canvas.submit("Lab 3", BEN, b"<html>I e-mailed it</html>", name)
    term.run(downloaded(term, canvas))
    assert canvas.reupload("Lab 3", returned(term)) == ["okaforben.html"]
    assert "<html" in returned(term)["okaforben.html"]


def test_a_second_upload_adds_comments_only_for_what_changed(term):
    canvas, changed = with_work(), term.folder / "return" / f"{THREE}-changed.zip"
    term.run(downloaded(term, canvas))
    assert not changed.exists()

    def commented_on():
        canvas["Lab 3"].comments.clear()
        assert canvas.reupload("Lab 3", returned(term, changed.stem)) == []
        return sorted(user for user, _ in canvas["Lab 3"].comments)

    canvas.submit("Lab 3", BEN, notebook(), late=True)
    term.run(downloaded(term, canvas))
    assert commented_on() == [BEN]
    term.marker().review("riveraana", score=19, comment="A fair point.")
    term.publish()
    term.run()
    assert commented_on() == [ANA, BEN]
    changed.unlink()
    term.run()
    assert not changed.exists()
    canvas.submit("Lab 3", JOSE, notebook(note="again"))
    term.run(downloaded(term, canvas))
    assert (commented_on(), len(returned(term))) == ([JOSE], 3)


@pytest.mark.parametrize(("mode", "status"), [("--out", 2), ("--course", 0)])
def test_anonymous_work_that_is_not_posted_says_what_to_do(term, mode, status):
    term.mode, canvas = mode, Canvas("Lab 3")
    canvas["Lab 3"].is_hidden = True
    week = term.put("week", {f"anon_x7Yz{n}_9900{n}_lab.ipynb": notebook() for n in (1, 2)})
    said = term.run(week, roster=canvas.export(), expect=status)
    assert "post the assignment's grades" in said
    assert not (term.folder / "gradebook.csv").exists()


@pytest.mark.parametrize("late", [False, True])
@pytest.mark.parametrize("group", ["team_1", "Team 1", "cs101_team_12", "lab_3_team_2"])
def test_each_member_of_a_numbered_group_gets_its_grade(term, group, late):
    canvas = Canvas("Lab 3")
    canvas.submit("Lab 3", ANA, notebook(THREE, 17), late=late, group=group)
    groups = f"login_id,group_name\nu{ANA},{group}\nu{JOSE},others\nu{BEN},{group}\n"
    export = "--roster", term.put("canvas.csv", canvas.export())
    term.run(downloaded(term, canvas), *export, roster=groups)
    assert upload(term, canvas) == {ANA: 8.5, BEN: 8.5}
    assert canvas.reupload("Lab 3", returned(term)) == []
