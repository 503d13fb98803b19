"""Turns live classes into boxes: what each holds, what it can do and what it extends."""

import ast
import inspect
import re
import textwrap
from collections.abc import Iterator, Sequence
from functools import cached_property
from types import FunctionType, MemberDescriptorType

from cardlib.ui._diagrams.assignments import assignments, origins
from cardlib.ui._diagrams.boxes import Box, Row
from cardlib.ui._diagrams.objects import class_data, is_built_in

LEGEND = {"is a": "is a", "holds": "has a", "holds many": "has several"}


def class_boxes(classes: Sequence[type]) -> list[Box]:
    """Make a box for each class, and for each class that they extend."""
    boxes = {
        kind: Box("class", kind.__name__)
        for given in classes
        for kind in reversed(given.__mro__)
        if kind is given or not is_built_in(kind)
    }
    for kind, box in boxes.items():
        parents = [boxes[base] for base in kind.__bases__ if base in boxes]
        box.parent = parents[0] if parents else None
        others = [base.__name__ for base in kind.__bases__ if base not in (*boxes, object)]
        if others:
            box.title += f"({', '.join(others)})"
        box.rows = [Row("(also)", target=extra, arrow="is a", faint=True) for extra in parents[1:]]
        box.rows += _attribute_rows(kind, boxes)
        methods = list(_method_rows(kind))
        if methods and box.rows:
            methods[0].starts_section = True
        box.rows += methods
    return list(boxes.values())


def describe(boxes: list[Box]) -> str:
    """Say in text all that the diagram shows."""
    lines = []
    for box in boxes:
        lines.append(box.title + (f" is a {box.parent.title}" if box.parent else ""))
        for row in box.rows:
            note = f" [{row.value}]" if row.value else ""
            link = f": {LEGEND[row.arrow]} {row.target.title}" if row.target else ""
            lines.append(f"  {row.name}{note}{link}")
    return "\n".join(lines)


def _functions(kind: type) -> dict[str, FunctionType]:
    found = {}
    for name, member in vars(kind).items():
        function = inspect.unwrap(member) if hasattr(type(member), "__get__") else None
        if isinstance(function, FunctionType):
            found[name] = function
    return dict(sorted(found.items(), key=lambda item: item[0] != "__init__"))


def _stores(kind: type) -> Iterator[tuple[FunctionType, str, ast.AST | None, bool]]:
    """Find what a class's own methods put on its objects, starting with ``__init__``."""
    for name, function in _functions(kind).items():
        if not isinstance(vars(kind)[name], staticmethod | classmethod):
            yield from ((function, *store) for store in assignments(function))


def _stored_names(kind: type) -> list[str]:
    slots = [name for name, slot in vars(kind).items() if isinstance(slot, MemberDescriptorType)]
    assigned = [name for _, name, _, is_item in _stores(kind) if not is_item]
    return list(dict.fromkeys([*inspect.get_annotations(kind), *assigned, *slots]))


def _attribute_rows(kind: type, boxes: dict[type, Box]) -> Iterator[Row]:
    shared = class_data(kind)
    properties = [n for n, v in vars(kind).items() if isinstance(v, property | cached_property)]
    inherited = {name for base in kind.__mro__[1:] if base in boxes for name in _stored_names(base)}
    for name in shared:
        yield Row(name, "shared", faint=name.startswith("_"))
    for name in _stored_names(kind):
        if name not in (*inherited, *properties, *shared):
            row = Row(name, faint=name.startswith("_"))
            for hint, many in _hints(kind, name, list(boxes)):
                held = _class_in(hint, list(boxes))
                if held is not None:
                    row.target = boxes[held]
                    row.arrow = "holds many" if many or _is_collection(hint) else "holds"
                    break
            yield row
    for name in properties:
        if not name.startswith("_"):
            yield Row(name, "overrides" if _is_inherited(kind, name) else "property")


def _hints(kind: type, name: str, drawn: list[type]) -> Iterator[tuple[str, bool]]:
    """Give each clue to an attribute's class, best first, and whether it is one of many."""
    yield _annotation(kind, name), False
    for function, attribute, value, is_item in _stores(kind):
        for origin, many in origins(value if attribute == name else None, is_item):
            if origin.endswith("()"):
                yield origin, many
                makers = [function.__globals__, *map(_functions, (kind, *drawn))]
                maker = next(filter(None, (scope.get(origin[:-2]) for scope in makers)), None)
                yield _annotation(maker, "return"), many
            else:
                yield _annotation(function, origin), many
    yield _annotation(getattr(vars(kind).get(name.lstrip("_")), "fget", None), "return"), False


def _annotation(owner: object, name: str) -> str:
    # As text, a quoted or postponed annotation reads like any other, and nothing is evaluated.
    hint = inspect.get_annotations(owner).get(name) if callable(owner) else None
    return hint.__name__ if isinstance(hint, type) else str(hint or "")


def _class_in(hint: str, drawn: list[type]) -> type | None:
    words = re.findall(r"(\w+)(?![\w.])", hint)
    if {"Callable", "type", "Type"} & set(words):
        return None
    return next((kind for word in reversed(words) for kind in drawn if kind.__name__ == word), None)


def _is_collection(hint: str) -> bool:
    return "[" in re.sub(r"(Optional|Union|Final)\[", "", hint)


def _is_inherited(kind: type, name: str) -> bool:
    return any(name in vars(base) for base in kind.__mro__[1:] if base is not object)


def _method_rows(kind: type) -> Iterator[Row]:
    for name, function in _functions(kind).items():
        # Of the special methods, leave out those that a decorator such as @dataclass wrote.
        by_hand = function.__code__.co_qualname.endswith(f"{kind.__name__}.{name}")
        special = name.startswith("__") and by_hand and name != "__post_init__"
        if special or name == "__init__" or not name.startswith("_"):
            parameters = list(map(_written, inspect.signature(function).parameters.values()))
            if not isinstance(vars(kind)[name], staticmethod):
                parameters = parameters[1:]
            first, *more = textwrap.wrap(
                f"{name}({', '.join(parameters)})",
                26,
                subsequent_indent="  ",
                break_long_words=False,
            )
            yield Row(first, "overrides" if _is_inherited(kind, name) else "")
            yield from (Row(line) for line in more)


def _written(parameter: inspect.Parameter) -> str:
    return str(parameter.replace(annotation=parameter.empty, default=parameter.empty))
