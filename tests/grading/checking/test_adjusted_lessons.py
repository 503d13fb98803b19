import pytest

from grading.catalog import find_lesson
from grading.checking.adjustments import Adjustment
from grading.checking.declarations import Lesson
from grading.errors import InputError
from tests.lesson_cells import cell_defining
from tests.programs import ROOT


def points(lesson):
    return {id: {c.id: c.points for c in each.checks} for id, each in lesson.exercises.items()}


def declare(exercise, name, **options):
    def check(answer):
        """It holds."""

    check.__name__ = name
    exercise.check(**options)(check)


@pytest.fixture
def lesson():
    declared = Lesson("dice", "Dice", edition=2)
    die = declared.exercise("die", "Die")
    declare(die, "rolls", points=1, hints="Roll it.")
    declare(die, "hard", points=3)
    declare(declared.exercise("cup", "Cup"), "holds")
    return declared


def test_changes_add_up_and_leave_the_original_alone(lesson):
    before = points(lesson)
    view = Adjustment("dice", "die", 8, {"rolls": ["Mine."]}).applied_to(lesson)
    view = Adjustment("dice", "cup", drop=True).applied_to(view)
    assert (points(view), list(view.dropped)) == ({"die": {"rolls": 2, "hard": 6}}, ["cup"])
    assert view.exercises["die"].checks[0].hints == ("Mine.",)
    assert (points(lesson), lesson.exercises["die"].checks[0].hints) == (before, ("Roll it.",))


@pytest.mark.parametrize(
    ("id", "change", "advice"),
    [("dye", None, "'die'"), ("die", {"roll": 1}, "'rolls'")],
)
def test_a_wrong_name_is_refused(lesson, id, change, advice):
    with pytest.raises(InputError, match=f"Did you mean {advice}"):
        Adjustment("dice", id, change).applied_to(lesson)


def test_the_shuffled_lines_end_the_hints_of_every_check():
    pawn = find_lesson("01_card", ROOT).exercises["pawn"]
    lines = [line for line in cell_defining("Pawn", "01_card").split("\n") if line]
    mixed = pawn.puzzle.splitlines()
    assert mixed != lines and sorted(mixed) == sorted(lines)
    assert all("class Pawn:\n" in check.hints[-1] for check in pawn.checks)


def test_a_docstring_holds_the_claim_and_then_its_hints():
    die = Lesson("dice", "Dice").exercise("die", "Die")

    @die.check(hints="Ask.")
    def rolls(Die):
        """It rolls, and shows "Hint: 6"
        on top.

        Hint: Throw it
            well.
        Hint: Look.
        """

    assert die.checks[0].title == 'It rolls, and shows "Hint: 6" on top'
    assert die.checks[0].hints == ("Throw it well.", "Look.", "Ask.")
