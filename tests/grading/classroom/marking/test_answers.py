"""Marking written answers, alone and as a team."""

import re

import pytest

from tests.grading.classroom.pretend import QUESTION, THREE, notebook


def add_answers(term, *answers, **options):
    term.add_class([notebook(words=words) for words in answers], **options)


def shown(marker):
    """The answer that is before a marker, if any."""
    found = re.search(r'<blockquote class="written">(.*?)<', marker.page)
    return found and found[1]


def mark_all(*markers):
    """They take turns, each from where they are. Give what each was shown."""
    seen = {marker.name: [] for marker in markers}
    while busy := [marker for marker in markers if shown(marker)]:
        for marker in busy:
            seen[marker.name].append(shown(marker))
            marker.submit("mark", action="zero")
            marker.submit("mark", action="next")
    return seen


def split(marker, by, markers="Pat, Sam"):
    marker.open(f"shares?lesson={THREE}")
    return marker.submit("split", markers=markers, by=by)


def test_like_answers_are_marked_together_and_items_add_up(term):
    add_answers(term, "It hides the list.", "it hides list", "Not sure", "")
    pat = term.marker()
    assert "2 students gave this answer" in pat.add_item("Says why", 2)
    pat.submit("new-item", text="Vague", points="-0,5")
    pat.submit("mark", action=pat.button("Says why"))
    assert "1.5 of 2 marks" in pat.submit("mark", action=pat.button("Vague"), comment="Good.")
    pat.submit("item-" + pat.button("Vague").split()[1], text="Vague", points="−1")
    term.publish()
    assert term.row("s1") == "20/20 graded"
    pat.give("s3", "no item applies")
    pat.give("s2", "Vague", comment="Good.")
    term.publish()
    assert term.column("Lab") == ["9.55", "10", "9.09", "9.09"]
    page = term.read("feedback/s1.html")
    assert "Vague (−1)" in page and "Good." in page and "Not sure" not in page


def test_a_comment_or_an_item_without_marks_is_no_mark(term):
    add_answers(term, "One", "Two")
    pat = term.marker()
    pat.add_item("Says why", 2)
    pat.add_item("See me", "")
    pat.give("s1", "Says why")
    assert "Not marked" in pat.give("s2", "See me", comment="Soon.")
    assert "1 of 2 marked" in pat.page
    assert "0 of 2 marks" in pat.submit("mark", action="zero", comment="Soon.")
    term.publish()
    assert term.row("s2") == "20/22 graded" and "See me" in term.read("feedback/s2.html")


def test_items_keep_their_keys_and_a_twelfth_takes_a_free_one(term):
    add_answers(term, "One")
    pat = term.marker()
    for number in range(1, 13):
        pat.add_item(f"Item {number}.", 1)
    pat.submit("item-" + pat.button("Item 2.").split()[1], action="remove")
    keys = dict(re.findall(r"<kbd>(.)</kbd><span>Item (\d+)", pat.page))
    assert (keys["1"], keys["2"], keys["3"], keys["-"], keys["="]) == ("1", "12", "3", "10", "11")


def test_marks_survive_a_regrade_and_a_changed_answer_comes_back(term):
    add_answers(term, "One", "Two")
    pat = term.marker()
    pat.add_item("Says why", 2)
    assert "2 answers to mark" in pat.open("./")
    pat.give("s1", "Says why")
    pat.give("s2", "Says why")
    term.run("--seed", 1)  # which costs a mark
    assert term.row("s1") == "21/22 graded"
    term.run(term.put("again/s2_2_2000_lab.ipynb", notebook(words="Changed")))
    assert term.row("s2") == "21/22 review"
    assert "Pat gave an earlier answer 2" in pat.question() and shown(pat) == "Changed"


def test_a_late_twin_takes_the_mark_but_never_changes_it(term):
    add_answers(term, "Same", "Other")
    pat, sam = term.marker(), term.marker("Sam")
    pat.add_item("Says why", 2)
    pat.add_item("Vague", -1)
    pat.give("s2", "Says why")
    pat.answer("s1", alone=0)
    pat.submit("mark", action=pat.button("Says why"))
    term.run(term.put("late/zed.ipynb", notebook(words="same")))
    sam.answer("zed", alone=0)
    assert "Typed." in sam.submit("mark", action="twin", comment="Typed.")
    sam.submit("mark", comment="")
    sam.submit("mark", action=sam.button("Vague"))
    term.publish()
    assert term.row("s1") == "22/22 graded" and term.row("zed").startswith("21/22")


