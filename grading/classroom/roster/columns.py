"""Which column of a roster takes a grade, and what it is out of."""

import re
import unicodedata
from functools import lru_cache

from grading.classroom.facts import Column, Roster
from grading.classroom.lms import LMS_BY_ID
from grading.classroom.roster.read import is_worksheet
from grading.classroom.sheet import folded, number_in
from grading.errors import InputError, unknown


def column_of(roster: Roster, wanted: str | None) -> Column:
    """The column with this heading, or else the obvious one. Raises InputError if in doubt."""
    column = _find(roster, wanted)
    if column.obstacle:
        raise InputError(f"the column {column.title!r} {column.obstacle}.")
    cells = {folded(person.cells.get(column.index, "")) for person in roster.people}
    if cells == {"na"} and (advice := LMS_BY_ID[roster.lms].hidden_advice):
        raise InputError(f"the column {column.title!r} says N/A for everyone. {advice}.")
    maximums = {
        person.line: _maximum(column.title, column.maximum or person.maximum)
        for person in roster.people
    }
    lacking = [line for line, maximum in maximums.items() if not maximum]
    if lacking and (is_worksheet(roster) or any(maximums.values())):
        raise InputError(f"line {lacking[0]} gives no maximum grade. Fill it in.")
    return column


@lru_cache(maxsize=256)  # it is asked for every cell
def _maximum(title: str, text: str) -> float | None:
    maximum = number_in(text)
    if text and (maximum is None or maximum < 0 or re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text)):
        raise InputError(
            f"the maximum for {title!r} is {text!r}, which is not clearly one number. "
            "Write it like 10 or 12.5."
        )
    return maximum or None


def _find(roster: Roster, wanted: str | None) -> Column:
    choices = [column for column in roster.columns if column.is_likely]
    if wanted is not None:
        there = [column for column in roster.columns if column.index < roster.width]
        exact = [column for column in there if column.heading == wanted.strip()]
        choices = exact or [
            column
            for column in there
            if _words(wanted) in (_words(column.title), _words(column.heading))
        ]
        if not choices:
            raise InputError(unknown("grade column", wanted, [column.title for column in there]))
    if not choices:
        raise InputError("it has no assignment column. Create the assignment, then export again.")
    headings = [column.heading for column in choices]
    if len(choices) > 1:
        fix = "Name one with --column" if len(set(headings)) > 1 else "Rename all but one"
        raise InputError(f"the grades could go in {' or '.join(map(repr, headings))}. {fix}.")
    return choices[0]


def _words(text: str) -> list[str]:
    return unicodedata.normalize("NFKC", text).casefold().replace("(", " (").split()
