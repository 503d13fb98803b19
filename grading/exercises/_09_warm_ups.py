"""Lesson 9's predictions and its two small exercises."""

from typing import Any

from grading.checking.declarations import Lesson
from grading.checking.expectations import assume, expect
from grading.diagnosis.evaluate import trace_of

LESSON = Lesson("09_blackjack", "A Blackjack table", edition=1)
LESSON.prediction(
    "old_total",
    5,
    "`saved` got the number 5 when that line ran. It is not tied to the hand, so it stays 5.",
)
LESSON.prediction(
    "both_bust",
    "tie",
    "At our table, a bust player ties when the dealer is bust too. In a casino she would lose.",
)

rota = LESSON.exercise("rota", "Rota")


@rota.check(
    needs=["current", "advance()"],
    cases=[{"names": ["Ana", "Bo", "Chidi"]}, {"names": ["Dee", "Eli"]}],
    hints=[
        "`self._position` says how far along the list we are.",
        "`current` looks that position up in the list. `advance` only changes the position.",
    ],
)
def takes_turns(Rota: Any, names: list[str]) -> None:
    """current is the first name, and advance() moves to the next."""
    assume(len(names) > 1)
    _names = list(names)
    rota = Rota(names)
    expect(rota.current, _names[0])
    rota.advance()
    expect(rota.current, _names[1])


@rota.check(
    needs=["current", "advance()"],
    hints=[
        "With three names, the positions are 0, 1 and 2. What is the position after the last turn?",
        "In `current`, compare the position with the length of the list before you look it up.",
    ],
)
def runs_out(Rota: Any) -> None:
    """After the last turn, current is None."""
    rota = Rota(["Ana", "Bo", "Chidi"])
    rota.advance()
    rota.advance()
    expect(rota.current, "Chidi")
    rota.advance()
    expect(rota.current, None)
    rota = Rota(["Dee"])
    rota.advance()
    expect(rota.current, None)


@rota.mistake(look=r"def current")
def past_the_end(answer: Any, error: object) -> bool:
    """`current` looks past the end of the list. After the last turn there is nobody at that
    position, so test for that first and return `None`."""
    if not isinstance(error, IndexError) or "list index" not in str(error):
        return False
    return [line.function for line in trace_of(error)[-1:]] == ["current"]


@rota.mistake(runs_out)
def starts_again(Rota: Any) -> bool:
    """The rota starts again from the top. Here everyone gets just one turn."""
    turns = Rota(["Ana", "Bo"])
    turns.advance()
    second = turns.current
    turns.advance()
    return bool((second, turns.current) == ("Bo", "Ana"))


@rota.mistake(takes_turns, look=r"def advance")
def never_advances(Rota: Any) -> bool:
    """`advance` leaves the position as it was. Working out the next number is not enough: store
    it back on `self`."""
    turns = Rota(["Ana", "Bo"])
    before = repr(vars(turns))
    turns.advance()
    return bool(turns.current == "Ana" and repr(vars(turns)) == before)


@rota.mistake(runs_out, look=r"""["']None["']""")
def none_as_text(Rota: Any, got: object) -> bool:
    """`current` gives the text "None". Python's own `None` has no quotation marks."""
    return type(got) is str and got == "None"


lengths = LESSON.exercise("lengths", "name_lengths")


@lengths.check(
    cases=lambda rng: [
        {"names": ["Ana", "Bo", "Chidi"]},
        {"names": ["Jo" + "e" * rng.randint(1, 6)]},
    ],
    hints=[
        "Start with an empty dictionary, and return it after the loop.",
        "For each name, store its `len` with that name as the key.",
    ],
)
def maps_each_name(name_lengths: Any, names: list[str]) -> None:
    """It returns a dictionary from each name to its length."""
    assume(names)
    _lengths = {name: len(name) for name in names}
    expect(name_lengths(names), _lengths)


@lengths.mistake()
def only_one_name(name_lengths: Any) -> bool:
    """Only one name is in the dictionary. Make the dictionary before the loop, and return it
    after the loop."""
    return name_lengths(["Ana", "Bo"]) in ({"Ana": 3}, {"Bo": 2})
