"""A file of pytest tests, which must pass on a correct Round and fail on faulty ones."""

import ast
import sys
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from cardlib.loop_guard import EndlessLoop
from grading.checking import Exercise, fail
from grading.checking.attempt import trace_of
from grading.checking.files.modules import Files, Modules
from grading.checking.members import is_blank
from grading.checking.values import describe_error
from grading.checking.workspace import parse_or_empty
from grading.display.wording import line_name

from . import ex2_cards, ex3_game
from .program import in_file

your_tests = Exercise("tests", "test_*", title="test_game.py")
your_tests.file = in_file("test_game", [ex2_cards.cards_file, ex3_game.game])
your_tests.is_open_ended = True

Fault = Callable[[int], int | None]  # from a total to its wrong score, if it has one
# A browser is several times as slow, and counts the time that it waits for files too.
_TIME_FOR_PYTEST = 30 if sys.platform == "emscripten" else 5


def _failures(files: Files, fault: Fault) -> dict[str, BaseException]:
    """The fault goes into the student's own Round, so that tests of their additions still pass."""
    from grading.checking.files.running_tests import run_pytest  # see `load_tools`

    modules = Modules(files)
    Round = modules.load("game").Round
    right = Round.score

    def score(self: Any) -> object:
        wrong = fault(self.hand.total)
        return right(self) if wrong is None else wrong

    Round.score = score
    if "conftest" in files.texts:
        modules.load("conftest")  # if that fails, pytest would only stop
    return run_pytest(modules, "--tb=no", "test_game.py")


@lru_cache(maxsize=1)
def _failures_without_a_fault(files: Files) -> dict[str, BaseException]:
    return _failures(files, lambda total: None)


def _must_catch(files: Files, fault: Fault) -> None:
    if _failures(files, fault).keys() <= _failures_without_a_fault(files).keys():
        fail("No test noticed this fault. Add one that fails on it, and passes without it.")


def _must_pass(files: Files) -> None:
    for name, error in _failures_without_a_fault(files).items():
        if isinstance(error, NameError | ImportError | EndlessLoop):
            raise error
        own = [line for line in trace_of(error) if line.file == "test_game.py"]
        place = [f"Look at {line_name(line)}, `{line.text}`." for line in own[-1:]]
        fail("\n".join([f"`{name}` fails on a correct `Round`.", describe_error(error), *place]))


@your_tests.check(time_factor=_TIME_FOR_PYTEST)
def pass_and_catch(tests: Any, _files: Files) -> None:
    """Your tests pass on a correct Round, and notice a wrong score under 21.

    Hint: A file sees only what it imports. The tests need `Card`, `Deck` and `Round`.
    Hint: Make a deck of two cards, such as a king and a five. Make a `Round` with that deck, and
        assert what `score()` returns.
    """
    _must_pass(_files)
    _must_catch(_files, lambda total: total + 1 if total < 21 else None)


@your_tests.check(time_factor=_TIME_FOR_PYTEST)
def catch_no_bonus(tests: Any, _files: Files) -> None:
    """They notice a Round in which exactly 21 scores only 21.

    Hint: Which two cards make exactly 21?
    Hint: Assert the exact score of that round, and not only that it is more than 0.
    """
    _must_catch(_files, lambda total: 21 if total == 21 else None)


@your_tests.check(time_factor=_TIME_FOR_PYTEST)
def catch_bust_scores(tests: Any, _files: Files) -> None:
    """They notice a Round in which a bust hand scores its total.

    Hint: Two cards are never bust. Give the deck three cards, and call `hit()` once.
    Hint: Choose three cards that make 22 or more, with no ace. Then assert the score.
    """
    _must_catch(_files, lambda total: total if total > 21 else None)


@your_tests.mistake(
    catch_no_bonus,
    catch_bust_scores,
    stage="a test",
    wrong={"def test_exactly_21():": "def test_exactly_21():\n    ...\ndef other():"},
)
def test_not_begun(tests: Any) -> bool:
    """A test is still empty, and may be the one for this fault."""
    return any(map(is_blank, tests.values()))


@your_tests.mistake(wrong={"def test_exactly_21": "def exactly_21"})
def not_named_test(tests: Any, _files: Files) -> str:
    """pytest runs only functions whose names start with `test`."""
    for name, body in _functions(_files):
        is_called = _files.texts["test_game"].count(name) > 1
        if not name.startswith("test") and _has_assert(body) and not is_called:
            return f"`{name}` never runs. pytest runs only functions whose names start with `test`."
    return ""


@your_tests.mistake(wrong={"def test_bust": "def test_exactly_21"})
def same_name_twice(tests: Any, _files: Files) -> str:
    """Two tests have the same name."""
    names = [name for name, _ in _functions(_files)]
    twice = [name for name in names if names.count(name) > 1]
    return f"Two functions are called `{twice[0]}`, so only the second runs." if twice else ""


@your_tests.mistake(wrong={"assert game.score() == 50": "game.score() == 50"})
def no_assert(tests: Any, _files: Files) -> str:
    """A test has no assert."""
    for name, body in _functions(_files):
        if name.startswith("test") and ".score(" in ast.unparse(body) and not _has_assert(body):
            return f"`{name}` has no `assert`, so a wrong score cannot make it fail."
    return ""


@your_tests.mistake(pass_and_catch, wrong={"def test_bust()": "def test_bust(Round)"})
def takes_a_parameter(tests: Any, _files: Files) -> bool:
    """A test has a parameter, as in lesson 7. pytest calls it with nothing, so leave the
    parentheses empty. The class comes from the import at the top of the file."""
    errors = _failures_without_a_fault(_files).values()
    return any(type(error).__name__ == "FixtureLookupError" for error in errors)


@your_tests.mistake(
    pass_and_catch,
    wrong={'[Card("A", "hearts"), Card("Q", "spades")]': 'parse_cards("AH QS")'},
)
def uses_parse_cards(tests: Any, error: BaseException | None) -> bool:
    """`parse_cards` belongs to `cardlib`, which your program does not have. Write a list of your
    own cards, such as `[Card("K", "hearts"), Card("5", "spades")]`."""
    return isinstance(error, NameError) and error.name == "parse_cards"


def _functions(files: Files) -> list[tuple[str, ast.FunctionDef]]:
    body = parse_or_empty(files.texts["test_game"]).body
    return [(node.name, node) for node in body if isinstance(node, ast.FunctionDef)]


def _has_assert(function: ast.FunctionDef) -> bool:
    return any(isinstance(node, ast.Assert) for node in ast.walk(function))
