"""`cardgrade tournament`, on a small made-up class."""

import re

import pytest

from grading.submission.notebook_file import Cell
from tests.courses import cardgrade, table
from tests.submissions import cells_of, write_notebook

LESSON = "10_strategies"
FIRST_CELL = next(cell for cell in cells_of("lessons", LESSON) if cell.kind == "code")
BOTS = {
    "ana": "return hand.total < 17",
    "=bo <i>": "return hand.total < 12",
    "cy": "return 1 / 0 if hand.total == 20 else hand.total < 17",
    "dee": "...",
}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tournament")
    for name, line in BOTS.items():
        bot = Cell("code", f"def blackjack_bot(hand, upcard):\n    {line}")
        write_notebook(folder / "class" / name / f"{LESSON}.ipynb", [FIRST_CELL, bot])
    said = cardgrade("tournament", folder / "class", "--out", folder / "out")
    assert "Blackjack: 3 of 4 students have a bot" in said
    return folder / "out"


def blackjack(out):
    rows = table(out / "tournament.csv")
    return {row["student"]: row for row in rows if row["game"] == "blackjack"}


def test_bots_are_ranked_beside_the_coach(out):
    rows = blackjack(out)
    assert {name: row["rank"] for name, row in rows.items()} == {
        "Coach": "1",
        "ana": "2",
        "'=bo <i>": "3",
        "cy": "4",
        "dee": "",
    }
    coach, ana, bo = (rows[name] for name in ("Coach", "ana", "'=bo <i>"))
    assert float(coach["low"]) < float(ana["high"])
    assert float(bo["high"]) < float(ana["low"]) < float(ana["rate"]) < float(ana["high"])


def test_a_crash_costs_only_the_games_where_it_happens(out):
    rows = blackjack(out)
    assert 0 < int(rows["cy"]["forfeits"]) < 3000 < int(rows["ana"]["wins"])
    assert "ZeroDivisionError" in rows["cy"]["notes"]
    assert rows["ana"]["forfeits"] == "0"


def test_names_are_text_and_appear_only_where_they_can_be_hidden(out):
    page = (out / "tournament.html").read_text(encoding="utf-8")
    assert '<span class="name">=bo &lt;i&gt;</span>' in page
    assert not re.search(r"\b(ana|bo|cy|dee)\b", re.sub('<span class="name">.*?</span>', "", page))
    assert blackjack(out)["ana"]["alias"] in page


def test_work_on_another_lesson_is_refused(tmp_path):
    path = write_notebook(tmp_path / "ana.ipynb", cells_of("solutions"))
    assert "No bot was found" in cardgrade("tournament", path, "--out", tmp_path / "out", expect=2)
    assert not (tmp_path / "out").exists()
