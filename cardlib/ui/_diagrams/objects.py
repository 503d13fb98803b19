"""Turns live objects into boxes, without running any of their methods or properties."""

import inspect
import sys
from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from itertools import chain
from types import MemberDescriptorType, SimpleNamespace
from typing import Any

from cardlib.cards import Card
from cardlib.ui._diagrams.boxes import Box, Row, shortened

LEGEND = {"instance of": "also sees what its class holds"}

_MOST_BOXES = 40
_MOST_STEPS = 6  # from a name
_MOST_ITEMS, _FIRST_ITEMS, _LAST_ITEMS = 7, 3, 2
_PLAIN = (type(None), bool, int, float, complex, str, bytes, range)
_CONTAINERS = (list, tuple, deque, dict, set, frozenset)


def describe(boxes: list[Box]) -> str:
    """Say in text all that the diagram shows."""
    lines = []
    for box in boxes:
        rows = ", ".join(_describe_row(row) for row in box.rows)
        lines.append(": ".join(part for part in (box.title, rows) if part))
    return "\n".join(lines)


def is_built_in(kind: type) -> bool:
    """Tell whether a class comes with Python, so that its insides are no lesson of ours."""
    return str(kind.__module__).partition(".")[0] in sys.stdlib_module_names


def class_data(kind: type) -> dict[str, object]:
    """Find the values set in a class body, which all its objects share."""
    if is_built_in(kind):
        return {}
    hidden = {"_abc_impl", "_is_protocol", "_fields", "_field_defaults"}
    hidden |= set(vars(kind).get("__dataclass_fields__", ()))
    return {
        name: value
        for name, value in vars(kind).items()
        if not name.startswith("__") and name not in hidden and not hasattr(type(value), "__get__")
    }


class ObjectWalk:
    """Makes ``boxes`` for names and all they lead to: nearest first, in case there are too many.

    Each of ``frames`` is a running function's title, with its own names.
    """

    def __init__(
        self, names: Mapping[str, object], frames: Sequence[tuple[str, Mapping[str, object]]] = ()
    ) -> None:
        scopes = [names, *(own for _, own in frames)]
        self._named = {id(value) for scope in scopes for value in scope.values()}
        self._box_of: dict[int, Box] = {}
        self.objects: list[object] = []  # while these are kept, no other object takes their ids
        self._waiting: deque[tuple[object, Box, int]] = deque()
        self.boxes = [Box("name", rows=[self._row(*item, 0)]) for item in names.items()]
        for depth, (title, own) in enumerate(frames):
            rows = [self._row(*item, 0) for item in own.items()]
            self.boxes.append(Box("frame", title, rows, identity=(depth, title)))
        while self._waiting:
            value, box, steps = self._waiting.popleft()
            box.rows = list(self._rows(value, steps))
        self.boxes += self._box_of.values()

    def _row(self, name: str, value: object, steps: int) -> Row:
        name = shortened(name)
        written = _written(value)
        if written is not None and not (isinstance(value, Card) and id(value) in self._named):
            return Row(name, written)
        if id(value) not in self._box_of:
            if steps and (len(self._box_of) >= _MOST_BOXES or steps >= _MOST_STEPS):
                return Row(name, f"{type(value).__name__} …")
            self._box_of[id(value)] = box = _empty_box(value)
            box.identity = id(value)
            self.objects.append(value)
            self._waiting.append((value, box, steps + 1))
        return Row(name, target=self._box_of[id(value)])

    def _rows(self, value: object, steps: int) -> Iterator[Row]:
        if isinstance(value, type):
            held_by_name, ancestors = class_data(value), value.__mro__[1:]
        else:
            held_by_name, ancestors = attributes(value), type(value).__mro__
        if isinstance(value, _CONTAINERS):
            yield from self._item_rows(_items(value), steps)
        for name, held in held_by_name.items():
            yield self._row(name, held, steps)
        sharer = next((kind for kind in ancestors if class_data(kind)), None)
        if sharer is not None:
            row = self._row("(extends)" if isinstance(value, type) else "(class)", sharer, steps)
            row.arrow, row.faint = "instance of", True
            yield row

    def _item_rows(self, items: list[tuple[str, object]], steps: int) -> Iterator[Row]:
        if not items:
            yield Row("empty", faint=True)
        skipped, named_seen = 0, set()
        for index, (name, item) in enumerate(items):
            in_middle = _FIRST_ITEMS <= index < len(items) - _LAST_ITEMS
            has_name = id(item) in self._named and (isinstance(item, Card) or not _written(item))
            if len(items) > _MOST_ITEMS and in_middle and (not has_name or id(item) in named_seen):
                skipped += 1
                continue
            if skipped:
                yield Row(f"… {skipped} more", faint=True)
            skipped = 0
            named_seen.add(id(item))
            yield self._row(name, item, steps)


