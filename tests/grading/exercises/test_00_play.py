import pytest

from tests.programs import check_program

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


WRONG = [
    ("lucky_card", "not_a_card", "lucky_card = 'ace of hearts'"),
    ("lucky_card", "not_a_card", "lucky_card = ('A', 'hearts')"),
    ("count_red", "parentheses_left_off", LOOP.replace("is_red()", "is_red")),
    ("count_red", "returns_inside_loop", LOOP.replace("    return", "        return")),
    ("lucky_card", "class_not_called", "lucky_card = Card"),
    ("lucky_card", "card_in_a_list", "lucky_card = parse_cards('AH')"),
    ("count_red", "red_taken_for_a_suit", LOOP.replace("is_red()", "suit == 'red'")),
    (
        "count_red",
        "or_without_comparison",
        LOOP.replace("is_red()", "suit == 'hearts' or 'diamonds'"),
    ),
    ("count_red", "method_not_asked_of_a_card", LOOP.replace("card.is_red()", "is_red(card)")),
    ("count_red", "method_not_asked_of_a_card", LOOP.replace("card.is_red", "cards.is_red")),
    (
        "count_red",
        "card_from_elsewhere",
        "card = Card('Q', 'hearts')" + LOOP.replace("for card", "for c"),
    ),
    ("count_red", "print_for_return", LOOP.replace("return count", "print(count)")),
]


@pytest.mark.parametrize(("exercise", "mistake", "code"), WRONG, ids=[row[1] for row in WRONG])
def test_each_mistake_gets_its_own_diagnosis(exercise, mistake, code):
    first = check_program(LESSON, exercise, code).checks[0]
    assert first.status == "failed"
    assert first.failure.diagnosis.id == mistake


def test_wrong_and_unwritten_answers_do_not_pass():
    assert statuses("lucky_card", "lucky_card = Card('7', 'hearts')") == ["passed", "failed"]
    assert statuses("lucky_card", "lucky_card = Card('A', 'clubs')") == ["failed", "passed"]
    assert statuses("lucky_card", "lucky_card = ...") == ["not_started", "not_started"]
    assert statuses("count_red", "def count_red(cards): return 2") == ["failed"]
