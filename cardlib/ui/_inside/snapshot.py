"""Every attribute of a game's objects at one moment, and what differs between two moments.

A student's objects are read under the loop guard, where each Python call is slow. So the walk
makes few calls, and a number or a string, which cannot change, is frozen only if it is shown.
"""

from collections import deque
from dataclasses import dataclass
from itertools import islice
from typing import Any

from cardlib.cards import Card
from cardlib.ui._diagrams.objects import attributes
from cardlib.ui._inside.values import (
    COLLECTIONS,
    MOST_ITEMS,
    PLAIN_TYPES,
    Thing,
    Value,
    as_card,
    freeze,
)

MOST_LEVELS = 6
MOST_ATTRIBUTES = 600
_UNCHANGING = frozenset({Card, *PLAIN_TYPES})
_CLASS_STATE = (list, deque, dict)
_NOT_SET = object()


@dataclass(frozen=True)
class Change:
    """An attribute before and after a click. None means that it did not exist."""

    path: str
    owner: Thing
    before: Value | None
    after: Value | None


class Snapshot:
    """Every attribute that can be reached from one object, by the path that leads to it."""

    def __init__(self, name: str, root: object) -> None:
        self.labels: dict[Thing, str] = {}  # which house, whose hand
        self.held: dict[str, tuple[Thing, Any]] = {}
        self._classes_met: set[type] = set()
        # Nearest first, so that an object reached in two ways goes by its shorter path.
        self._waiting = deque([(name, root, "", 0)])
        while self._waiting and len(self.held) < MOST_ATTRIBUTES:
            self._visit(*self._waiting.popleft())

    @property
    def is_all_cardlibs(self) -> bool:
        """Tell whether it met no class of a student's."""
        return all(kind.__module__.startswith("cardlib.") for kind in self._classes_met)

    def changes_since(self, before: "Snapshot") -> list[Change]:
        changes = []
        for path, (owner, _) in (before.held | self.held).items():
            _, old = before.held.get(path, (owner, _NOT_SET))
            _, new = self.held.get(path, (owner, _NOT_SET))
            if old is not new and (old := _shown(old)) != (new := _shown(new)):
                changes.append(Change(path, owner, old, new))
        return changes

    def _visit(self, path: str, value: Any, label: str, level: int) -> None:
        if level > MOST_LEVELS or type(value) in _UNCHANGING:
            return
        if type(value) not in COLLECTIONS:
            self._classes_met.add(type(value))
            if callable(value) or as_card(value):
                return
        if isinstance(value, COLLECTIONS):
            pairs = value.items() if isinstance(value, dict) else enumerate(value)
            for key, item in islice(pairs, MOST_ITEMS):
                if type(item) not in _UNCHANGING and type(key) in (int, str):
                    self._waiting.append((f"{path}[{key!r}]", item, label, level + 1))
        elif (owner := Thing(value)) not in self.labels:
            self._record(path, owner, label, level)

    def _record(self, path: str, owner: Thing, label: str, level: int) -> None:
        self.labels[owner] = label = _label(owner.live) or label
        state = _class_state(type(owner.live)) | attributes(owner.live, of_built_ins=True)
        for name, held in state.items():
            if name.startswith("__"):
                continue
            place = f"{path}.{name}"
            if type(held) in _UNCHANGING:
                self.held[place] = owner, held
            else:
                self.held[place] = owner, freeze(held)
                self._waiting.append((place, held, label, level + 1))


def _class_state(kind: type) -> dict[str, object]:
    """Find the state that is kept on a class by mistake."""
    return {
        name: member
        for ancestor in reversed(kind.__mro__[:-1])
        for name, member in vars(ancestor).items()
        if isinstance(member, _CLASS_STATE)
    }


def _shown(value: Any) -> Value | None:
    if value is _NOT_SET:
        return None
    return freeze(value) if type(value) in PLAIN_TYPES else value


def _label(value: object) -> str:
    for name in ("name", "suit"):
        try:
            label = getattr(value, name, None)
        except Exception:
            continue
        if isinstance(label, str):
            return label
    return ""