def number_namesakes(diagrams: Sequence[list[Box]]) -> None:
    """Number the objects that share a title in any diagram. Each has one number in them all."""
    objects = [[box for box in boxes if box.kind not in ("name", "frame")] for boxes in diagrams]
    shared = set()
    for boxes in objects:
        counts = Counter(box.title for box in boxes)
        shared |= {box.identity for box in boxes if counts[box.title] > 1}
    numbers: dict[str, dict[object, int]] = {}
    for box in chain.from_iterable(objects):
        if box.identity in shared:
            given = numbers.setdefault(box.title, {})
            box.title += f" #{given.setdefault(box.identity, len(given) + 1)}"


def _empty_box(value: object) -> Box:
    if isinstance(value, type):
        return Box("class", f"class {value.__name__}")
    return Box("container" if isinstance(value, _CONTAINERS) else "object", type(value).__name__)


def _written(value: object) -> str | None:
    """Write a value that is too simple to need a box."""
    if type(value) is int and value.bit_length() > 999:
        return "a huge int"  # Python refuses to write out the longest ones
    if type(value) in _PLAIN:
        return shortened(repr(value))
    if type(value) is Card:
        return str(value)
    if isinstance(value, Enum):
        return f"{type(value).__name__}.{value.name}"
    if inspect.ismodule(value):
        return f"module {value.__name__}"
    if inspect.isroutine(value):
        kind = "method" if inspect.ismethod(value) else "function"
        return f"{kind} {getattr(value, '__name__', '')}"
    return None


def _items(container: Any) -> list[tuple[str, object]]:
    if isinstance(container, dict):
        return [(_key(key), item) for key, item in dict.items(container)]
    if isinstance(container, set | frozenset):
        return [("•", item) for item in sorted(container, key=_key)]  # a set's own order varies
    base: Any = next(kind for kind in _CONTAINERS if isinstance(container, kind))
    items = list(base.__iter__(container))
    names = getattr(type(container), "_fields", None) or [f"[{i}]" for i in range(len(items))]
    return list(zip(names, items, strict=False))


def _key(value: object) -> str:
    """Write any value on one line, for a place where no arrow can start."""
    written = _written(value)
    if written is not None:
        return written
    if isinstance(value, tuple):
        return f"({', '.join(_key(part) for part in value)})"
    parts = (_written(part) or "…" for part in attributes(value).values())
    return f"{type(value).__name__}({', '.join(parts)})"


def attributes(value: object, of_built_ins: bool = False) -> dict[str, object]:
    """Find what an object holds in its slots and its ``__dict__``."""
    if not of_built_ins and is_built_in(type(value)) and type(value) is not SimpleNamespace:
        return {}
    found = {}
    for kind in reversed(type(value).__mro__):
        for name, slot in vars(kind).items():
            if isinstance(slot, MemberDescriptorType) and not name.startswith("__"):
                with suppress(AttributeError):  # a slot that was never filled
                    found[name] = slot.__get__(value)
    with suppress(AttributeError):
        found.update(object.__getattribute__(value, "__dict__"))
    return found


def _describe_row(row: Row) -> str:
    if row.target is not None:
        return f"{row.name} → {row.target.title}"
    return f"{row.name} = {row.value}" if row.value else row.name
