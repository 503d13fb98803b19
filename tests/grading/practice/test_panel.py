"""`check.practice()`, driven through its widgets."""

import random
import subprocess
import sys
from collections import Counter

import ipywidgets as widgets
import pytest

from grading import lesson
from grading.families import families_of, families_up_to
from grading.practice import Family
from grading.practice.leaning import Leaning
from grading.practice.panel import Panel
from tests.programs import ROOT, code_cells

DECK = {family.question(0).kind: family for family in families_of("03_deck")}


def panel_of(*families):
    return Panel(Leaning("03_deck", families), random.Random(1))


def parts(widget):
    return [widget, *(part for child in getattr(widget, "children", ()) for part in parts(child))]


def press(panel, label):
    next(part for part in parts(panel) if getattr(part, "description", "") == label).click()


def text_of(panel):
    return "\n".join(part.value for part in parts(panel)[2:] if isinstance(part, widgets.HTML))


def choose(panel, is_right):
    press(panel, "ABCD"[[choice.is_right for choice in panel.question.choices].index(is_right)])


def answer(panel, code):
    next(part for part in parts(panel) if isinstance(part, widgets.Textarea)).value = code
    press(panel, "Check")


def test_a_wrong_choice_is_explained_and_cannot_be_taken_back():
    panel = panel_of(DECK["trace"])
    assert "Step 1" not in text_of(panel)
    choose(panel, False)
    choose(panel, True)
    shown = text_of(panel)
    assert "Your choice would fit if line" in shown and "Step 1 of" in shown
    assert shown.count("It is easy to think") == 1
    press(panel, "Next question")
    assert "0 of 1 right" in text_of(panel) and "Step 1" not in text_of(panel)
    choose(panel, True)
    assert "✓ Right." in text_of(panel)


def test_code_can_be_tried_again_but_only_the_first_try_counts():
    panel = panel_of(DECK["write"])
    answer(panel, "return '<b>'")
    assert "Not yet" in text_of(panel) and "&lt;b&gt;" in text_of(panel)
    assert "Step 1" not in text_of(panel)
    answer(panel, panel.question.answer)
    assert "✓ Right." in text_of(panel) and "Step 1 of" in text_of(panel)
    press(panel, "Next question")
    assert "0 of 1 right" in text_of(panel)
    press(panel, "Show an answer")
    assert "taken.append" in text_of(panel)


def test_an_instructors_text_stays_text():
    def tags(draw):
        return draw.trace('print("`<img>|<hr>`")', "<script> is text.")

    panel = panel_of(Family("03_deck", tags))
    choose(panel, False)
    assert not any(tag in text_of(panel) for tag in ("<img>", "<hr>", "<script>"))
    assert "&lt;script&gt;" in text_of(panel)


def test_old_questions_leave_no_widgets_behind():
    panel = panel_of(DECK["picture"])
    choose(panel, True)
    old = parts(panel)
    press(panel, "Next question")
    gone = [part for part in old if part not in parts(panel)]
    assert gone and all(part.comm is None and part.layout.comm is None for part in gone)


def picks(leaning):
    rng = random.Random(0)
    return Counter(leaning.pick(rng, None) for _ in range(4000))


def test_a_quarter_of_the_questions_review_earlier_lessons(tmp_path):
    asked = picks(Leaning("08_dealer", families_up_to("08_dealer", tmp_path)))
    earlier = sum(count for family, count in asked.items() if family.lesson != "08_dealer")
    assert earlier == pytest.approx(1000, rel=0.1)


def test_a_missed_family_comes_more_often_until_it_is_known(tmp_path):
    families = families_up_to("08_dealer", tmp_path)
    leaning, missed = Leaning("08_dealer", families), families[0]
    leaning.note(missed, False)
    assert picks(leaning).most_common(1)[0][0] == missed
    assert all(leaning.pick(random.Random(seed), missed) != missed for seed in range(50))
    for _ in range(5):
        leaning.note(missed, True)
    assert picks(leaning)[missed] < 120


def test_running_the_cell_again_keeps_what_was_learnt():
    check = lesson("03_deck", edition=2)
    assert check.practice()._leaning is check.practice()._leaning


def test_a_lesson_with_nothing_to_ask_says_so():
    assert "no practice questions" in lesson("00_play", edition=2).practice().text


@pytest.mark.parametrize(
    "path", sorted((ROOT / "lessons").glob("*.ipynb"))[1:], ids=lambda path: path.stem
)
def test_each_lesson_after_the_first_ends_with_practice(path):
    assert code_cells("lessons", path.stem)[-1] == "check.practice()"


def test_the_grader_imports_no_question():
    code = (
        "import sys, grading.cli, grading.submission.process.child\n"
        "from grading.catalog import load_lessons\n"
        "from grading.submission.cells.silent_notebook import SilentCheck\n"
        "load_lessons(); SilentCheck('03_deck').practice()\n"
        "print([name for name in sys.modules if '.practice' in name or '.questions' in name])"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout == "[]\n"
