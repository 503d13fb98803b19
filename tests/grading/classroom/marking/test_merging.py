"""Copies of a course, marked apart and merged."""

import shutil
from itertools import permutations

import pytest

from tests.grading.classroom.pretend import THREE, Term, notebook


@pytest.fixture
def term(term):
    term.add_class([notebook(words=words, earns=18) for words in ("One", "one", "Two", "Three")])
    term.marker().add_item("Says why", 2)
    return term


def test_copies_merge_in_any_order_and_any_number_of_times(term):
    sams, lees = term.copy("sams"), term.copy("lees")
    term.marker().give("s1", "Says why")
    sams.marker("Sam").give("s2", "no item applies")
    sams.marker("Sam").give("s3", "Says why", comment="Clear.")
    lees.marker("Lee").give("s4", "Says why")
    lees.run(lees.put("s3.ipynb", notebook(words="Two", earns=20)))
    lees.marker("Lee").review("s3", action="settle")
    results = set()
    for number, (first, *others) in enumerate(permutations([term, sams, lees])):
        merged = first.copy(f"merged-{number}")
        for other in others:
            merged.merge(other)
        assert "0 new attempts and 0 new decisions" in merged.merge(*others, first, merged)
        assert merged.column("Lab") == ["9.09", "8.18", "10", "9.09"]
        results.add((merged.read("grades.csv"), merged.read("feedback/s3.html")))
    assert len(results) == 1 and "Clear." in results.pop()[1]


def test_a_copy_is_only_read_and_may_be_one_renamed_file(term):
    copy = term.copy("sams")
    copy.marker("Sam").give("s1", "Says why")
    sent = shutil.copy(copy.folder / "course.sqlite3", term.root / "from Sam (1).sqlite3")
    before = sent.read_bytes()
    assert "1 new decision." in term.merge(sent)
    assert sent.read_bytes() == before and "by Sam" in term.marker().answer("s1")


def test_different_marks_are_held_and_both_shown(term):
    copy, pat = term.copy("sams"), term.marker()
    for marker, item in ((pat, "Says why"), (copy.marker("Sam"), "no item applies")):
        marker.answer("s1", alone=0)
        marker.submit("mark", action=marker.button(item), comment=f"From {marker.name}.")
        marker.give("s3", "Says why")
        marker.give("s4", "Says why")
    assert "decided differently" in term.merge(copy)
    assert [term.row(f"s{n}").split()[1] for n in (1, 2, 3)] == ["review", "review", "graded"]
    assert term.column("Lab")[:2] == ["9", "9"]  # as they were last settled
    assert "1 difference between markers" in pat.open("./")
    assert "and 1 more with this answer" in pat.open("disputes")
    assert "2 of 2 · Says why · From Pat." in pat.page and "0 of 2 · From Sam." in pat.page
    pat.submit(r"dispute-\w+", side=pat.button("From Sam."))
    term.merge(copy)
    assert term.column("Lab") == ["8.18", "8.18", "9.09", "9.09"]


def test_different_reviews_items_and_comments_are_both_shown(term):
    copy, pat = term.copy("sams"), term.marker()
    for marker, number in ((pat, 5), (copy.marker("Sam"), 7)):
        marker.review("s1", score=number, comment=f"Comment {number}")
        marker.submit(r"line-[\w-]+", line=1, text=f"Remark {number}")
        marker.question()
        marker.submit("worth", points=number)
        marker.submit("item-" + marker.button("Says why").split()[1], text="Why", points=number)
    term.merge(copy)
    assert term.row("s1").endswith("review")
    assert "Pat set the score to 5" in pat.review("s1") and "Sam set the score to 7" in pat.page
    page = pat.open("disputes")
    assert all(f"{it}{n}" in page for it in ("Remark ", "Out of ", "Why (") for n in (5, 7))
    pat.review("s1", score=6, comment="Agreed.")
    term.publish()
    assert term.row("s1") == "6/20 graded"


def test_a_rubric_taken_up_in_both_copies_is_one_rubric(term):
    term.marker().send("undo")
    copy = term.copy("sams")
    for marker in (term.marker(), copy.marker("Sam")):
        marker.question()
        marker.submit("take-lesson", action="lesson")
    assert "differently" not in term.merge(copy)
    assert term.marker().question().count('value="item ') == 2


def test_a_copys_policy_is_not_taken(term):
    copy = term.copy("sams")
    copy.run(policy=f"version = 1\n[lessons.{THREE}]\nweight = 5")
    assert "its own `policy.toml`" in term.merge(copy)
    assert term.row("s1") == "18/20 graded"


def test_what_is_no_copy_is_refused_and_nothing_is_merged(term, tmp_path):
    copy, other = term.copy("sams"), Term(tmp_path, term._stack, "other")
    copy.marker("Sam").give("s1", "Says why")
    other.run(tmp_path / THREE)
    whole = (copy.folder / "course.sqlite3").read_bytes()
    for path, cause in (
        (other, "is another course"),
        (tmp_path / THREE, "There is no course in"),
        (term.put("sams.zip", "PK"), "Unzip it"),
        (term.put("notes.txt", "words " * 99), "not a database"),
        (term.put("half.sqlite3", whole[: len(whole) // 2]), "half.sqlite3"),
    ):
        assert cause in term.merge(copy, path, expect=2)
    assert "by Sam" not in term.marker().answer("s1")
