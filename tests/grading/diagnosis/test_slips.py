"""Slips in the lessons' exercises, which the tutor finds with no known mistake to help it."""

import tomllib
from pathlib import Path

import pytest

from grading.diagnosis.candidates import HEDGE
from tests.grading.diagnosis.test_no_false_advice import first_failure

SLIPS = tomllib.loads(Path(__file__).with_name("slips.toml").read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("lesson", "exercise", "slip"),
    [
        pytest.param(lesson, exercise, slip, id=f"{lesson}-{exercise}-{name}")
        for lesson, exercises in SLIPS.items()
        for exercise, slips in exercises.items()
        for name, slip in slips.items()
    ],
)
def test_the_advice_is_sure_of_the_line(lesson, exercise, slip):
    advice = first_failure(lesson[:2], exercise, slip["changes"]).diagnosis
    assert advice.line.text == slip["line"]
    assert HEDGE not in advice.message


def test_an_edit_that_only_hides_the_faulty_line_is_no_repair():
    changes = {"return hand.total < 17": "if hand.total < 17: return 'yes'"}
    advice = first_failure("10", "blackjack_bot", changes).diagnosis
    assert "is_soft" not in advice.line.text
