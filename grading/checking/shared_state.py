"""Keeps one check from seeing what another left in a list on the class or in a default argument."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import Any

from grading.checking.members import functions_of, members_of


def remember_shared_state(answer: object, others: Iterable[object] = ()) -> Callable[[], None]:
    """Give a function that puts the answer's shared containers back as they are now."""
    values = list(members_of(answer).values()) if isinstance(answer, type) else []
    values += others
    for function in functions_of(answer).values():
        values += [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    containers: list[Any] = [held for held in values if type(held) in (list, deque, dict, set)]
    saved = [(container, container.copy()) for container in containers]
    # A flag or a counter on the class may describe those containers, so it goes back with them.
    attributes = dict(vars(answer)) if isinstance(answer, type) and saved else None

    def put_back() -> None:
        if attributes is not None:
            for name in vars(answer).keys() - attributes.keys():
                delattr(answer, name)
            for name, value in attributes.items():
                if vars(answer).get(name) is not value:
                    setattr(answer, name, value)
        for container, contents in saved:
            container.clear()
            (container.update if type(container) in (dict, set) else container.extend)(contents)

    return put_back
