"""A student's code as a paper prints it. Answers come from running exactly that text."""

import ast
import random
import re
import symtable
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

import cardlib
from grading.checking.attempt import attempt
from grading.checking.members import functions_of
from grading.checking.trial import Trial
from grading.checking.values import describe
from grading.checking.workspace import Workspace, names_bound, parse_or_empty
from grading.submission.errands.own_code.examples import Example

MOST_LINES, MOST_CHARACTERS = 130, 8000  # two pages
MOST_STEPS = 400  # of a run that might never end
_LISTING, _EXAMPLE, _DATACLASS = "<listing>", "<example>", "<string>"
_UNFAIR = re.compile(r"<|…|\d{5}|.{72}")  # an object with no repr, a long value or a hash
_CARD = re.compile(r"Card\('(\d+|[JQKA])', '(spades|clubs|diamonds|hearts)'\)")  # is written as K♥
_PLAIN_ERRORS = (AttributeError, LookupError)
_NO_LUCK_USED = random.Random(0).getstate()
_IMPORT, _BRACES = ast.Import | ast.ImportFrom, ast.Set | ast.SetComp
# Edits are made on the text, so that the rest of the line stays as the student wrote it.
_EDITS: dict[str, Any] = {
    r"(?<=[<>])=": "",
    r"(?<!-)([<>])(?!=)": r"\1=",
    r"==": "!=",
    r"!=": "==",
    r"\+=": "=",
    r"\+(?!=)": "-",
    r"(?<=[\w)\]] )-(?=[= ])": "+",
    r"\band\b": "or",
    r"\bor\b": "and",
    r"\bnot\s+": "",
    r"\bany\(": "all(",
    r"\bwhile\b": "if",
    r"\bTrue\b": "False",
    r"\bFalse\b": "True",
    r"\bpop(?:\(0|left\()\)": "pop()",
    r"\b(?:list|tuple|sorted)\(([\w.]+)\)": r"\1",
    r"\.copy\(\)|\[:\]": "",
    r"(?<![\w\"'.])\d{1,4}(?![\w\"'.])": lambda number: str(int(number[0]) + 1),
    r"^(\s+)[\w.\[\]]+(?: [-+]?= |\().*": r"\1pass",
}


@dataclass(frozen=True)
class Edit:
    number: int
    text: str


@dataclass
class Reply:
    """What an example's last line gave. `text` is empty if no fair question could ask for it."""

    text: str = ""
    ran: list[int] = field(default_factory=list, compare=False)  # the listing's lines, in order
    given_by: int = 0  # the line that returned or raised it, if that was the last to run
    value: object = field(default=None, compare=False)

    @property
    def effort(self) -> float:
        """A line is easier to follow when it comes round again."""
        return len(set(self.ran)) + len(self.ran) / 4


class _Backwards(set[object]):
    """A set in another order. A reader cannot know the order, so no answer may depend on it."""

    def __iter__(self) -> Iterator[object]:
        return reversed(list(super().__iter__()))

    def pop(self) -> object:
        self.remove(first := next(iter(self), None))
        return first


class _BracesAsCalls(ast.NodeTransformer):
    def visit_Set(self, node: ast.expr) -> ast.AST:
        self.generic_visit(node)
        return ast.copy_location(ast.Call(ast.Name("_set", ast.Load()), [node], []), node)

    visit_SetComp = visit_Set


