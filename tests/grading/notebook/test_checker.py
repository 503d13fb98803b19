"""`check` in a live IPython shell, with the history that a student's afternoon leaves."""

import pytest

from grading.catalog import find_lesson
from tests.programs import ROOT
from tests.submissions import DECK, SHUFFLE, submission, write_notebook


def passes(run, exercise="deck"):
    return run(f"print(check.ready({exercise!r}))").startswith("True")


def test_a_right_answer_passes_with_no_file_on_disk(run):
    run(DECK)
    assert "✗" not in run('check("deck")')
    assert passes(run)
    assert "Deck" in run("check()")


def test_a_hint_is_there_before_anything_is_written(run):
    run("class Deck: ...")
    assert "Hint 1" not in run('check("deck")')
    shown = run('check("deck", hint=1)')
    assert ("Hint 1:" in shown, "Hint 2" in shown) == (True, False)


def test_a_payoff_says_what_it_waits_for(run):
    assert 'Waiting for `check("deck")`' in run('check.ready("deck")')


def test_the_class_cell_not_run_yet(run):
    assert "has not met `Deck` yet" in run('check("deck")')
    assert not passes(run)


def test_the_class_cell_that_failed_leaves_an_older_class(run):
    run(DECK.replace("pop(0)", "pop()"))
    run(DECK.replace("deal(self):", "deal(self)"))
    assert "an older version" in run('check("deck")')
    run(DECK)
    assert "older version" not in run('check("deck")')


@pytest.mark.parametrize(
    "spoilt",
    [
        DECK.replace("deal(self):", "deal(self)"),
        DECK.replace("class Deck:", "class Deck:\n    size = SIZE"),
        "print(1 / 0)\n" + DECK,
        DECK.replace("class Deck:", "clas Deck:"),
        DECK.replace("class Deck:", "class deck:"),
    ],
)
def test_code_that_is_no_longer_in_its_cell_gets_no_praise(run, spoilt):
    run(DECK, id="class")
    run(spoilt, id="class")
    for call in ('check("deck")', "check()", 'check.ready("deck")'):
        assert ("an older version" in (shown := run(call)), "Well done" in shown) == (True, False)
    assert run("check()").startswith("Note:")
    assert not passes(run)
    run(DECK + "\nprint(1 / 0)", id="class")
    assert passes(run)


def test_a_payoff_waits_for_a_subclass_of_the_new_parent(run):
    run("class Pile:\n    pass")
    run(DECK.replace("class Deck:", "class Deck(Pile):"))
    run("class Pile:\n    pass")
    assert "Run its cell again" in run('check.ready("deck")')
    assert not passes(run)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("1", "Hint 1:"),
        ('hint="1"', "Hint 1:"),
        ("hint=True", "Hint 1:"),
        ('hint="one"', 'check("deck", hint=1)'),
        ("None", 'check("deck", hint=1)'),
    ],
)
def test_ways_of_asking_for_a_hint(run, arguments, says):
    run("class Deck: ...")
    assert says in run(f'check("deck", {arguments})')


@pytest.mark.parametrize("exercise", ["Deck", '"dekc"', '["deck"]', "3"])
def test_a_wrong_name_is_explained_before_a_wrong_hint(run, exercise):
    run("class Deck: ...")
    said = run(f'check({exercise}, hint="one")')
    assert "no exercise" in said
    assert "hint=1" not in said


def test_the_example_and_its_explanation_are_about_one_fault(run):
    run(DECK.replace(SHUFFLE, "self.cards = rng.shuffle(self.cards)"))
    shown = run('check("deck")')
    assert "'NoneType' object has no attribute 'shuffle'" in shown
    assert "uses `rng` even when it is `None`" in shown


def test_an_object_left_over_from_the_old_class(run):
    run(DECK)
    run("mine = Deck()")
    assert "was made before" not in run('check("deck")')
    run(DECK)
    assert "`mine` was made before you last ran the `Deck` cell" in run('check("deck")')


def test_a_subclass_left_over_from_the_old_class(run):
    run("class Pile:\n    pass")
    run(DECK.replace("class Deck:", "class Deck(Pile):").replace("def deal", "def take_top"))
    run("class Pile:\n    def deal(self):\n        return self.take_top()")
    assert "still extends the old one" in run('check("deck")')
    assert not passes(run)


@pytest.mark.parametrize("gone", ["edited", "deleted"])
def test_code_that_works_only_through_a_leftover_global(run, shell, gone):
    deck = DECK.replace("pop(0)", "pop(top)")
    run("top = 0", id="helper")
    run(deck, id="class")
    assert "changed or deleted" not in run('check("deck")')
    if gone == "edited":
        run("first = 0", id="helper")
    else:
        shell.parent_header = {"metadata": {"deletedCells": ["helper"]}}
    assert "`Deck` uses `top`, which came from code" in run('check("deck")')


