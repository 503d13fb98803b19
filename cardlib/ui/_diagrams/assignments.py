"""Reads what a method stores on ``self``. A notebook keeps the source of methods, not classes."""

import ast
import inspect
from collections.abc import Iterator
from types import FunctionType

_COLLECTING_CALLS = {"list", "tuple", "dict", "set", "deque", "sorted"}
_ADDING_METHODS = {"append", "appendleft", "extend", "insert"}


def assignments(method: FunctionType) -> Iterator[tuple[str, ast.AST | None, bool]]:
    """Find each ``self.<name> = value``. True marks a value that is only added to it as an item."""
    try:
        # Under an `if`, a method parses however far it is indented.
        source = inspect.getsource(method)
        tree = ast.parse(f"if True:\n{source}" if source[0].isspace() else source)
    except (OSError, SyntaxError):  # written by a decorator such as @dataclass, or a lambda
        return
    code = method.__code__
    for target, value, is_item in _stores(tree):
        match target:
            case ast.Attribute(ast.Name(owner), name) if (owner,) == code.co_varnames[:1]:
                if name.startswith("__"):  # Python stores self.__pile as _Deck__pile
                    name = next((used for used in code.co_names if used.endswith(name)), name)
                yield name, value, is_item


def _stores(node: ast.AST) -> Iterator[tuple[ast.AST, ast.AST | None, bool]]:
    match node:
        case ast.Assign([ast.Subscript(target)], value):
            yield target, value, True
        case ast.Call(ast.Attribute(target, method), [*_, value]) if method in _ADDING_METHODS:
            yield target, value, True
        case ast.Assign([ast.Attribute() as target, *others], value):
            yield from ((place, value, False) for place in (target, *others))
        case ast.AnnAssign(target, _, value):
            yield target, value, False
        case ast.Attribute(ctx=ast.Store()):  # in `self.a, self.b = ...`, who knows which gets what
            yield node, None, False
        case ast.AugAssign() | ast.ClassDef():
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _stores(child)


def origins(value: ast.AST | None, many: bool) -> Iterator[tuple[str, bool]]:
    """Name what is kept, and say if it is one of many: ``Hand()`` in ``[Hand(deal())]``."""
    parts: list[ast.expr] = []
    match value:
        case ast.Name(variable):
            yield variable, many
        case ast.Call(ast.Name(called) | ast.Attribute(attr=called), parts):
            if called not in _COLLECTING_CALLS:
                yield f"{called}()", many
                return
        case ast.List(parts) | ast.Tuple(parts) | ast.Set(parts) | ast.Dict(values=parts):
            many = True
        case ast.ListComp(one) | ast.SetComp(one) | ast.GeneratorExp(one) | ast.DictComp(_, one):
            parts, many = [one], True
        case ast.IfExp(_, one, other) | ast.BinOp(one, _, other) | ast.BoolOp(_, [one, *_, other]):
            parts = [other, one] if isinstance(one, ast.Name) else [one, other]  # a call tells more
    for part in parts:
        yield from origins(part, many)
