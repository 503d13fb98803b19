"""Undo takes back only one's own steps, and can be redone."""

import pytest

from tests.grading.classroom.pretend import notebook


@pytest.fixture
def pat(term):
    term.add_class([notebook(words="One"), notebook(words="Two")])
    marker = term.marker()
    marker.add_item("Says why", 2)
    return marker


def test_steps_are_undone_and_redone_in_order(term, pat):
    pat.give("s1", "Says why")
    term.marker("Sam").give("s2", "Says why")
    pat.give("s1", "no item applies")
    assert "2 of 2 marks" in pat.send("undo")
    assert "Not marked" in pat.send("undo") and "1 of 2 marked" in pat.page
    assert "2 of 2 marks" in pat.send("redo")
    assert "0 of 2 marks" in pat.send("redo")
    assert pat.send("redo") == "Refused: You have nothing to redo."
    assert "2 of 2 marks" in pat.send("undo")
    pat.submit("mark", comment="Something new.")
    assert pat.send("redo") == "Refused: You have nothing to redo."


def test_another_markers_change_is_never_undone(term, pat):
    sam = term.marker("Sam")
    pat.give("s2", "Says why")
    pat.give("s1", "Says why")
    sam.give("s1", "no item applies")
    assert "Sam changed or confirmed that since" in pat.send("undo")
    assert "Not marked" in pat.send("undo")  # the step before it
    assert "by Pat" in sam.send("undo")
    assert sam.send("undo") == "Refused: You have nothing to undo."


def test_the_same_mark_from_a_copy_is_not_undone(term, pat):
    copy = term.copy("sams")
    copy.marker("Sam").give("s1", "Says why")
    pat.give("s1", "Says why")
    term.merge(copy)
    assert "Sam changed or confirmed that since" in pat.send("undo")


def test_undoing_a_settlement_brings_the_dispute_back(term, pat):
    copy = term.copy("sams")
    pat.give("s1", "Says why")
    copy.marker("Sam").give("s1", "no item applies")
    term.merge(copy)
    lee = term.marker("Lee")
    for side in (0, 1):
        lee.open("disputes")
        assert "The markers agree" in lee.submit(r"dispute-\w+", side=side)
        assert "<b>Pat</b>" in lee.send("undo") and "<b>Sam</b>" in lee.page
        assert "The markers agree" in lee.send("redo")
        lee.send("undo")


def test_a_question_that_a_merge_finished_counts_after_an_undo(term, pat):
    copy = term.copy("sams")
    pat.give("s1", "Says why")
    copy.marker("Sam").give("s2", "no item applies")
    term.merge(copy)
    pat.send("undo")
    term.publish()
    assert (term.row("s1"), term.row("s2")) == ("20/22 review", "20/22 graded")
