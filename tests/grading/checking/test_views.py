import pytest

from grading.catalog import find_lesson
from grading.checking.declarations import Exercise, Lesson
from grading.checking.views import Change, changed, with_editions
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
    declare(declared.add(Exercise("coin", "Coin", retired=True)), "flips")
    die = declared.exercise("die", "Die")
    declare(die, "rolls", points=1, hints="Roll it.")
    declare(die, "easy", retired=True)
    declare(die, "hard", points=3)
    declare(declared.exercise("cup", "Cup"), "holds")
    declared.question("why", "Why?")
    return with_editions(declared, {1: {"coin": {"flips": 2}, "die": {"rolls": 4, "easy": 5}}})


def test_editions_share_their_checks_and_differ_in_points(lesson):
    first = lesson.in_edition(1)
    assert points(lesson) == {"die": {"rolls": 1, "hard": 3}, "cup": {"holds": 1}}
    assert points(first) == {"coin": {"flips": 2}, "die": {"rolls": 4, "easy": 5}}
    assert first.exercises["die"].checks[0].function is lesson.exercises["die"].checks[0].function
    assert (first.questions, first.in_edition(2), lesson.in_edition(9)) == ({}, lesson, lesson)


def test_a_change_holds_in_every_edition_and_leaves_the_original_alone(lesson):
    before = points(lesson)
    changes = {"die": Change(worth=8, hints={"rolls": ["Mine."]}), "coin": Change(drop=True)}
    view = changed(changed(lesson, changes), {"cup": Change(points={"holds": 0})})
    assert points(view) == {"die": {"rolls": 2, "hard": 6}, "cup": {"holds": 0}}
    assert points(view.in_edition(1)) == {"die": pytest.approx({"rolls": 32 / 9, "easy": 40 / 9})}
    assert view.in_edition(1).exercises["die"].checks[0].hints == ("Mine.",)
    assert (points(lesson), lesson.exercises["die"].checks[0].hints) == (before, ("Roll it.",))


@pytest.mark.parametrize(
    ("changes", "advice"),
    [({"dye": Change()}, "'die'"), ({"die": Change(points={"roll": 1})}, "'rolls'")],
)
def test_a_wrong_name_is_refused(lesson, changes, advice):
    with pytest.raises(InputError, match=f"Did you mean {advice}"):
        changed(lesson, changes)


def test_the_shuffled_lines_end_the_hints_of_every_check():
    pawn = find_lesson("01_card", ROOT).exercises["pawn"]
    lines = [line for line in cell_defining("Pawn", "01_card").split("\n") if line]
    mixed = pawn.puzzle.splitlines()
    assert mixed != lines and sorted(mixed) == sorted(lines)
    assert all("class Pawn:\n" in check.hints[-1] for check in pawn.checks)
