import pytest

from grading.submission.notebook_file import Cell, read_cells
from grading.submission.written import written_answers

QUESTIONS = {"why": "Why does `deal()` raise?", "how": "How is a deck *not* a list?"}
LABEL = "**Your answer** (double-click this cell to write, then press Shift+Enter):\n\n"
ASK = "### Explain\n\nWhy does `deal()` raise?"
REST = [QUESTIONS["how"], f"{LABEL}It deals.", "## Hand it in\n\nText.", Cell("code", "check()")]


def answers(*cells):
    cells = [Cell("markdown", each) if isinstance(each, str) else each for each in cells]
    return [each.text for each in written_answers(QUESTIONS, cells)]


@pytest.mark.parametrize(
    "cells",
    [
        [ASK, f"{LABEL}It is empty."],
        [ASK, "It is empty."],
        [ASK, f"{LABEL}YOUR ANSWER HERE\nIt is empty."],
        [ASK, f"{LABEL}YOUR ANSWER HERE", "It is empty."],
        [f"{ASK}\nIt is empty.", f"{LABEL}YOUR ANSWER HERE"],
        [f"{ASK}\n\n{LABEL}It is empty."],
        [ASK, Cell("code", f"{LABEL}It is empty.")],
        [ASK, Cell("raw", "It is empty.")],
        [ASK.replace("`", "").upper(), "It is empty."],
        [f"{LABEL}It is empty."],
        [ASK, "**Your answer: It is empty.**"],
        [ASK, "**Your answer:** It is empty."],
        [ASK, "**Your answer** (It is empty.):\n\nYOUR ANSWER HERE"],
        [ASK, LABEL.replace("Enter)", "Enter, It is empty.)")],
        [ASK, "### Your answer: It is empty."],
        [ASK, "## Your answer\nIt is empty."],
    ],
)
def test_an_answer_is_found_wherever_it_was_typed(cells):
    assert answers(*cells, *REST) == ["It is empty.", "It deals."]


@pytest.mark.parametrize("cells", [[ASK, f"{LABEL}YOUR ANSWER HERE"], [ASK], []])
def test_no_answer_is_empty_and_takes_nothing_from_its_neighbour(cells):
    assert answers(*cells, *REST) == ["", "It deals."]


def test_an_answer_may_have_a_heading_of_its_own():
    assert answers(ASK, "### My answer\nEmpty.", *REST)[0] == "### My answer\nEmpty."


@pytest.mark.parametrize("cells", [["# It is empty."], [LABEL, "## Why\n\nIt is empty."]])
def test_a_heading_that_the_lesson_lacks_is_the_students(cells):
    cells = [Cell("markdown", text) for text in (ASK, *cells, "## Hand it in\n\nText.")]
    found = written_answers(QUESTIONS, cells, {"Explain", "Hand it in"})[0].text
    assert found.endswith("It is empty.")


def test_an_export_to_python_keeps_its_answers():
    blocks = [ASK, f"{LABEL}It is empty.", *REST[:-1]]
    comments = "\n\n".join("# " + block.replace("\n", "\n# ") for block in blocks)
    script = f"# In[1]:\n\n\nx = 1\n\n\n{comments}\n\n# In[2]:\n\n\ncheck()\n"
    assert answers(*read_cells(script.encode(), "a.py")) == ["It is empty.", "It deals."]