def test_an_endless_loop_ends_the_check_and_not_the_shell(run):
    run(DECK.replace("return self.cards.pop(0)", "while True:\n            pass"))
    assert "still running" in run('check("deck")')
    assert run("print(1 + 1)") == "2"


def test_checking_leaves_the_students_random_numbers_alone(run):
    run(DECK)
    alone = run("random.seed(3); print(random.random())")
    run('random.seed(3); check("deck")')
    assert run("print(random.random())") == alone


def test_slips_in_calling_check(run):
    run(DECK)
    assert "Did you mean 'deck'?" in run('check("dek")')
    assert "quotation marks" in run("check(Deck)")
    assert "Did you mean '03_deck'?" in run('lesson("03_dek")')
    assert "Upgrade the course kit" in run('lesson("03_deck", edition=99)')


def test_a_prediction_is_answered_only_after_a_guess(run, tmp_path):
    (tmp_path / "sums_checks.py").write_text(
        'from grading import Lesson\nL = Lesson("sums", "Sums")\nL.prediction("p", 4, "Two twos.")'
    )
    run('check = lesson("sums")')
    assert "Two twos" not in run('check.predict("p", ...)')
    assert "Yes, `4`. Two twos." in run('check.predict("p", 4)')
    assert "You guessed `5`. It is `4`. Two twos." in run('check.predict("p", 5)')


def test_fresh_grades_the_saved_file(run, tmp_path):
    assert "not saved in a file" in run("check.fresh()")
    deck = DECK.replace("pop(0)", "pop(top)")
    run("top = 0")
    run(deck)
    write_notebook(tmp_path / "mine.ipynb", submission(deck))
    assert "no saved cell defines. NameError: name 'top'" in run("check.fresh()")
    write_notebook(tmp_path / "mine.ipynb", submission("class Deck: ..."))
    assert "is not the one that you last ran" in run("check.fresh()")
    write_notebook(tmp_path / "mine.ipynb", submission(deck, before=["top = 0"]))
    assert "20 of 20" in run("check.fresh()")
    (tmp_path / "tools.py").write_text("top = int(open('top.txt').read())")
    (tmp_path / "top.txt").write_text("0")
    write_notebook(tmp_path / "mine.ipynb", submission(deck, before=["from tools import top"]))
    shown = run("check.fresh()")
    assert ("20 of 20" in shown, "the notebook: `tools.py`, `top.txt`." in shown) == (True, True)
    makes_it = "open('top.txt', 'w').write('0')\ntop = int(open('top.txt').read())"
    write_notebook(tmp_path / "mine.ipynb", submission(deck, before=[makes_it]))
    assert "Hand in what" not in run("check.fresh()")
    unfinished = submission(deck.replace("pop(top)", "pop(top - 1)"), before=[makes_it])
    write_notebook(tmp_path / "mine.ipynb", unfinished)
    assert "Hand in what" not in run("check.fresh()")
    write_notebook(tmp_path / "copy.ipynb", submission())
    assert "Say which you mean" in run("check.fresh()")


def test_a_notebook_of_another_edition_is_told_so_and_still_runs(run):
    assert "edition 1 of 03_deck" in run('check = lesson("03_deck", edition=1)')
    assert "no exercise called 'shelf'" in run('check("shelf")')
    assert "no prediction called 'two_names'" in run('check.predict("two_names", 3)')
    assert run('check = lesson("01_card", edition=2)') == ""
    run("class Chip:\n    def __init__(self, c, v): self.colour, self.value = c, v")
    assert "1 of 20 marks" in run("check()")


def test_a_class_to_fix_shows_its_fault_and_is_not_red_until_it_is_changed(run):
    run('check = lesson("01_card", edition=2)')
    faulty = find_lesson("01_card", ROOT).exercises["scoreboard"].starter
    run(faulty.replace("amount):", "amount):  # my note"))
    shown = run('check("scoreboard")')
    assert "not started" in shown and "NameError" in shown and "✗" not in shown
    run(faulty.replace("= score", "= self.score"))
    shown = run('check("scoreboard")')
    assert "1 of 2 marks" in shown and "✗" in shown


def test_a_class_to_make_has_its_shuffled_lines_before_it_is_begun(run):
    run('check = lesson("01_card", edition=2)')
    assert "class Pawn:" not in run('check("pawn", hint=2)')
    shown = run('check("pawn", hint=3)')
    assert "class Pawn:" in shown and "Note" not in shown
    run("class pawn: ...")
    assert "There is a class `pawn`" in run('check("pawn")')
