"""The marking server, used as its pages use it."""

import re
import shutil

import pytest

from tests.courses import DECK, Marker, cardgrade, grades, hand_in, marking, scores

QUESTION = "answer?lesson=03_deck&question=deck_or_list"
SCRIPT = "<script>alert(1)</script>"
NO_COLON = ("def deal(self):", f"def deal(self)  # {SCRIPT}")


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("graded")
    hand_in(folder / "week/ana.ipynb", words="It hides the list.")
    hand_in(folder / "week/bo.ipynb", words="it hides list", slip=True)
    hand_in(folder / "week/cy.ipynb", words=f"Not sure {SCRIPT}", slip=NO_COLON)
    hand_in(folder / "week/di.ipynb")
    cardgrade("run", folder / "week", "--course", folder / "term")
    return folder / "term"


@pytest.fixture
def course(graded, tmp_path):
    return shutil.copytree(graded, tmp_path / "term")


def row(course, student):
    found = grades(course)[student, DECK]
    return f"{found['score']}/{found['max_score']} {found['status']}"


def test_marks_add_survive_and_are_flagged_by_new_work(course, tmp_path):
    with marking(course) as address:
        pat = Marker(address)
        assert "2 students gave this answer" in pat.open(QUESTION)
        pat.submit("new-item", text="Says why", points="2")
        pat.submit("new-item", text="Vague", points="-0,5")
        pat.submit("mark", action="1")
        assert "1.5 of 2 marks" in pat.submit("mark", action="2", comment="Good.")
        pat.submit("item-2", text="Vague", points="-1")
    assert [row(course, each) for each in ("ana", "bo", "di")] == [
        "21/22 graded",
        "18/22 graded",
        "20/22 graded",
    ]
    assert "still to mark" in grades(course)["cy", DECK]["notes"]
    page = (course / "feedback" / "bo.html").read_text(encoding="utf-8")
    assert "Vague (−1)" in page and "Good." in page and "It hides the list" not in page

    before = scores(course)
    assert "0 grades moved" in cardgrade("run", "--course", course, "--seed", 5)
    assert scores(course) == before
    cardgrade("run", hand_in(tmp_path / "bo.ipynb", words="it hides list"), "--course", course)
    assert row(course, "bo") == "21/22 review"
    assert "New work came" in grades(course)["bo", DECK]["notes"]


def test_two_markers_do_not_overwrite_each_other(course):
    with marking(course) as address:
        pat, sam = Marker(address, "Pat"), Marker(address, "Sam")
        pat.open(QUESTION)
        pat.submit("new-item", text="Says why", points="2")
        here = f"{QUESTION}&at={re.search(r'at=([0-9]+)', pat.page)[1]}"
        sam.open(here)
        assert "by Pat" in pat.submit("mark", action="1")
        assert "Pat changed this" in sam.submit("mark", action="zero") and sam.status == 409
        assert "2 of 2 marks" in sam.open(here)
        assert "by Sam" in sam.submit("mark", action="zero")
        assert "Sam has changed that since" in pat.send("undo")
        assert "by Pat" in sam.send("undo")
        assert "nothing to undo" in sam.send("undo")
    assert row(course, "ana") == "22/22 graded"


def test_a_review_is_accepted_changed_and_undone(course):
    assert row(course, "cy") == "16/20 review"
    with marking(course) as address:
        pat = Marker(address)
        for wrong in ("21", "-1", "nan", "ten"):
            pat.open("review")
            assert "not a number from 0 to 20" in pat.submit("review", score=wrong, comment="x")
        pat.open("review")
        assert "Nothing is left" in pat.submit("review", score="19", comment="A colon.")
        assert "1 to review" in pat.send("undo")
        pat.submit("review", action="settle")
    assert row(course, "cy") == "16/20 graded"
    assert "Reviewed by Pat" in grades(course)["cy", DECK]["notes"]


def test_text_stays_text_and_other_sites_are_refused(course):
    with marking(course) as address:
        pat = Marker(address, SCRIPT)
        pat.open("review")
        pat.submit("line-1", line=1, text=SCRIPT)
        pat.open(QUESTION)
        pat.submit("new-item", text=SCRIPT, points="1")
        pat.submit("mark", action="forward")
        pat.submit("mark", action="1", comment=SCRIPT)
        for page in (
            pat.page,
            pat.open("review"),
            pat.open(QUESTION.replace("deck_or_list", "whole-code")),
        ):
            assert "<script>" not in page and "&lt;script&gt;" in page
        assert "default-src 'none'" in pat.headers["Content-Security-Policy"]

        pat.submit("hide", hide="yes")
        pages = [pat.open(each) for each in ("review", QUESTION, "everyone?lesson=03_deck")]
        assert re.findall(r".{20}\b(?:ana|bo|cy)\b[^=]", "".join(pages)) == []

        for headers in (
            {"Origin": "http://other.example"},
            {"Origin": "null"},
            {"Host": "other.example"},
        ):
            pat.open("undo", {}, headers)
            assert pat.status == 403
        stranger = Marker(address[:-2] + "-/" * (address[-2] != "-") + "_/" * (address[-2] == "-"))
        assert "address that" in stranger.open("review") and stranger.status == 403
        assert "not a page of this site" in pat.send("marker", back="//other.example")
    assert row(course, "cy") == "17/21 review"
    for page in (course / "feedback" / "cy.html", course / "report.html"):
        assert "<script>" not in page.read_text(encoding="utf-8")


def test_a_comment_is_no_zero_and_every_question_is_its_own(course, tmp_path):
    (tmp_path / "ed_03_deck.pdf").write_bytes(b"%PDF-1.4")
    project = hand_in(tmp_path / "ana.ipynb", "13_your_game", words="My game.")
    for path in (tmp_path / "ed_03_deck.pdf", project):
        cardgrade("run", path, "--course", course)
    with marking(course) as address:
        pat = Marker(address)
        pat.open(QUESTION)
        pat.submit("mark", comment="Excellent!")
        assert "Not marked" in pat.submit("new-item", text="Says why", points="2")
        assert "0 of 3 marked" in pat.page
        pat.submit("new-item", text="Clear", points="1")
        pat.submit("mark", action="forward", comment="Excellent!")
        pat.submit("mark", action="1")
        assert "add up to 3" in pat.submit("mark", action="2") and "1 of 3 marked" in pat.page

        pat.open("review")
        pat.submit("review", action="skip")
        assert "Nothing is left" not in pat.submit("review", score="20", comment="On paper.")
        pat.open("answer?lesson=13_your_game&question=whole-code")
        pat.submit("worth", points="4")
    assert (row(course, "ana"), row(course, "ed")) == ("20/22 review", "20/22 review")
    assert all("still to mark" in grades(course)[it, DECK]["notes"] for it in ("ana", "ed"))
    assert grades(course)["ana", "13_your_game"]["max_score"] == "24"
