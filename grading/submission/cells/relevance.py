"""Tells which top-level statements can make a difference to the answers.

It errs towards yes. The games and simulations of a lesson use the answers, but change none.
"""

import ast
from collections.abc import Iterator
from types import CodeType

from grading.checking.members import names_used
from grading.checking.workspace import names_bound
from grading.submission.cells.reading import Statement

_ANYTHING = "*"
# What a call of these changes cannot be read from the code.
_UNFORESEEABLE = frozenset(["get_ipython", "exec", "setattr", "open", "write_text", "chdir"])
_ONLY_LOOK = frozenset(["print", "display"])


def relevant_under_ready(statements: list[Statement], answers: list[str]) -> set[Statement]:
    """As `relevant_statements`, but quick to see that nothing else uses what those lines make."""
    effects = _Effects(statements)
    guarded = [statement for statement in statements if statement.conditions]
    changed = set().union(*map(effects.changed_by, guarded))
    readers = (
        code
        for statement in statements
        if guarded and not statement.conditions
        # Above them, only the body of a function can still run later.
        for code in (
            [statement.code]
            if statement.position > guarded[0].position
            else _nested(statement.code)
        )
    )
    if changed.isdisjoint(effects.starting_from(answers)) and not any(
        _reads_any(code, changed) for code in readers
    ):
        return set()
    return relevant_statements(statements, answers)


def relevant_statements(statements: list[Statement], answers: list[str]) -> set[Statement]:
    """The statements that change an answer, or anything that such a statement reads."""
    effects = _Effects(statements)
    needed = effects.starting_from(answers)
    relevant: set[Statement] = set()
    while found := [
        statement
        for statement in statements
        if statement not in relevant and effects.changes_any(statement, needed)
    ]:
        for statement in found:
            for step in (statement, *(condition for condition, _ in statement.conditions)):
                relevant.add(step)
                needed |= effects.read_by(step.code) - {"check"}
    return relevant


class _Effects:
    def __init__(self, statements: list[Statement]) -> None:
        nodes = [statement.node for statement in statements]
        self._functions = {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}
        self._variables: set[str] = set()
        for statement in statements:
            match statement.node:
                case ast.Assign([ast.Name(name)]):
                    self._variables.add(name)
                case ast.Assign() | ast.AnnAssign() | ast.For() | ast.With():
                    self._variables |= names_bound([statement.node])
        self._mentioned = {name for statement in statements for name in statement.code.co_names}
        self._changed: dict[Statement, set[str]] = {}

    def starting_from(self, answers: list[str]) -> set[str]:
        patterns = tuple(answer[:-1] for answer in answers if answer.endswith("*"))
        return {
            _ANYTHING,
            *answers,
            *(name for name in self._mentioned if name.startswith(patterns)),
        }

    def read_by(self, code: CodeType) -> set[str]:
        names = set(code.co_names)
        if not names.isdisjoint(self._variables):  # `self.hand` must not pass for `hand`
            return set(names_used(code, "LOAD_NAME", "LOAD_GLOBAL"))
        return names.union(*map(self.read_by, _nested(code)))

    def changes_any(self, statement: Statement, names: set[str]) -> bool:
        node, mentioned = statement.node, statement.code.co_names
        if isinstance(node, ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
            return node.name in names
        if not (statement.conditions or names.intersection(mentioned)):
            return not _UNFORESEEABLE.isdisjoint(mentioned)
        return not names.isdisjoint(self.changed_by(statement))

    def changed_by(self, statement: Statement) -> set[str]:
        if statement not in self._changed:
            node = statement.node
            self._changed[statement] = {*names_bound([node]), *self._changed_inside(node, set())}
        return self._changed[statement]

    def _changed_inside(self, code: ast.AST, followed: set[str]) -> Iterator[str]:
        for node in ast.walk(code):
            match node:
                case ast.Global(names):
                    yield from names
                case ast.Name(ctx=ast.Del()):
                    yield node.id
                case ast.Attribute() | ast.Subscript() if not isinstance(node.ctx, ast.Load):
                    yield _root(node)
                case ast.Expr(ast.Call(function, arguments)) if _root(function) not in _ONLY_LOOK:
                    if isinstance(function, ast.Attribute):  # called for its effect
                        yield _root(function)
                    yield from self._variables.intersection(map(_root, arguments))
                case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name in _UNFORESEEABLE:
                    yield _ANYTHING
                case ast.Call(ast.Name(name)) if name in self._functions and name not in followed:
                    followed.add(name)
                    yield from self._changed_inside(self._functions[name], followed)
                case ast.Call(ast.Attribute() as method) if _root(method) in self._variables:
                    yield _root(method)


def _nested(code: CodeType) -> list[CodeType]:
    return [constant for constant in code.co_consts if isinstance(constant, CodeType)]


def _reads_any(code: CodeType, names: set[str]) -> bool:
    if names.isdisjoint(code.co_names):
        return any(_reads_any(inner, names) for inner in _nested(code))
    return not names.isdisjoint(names_used(code, "LOAD_NAME", "LOAD_GLOBAL"))


def _root(node: ast.expr) -> str:
    """The `a` of `a.b[0].c`."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
