"""A failed example opens in the stepper, beside a case like it that passes."""

import IPython.display
import pytest

from cardlib.ui._steps.example import ExampleButton
from tests.cardlib.ui.player import press, text
from tests.lesson_cells import cell_defining, rewritten
from tests.programs import code_cells
from tests.submissions import DECK


@pytest.fixture
def opened(run, shell, monkeypatch):
    """Checks an exercise and presses the button. It gives None if there is no button."""
    shown = []
    monkeypatch.setattr(shell, "kernel", None, raising=False)
    monkeypatch.setattr(IPython.display, "display", lambda thing, **options: shown.append(thing))

    def open_example(exercise):
        run(f'check("{exercise}")')
        if not isinstance(shown[-1], ExampleButton):
            return None
        press(shown[-1], "Step through this example")
        return shown[-1]

    return open_example


def test_it_opens_on_the_line_that_the_tutor_names(run, opened):
    run(DECK.replace("pop(0)", "pop()"))
    stepper = opened("deck")
    assert "of Deck.deal runs next" in text(stepper)
    assert "# expected" in text(stepper)
    press(stepper, "Next")
    assert "Deck.deal is finished, and returns" in text(stepper)


def test_a_long_start_is_left_out_and_the_notebook_is_left_alone(run, opened):
    run(code_cells("solutions", "10_strategies")[0])
    late_error = "hand.total < 17 / (hand.total != 12 or len(hand.cards) > 2)"
    run(f"def blackjack_bot(hand, upcard):\n    return {late_error}")
    run("import random; random.seed(3); state = random.getstate()")
    stepper = opened("blackjack_bot")
    assert "line 2 of blackjack_bot" in text(stepper).lower()
    press(stepper, "End")
    assert "ZeroDivisionError" in text(stepper)
    press(stepper, "Start")
    assert "steps before this one are not shown" in text(stepper)
    assert run("print(state == random.getstate())") == "True"


def test_a_fix_exercise_opens_before_it_is_touched_and_right_work_has_no_button(run, opened):
    run(cell_defining("Team", "03_deck", "lessons"))
    assert "Team" in text(opened("team"))
    run(DECK)
    assert opened("deck") is None


def test_an_example_writes_its_files_elsewhere(run, opened, tmp_path):
    cells = code_cells("solutions", "11_hall_of_fame")
    run(cells[0])
    for name in ("Entry", "ScoreTooLow"):
        run(cell_defining(name, "11_hall_of_fame"))
    run(rewritten(cell_defining("HallOfFame", "11_hall_of_fame"), {'"w"': '"a"'}))
    assert "check_example.txt" in text(opened("hall"))
    assert not list(tmp_path.glob("*.txt"))


def test_the_failing_case_is_named_beside_one_that_passes(run):
    run(code_cells("solutions", "08_dealer")[0])
    run(cell_defining("Player", "08_dealer"))
    run(cell_defining("Dealer", "08_dealer").replace("<= 16", "<= 17"))
    shown = run('check("dealer")')
    assert "It fails with `parse_cards('KS 7H')` but passes with `parse_cards('KS 6H')`." in shown


TABLE = '''
from grading import Lesson, expect
LESSON = Lesson("lists", "Lists")
unique = LESSON.exercise("unique", "unique")
@unique.check(cases=[dict(items=[4, 5], wanted=[4, 5]), dict(items=[1, 1, 2, 3], wanted=[1, 2, 3])])
def drops_repeats(unique, items, wanted):
    """It drops repeats."""
    expect(unique(items), wanted)
'''


def test_a_case_that_holds_its_expected_value_is_shown_whole(run, tmp_path):
    (tmp_path / "lists_checks.py").write_text(TABLE)
    run("check = lesson('lists')\ndef unique(items): return items")
    shown = run('check("unique")')
    assert "# expected [1, 2, 3], got [1, 1, 2, 3]" in shown
    assert "It fails with `items = [1, 1, 2, 3]` but passes with `items = [4, 5]`." in shown
