"""`cardgrade quiz --course` gives each student on the roster a paper on their own code."""

import re
from collections import Counter
from zipfile import ZipFile

import pytest

from tests.courses import CARD, DECK, cardgrade, hand_in, table, write
from tests.submissions import cells_of, write_notebook

ROSTER = """\
Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (51),Lab 3 (53)
Points Possible,,,,,10,10
"Rivera, Ana",1,,,,,
"<b>, Bo",2,,,,,
"Eze, Cy",3,,,,,
"Novak, Dee",4,,,,,
"Sato, Eve",5,,,,,
"Tan, Fay",6,,,,,
"""


@pytest.fixture(scope="module")
def quiz(tmp_path_factory):
    """Each deck keeps its cards under its owner's name. Dee left the lesson blank, a file
    with Eve's number bears another name, and Fay handed in nothing.
    """
    folder = tmp_path_factory.mktemp("course")
    for owner in ("riveraana_1", "bbo_2", "yuzed_5"):
        slip = "self.cards", f"self.of_{owner}"
        hand_in(folder / "class" / f"{owner}_70_deck.ipynb", slip=slip)
    hand_in(folder / "class" / "ezecy_3_70_card.ipynb", CARD)
    write_notebook(folder / "class" / "novakdee_4_70_deck.ipynb", cells_of("lessons", DECK))
    roster, course = write(folder / "roster.csv", ROSTER), folder / "term"
    cardgrade("run", folder / "class", "--course", course, "--roster", roster)
    said = cardgrade("quiz", CARD, DECK, "--course", course, "--out", folder / "quiz", "--seed", 1)
    page = (folder / "quiz" / "papers.html").read_text(encoding="utf-8")
    papers = page.split('<article class="paper">')[1:]
    return folder / "quiz", said, {re.search("<b>(.*?)</b>", paper)[1]: paper for paper in papers}


def test_a_paper_holds_its_owners_code_and_nobody_elses(quiz):
    _, _, papers = quiz
    assert {name: set(re.findall(r"self\.of_(\w+)", paper)) for name, paper in papers.items()} == {
        "Ana Rivera": {"riveraana_1"},
        "Bo &lt;b&gt;": {"bbo_2"},
        "Cy Eze": set(),
        "Dee Novak": set(),
        "Eve Sato": set(),
        "Fay Tan": set(),
    }


def test_an_earlier_lesson_serves_when_the_last_was_not_handed_in(quiz):
    assert "This is your <code>Card</code>" in quiz[2]["Cy Eze"]


def test_without_usable_code_the_paper_is_as_long_and_only_staff_are_told(quiz):
    out, said, papers = quiz
    assert "for want of usable code: Dee Novak, Eve Sato, Fay Tan." in said
    assert "your code" not in papers["Dee Novak"].lower()
    assert {paper.count('class="question"') for paper in papers.values()} == {9}
    assert list(Counter(row["paper"] for row in table(out / "key.csv")).values()) == [9] * 6


def test_no_students_code_goes_to_the_lms(quiz):
    with ZipFile(quiz[0] / "canvas.zip") as package:
        files = [*map(package.read, package.namelist()), (quiz[0] / "moodle.xml").read_bytes()]
    assert not [file for file in files if b"rivera" in file.lower()]
