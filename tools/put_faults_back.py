"""Shows that the made-up terms of tests/grading/classroom/terms find faults that version 1 had.

    python -m tools.put_faults_back [--terms 200] [--seed 0] [FAULT ...]

Each fault is patched into today's code, alone. It counts as found only if a term then disagrees
with the model, and not if the code merely crashes.
"""

# ruff: noqa: SLF001

import argparse
import sys
from itertools import count
from unittest.mock import patch

from grading.classroom.course.store import Store
from grading.classroom.decisions import Item
from grading.classroom.grade import assignments, choice, standing
from grading.classroom.grade.assignments import Assignments
from grading.classroom.grade.cells import Cell
from grading.classroom.grade.question import Question
from grading.classroom.sheet import Sheet
from tests.grading.classroom.terms.machine import Terms
from tests.grading.classroom.terms.test_terms import play

FAULTS = {}


def fault(owner, name):
    """The function takes the place of `owner.name`, and is given the real one first."""

    def register(faulty):
        real = getattr(owner, name)

        def stand_in(*arguments):
            return faulty(real, *arguments)

        is_method = callable(real)
        FAULTS[faulty.__name__] = faulty, owner, name, stand_in if is_method else property(stand_in)

    return register


@fault(Assignments, "_lessons_of")
def early_email(real, self, downloads):
    """One e-mailed file passes for an assignment, so the class seems to send its lesson late."""
    whole, self._whole = self._whole, {download.id for download in downloads}
    lessons, self._whole = real(self, downloads), whole
    return lessons


@fault(choice, "is_after")
def order_of_commands(real, one, other):
    """Of two dated attempts, the one that was added last counts."""
    if one.submitted_at and other.submitted_at and ADDED[one.id] != ADDED[other.id]:
        return ADDED[one.id] > ADDED[other.id]
    return real(one, other)


@fault(assignments, "_handed_in")
def idle_notebooks(real, attempts):
    """A notebook that earns nothing, zipped beside the lesson that was set, was handed in."""
    return attempts


@fault(Cell, "not_owed")
def excused(real, cell):
    """EX in the export still counts in the total."""
    return ""


@fault(standing, "_read_cell")
def typed_numbers(real, cell, *rest):
    """A number typed in the LMS counts as 0, or is written over."""
    if cell.number is None:
        real(cell, *rest)


@fault(Sheet, "with_cells")
def other_columns(real, sheet, values, keep):
    """The upload has the export's other columns, so a blank Midterm erases the midterm."""
    return real(sheet, values, None)


@fault(standing, "_fill")
def doubtful_scores(real, cell, rows, is_held, rules):
    """A row in review has its score in the gradebook."""
    real(cell, rows, False, rules)


@fault(Question, "counts")
def half_marked(real, question):
    """A question counts as soon as it has a rubric."""
    return question.worth > 0


@fault(Question, "__init__")
def out_of_sticks(real, question, *arguments):
    """A question stays out of the largest item that it ever had."""
    real(question, *arguments)
    decisions = question._decisions.by_id.values()
    own = (d.value for d in decisions if d.subject[:3] == question.at(Item)[:3] and d.value)
    if not question.typed_worth:
        question.worth = max((item.points for item in own), default=0)


@fault(standing, "_changes")
def new_maximum(real, then, now, has_score):
    """A score that was set stays graded when the lesson's maximum changes."""
    return real(then, now, False)


@fault(standing, "row_of")
def decisions_vanish(real, record, lesson, rules):
    """A score and a comment set by hand vanish when the student hands in again."""
    row = real(record, lesson, rules)
    if row.review and row.review.seen.work != row.seen(rules.decisions).work:
        del record.reviews[lesson]
    return real(record, lesson, rules)


ADDED = {}  # the number of the command that first added each attempt


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("faults", nargs="*", metavar="FAULT", help=", ".join(FAULTS))
    parser.add_argument("--terms", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options, missed = parser.parse_args(), 0
    add, teardown, commands, played = Store.add, Terms.teardown, count(), []

    def noting_order(store, records):
        records, command = list(records), next(commands)
        for record in records:
            ADDED.setdefault(record.id, command)
        return add(store, records)

    def counting(terms):
        played.append(terms)
        ADDED.clear()
        teardown(terms)

    play(options.terms, options.seed)  # or a failure of today's code would pass for a finding
    for name in options.faults or FAULTS:
        faulty, owner, attribute, stand_in = FAULTS[name]
        played.clear()
        with (
            patch.object(owner, attribute, stand_in),
            patch.object(Store, "add", noting_order),
            patch.object(Terms, "teardown", counting),
        ):
            try:
                play(options.terms, options.seed)
            except AssertionError as error:
                # Hypothesis plays a failing term once more to describe it.
                verdict = f"found in term {len(played) - 1}: {str(error).splitlines()[0][:110]}"
            else:
                verdict, missed = f"MISSED in {len(played)} terms", missed + 1
        print(f"{name}: {faulty.__doc__}\n    {verdict}", flush=True)
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    main()
