"""Every family of the kit, on many seeds. Set QUESTION_SEEDS=1000 for the full run.

The key is compared with what plain `exec` gives for the code that a student sees.
"""

import io
import math
import os
import re
from collections import Counter
from contextlib import redirect_stdout
from functools import lru_cache

import pytest

from cardlib.ui import show_objects
from cardlib.ui._steps.recording import Recording
from grading.catalog import built_in_names
from grading.families import families_of

SEEDS = range(int(os.environ.get("QUESTION_SEEDS", "12")))
FAMILIES = [family for lesson in built_in_names() for family in families_of(lesson)]
SLIPS = [(" > ", " >= "), (" >= ", " > "), (" < ", " <= "), (" == ", " != "), (" + ", " - ")]
SLIPS += [(" - ", " + "), (" += ", " = "), ("return ", ""), ("(0)", "()"), (" is not None", "")]


def families(*kinds):
    chosen = [family for family in FAMILIES if not kinds or family.question(0).kind in kinds]
    return pytest.mark.parametrize("family", chosen, ids=lambda family: family.id)


@lru_cache(maxsize=len(FAMILIES))
def questions(family):
    return [family.question(seed) for seed in SEEDS]


def executed(code):
    names, printed = {"__name__": "__main__"}, io.StringIO()
    with redirect_stdout(printed):
        exec(code, names)
    return names, printed.getvalue()


def last_line_does(program, lines):
    names, _ = executed(program)
    *before, last = [line for line in lines.split("\n") if not line.startswith("#")]
    try:
        exec("\n".join(before), names)
        if re.match(r"[\w.]+ = ", last):
            exec(last, names)
            return "gives None"
        return f"gives {eval(last, names)!r}"
    except Exception as error:
        return f"raises {type(error).__name__}"


def test_each_lesson_on_objects_has_four_families_and_all_kinds_are_asked():
    counts = Counter(family.lesson[:2] for family in FAMILIES)
    assert set(counts) == {*(f"0{number}" for number in range(1, 10)), "11"}
    assert min(counts.values()) >= 4
    kinds = {family.question(0).kind for family in FAMILIES}
    assert kinds == {"trace", "picture", "find", "tell apart", "write"}


@families()
def test_questions_vary_in_all_but_their_size(family):
    assert family.question(0) == questions(family)[0]
    assert len({question.listings for question in questions(family)}) > min(len(SEEDS) / 2, 40)
    sizes = {(q.kind, q.listings[0].code.count("\n"), len(q.choices)) for q in questions(family)}
    assert len(sizes) == 1


@families()
def test_the_stepper_can_show_the_code(family):
    recording = Recording(family.question(0).steps, {"__name__": "__main__"})
    assert len(recording.steps) > 3


@families("trace", "picture", "find")
def test_there_is_one_right_choice_and_each_wrong_one_is_explained(family):
    for question in questions(family):
        assert len({choice.text for choice in question.choices}) == len(question.choices) == 4
        assert [choice.text for choice in question.choices if choice.is_right] == [question.answer]
        rules = question.explanation.split("\n")
        for choice in question.choices:
            if question.kind != "find" and not choice.is_right:
                assert any(rule in choice.feedback for rule in rules)


@families("trace")
def test_the_right_choice_is_what_the_code_prints(family):
    for question in questions(family):
        _, printed = executed(question.listings[0].code)
        assert re.findall("`(.*?)`", question.answer) == printed.splitlines()


@families("picture")
def test_the_right_picture_is_what_the_code_leaves(family):
    for question in questions(family):
        names, _ = executed(question.listings[0].code)
        del names["__builtins__"], names["__name__"]
        data = {name: value for name, value in names.items() if not isinstance(value, type)}
        drawing = show_objects(**data).drawing
        assert [choice.svg == drawing for choice in question.choices] == [
            choice.is_right for choice in question.choices
        ]


@families("find")
def test_mending_the_right_line_mends_the_example(family):
    for question in questions(family):
        code, example = (listing.code for listing in question.listings)
        plain = example.replace("raises no error", "gives None")
        right, got = re.search(r"# Right code (.*)\n# This code (.*)", plain).groups()
        number, mended = re.match(r"Line (\d+) should be `(.*?)`", question.explanation).groups()
        assert question.answer == f"Line {number}"
        lines = code.split("\n")
        lines[int(number) - 1] = re.match(" *", lines[int(number) - 1])[0] + mended
        assert last_line_does(code, example) == got != right
        assert last_line_does("\n".join(lines), example) == right


@families("tell apart")
def test_the_key_tells_the_versions_apart_and_idle_lines_do_not(family):
    for question in questions(family):
        one, other = (listing.code for listing in question.listings)
        assert last_line_does(one, question.answer) != last_line_does(other, question.answer)
        assert question.judge(question.answer).is_right
        name = re.findall(r"class (\w+)", one)[-1]
        for idle in ("1 + 1", name, f"{name}.__new__({name})", "nothing()"):
            assert not question.judge(idle).is_right


@families("write")
def test_the_key_is_accepted_and_small_slips_in_it_are_not(family):
    for question in questions(family):
        assert question.judge(question.answer).is_right
        slips = {question.answer.replace(*slip, 1) for slip in SLIPS} - {question.answer}
        assert slips
        for wrong in [*slips, question.starter + "pass"]:
            assert not question.judge(wrong).is_right, wrong


@families("trace", "picture", "find")
def test_the_same_choices_serve_whichever_is_right(family):
    for seed in SEEDS[:3]:
        shapes = [family.question(seed, shape) for shape in range(4)]
        assert len({tuple(choice.text for choice in q.choices) for q in shapes}) == 1
        assert len({question.answer for question in shapes}) == 4


def test_neither_place_nor_length_picks_the_right_choice():
    pooled = []
    for family in FAMILIES:
        if questions(family)[0].choices:
            _assert_no_better_than_chance(questions(family), family.id)
            pooled += questions(family)
    _assert_no_better_than_chance(pooled, "all")


def _assert_no_better_than_chance(asked, name):
    orders = {"place": lambda choice: 0, "length": lambda choice: len(choice.text)}
    for way, key in orders.items():
        ranks = [[c.is_right for c in sorted(q.choices, key=key)].index(True) for q in asked]
        best = max(Counter(ranks).values()) / len(asked)
        print(f"{name}: the best guess by {way} is right {best:.1%} of the time")
        assert best < 0.25 + 4 * math.sqrt(0.25 * 0.75 / len(asked)), (name, way)
