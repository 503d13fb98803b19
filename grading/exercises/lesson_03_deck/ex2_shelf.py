"""A first __len__ and __iter__."""

import random
from typing import Any

from grading.checking import Case, Exercise, expect
from grading.exercises.lesson_03_deck.shared import iter_returns_list, title_lists

shelf = Exercise("shelf", "Shelf", retired=True)


def _shelves(rng: random.Random) -> list[Case]:
    return [{"books": books} for books in title_lists(rng)]


@shelf.check(
    cases=_shelves,
    needs="__len__",
    hints=[
        "The books are in two lists, `self.top` and `self.bottom`.",
        "Each list has a length. Return one number that counts both.",
    ],
)
def counts_books(Shelf: Any, books: list[str]) -> None:
    """len() counts the books in both rows."""
    expect(len(Shelf(books, ["Atlas"])), len(books) + 1)
    expect(len(Shelf(["Atlas"], books)), len(books) + 1)


@shelf.check(
    cases=_shelves,
    needs="__iter__|__getitem__",
    hints=[
        "`+` joins two lists into a new one, and changes neither.",
        "Return `iter(...)` of one list that has all the books, top row first.",
    ],
)
def loops_over_books(Shelf: Any, books: list[str]) -> None:
    """A loop sees the top row, then the bottom row."""
    _all = [*books, "Poems", "Atlas"]
    shelf = Shelf(books, ["Poems", "Atlas"])
    expect(list(shelf), _all)
    expect(list(shelf), _all, "The first loop changed the shelf.")
    expect(list(Shelf(["Poems"], ["Atlas"])), ["Poems", "Atlas"])


shelf.mistake(loops_over_books, look="def __iter__", wrong={"iter(": "("})(iter_returns_list)


@shelf.mistake(loops_over_books, look=r"\biter\(", wrong={"top + ": "top, "})
def rows_not_joined(Shelf: Any, error: object) -> bool:
    """The rows are not joined before `iter` gets them. It takes one list, and iterators
    cannot be added together."""
    signs = "iter(v, w)", "iter(object, sentinel)", "+: 'list_iterator'"  # 3.12 has the second
    return any(sign in str(error) for sign in signs)
