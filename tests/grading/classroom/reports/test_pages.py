import html
import re
from urllib.parse import unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grading.checking.reference import uses_reference
from grading.checking.workspace import Source
from grading.classroom.reports.listing import listing
from grading.classroom.reports.summary import LessonSummary
from grading.display.escaping import visible
from grading.results import ExerciseResult
from tests.grading import made_up_results as made_up
from tests.grading.classroom.pretend import write_reports
from tests.grading.made_up_results import HOSTILE, grade, run_of


def words(page):
    """What a reader sees of some HTML."""
    return html.unescape(re.sub(r"<style>.*?</style>|<[^>]*>", "", page, flags=re.DOTALL))


def lessons_of(run):
    return [LessonSummary("03_deck", "", run.grades)]


def read(path):
    return path.read_text(encoding="utf-8")


def test_feedback_holds_all_of_one_student_and_nothing_else(tmp_path):
    private = {"staff_notes": ["Same as zelda."], "file": "zelda and ana/lab.ipynb"}
    run = run_of(
        grade("ana", made_up.deck(crashes=True), notes=["One day late."], **private),
        grade("ana", made_up.label(), lesson="01_card", status="review"),
        grade("zelda", made_up.unstarted()),
        notices=["zelda is not on the roster."],
    )
    write_reports(run, tmp_path)
    page = read(tmp_path / "feedback" / "ana.html")
    assert "zelda" not in page
    for expected in (
        *made_up.TITLES.values(),
        "2 of 7 marks",
        "One day late.",
        "the score may change",
        "both hold the same list",
        "IndexError: pop from empty list",
        made_up.DECK_CODE,
    ):
        assert expected in words(page)


def test_a_students_text_stays_text_in_both_pages(tmp_path):
    fields = dict.fromkeys(["name", "file"], HOSTILE)
    notes = {"notes": [HOSTILE], "staff_notes": [HOSTILE]}
    row = grade(HOSTILE, made_up.hostile(), status="review", **fields, **notes)
    write_reports(run_of(row, grade("bo", status="unreadable"), notices=[HOSTILE]), tmp_path)
    for path in tmp_path.rglob("*.html"):
        page = read(path)
        assert "<script" not in page
        assert not set("\x1b\x00\u202e") & set(page)
    assert '<script>alert("x")</script>' in words(read(tmp_path / "report.html"))


@pytest.mark.parametrize(("size", "lessons"), [(1, 1), (8, 1), (8, 2), (8, 6)])
def test_the_report_links_to_every_page_and_loads_nothing(tmp_path, size, lessons):
    run = made_up.made_up_class(size, [f"0{n}_lesson" for n in range(lessons)])
    run.grades.append(grade("100% 张?", lesson="", status="unreadable", max_score=0))
    write_reports(run, tmp_path)
    page = read(tmp_path / "report.html")
    links = {tmp_path / unquote(link) for link in re.findall(r'href="([^#"][^"]*)"', page)}
    assert links == set((tmp_path / "feedback").iterdir())
    assert len(links) == size + 1
    for path in tmp_path.rglob("*.html"):
        assert not re.search(r"src=|url\(|<link|@import", read(path))


def test_the_report_says_what_to_teach_and_whom_to_see(tmp_path):
    run = run_of(
        grade("ana", made_up.deck(), status="review", notes=["Two different files."]),
        grade("bo", made_up.deck(), marked_late=True),
        notices=["Said once.", "Said once."],
    )
    write_reports(run, tmp_path)
    report = " ".join(words(read(tmp_path / "report.html")).split())
    assert "Two different files. · 1 row ana review 3 of 5" in report
    assert "2 students Every deck shares one list" in report
    assert "# expected 52, got 51" in report
    assert "marked late" in report
    assert report.count("Said once.") == 1


def test_a_lessons_figures():
    twice = made_up.deck()
    twice.checks[3] = made_up.check("deal() hands out the top card", made_up.shared_list())
    (lesson,) = lessons_of(
        run_of(
            grade("ana", made_up.label(), twice),
            grade("bo", made_up.label(), made_up.deck(shared=False)),
            grade("cy", made_up.label(True), made_up.deck(False, shuffles=True), score=3),
            grade("di", status="missing"),
        )
    )
    assert (lesson.mean, lesson.median) == (3, 3)
    assert [each.exercise for each in lesson.exercises] == ["A card's label", "Deck"]
    assert [each.states["failed"] for each in lesson.checks] == [2, 1, 1]
    assert [(each.diagnosis.id, each.students) for each in lesson.mistakes] == [
        ("space", ["ana", "bo"]),
        ("shared-list", ["ana"]),
    ]
    assert [each.student for each in lesson.struggling] == ["ana"]


def test_handing_in_the_finished_version_makes_no_check_look_hard():
    borrowed = made_up.deck()
    borrowed.notes.append(uses_reference("Deck", Source()))
    (lesson,) = lessons_of(run_of(grade("ana", made_up.deck()), grade("bo", borrowed)))
    for tally in (*lesson.checks, *lesson.exercises):
        assert tally.states == {"failed": 1, "not_started": 1}


@pytest.mark.parametrize(
    ("score", "band"), [(-1, 0), (0, 0), (0.3, 1), (2.1, 7), (2.99, 9), (3, 10), (4, 10)]
)
def test_score_bands(score, band):
    (lesson,) = lessons_of(run_of(grade("ana", score=score, max_score=3)))
    assert lesson.distribution.index(1) == band


def test_the_listing_is_numbered_coloured_and_marks_the_diagnosed_line():
    exercise = made_up.deck()
    page = listing(exercise)
    assert '<span data-line="2" class="blamed">    <span class="n">cards' in page
    assert '<span class="k">class</span>' in page
    assert '<span class="sd">        or with one of each.' in page
    exercise.first_line = 2
    assert "blamed" not in listing(exercise)
    assert 'data-line="21"' in listing(exercise)


@given(st.lists(st.sampled_from([*"\n\r\t\x0c\\#'\"{}<&f é", '"""', "'''", "def ", "x" * 2001])))
def test_the_listing_keeps_any_code_as_it_is(pieces):
    code = "".join(pieces[:25])
    assert words(listing(ExerciseResult("a", "A", [], code))) == visible(code).rstrip() + "\n"
