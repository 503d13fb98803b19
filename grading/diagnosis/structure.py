"""Mistakes in how an answer is laid out in its cells, which no failing example can show."""

import ast
import re
import textwrap
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property

from grading.checking.declarations import Exercise
from grading.checking.members import is_blank, is_written
from grading.checking.workspace import MISSING, Source, Workspace, parse_or_empty
from grading.results import Diagnosis

_STRAIGHT = dict(zip("“”„‘’–—−。、【】", '"""\'\'---.,[]', strict=True))
Definition = ast.ClassDef | ast.FunctionDef


def defined_twice(source: Source) -> list[Diagnosis]:
    """A method that a later one of the same name replaces, though there was work in it."""
    for cls in source.tree.body:
        earlier: dict[str, ast.FunctionDef] = {}
        for method in _methods(cls):
            first = earlier.get(method.name)
            earlier[method.name] = method
            is_setter = first and first.decorator_list and len(method.args.args) > 1
            if first and not is_setter and not _is_empty(first):
                message = (
                    f"The class has two methods called `{method.name}`. Python keeps only this "
                    f"second one, so the one on line {source.line(first.lineno).number} never "
                    "runs. Delete one of them, or give it its own name."
                )
                line = source.line(method.lineno)
                return [Diagnosis("method_twice", "A method is defined twice", message, line)]
    return []


@dataclass
class Layout:
    """An answer in a live notebook."""

    exercise: Exercise
    workspace: Workspace
    cells: list[str]  # those that the notebook still has
    others: Collection[Exercise]  # of the same lesson

    def put_before(self, notes: list[Diagnosis], said: list[Diagnosis]) -> list[Diagnosis]:
        """Add the first mistake of layout to the kernel's notes, less those that it makes false."""
        if self.name.endswith("*") or any(advice.id == "method_outside_class" for advice in said):
            return notes
        found = [
            *self.unreadable(),
            *self.named_otherwise(),
            *self.under_the_check(),
            *self.trial_lines(),
            *self.repeated_class(),
            *self.method_in_own_cell(),
        ][:1]
        untrue = {"cell_not_run"} if found else set()
        if found and found[0].id == "under_the_check":
            untrue.add("cell_failed")  # it is still running
        return [*found, *(note for note in notes if note.id not in untrue)]

    @property
    def name(self) -> str:
        return self.exercise.answer

    @cached_property
    def last_run(self) -> Source:
        """The cell that last tried to define the answer."""
        heading = re.compile(rf"^\s*([Cc]lass|[Dd]ef)\s+{self.name}\b", re.MULTILINE)
        return Source(next(filter(heading.search, reversed(self.workspace.cells)), ""))

    @cached_property
    def definitions(self) -> list[Definition]:
        return [node for node in _definitions(self.last_run.text) if node.name == self.name]

    @cached_property
    def unwritten(self) -> set[str]:
        """The members that checks ask for, and that the class does not have."""
        answer = self.workspace.answer(self.name)
        needs = [need for check in self.exercise.checks for need in check.needs]
        asked = {choice.removesuffix("()") for need in needs for choice in need.split("|")}
        if not isinstance(answer, type):
            return set()
        return {member for member in {*asked, "__init__"} if not is_written(answer, member)}

    def unreadable(self) -> Iterator[Diagnosis]:
        if self.last_run.tree.body or not self.last_run.text:
            return
        if line := self.last_run.find(rf"^\s*(Class|Def)\s+{self.name}\b"):
            word = line.text.split()[0]
            message = (
                f"Python cannot read `{word}`. The word is `{word.lower()}`, in small letters."
            )
            yield Diagnosis("capital_keyword", "A keyword has a capital", message, line)
        elif found := foreign_character(self.last_run.text):
            yield found

    def named_otherwise(self) -> Iterator[Diagnosis]:
        answer = self.workspace.answer(self.name)
        if answer is not MISSING and not is_blank(answer):
            return
        taken = {exercise.answer for exercise in self.others}
        for cell in reversed(self.cells):
            for node in _definitions(cell):
                if node.name not in taken and _is_near(node.name, self.name):
                    kind = "class" if isinstance(node, ast.ClassDef) else "function"
                    yield Diagnosis(
                        "named_otherwise",
                        "The answer has another name than the one asked for",
                        f"There is a {kind} `{node.name}`, but the check looks for `{self.name}`. "
                        "The name must be exactly the same, capitals too.",
                        Source(cell).line(node.lineno),
                    )

    def under_the_check(self) -> Iterator[Diagnosis]:
        if not self.definitions or self.last_run.text != self.workspace.cells[-1]:
            return
        call = re.compile(rf"check\('{self.exercise.id}'")
        checks = [node for node in self.last_run.tree.body if call.match(ast.unparse(node))]
        if checks and checks[-1].lineno < self.definitions[-1].lineno:
            yield Diagnosis(
                "under_the_check",
                "The answer is typed under its check",
                f"A cell runs from the top, so `check` runs before Python reads the `{self.name}` "
                f"below it. Move `{self.name}` into a cell of its own above, and run that first.",
                self.last_run.line(checks[-1].lineno),
            )

    def trial_lines(self) -> Iterator[Diagnosis]:
        for cls in self.definitions[-1:]:
            for statement in cls.body if isinstance(cls, ast.ClassDef) else ():
                calls = [node for node in ast.walk(statement) if isinstance(node, ast.Call)]
                called = {ast.unparse(node.func) for node in calls}
                if not isinstance(statement, Definition) and called & {self.name, "check"}:
                    yield Diagnosis(
                        "trial_lines_in_class",
                        "Lines that try the class are indented into it",
                        f"This line is indented, so it is part of the class, and runs before "
                        f"`{self.name}` is finished. Lines that try the class out start at the "
                        "left edge, or go in a cell of their own.",
                        self.last_run.line(statement.lineno),
                    )

    def repeated_class(self) -> Iterator[Diagnosis]:
        if not self.definitions:
            return
        last = self.definitions[-1]
        kept = {method.name for method in _methods(last)} - {"__init__"}
        for cell in self.cells:
            for cls in _definitions(cell):
                written = {method.name for method in _methods(cls) if not _is_empty(method)}
                lost = sorted(written & self.unwritten)
                # Where cells have no ids, an older text of the same cell shares some methods.
                is_another = len(self.definitions) > 1 or kept.isdisjoint(written)
                if cls.name == self.name and lost and kept and is_another:
                    yield Diagnosis(
                        "class_repeated",
                        "The class statement is repeated for each stage",
                        f"A second `class {self.name}:` does not add to the first. It replaces it, "
                        f"so `{lost[0]}` is gone. Keep all the methods in one class, in one cell.",
                        self.last_run.line(last.lineno),
                    )

    def method_in_own_cell(self) -> Iterator[Diagnosis]:
        owner = ""
        for cell in self.cells:
            definitions = _definitions(textwrap.dedent(cell))
            classes = [node.name for node in definitions if isinstance(node, ast.ClassDef)]
            owner = classes[-1] if classes else owner
            for node in definitions if owner == self.name and not classes else ():
                takes_self = ast.unparse(getattr(node, "args", node)).startswith("self")
                if takes_self and node.name in self.unwritten:
                    yield Diagnosis(
                        "method_in_own_cell",
                        "A method is in a cell of its own",
                        f"`def {node.name}` is in a cell of its own, so it is not part of "
                        f"`{self.name}`. Move it into the class's cell, with the same indent as "
                        "the other methods, and run that cell.",
                    )


