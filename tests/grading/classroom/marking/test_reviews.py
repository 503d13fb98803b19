"""The review pages, and what staff and students see of private checks."""

import json
import re
import sqlite3
import zipfile
from contextlib import ExitStack

import pytest

from tests.courses import hand_in
from tests.grading.classroom import pretend
from tests.grading.classroom.pretend import THREE, notebook


def test_a_review_is_refused_changed_undone_and_accepted(term):
    term.add_class([notebook(earns=16, flagged=True), notebook()])
    pat = term.marker()
    for wrong in ("21", "-1", "nan", "ten"):
        assert "not a number from 0 to 20" in pat.review("s1", score=wrong, comment="x")
    assert "needs a comment" in pat.review("s1", score=19)
    assert "Nothing is left to review" in pat.review("s1", score=19, comment="A colon.")
    assert "1 to review" in pat.send("undo")
    pat.submit("review", action="settle")
    term.publish()
    assert term.row("s1") == "16/20 graded" and "Reviewed by Pat" in term.notes("s1")


def test_rows_that_share_a_cause_are_accepted_at_once(term):
    term.add_class([notebook(earns=n, flagged=True) for n in range(1, 21)] + [notebook()])
    term.run(term.put("s1.ipynb", notebook(earns=2, flagged=True)))
    pat = term.marker()
    assert "20 rows share this" in pat.review("s2")
    assert "Accept all 20" in pat.open("causes")
    term.marker("Sam").review("s3", score=0, comment="Copied.")
    assert "have changed since" in pat.submit(r"cause-\w+", action="accept")
    pat.open("causes")
    pat.submit(r"cause-\w+", action="accept")
    term.publish()
    assert term.row("s1") == "2/20 review"  # nothing orders its two attempts
    assert term.column("Lab")[1:5] == ["1", "0", "2", "2.5"]
    assert "Accept all 19" in pat.send("undo")


def test_reviews_are_shared_out_too(term):
    term.add_class([notebook(flagged=True)] * 3, sections="AAB")
    pat, sam = term.marker(), term.marker("Sam")
    assert "<h2>S1" in pat.open("review") and "<h2>S2" in sam.open("review")
    pat.open(f"shares?lesson={THREE}")
    pat.submit("split", markers="Pat, Sam", by="section")
    assert "1 to review, and 2 with others" in sam.open("./")
    assert "<h2>S3" in sam.open("review")
    assert "Help Pat, who has 2 left" in sam.submit("review", action="settle")
    sam.open("review?share=Pat")
    assert "<h2>S2" in sam.submit("review", action="settle")


def test_a_comment_on_a_line_is_not_written_over(term):
    term.add_class([notebook(flagged=True)])
    pat, sam, form = term.marker(), term.marker("Sam"), r"line-[\w-]+"
    pat.review("s1")
    sam.review("s1")
    assert "no line 9" in pat.submit(form, line=9, text="Far.")
    pat.submit(form, line=1, text="Mine.")
    assert "Pat has commented on line 1" in sam.submit(form, line=1, text="No, mine.")
    assert "Mine." not in pat.submit(form, line=1, text="", was="Mine.")


def test_a_step_that_the_disk_refuses_is_forgotten(term, monkeypatch):
    term.add_class([notebook(flagged=True)])
    pat = term.marker()

    def fail(*given):
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch, pytest.raises(sqlite3.OperationalError):
        patch.setattr("grading.classroom.marking.reviews._first_free", fail)
        pat.review("s1", score=1, comment="Lost.")
    assert "Lost." not in pat.review("s1")
    pat.review("s1", score=2, comment="Kept.")
    assert "Kept." in pat.review("s1")


PRIVATE = """\
from grading import expect, private_checks
extra = private_checks("03_deck", "deck")
@extra.check(points=5)
def more(Deck):
    "One more"
    secret = len(Deck()) * 7919
    expect(secret, 4711)
"""


def test_only_staff_see_a_private_example_until_the_policy_shows_it(tmp_path):
    def handed_back():
        with zipfile.ZipFile(term.folder / "return" / f"{THREE}.zip") as returned:
            cells = json.loads(returned.read("s1_1_1001_lab.ipynb"))["cells"]
        return [term.read("feedback/s1.html"), str(cells)]

    term = pretend.Term(tmp_path, stack := ExitStack())  # with the real grader
    work = hand_in(tmp_path / "week" / "s1_1_1001_lab.ipynb")
    term.run(work.parent, "--exercises", term.put("private.py", PRIVATE))
    with stack:
        pat = term.marker()
        for page in (pat.review("s1"), pat.open(f"answer?lesson={THREE}&question=whole-code")):
            assert "secret" in page and "4711" in page and "One more (private)" in page
    assert not any("secret" in text or "4711" in text for text in handed_back())
    term.run(policy="version = 1\n[lessons.01_card]\nshow_private_checks = true")
    assert not any("secret" in text for text in handed_back())
    term.run(policy=f"version = 1\n[lessons.{THREE}]\nshow_private_checks = true")
    assert all("secret" in text and "4711" in text for text in handed_back())


@pytest.mark.parametrize(("failing", "is_suspect"), [(19, True), (12, False)])
def test_a_check_that_nearly_all_fail_is_named_first(term, monkeypatch, failing, is_suspect):
    def one_check(points, score, code):
        check = pretend.CheckResult("odd", "Deals", 20, "passed" if score else "failed")
        return [pretend.ExerciseResult("deck", "Deck", [check], code)]

    monkeypatch.setattr(pretend, "exercises_worth", one_check)
    said = term.add_class([notebook(earns=0)] * failing + [notebook()] * (20 - failing))
    warning = "19 of 20 students fail “Deals”"
    assert said.startswith(warning) == (warning in term.read("report.html")) == is_suspect
    assert bool(re.search("Make sure that the check is right", said)) == is_suspect
