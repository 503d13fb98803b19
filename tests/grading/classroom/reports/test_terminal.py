import io

from rich.console import Console

from grading.classroom.reports.terminal import print_summary
from tests.grading import made_up_results as made_up
from tests.grading.made_up_results import HOSTILE, grade, run_of


def printed(run, encoding="utf-8"):
    file = io.TextIOWrapper(io.BytesIO(), encoding=encoding)
    print_summary(run, Console(file=file, width=200, color_system=None))
    file.seek(0)
    return file.read()


def test_a_small_class_gets_every_row():
    text = printed(run_of(grade("ana", made_up.deck()), grade("bo", score=4, max_score=5)))
    assert "ana 03_deck 3/5 graded Every deck shares one list" in " ".join(text.split())
    assert "03_deck: 2 graded. Mean 3.5, median 3.5 of 5 marks." in text


def test_a_large_class_gets_totals_and_those_needing_a_look():
    text = printed(made_up.made_up_class(60))
    assert "57 graded, 1 review, 1 unreadable, 1 missing" in text
    assert "s0002" in text
    assert "s0001" not in text


def test_a_long_list_is_cut_short_with_reviews_first():
    missing = [grade(f"gone{n}", status="missing") for n in range(40)]
    text = printed(run_of(*missing, grade("ana", made_up.deck(), status="review")))
    assert "ana" in text
    assert "and 11 more" in text


def test_text_stays_text_and_notices_come_once():
    text = printed(run_of(grade("[b]x[/]", notes=[HOSTILE]), notices=["[/oops]", "[/oops]"]))
    assert "[b]x[/]" in text
    assert "[red]:smile:" in text
    assert "\x1b" not in text
    assert text.count("[/oops]") == 1


def test_a_console_that_cannot_print_chinese():
    assert r"\u5f20\u4e09" in printed(run_of(grade("张三", made_up.deck())), "cp1252")