def test_the_second_of_two_markers_is_told(term):
    add_answers(term, "One")
    pat, sam = term.marker(), term.marker("Sam")
    pat.add_item("Says why", 2)
    sam.answer("s1")
    pat.give("s1", "Says why")
    assert sam.submit("mark", action="zero") == "Refused: Pat changed this while you had it open."
    assert "2 of 2 marks" in sam.answer("s1")


def test_markers_are_never_given_the_same_answer(term):
    add_answers(term, *(f"Answer {number}" for number in range(20)))
    markers = [term.marker(name) for name in ("Pat", "Sam", "Lee", "Kim")]
    for marker in markers:
        marker.question()
    seen = mark_all(*markers)
    assert [len(own) for own in seen.values()] == [5] * 4
    assert len(set().union(*seen.values())) == 20
    assert "Every answer is marked" in markers[0].question()


def test_an_answer_is_free_again_when_its_marker_leaves(term):
    add_answers(term, "One")
    pat, sam = term.marker(), term.marker("Sam")
    pat.question()
    assert "Other markers have the last ones open" in sam.question()
    pat.open("./")
    sam.question()
    assert shown(sam) == "One"


@pytest.mark.parametrize(
    ("by", "pats", "sams"),
    [("evenly", 3, 3), ("section", 4, 2), ("question", 6, 0)],
)
def test_each_marker_is_led_through_their_own_share(term, by, pats, sams):
    add_answers(term, *"uvwxyz", sections="AAB")
    pat, sam = term.marker(), term.marker("sam")
    split(pat, by)
    assert f"{pats} left in your share" in pat.question()
    assert f"you {pats}<" in pat.open("./")
    sam.question()
    own = mark_all(sam)["sam"]
    assert len(own) == sams and (by != "section" or own == ["w", "z"])
    assert f"Help Pat, who has {pats} left" in sam.page
    sam.open(f"answer?lesson={THREE}&question={QUESTION[THREE]}&share=Pat")
    assert len(mark_all(sam)["sam"]) == pats


def test_a_misspelled_marker_gets_nobodys_share(term):
    add_answers(term, "One", "Two")
    split(term.marker(), "evenly")
    assert "you are “Samuel”" in term.marker("Samuel").question()


def test_sections_can_be_dealt_by_hand_and_reach_every_page(term):
    add_answers(term, "One", "Two", sections=["North", "South"])
    pat = term.marker()
    split(pat, "section")
    pat.submit("deal", **{"part-0": "Sam", "part-1": "Pat"})
    assert "South · in Pat’s share" in pat.question() and shown(pat) == "Two"
    assert "South" in pat.review("s2") and "South" in pat.open(f"everyone?lesson={THREE}")
    assert "South" in term.read("report.html")
    assert term.read("grades.csv").splitlines()[0].endswith(",section")
    assert term.read("grades.csv").splitlines()[2].endswith(",South")


def test_a_split_by_section_needs_sections(term):
    term.run(term.put("week", {"ana.ipynb": notebook(words="One")}))
    assert "The roster has no sections" in split(term.marker(), "section")
    assert "Name the markers" in split(term.marker(), "evenly", " , ")


def test_consistency_shows_each_markers_mean_and_an_items_answers(term):
    add_answers(term, "One", "Two", "Three")
    pat, sam = term.marker(), term.marker("Sam")
    pat.add_item("Says why", 2)
    pat.give("s1", "Says why")
    sam.give("s2", "Says why")
    sam.give("s3", "no item applies")
    address = f"consistency?lesson={THREE}&question={QUESTION[THREE]}&item="
    page = pat.open(address + pat.button("Says why").split()[1])
    means = re.findall(r'>(\w+)</td><td class="number">(\d)</td><td class="number">(\d)<', page)
    assert means == [("Pat", "1", "2"), ("Sam", "2", "1")]
    assert re.findall(r'"written">(\w+)', page) == ["One", "Two"]
    assert re.findall(r'"written">(\w+)', pat.open(address + "zero")) == ["Three"]
