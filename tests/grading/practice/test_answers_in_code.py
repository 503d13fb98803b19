"""Tell apart and Write accept any right answer, and say what is wrong with any other."""

import pytest

from grading.practice import Draw

JAR = """
    class Jar:
        def __init__(self, sweets):
            self.sweets = sweets

        @property
        def is_full(self):
            return self.sweets `>=|>` 10"""
RULE = "Ten is full."


@pytest.fixture
def write():
    examples = [f"jar = Jar({sweets}); jar.is_full" for sweets in (3, 10, 11)]
    return Draw(0, 0).write("It is true from 10 up.", JAR, examples, RULE)


@pytest.fixture
def tell_apart():
    return Draw(0, 0).tell_apart(JAR, ["Jar(3).is_full", "Jar(10).is_full"], RULE)


def test_a_write_question_shows_all_but_the_method(write):
    assert "is_full" not in write.listings[0].code
    assert write.starter == "@property\ndef is_full(self):\n    "
    assert write.listings[1].code == "jar = Jar(3)\njar.is_full  # gives False"


@pytest.mark.parametrize(
    "typed",
    [
        "@property\ndef is_full(self):\n    return not self.sweets < 10",
        "    @property\n    def is_full(me):\n        return me.sweets > 9\n\n",
        "@property\r\ndef is_full(self):\r\n\treturn self.sweets > 9\r\n",
        "def is_full(self):\n  print('here')\n  return self.sweets > 9",
        "# at last\ndef is_full(self):\n    'Is it @ 10?'\n    return self.sweets > 9",
        "return self.sweets > 9",
        "if self.sweets > 9:\n    return True\nreturn False",
        "class Jar:\n def __init__(s, n): s.n = n\n @property\n def is_full(s): return s.n > 9",
    ],
)
def test_a_right_method_is_accepted_however_it_is_typed(write, typed):
    assert write.judge(typed).is_right


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("return self.sweets > 10", f"gives `False`. A right one gives `True`.\n{RULE}"),
        ("return sweets > 9", "raises `NameError: name 'sweets' is not defined`"),
        ("print(self.sweets > 9)", "prints `False`. A right one gives `False`"),
        ("while True: pass", "runs for ever"),
        ("return self.is_full", "RecursionError"),
        ("return input()", "input() cannot be answered"),
        ("raise SystemExit", "SystemExit"),
        ("return self.sweets => 10", "Python cannot read `return self.sweets => 10`"),
        ("@property\ndef is_full(self):\n    ", "Python cannot read"),
        ("return 1\0", "Python cannot read"),
        (" \n", "Write your answer"),
        ("pass\n" * 50, "The limit is 40"),
    ],
)
def test_a_wrong_method_is_told_why(write, typed, said):
    verdict = write.judge(typed)
    assert not verdict.is_right
    assert said in verdict.feedback


@pytest.mark.parametrize(
    "typed",
    [
        "Jar(10).is_full",
        "  jar = Jar(5 + 5)\n  print(jar.is_full)",
        "assert Jar(10).is_full",
        "for n in range(20):\n    print(Jar(n).is_full)",
        "[Jar(n).is_full for n in range(500, 0, -1)]",
        "jar = Jar(10)\njar.is_full\njar.sweets",
    ],
)
def test_any_lines_that_show_the_difference_are_accepted(tell_apart, typed):
    assert tell_apart.judge(typed).is_right


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("Jar(11).is_full", "With both versions, `Jar(11).is_full` gives `True`."),
        ("Jar(10)", "gives `<Jar object>`"),
        ("print(Jar(10))", "prints `<Jar object>`"),
        ("full = Jar(10).is_full", "gives no value"),
        ("# thinking", "gives no value"),
        ("jar = Jar()\njar.is_full", "`jar = Jar()` raises `TypeError"),
        ("import random\nrandom.random()", "a new value each time"),
        ("Jar(10", "Python cannot read"),
    ],
)
def test_lines_that_show_no_difference_are_told_why(tell_apart, typed, said):
    verdict = tell_apart.judge(typed)
    assert not verdict.is_right
    assert said in verdict.feedback
