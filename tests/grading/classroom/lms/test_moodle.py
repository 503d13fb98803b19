"""Our files, as a model of Moodle takes them."""

from datetime import timedelta

import pytest

from tests.grading.classroom.lms.moodle_model import DUE, FRENCH, Moodle
from tests.grading.classroom.lms.uploads import returned
from tests.grading.classroom.pretend import ONE, THREE, TWO, notebook

PER_DAY = f"""\
version = 1
time_zone = "UTC"
[late]
percent_per_day = 10
[lessons.03_deck]
due = "{DUE:%Y-%m-%d %H:%M}"
"""


def with_work(lesson=THREE, **settings):
    moodle = Moodle(**settings)
    moodle.submit(moodle.ana, notebook(lesson, 17))
    moodle.submit(moodle.jose, notebook(lesson, 20))
    return moodle


def upload(term, moodle):
    (path,) = term.folder.glob("gradebook*.csv")
    moodle.import_grades(term.read(path.name))
    return [participant.grade for participant in moodle.participants.values()]


def run(term, moodle, **given):
    return term.run(term.put("week", moodle.download()), roster=moodle.worksheet(), **given)


def test_the_model_skips_a_grade_after_feedback_as_moodle_does():
    moodle = with_work()
    filled = moodle.worksheet().removeprefix("\ufeff").replace(",,10.00", ",7,10.00")
    assert not moodle.import_feedback({"Ana_731_assignsubmission_file/a.html": ""})
    moodle.import_grades(filled)
    assert (moodle.ana.grade, moodle.jose.grade) == (None, 7)
    assert Moodle(version=3.9).import_feedback({"Ana_731_assignsubmission_file/a.html": ""})


@pytest.mark.parametrize("words", [None, FRENCH], ids=["English", "French"])
def test_grades_go_in_after_the_feedback_and_on_a_regrade(term, words):
    run(term, moodle := with_work(words=words))
    moodle.import_feedback(returned(term))
    assert upload(term, moodle) == [8.5, 10, None]
    term.run("--seed", 1)
    assert upload(term, moodle) == [8, 9.5, None]
    term.run("--seed", 2, roster=moodle.worksheet())
    assert upload(term, moodle) == [7.5, 9, None]


def test_an_upload_leaves_what_staff_did_since_the_export(term):
    run(term, moodle := with_work())
    moodle.set_grade(moodle.ben, 6)
    moodle.ana.comment = "See me."
    assert (upload(term, moodle), moodle.ana.comment) == ([8.5, 10, 6], "See me.")


def test_a_grade_that_was_changed_in_moodle_stays(term):
    run(term, moodle := with_work())
    upload(term, moodle)
    moodle.set_grade(moodle.ana, 9)
    term.run(roster=moodle.worksheet())
    assert (upload(term, moodle), term.row("Ana Rivera")) == ([9, 10, None], "18/20 review")


def test_an_earlier_weeks_file_leaves_a_grade_that_was_typed_since(term):
    run(term, first := with_work(ONE))
    upload(term, first)
    first.set_grade(first.ana, 9)
    add_week(term, THREE, 831)
    term.marker().review("José Müller", ONE, score=12, comment="Copied.")
    term.publish()
    first.import_grades(term.read(f"gradebook-{ONE}.csv"))
    assert (first.ana.grade, first.jose.grade) == (9, 6)


def add_week(term, lesson, first):
    moodle = with_work(lesson, first=first)
    term.run(term.put(lesson, moodle.download()), roster=moodle.worksheet())
    return moodle


def test_a_changed_grade_goes_up_with_the_next_week_and_then_leaves_typed_ones(term):
    first = add_week(term, ONE, 731)
    upload(term, first)
    term.marker().review("Ana Rivera", ONE, score=12, comment="Copied.")
    term.publish()
    add_week(term, TWO, 831)
    first.import_grades(term.read(f"gradebook-{ONE}.csv"))
    assert first.ana.grade == 6
    first.set_grade(first.ana, 9)
    add_week(term, THREE, 931)
    first.import_grades(term.read(f"gradebook-{ONE}.csv"))
    assert first.ana.grade == 9


def test_an_earlier_lessons_new_worksheet_goes_in_after_the_feedback(term):
    first = add_week(term, ONE, 731)
    add_week(term, TWO, 831)
    first.set_grade(first.ana, 5)
    term.run(roster=first.worksheet())
    term.marker().review("Ana Rivera", ONE, typed="ours")
    term.publish()
    first.import_feedback(returned(term, ONE))
    first.import_grades(term.read(f"gradebook-{ONE}.csv"))
    assert (first.ana.grade, first.jose.grade) == (8.5, 10)


@pytest.mark.parametrize("mode", ["--out", "--course"])
def test_the_worksheets_time_decides_lateness(term, mode):
    term.mode, moodle = mode, with_work()
    moodle.submit(moodle.jose, notebook(), days_late=3)
    run(term, moodle, policy=PER_DAY)
    assert upload(term, moodle) == [8.5, 7, None]
    assert "3 days late" in term.notes("José Müller")