def foreign_character(cell: str) -> Diagnosis | None:
    """The curly quote or full-width sign that stops Python from reading a cell, if one does."""
    try:
        ast.parse(cell)
    except SyntaxError as error:
        if not (found := re.search(r"invalid .*U\+(\w+)", error.msg)):
            return None
        character = chr(int(found[1], 16))
        plain = _STRAIGHT.get(character, unicodedata.normalize("NFKC", character))
        if not plain.isascii():
            return None
        message = f"Python cannot read `{character}`. Type the plain `{plain}` in its place."
        if plain == " ":
            message = "This line has a special space, which Python cannot read. Type it again."
        message += " Such signs come from pasted text, or from a keyboard set to another language."
        line = Source(cell).line(error.lineno or 1)
        return Diagnosis("foreign_character", "A sign is curly or full-width", message, line)
    return None


def _definitions(cell: str) -> list[Definition]:
    return [node for node in parse_or_empty(cell).body if isinstance(node, Definition)]


def _methods(cls: ast.stmt) -> list[ast.FunctionDef]:
    body = cls.body if isinstance(cls, ast.ClassDef) else []
    return [node for node in body if isinstance(node, ast.FunctionDef)]


def _is_empty(function: ast.FunctionDef) -> bool:
    return all(
        isinstance(node, ast.Pass)
        or (isinstance(node, ast.Expr) and type(node.value) is ast.Constant)
        for node in function.body
    )


def _is_near(written: str, wanted: str) -> bool:
    written, wanted = (re.sub(r"[\d_]", "", name.lower()) for name in (written, wanted))
    is_dressed = re.fullmatch(rf"(my|the|new|playing)?{wanted}(s|class)?", written)
    return bool(is_dressed) or SequenceMatcher(None, written, wanted).ratio() >= 0.8
