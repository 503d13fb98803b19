"""Rubrics that come with the lessons, and an instructor's own."""

import tomllib

import pytest

from grading.classroom.marking import rubrics
from grading.errors import InputError
from tests.grading.classroom.pretend import LESSONS, THREE, Term, notebook
from tests.programs import ROOT

SOLUTIONS = ROOT / "solutions"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("CARDLIB_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def test_every_question_has_a_rubric_and_a_model_answer(term):
    term.add_class([notebook()])
    course = term.marker().office.course
    wanted = {(name, id) for name, lesson in LESSONS.items() for id in lesson.questions}
    wanted.add(("13_your_game", "whole-code"))
    written = tomllib.loads((SOLUTIONS / "rubrics.toml").read_text(encoding="utf-8"))["lessons"]
    assert {(name, id) for name, own in written.items() for id in own} == wanted
    for name, id in wanted:
        (question,) = [question for question in course.questions(name) if question.id == id]
        assert rubrics.offers(SOLUTIONS, question)["lesson"].worth > 0
        model = rubrics.model_answer(SOLUTIONS, question)
        assert len(model) > 80 and "SOLUTION" not in model and "Your answer" not in model


def test_the_lessons_rubric_takes_one_click(term):
    term.add_class([notebook(words="One")])
    pat = term.marker()
    assert "A list can do things that a deck should not" in pat.question()
    pat.submit("take-lesson", action="lesson")
    pat.submit("mark", action=pat.button("Names something"))
    assert "2 of 2 marks" in pat.submit("mark", action=pat.button("offers what a game needs"))
    assert "take-lesson" not in pat.page


def test_ones_own_rubric_is_there_next_term(term, tmp_path):
    term.add_class([notebook(words="One")])
    pat = term.marker()
    pat.add_item("Très bien", 1.5)
    pat.submit("worth", points=3)
    pat.submit("keep", action="keep")
    later = Term(tmp_path, term._stack, "next")
    later.add_class([notebook(words="Two")])
    sam = later.marker("Sam")
    sam.question(THREE)
    sam.submit("take-saved", action="saved")
    assert "1.5 of 3 marks" in sam.submit("mark", action=sam.button("Très bien"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("version = 2", "version"),
        ("[lessons.a.b]\nitems = [['Why', inf]]", "<= 1000"),
        ("[lessons.a.b]\nitems = [['Why', 'two']]", "Expected `float`"),
        ("items = [", "Invalid value"),
    ],
)
def test_a_faulty_file_of_rubrics_is_named(tmp_path, text, cause):
    (tmp_path / "rubrics.toml").write_text(text)
    with pytest.raises(InputError, match=f"rubrics.toml.*{cause}"):
        rubrics.find_solutions(tmp_path)
