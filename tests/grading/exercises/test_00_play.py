import pytest

from tests.programs import assert_diagnosed, check_program

LESSON = "00_play"

LOOP = """
def count_red(cards):
    count = 0
    for card in cards:
        if card.is_red():
            count += 1
    return count
"""


def statuses(exercise, code):
    return [check.status for check in check_program(LESSON, exercise, code).checks]


@pytest.mark.parametrize(
    ("exercise", "code"),
    [
        ("lucky_card", "lucky_card = Card('A', 'hearts')"),
        ("lucky_card", "[lucky_card] = parse_cards('AD')"),
        ("count_red", LOOP),
        ("count_red", "count_red = lambda cards: sum(c.suit[0] in 'hd' for c in cards)"),
    ],
)
def test_correct_work_passes_and_earns_no_points(exercise, code):
    result = check_program(LESSON, exercise, code)
    assert result.passed
    assert result.max_score == 0


def test_printing_the_count_gets_the_general_diagnosis():
    code = LOOP.replace("return count", "print(count)")
    assert_diagnosed(LESSON, "count_red", code, "print_for_return")


def test_wrong_and_unwritten_answers_do_not_pass():
    assert statuses("lucky_card", "lucky_card = Card('7', 'hearts')") == ["passed", "failed"]
    assert statuses("lucky_card", "lucky_card = Card('A', 'clubs')") == ["failed", "passed"]
    assert statuses("lucky_card", "lucky_card = ...") == ["not_started", "not_started"]
    assert statuses("count_red", "def count_red(cards): return 2") == ["failed"]