class Listing:
    """An answer, below the student's other definitions that it needs."""

    def __init__(self, trial: Trial) -> None:
        exercise, workspace = trial.exercise, trial.workspace
        asked = [name for check in exercise.checks for name in check.parameters[1:]]
        texts: dict[str, str] = {}
        for name in [*filter(str.istitle, asked), exercise.answer]:
            _gather(name, workspace, texts)
        own = texts[exercise.answer] = texts.pop(exercise.answer, "")
        self._names = {name: getattr(cardlib, name) for name in cardlib.__all__} | workspace.names
        self.lines = [line.rstrip() for text in texts.values() for line in text.split("\n")]
        self.lines = [line for line in self.lines if line]
        self.text = "\n".join(self.lines)
        self.has_own_cards = "Card" in texts
        self._nodes = list(ast.walk(parse_or_empty(self.text)))
        self._has_set = "set(" in self.text or any(isinstance(n, _BRACES) for n in self._nodes)
        # The lesson may have supplied the rest, so questions are about the answer's own lines.
        self._first_own = len(self.lines) - len(re.findall(r"(?m)^.*\S", own)) + 1
        # Without all of its code, a question could not be answered from the page.
        self.is_whole = all(texts.values()) and 0 < len(self.lines) <= MOST_LINES
        self.is_whole &= len(self.text) <= MOST_CHARACTERS

    def statements(self) -> set[int]:
        """The answer's lines that are a whole, simple statement in a function."""
        functions = [node for node in self._nodes if type(node) is ast.FunctionDef]
        return {
            node.lineno
            for function in functions
            for node in ast.walk(function)
            if isinstance(node, ast.Return | ast.Raise | ast.Assign | ast.AugAssign | ast.Expr)
            and not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
            and self._first_own <= node.lineno == node.end_lineno
        }

    def edits_of(self, number: int) -> Iterator[Edit]:
        line = self.lines[number - 1]
        for pattern, new in _EDITS.items() if number >= self._first_own else ():
            if (text := re.sub(pattern, new, line, count=1)) != line:
                yield Edit(number, text)

    def is_steady(self, result: Reply, example: Example, edit: Edit | None = None) -> bool:
        """Tell whether other orders of a set, and of the cards not named, give the same."""
        ways = range(1, len(example.decks) or (2 if self._has_set else 1))
        others = (self.run(example, edit, way) for way in ways)
        return all(other == result and set(other.ran) == set(result.ran) for other in others)

    def run(self, example: Example, edit: Edit | None = None, way: int = 0) -> Reply:
        lines, names, result = list(self.lines), dict(self._names), Reply()
        if edit:
            lines[edit.number - 1] = edit.text
        if backwards := self._has_set and way % 2 == 1:
            names["set"] = names["_set"] = _Backwards
        if example.decks:
            names["deck"] = cardlib.Deck(example.decks[way])
        if self.has_own_cards:  # or a reader would take cardlib's cards for the student's
            names["parse_cards"] = lambda text: [
                names["Card"](card.rank, card.suit) for card in cardlib.parse_cards(text)
            ]
        files: set[str] = set()
        returns: list[tuple[int, object]] = []
        asked = False

        def note(frame: FrameType, event: str, argument: object) -> None:
            files.add(frame.f_code.co_filename)
            if frame.f_code.co_filename == _LISTING and event == "line":
                result.ran.append(frame.f_lineno)
            elif frame.f_code.co_filename == _LISTING and event == "return" and asked:
                returns.append((frame.f_lineno, argument))

        def action() -> object:
            nonlocal asked
            exec(_compiled("\n".join(lines), _LISTING, "exec", backwards), names)
            result.ran.clear()
            exec(_compiled("\n".join(example.lines[:-1]), _EXAMPLE, "exec"), names)
            asked = True
            result.value = eval(_compiled(example.lines[-1], _EXAMPLE, "eval"), names)
            return _CARD.sub(lambda card: str(cardlib.Card(*card.groups())), describe(result.value))

        outcome = attempt(action, 1, 0, lines=MOST_STEPS, on_step=note)
        is_lucky = random.getstate() != _NO_LUCK_USED or any(
            code.co_filename == random.__file__ for code in outcome.called.values()
        )
        deals_unnamed = example.decks and 52 - len(names["deck"]) > len(example.named)
        runs_unseen = files - {_LISTING, _EXAMPLE, _DATACLASS}
        if is_lucky or deals_unnamed or runs_unseen or not (asked and result.ran):
            return result
        number, error = result.ran[-1], type(outcome.error).__name__
        last = lines[number - 1].lstrip()
        if outcome.error is not None:
            if returns and last.startswith(f"raise {error}"):
                result.text, result.given_by = f"raises {error}", number
            elif returns and isinstance(outcome.error, _PLAIN_ERRORS):
                result.text = f"raises {error}"
        elif not _UNFAIR.search(text := str(outcome.value)):
            result.text = text
            for line, value in returns[-1:]:
                if line == number and value is result.value and last.startswith("return "):
                    result.given_by = number
        return result


@lru_cache(maxsize=512)
def _compiled(text: str, name: str, mode: str, backwards: bool = False) -> CodeType:
    tree = backwards and ast.fix_missing_locations(_BracesAsCalls().visit(ast.parse(text)))
    code: CodeType = compile(tree or text, name, mode, dont_inherit=True)
    return code


def _gather(name: str, workspace: Workspace, texts: dict[str, str]) -> None:
    """Add the definition of a name, after those that it uses. It is empty if it cannot be shown."""
    if name in texts or name not in workspace.names:
        return
    source = workspace.source_of(name, workspace.names[name])
    if not (text := source.text):
        code = [n for cell in workspace.cells if name in cell for n in parse_or_empty(cell).body]
        imports = [n for top in code for n in ast.walk(top) if isinstance(n, _IMPORT)]
        if name in names_bound(code) - names_bound([*imports]):
            texts[name] = ""
    elif (tree := parse_or_empty(text).body) and not isinstance(tree[0], _IMPORT):
        texts[name] = text
        for function in functions_of(workspace.names[name]).values():
            if function.__globals__.get(name) is workspace.names[name]:  # perhaps in another file
                workspace = Workspace(function.__globals__, [source.cell, *workspace.cells])
                break
        for used in _globals_in(symtable.symtable(text, _LISTING, "exec")):
            _gather(used, workspace, texts)
        texts[name] = texts.pop(name)


def _globals_in(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced())
    for inner in table.get_children():
        yield from _globals_in(inner)
