"""The predictions and short exercises that come before the Deck."""

import random
from typing import Any

from grading import Lesson, expect, fail
from grading.exercises._03_mistakes import iter_returns_list

_TITLES = ["Rain", "Echo", "Drift", "Ember", "Tide", "Moth", "Lantern", "Frost"]


def add_warm_ups(lesson: Lesson) -> None:
    lesson.prediction(
        "two_names", 3, "An `=` never copies. There is one list with two names, and it grew."
    )
    lesson.prediction(
        "default_list",
        1,
        "The `[]` in the `def` line is made once, when the `def` runs. Both bags got that list.",
    )
    lesson.prediction(
        "same_seed", True, "Generators that start from the same seed give the same numbers."
    )
    _add_encore(lesson)
    _add_shelf(lesson)
    _add_raffle(lesson)


def _title_lists(rng: random.Random) -> list[list[str]]:
    return [["Rain", "Echo"], [], rng.sample(_TITLES, rng.randint(3, 7))]


def _add_encore(lesson: Lesson) -> None:
    exercise = lesson.exercise("encore", "with_encore")

    @exercise.check(
        points=2,
        cases=lambda rng: [
            {"songs": songs, "encore": f"Song {rng.randint(2, 99)}"} for songs in _title_lists(rng)
        ],
        hints=[
            "Make a second list first, and change only that one.",
            "`list(songs)` is a copy. Give it a name, add to it, and then return it.",
        ],
    )
    def new_list(with_encore: Any, songs: list[str], encore: str) -> None:
        """It returns a longer list, and leaves the old one alone."""
        _before = list(songs)
        expect(with_encore(songs, encore), [*_before, encore])
        expect(songs, _before)

    @exercise.mistake()
    def returns_append(with_encore: Any, source: str) -> bool:
        """The function returns `None`, not a list. `append` changes its list and gives back
        nothing, so append on one line and return the list on the next."""
        return with_encore(["Rain"], "Echo") is None and ".append(" in source

    @exercise.mistake()
    def changes_original(with_encore: Any) -> bool:
        """The caller's list was changed. A parameter is another name for the caller's list, and
        so is any name that you give it with `=`."""
        songs = ["Rain"]
        with_encore(songs, "Echo")
        return songs != ["Rain"]

    @exercise.mistake(look=r"\+")
    def list_plus_text(with_encore: Any, error: object) -> bool:
        """`+` is given a list and a piece of text. It joins a list only to another list, and
        `encore` is one song."""
        return 'can only concatenate list (not "str")' in str(error)

    @exercise.mistake()
    def encore_in_letters(with_encore: Any) -> bool:
        """The encore is taken apart into letters. `list(...)`, `extend` and `+=` all loop over
        text. Add the song as one item."""
        return bool(with_encore([], "Echo") == list("Echo"))


def _add_shelf(lesson: Lesson) -> None:
    exercise = lesson.exercise("shelf", "Shelf")

    def shelves(rng: random.Random) -> list[dict[str, Any]]:
        return [{"books": books} for books in _title_lists(rng)]

    @exercise.check(
        cases=shelves,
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

    @exercise.check(
        cases=shelves,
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

    exercise.mistake(loops_over_books, look="def __iter__")(iter_returns_list)

    @exercise.mistake(loops_over_books, look=r"\biter\(")
    def rows_not_joined(Shelf: Any, error: object) -> bool:
        """The rows are not joined before `iter` gets them. It takes one list, and iterators
        cannot be added together."""
        signs = "iter(v, w)", "iter(object, sentinel)", "+: 'list_iterator'"  # 3.12 has the second
        return any(sign in str(error) for sign in signs)


def _add_raffle(lesson: Lesson) -> None:
    exercise = lesson.exercise("raffle", "pick_winner")

    @exercise.check(
        hints=[
            "Ask `rng` to choose, and not the `random` module.",
            "Which method of `rng` picked heads or tails? It works on any list.",
        ]
    )
    def seeded_pick(pick_winner: Any) -> None:
        """Anyone can win, and the same seed picks the same name."""
        names = ["Ana", "Bo", "Cy"]
        expect(pick_winner(names, random.Random(0)) in names, True)
        expect(names, ["Ana", "Bo", "Cy"], "The caller's list was changed.")
        for seed in range(12):
            first = pick_winner(names, random.Random(seed))
            expect(pick_winner(names, random.Random(seed)) == first, True)
        _expect_anyone_wins(pick_winner)

    @exercise.mistake(look=r"\brandom\.\w+\(")
    def ignores_rng(pick_winner: Any) -> bool:
        """The function never asks `rng`. So the seed cannot decide who wins."""
        names, rng = ["Ana", "Bo", "Cy"], random.Random(7)
        untouched = rng.getstate()
        return pick_winner(list(names), rng) in names and rng.getstate() == untouched

    @exercise.mistake(look=r"\.randint\(")
    def position_off_by_one(pick_winner: Any, source: str) -> bool:
        """The random position is off by one. A list's positions start at 0, and `randint` can
        give both of its ends."""
        wrong = ("0,len(names)", "1,len(names)", "1,len(names)-1")
        return any(f"[rng.randint({ends})]" in source.replace(" ", "") for ends in wrong)


def _expect_anyone_wins(pick_winner: Any) -> None:
    names = ["Di", "Eli", "Fay", "Gus"]
    waiting, rng = list(names), random.Random(0)
    for _ in range(200):
        given = list(names)
        winner = pick_winner(given, rng)
        if given != names:
            fail("The function changes the list of names that it is given.")
        waiting = [name for name in waiting if name != winner]
        if not waiting:
            return
    fail(f"In 200 raffles among {names}, {waiting[0]} never won.")