def test_a_late_second_attempt_is_dated_by_its_own_worksheet(term):
    run(term, moodle := with_work(), policy=PER_DAY)
    moodle.submit(moodle.ana, notebook(THREE, 20), days_late=1)
    term.run(term.put("again", moodle.download()), roster=moodle.worksheet())
    assert upload(term, moodle) == [9, 10, None]


@pytest.mark.parametrize("words", [None, FRENCH], ids=["English", "French"])
def test_a_draft_is_held(term, words):
    moodle = with_work(words=words)
    moodle.ana.is_draft = True
    run(term, moodle)
    assert (upload(term, moodle), term.row("Ana Rivera")) == ([None, 10, None], "17/20 review")
    assert "draft" in term.notes("Ana Rivera")
    moodle.ana.is_draft = False
    term.run(roster=moodle.worksheet())
    assert upload(term, moodle) == [8.5, 10, None]


def test_late_work_whose_time_cannot_be_read_is_held(term):
    moodle = with_work(words=FRENCH)
    moodle.submit(moodle.jose, notebook(), days_late=3)
    run(term, moodle, policy=PER_DAY)
    assert (upload(term, moodle), term.row("José Müller")) == ([8.5, None, None], "20/20 review")
    assert "its time cannot be read" in term.notes("José Müller")


def test_an_extension_that_only_moodle_knows_costs_nothing_unseen(term):
    moodle = with_work()
    moodle.submit(moodle.jose, notebook(), days_late=3)
    moodle.jose.extension = DUE + timedelta(days=5)
    run(term, moodle, policy=PER_DAY)
    assert (upload(term, moodle), term.row("José Müller")) == ([8.5, None, None], "20/20 review")


@pytest.mark.parametrize("words", [None, FRENCH, FRENCH | {"Yes": "ใช่", "Grade": "คะแนน"}])
@pytest.mark.parametrize("decimals", [0, 3, 5])
def test_any_decimals_a_workflow_and_long_online_text(term, words, decimals):
    moodle = with_work(words=words, decimals=decimals, workflow=True)
    moodle.maximum, moodle.ana.online_text = 100, '<p>A "long"; text,\r\nout of</p>' * 6000
    moodle.jose.online_text = "Out of"
    run(term, moodle)
    assert upload(term, moodle) == [85, 100, None]
    term.run(roster=moodle.worksheet())
    assert term.row("Ana Rivera") == "17/20 graded"


@pytest.mark.parametrize("version", [3.9, 4.5])
def test_old_and_new_versions_take_the_feedback(term, version):
    run(term, moodle := with_work(version=version))
    assert moodle.import_feedback(returned(term)) == []
    assert "Ana Rivera" in moodle.ana.feedback["feedback.html"]
    assert "José Müller" in moodle.jose.feedback["feedback.html"]


def test_a_new_name_holds_only_that_student(term):
    moodle = with_work()
    week, moodle.ana.name = term.put("week", moodle.download()), "Nita Lopez"
    term.run(week, roster=moodle.worksheet())
    assert (upload(term, moodle), term.row("Ana Rivera")) == ([None, 10, None], "17/20 review")


def test_a_worksheet_takes_work_that_came_another_way(term):
    moodle, files = Moodle(), {"ana_rivera.ipynb": notebook(THREE, 17), "ben.ipynb": notebook()}
    term.run(term.put("mail", files), roster=moodle.worksheet())
    assert upload(term, moodle) == [8.5, None, 10]
    moodle.set_grade(moodle.jose, 4)
    term.run(roster=moodle.worksheet())
    assert term.row("José Müller") == "8/20 graded"


def test_next_weeks_worksheet_is_not_filled_with_this_weeks_late_file(term):
    run(term, first := with_work(ONE))
    term.run(term.put("ben.ipynb", notebook(ONE)), roster=Moodle(first=831).worksheet())
    assert upload(term, first) == [8.5, 10, 10]


def test_another_assignments_worksheet_is_held_until_the_right_one_comes(term):
    moodle = with_work()
    term.run(term.put("week", moodle.download()), roster=Moodle(first=831).worksheet())
    assert term.column("Grade", f"gradebook-{THREE}.csv") == ["", "", ""]
    assert "Check that the worksheet is for this assignment" in term.notes("Ana Rivera")
    term.run(roster=moodle.worksheet())
    assert upload(term, moodle) == [8.5, 10, None]


def test_a_student_who_goes_back_to_their_first_file_is_graded_on_it(term):
    moodle = with_work()
    for days, earns in ((-3, 17), (-2, 12), (-1, 17)):
        moodle.submit(moodle.ana, notebook(THREE, earns), days)
        run(term, moodle)
    assert term.row("Ana Rivera") == "17/20 graded"
