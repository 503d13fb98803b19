"""A student's own tests, which must pass on correct hands and catch each faulty one."""

import ast
import inspect
from collections.abc import Callable, Iterator

from cardlib.loop_guard import EndlessLoop
from grading.checking import Exercise, Stage, fail
from grading.checking.attempt import trace_of
from grading.checking.members import is_blank, names_used
from grading.checking.workspace import parse_or_empty

from . import hands
from .hands import FAULTS, Rules, Tests, Trial, run_test

your_tests = Exercise("tests", "test_*", title="Your tests")


@your_tests.check(points=1.5)
def pass_on_correct_hands(tests: Tests) -> None:
    """Your tests pass on correct hands, and can fail on a wrong one.

    Hint: Each test makes a hand and asserts something true of it. Calculate it again on paper.
    Hint: Python remembers a test that you have renamed or deleted. To forget one, run `del` and its
        name, such as `del test_old`, once.
    """
    for _name, _trial in _false_alarms(tests):
        fail(_describe_false_alarm(_name, _trial))
    _faults: list[type[Rules]] = [_AlwaysWrong, *FAULTS]
    if not any(hands.first_catch(tests, _fault) for _fault in _faults):
        fail("Your tests all pass, even on a hand that gets every answer wrong.")


_HINTS: dict[type[Rules], list[str]] = {
    hands.HighFaces: [
        "This fault is far from any boundary. Which kinds of card have you not tried?",
        "Assert the exact total of a hand that holds a jack, a queen or a king.",
    ],
    hands.StaleTotal: [
        "This hand is right about the cards it starts with. What can happen to a hand later?",
        "Make a hand, give it one more card, and only then assert its total.",
    ],
    hands.BustAt21: [
        "Its totals are right. Which is the highest total that is still safe?",
        "Make a hand that is exactly on the boundary, and assert what `is_bust()` should say.",
    ],
    hands.SafeAt22: [
        "A hand far over the limit will not show this fault.",
        "Make a hand that is outside the boundary by just 1, and ask `is_bust()`.",
    ],
    hands.AceAlways11: [
        "When should an ace count 1?",
        "Assert the total of a hand that would be bust if its ace counted 11.",
    ],
    hands.AceDropsAt21: [
        "An ace has a boundary of its own: the total at which 11 stops fitting.",
        "Assert the total of a hand in which an ace counting 11 makes exactly 21.",
    ],
    hands.OneAceLowered: [
        "A hand with a single ace will never show this fault.",
        "Assert the total of a hand that needs two of its aces to count 1.",
    ],
    hands.AceFixedOnArrival: [
        "The order of the cards matters to this hand, and it should not.",
        "Let an ace arrive while 11 fits. Follow it with cards that force it down to 1.",
    ],
    hands.AnyAceIsSoft: [
        "Test the times when the answer should be no, as well as yes.",
        "Find a hand that holds an ace and is not soft. Then use `assert not`.",
    ],
}


def _check_for(fault: type[Rules]) -> Callable[[Tests], None]:
    def catches(tests: Tests) -> None:
        if not hands.first_catch(tests, fault):
            fail(
                "This faulty hand passes all your tests. Add an `assert` that is true for a "
                "correct hand, and false for this one."
            )

    catches.__name__ = f"catches_{fault.__name__}"
    catches.__doc__ = f"They catch a hand that {FAULTS[fault]}."
    return catches


# The test that the lesson suggests for each fault. While it is empty, the fault is not red.
_MEANT_FOR: dict[str, list[type[Rules]]] = {
    "test_ordinary_hands": [hands.HighFaces, hands.StaleTotal],
    "test_going_bust": [hands.BustAt21, hands.SafeAt22],
    "test_aces": [
        hands.AceAlways11,
        hands.AceDropsAt21,
        hands.OneAceLowered,
        hands.AceFixedOnArrival,
    ],
    "test_softness": [hands.AnyAceIsSoft],
}
for _test, _its_faults in _MEANT_FOR.items():
    _written = Stage(f"{_test}()", "assert", "(", within=(_test,))
    for _fault in _its_faults:
        your_tests.check(points=0.5, stage=_written, hints=_HINTS[_fault])(_check_for(_fault))


class _AlwaysWrong(Rules):
    def total(self) -> int:
        return -1

    def is_soft(self) -> bool:
        return not Rules(self.cards).is_soft()

    def is_bust(self) -> bool:
        return not Rules(self.cards).is_bust()


def _false_alarms(tests: Tests) -> Iterator[tuple[str, Trial]]:
    for name, test in tests.items():
        if trial := hands.false_alarm(test):
            yield name, trial


def _describe_false_alarm(name: str, trial: Trial) -> str:
    assert trial.error is not None
    lines = [f"`{name}` fails on a correct hand, so nothing that it catches counts."]
    lines += [f"It stopped at `{line.text}`." for line in trace_of(trial.error)[-1:]]
    if isinstance(trial.error, EndlessLoop):
        lines.append("It was still running. Look for a loop that never ends.")
    elif not isinstance(trial.error, AssertionError):
        lines.append(trial.error_text)
    elif trial.answers:
        lines.append(f"The last thing it asked: {trial.answers[-1]}.")
    return "\n".join(lines)


def _first_alarm(tests: Tests) -> tuple[str, str]:
    """The error and the line that the first false alarm stopped with."""
    for _, trial in _false_alarms(tests):
        lines = trace_of(trial.error) if trial.error else []
        return trial.error_text, lines[-1].text if lines else ""
    return "", ""


def _asserts(source: str) -> list[ast.expr]:
    return [node.test for node in ast.walk(parse_or_empty(source)) if isinstance(node, ast.Assert)]


def _is_uncalled(node: ast.expr) -> bool:
    return isinstance(node, ast.Attribute) and node.attr in ("is_bust", "is_soft")


@your_tests.mistake(pass_on_correct_hands, wrong={"aces(Hand)": "aces()"})
def no_hand_parameter(tests: Tests) -> bool:
    """A test has no `Hand` parameter. The check gives each test the class to try, so the
    `def` line needs `Hand`, and nothing else, between its parentheses."""
    return any(
        len(inspect.signature(tests[name]).parameters) != 1 and "argument" in trial.error_text
        for name, trial in list(_false_alarms(tests))[:1]
    )


@your_tests.mistake(pass_on_correct_hands, wrong={"hand.total == 13": "hand._cards"})
def looks_inside(tests: Tests) -> bool:
    """A test uses a private name. Other correct hands are built differently inside, so ask only
    for `cards`, `add`, `total`, `is_soft` and `is_bust`."""
    return "'Hand' object has no attribute '_" in _first_alarm(tests)[0]


@your_tests.mistake(pass_on_correct_hands, wrong={"total == 13": "cards == parse_cards('KS 3H')"})
def assumes_a_list(tests: Tests) -> bool:
    """A test relies on how `cards` is kept. A correct hand may give a list or a tuple, copied or
    not. Use `len(hand.cards)`, or compare `list(hand.cards)`."""
    return any(run_test(tests[name]).error is None for name, _ in list(_false_alarms(tests))[:1])


@your_tests.mistake(pass_on_correct_hands, wrong={"total == 13": "total() == 13"})
def total_called(tests: Tests) -> bool:
    """A test calls `total` like a method. It is already the number, and takes no parentheses."""
    error, line = _first_alarm(tests)
    return "not callable" in error and ".total(" in line


@your_tests.mistake(pass_on_correct_hands, wrong={'6D")).is_bust()': '6D")).is_bust'})
def method_not_called(tests: Tests) -> bool:
    """A test names a method without calling it. `is_bust` and `is_soft` only give their answer
    with parentheses after them."""
    for check in _asserts(_first_alarm(tests)[1]):
        match check:
            case ast.UnaryOp(operand=value) | ast.Compare(left=value) if _is_uncalled(value):
                return True
    return False


@your_tests.mistake(pass_on_correct_hands, wrong={'Card("4", "clubs")': 'parse_cards("4C")'})
def adds_a_list(tests: Tests) -> bool:
    """A test gives `add` a list. `parse_cards` makes a list even of one card, and `add` wants the
    card itself, such as `Card("5", "clubs")`."""
    error, line = _first_alarm(tests)
    return error.startswith("TypeError: [Card(") and ".add(" in line


@your_tests.mistake(
    pass_on_correct_hands, wrong="mine = Hand()\ndef test_it(Hand): assert mine.total == 0"
)
def hand_made_outside(tests: Tests) -> str:
    """A test uses a hand that was made outside it."""
    for name, test in tests.items():
        used = sorted(names_used(test.__code__, "LOAD_GLOBAL"))
        outside = [name for name in used if type(test.__globals__.get(name)).__name__ == "Hand"]
        if outside and not _first_alarm(tests)[0] and not run_test(test).hands_made:
            return (
                f"`{name}` uses `{outside[0]}`, a hand made outside the test, so it never meets a "
                "faulty one. Make the hand inside the test, from its parameter `Hand`."
            )
    return ""


@your_tests.mistake(wrong={"aces(Hand)": "aces(hand)"})
def ignores_parameter(tests: Tests) -> str:
    """A test does not use the class that it is given."""
    for name, test in tests.items():
        if "Hand" in names_used(test.__code__, "LOAD_GLOBAL"):
            trial = run_test(test)
            if test.__code__.co_argcount == 1 and not trial.hands_made:
                return (
                    f"`{name}` makes its hand from your own class, so it never meets a faulty one. "
                    "Its parameter must be spelt `Hand`, with a capital H."
                )
    return ""


@your_tests.mistake(wrong="def test_it(Hand): return Hand().total == 0")
def no_assert(tests: Tests, source: str) -> str:
    """A test has no assert."""
    for function in parse_or_empty(source).body:
        if isinstance(function, ast.FunctionDef) and not is_blank(tests.get(function.name)):
            parts = {type(node) for node in ast.walk(function)}
            test = tests[function.name]
            if ast.Assert in parts or ast.Raise in parts or not run_test(test).answers:
                continue
            if run_test(test, _AlwaysWrong).error is None:
                return (
                    f"`{function.name}` has no `assert`, so it can never fail. Returning or "
                    "printing `False` does not fail a test."
                )
    return ""


@your_tests.mistake(wrong="def test_it(Hand): assert (Hand().total == 0, 'empty')")
def assert_with_brackets(tests: Tests, source: str) -> bool:
    """An assert has parentheses around its claim and message. That makes a pair of values, which
    always counts as true. Take those parentheses away."""
    return any(isinstance(check, ast.Tuple) for check in _asserts(source))


@your_tests.mistake(wrong="def test_it(Hand): assert Hand().is_bust")
def always_true_method(tests: Tests, source: str) -> str:
    """An assert names a method without calling it."""
    for check in filter(_is_uncalled, _asserts(source)):
        return (
            f"`assert {ast.unparse(check)}` can never fail. Without parentheses that is the method "
            "itself, which always counts as true."
        )
    return ""
