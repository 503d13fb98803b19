"""Where a student stands: each lesson's row, the total, and what goes in each cell."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import dataclass

from grading.classroom.decisions import Decisions, Review, Seen, subject, value_of
from grading.classroom.facts import digest
from grading.classroom.grade.causes import Cause
from grading.classroom.grade.cells import Cell
from grading.classroom.grade.gradebook import TOTAL, rounded
from grading.classroom.grade.row import Record, Row, Rules, out_of, pin_of, row_of
from grading.classroom.grade.totals import lessons_to_drop
from grading.classroom.roster.students import Student
from grading.display.wording import number
from grading.results import Grade

REVIEWS_DIFFER = "Two reviews differ."
_ENTERED = "No file was handed in, and the grade was entered in the LMS."
_NO_FILE = "No file for this lesson is here now. The grade is from an earlier run."
_TYPED = "The LMS has a number that differs from what the work earns."


@dataclass
class Standing:
    student: Student
    rows: dict[str, Row]  # by lesson
    total: Row
    dropped: list[str]  # the lowest, by the policy
    left_out: list[str]  # every lesson that is not in the total
    cells: list[Cell]
    excused: list[str]  # lessons, whether or not they have a row


def standing_of(record: Record, rules: Rules) -> Standing:
    """The arithmetic that ends in each of a student's cells, or why that cell is held."""
    student = record.student
    owed = rules.counted if student.is_enrolled else ()
    overridden = (lesson for lesson, exercise in record.entries.overrides if not exercise)
    lessons = {
        *record.choices,
        *owed,
        *(lesson for lesson in (*record.reviews, *overridden) if lesson in rules.lessons),
    }
    cells = [copy(cell) for cell in record.cells]
    own = [cell for cell in cells if not cell.target.is_total]
    lessons.update(
        lesson for cell in own if cell.number is not None for lesson in cell.target.lessons
    )
    rows = {lesson: row_of(record, lesson, rules) for lesson in in_order(lessons)}
    for cell in own:
        _read_cell(cell, [rows[lesson] for lesson in cell.target.lessons if lesson in rows], rules)
    excused = [lesson for lesson, row in rows.items() if row.excused]
    doubted = {lesson for cell in own if cell.rival for lesson in cell.target.lessons}
    for lesson in set(excused) - doubted - record.choices.keys():
        del rows[lesson]
    if "" in rows:
        _settle(rows[""], rules.decisions)
    for row in (row for row in rows.values() if row.lesson):
        if row.grade.score is None and "" in rows and rows[""].causes:
            row.causes.append(Cause("An unreadable file may be this lesson.", remedy="names"))
        _settle(row, rules.decisions)
    total, dropped = _total(record, rows, excused, rules)
    for cell in cells:
        if cell.target.is_total:
            _read_cell(cell, [total], rules)
            for text in (other.had for other in own if other.has_other_text):
                title = f"The LMS has `{text}` for a lesson, and the total cannot count that."
                advice = "Accept the total as the work earns it, or set that lesson's score."
                total.causes.append(Cause(title, advice, "confirm"))
    _settle(total, rules.decisions)
    counted = [rows[lesson] for lesson in rules.counted if lesson in rows]
    if any(row.causes for row in counted):
        total.grade.status = "review"
    for cell in cells:
        parts = [rows[lesson] for lesson in cell.target.lessons if lesson in rows]
        if cell.target.is_total:
            _fill(cell, [total], any(row.causes for row in (total, *parts)), rules)
        elif any(row.lesson in rules.counted or row.lesson not in record.strays for row in parts):
            _fill(cell, parts, any(row.causes for row in parts), rules)
    _withhold(cells)
    left_out = [
        lesson
        for lesson, row in rows.items()
        if lesson in dropped or lesson not in rules.counted or row.excused
    ]
    return Standing(student, rows, total, dropped, left_out, cells, excused)


def token_of(cause: Cause, seen: Seen) -> str:
    """Accepting a cause holds for as long as the work, its scores and its owner stay the same."""
    return digest(cause.title + cause.occasion, seen.work, seen.scores, seen.rulings)


def in_order(lessons: Iterable[str]) -> list[str]:
    """With the files of no known lesson last."""
    return sorted(lessons, key=lambda lesson: (not lesson, lesson))


def _read_cell(cell: Cell, rows: list[Row], rules: Rules) -> None:
    """What staff put in the LMS is a decision too."""
    if cell.not_owed and not cell.target.is_total:
        for row in rows:
            row.excused = cell.not_owed
            row.grade.notes.append(f"You were {cell.not_owed}, so it is not in your total.")
    if rival := cell.rival:
        last, other = (f"`{text}`" if text else "no grade" for text in (cell.had, rival.text))
        detail = (
            f"The one that you gave last has {last}, and another has {other}. Accept it if the "
            "last is right. If not, give a new export that has the right entry."
        )
        title = "Two exports differ on what staff entered in the LMS."
        for row in rows:
            row.causes.append(Cause(title, detail, "exports", occasion=rival.sha256))
    if (typed := cell.number) is None or not rows:
        return
    scored = [row for row in rows if row.grade.score is not None]
    if cell.is_ours and (scored or (rules.remembers and (not typed or cell.target.is_total))):
        return
    first, earned, most = (scored or rows)[0], _value(cell, rows, rules), _maximum(cell, rules)
    review = first.review if first.review and first.review.typed == cell.entry else None
    first.typed, cell.earned = cell, earned
    if review and not review.keeps_typed:
        return
    if review and review.earned != earned:  # it was kept in place of something else
        review = None
    was_out_of = cell.typed_out_of
    if not (cell.maximum or cell.target.is_total):  # only the course knows what that was
        where = subject(Seen, first.lesson, cell.person.key, cell.entry)
        first.typed_pin = where, Seen("", "", "", most, most)
        then = value_of(rules.decisions.at(where))
        was_out_of = then.maximum if isinstance(then, Seen) else None
    counts_as = f"It counts as {out_of(typed, most)}."
    if was_out_of not in (None, 0, most):
        title = f"A number was typed out of {was_out_of:g}, and is now out of {most:g}."
        first.causes.append(Cause(title, counts_as, "confirm"))
    elif not 0 <= typed <= most:
        title = "The LMS has a number that is above the maximum, or below 0."
        detail = f"{counts_as} If that is a slip, correct it there and give a new export."
        first.causes.append(Cause(title, detail, "confirm", occasion=cell.entry))
    cell.why_left = "staff entered it"
    for row in rows:  # whoever typed it has settled what was open
        row.causes = [cause for cause in row.causes if cause.remedy not in ("accept", "marks")]
    if not review and scored and earned != typed:
        detail = f"It has {number(typed)}, and the work earns {number(earned or 0)}."
        first.causes.append(Cause(_TYPED, detail, "typed"))
    elif not review and cell.is_ours and rules.remembers:
        title = "The LMS has a grade that this course wrote, and no work earns it now."
        first.causes.append(Cause(title, f"It has {number(typed)}.", "typed"))
    for row in rows:
        if earned != typed:
            row.grade.score = round(typed / most * row.grade.max_score, 4) if most else 0
        if not row.choice and row.lesson != TOTAL:
            row.grade.notes[0] = _NO_FILE if cell.is_ours else _ENTERED
        elif earned != typed:
            row.grade.notes.append(f"Staff entered {out_of(typed, most)} in the LMS, which counts.")
        source = "There is" if cell.is_ours else "Staff entered"
        words = f"{source} {out_of(typed, most)} in the gradebook, so your score is"
        row.grade.arithmetic.append((words, out_of(row.grade.score or 0, row.grade.max_score)))


def _settle(row: Row, decisions: Decisions) -> None:
    """Keep only the causes that nobody has accepted, and give the row its status."""
    grade, review = row.grade, row.review
    if review or row.overrides:
        seen, has_score = row.seen(decisions), review is not None and review.score is not None
        for override, now in () if has_score else row.pins(decisions):
            then = value_of(decisions.at(pin_of(override)))
            changes = _changes(then, now, override.exercise) if isinstance(then, Seen) else []
            if not (changes or override.exercise):  # it settles what there was to look at
                row.causes = [cause for cause in row.causes if cause.remedy != "accept"]
            what = f"`{override.exercise}`" if override.exercise else "the score"
            said = f"The policy sets {what} to {override.score:g}: {override.comment}"
            row.causes += [cause._replace(detail=said) for cause in changes]
        if review and (has_score or not row.override):
            changes = _changes(review.seen, seen, "" if has_score else None)
            said = describe(review, row.reviews[-1].by)
            row.causes += [cause._replace(detail=said) for cause in changes]
        if len({decision.value and decision.value.gist for decision in row.reviews}) > 1:
            differing = " ".join(describe(*said) for said in row.said)
            row.causes.append(Cause(REVIEWS_DIFFER, differing, "disputes"))
        accepted = {token for said, _ in row.said for token in said.accepted}
        row.causes = [
            cause
            for cause in row.causes
            if cause.remedy == "typed" or token_of(cause, seen) not in accepted
        ]
    if row.excused:
        row.causes = [cause for cause in row.causes if cause.remedy == "exports"]
    row.causes = list(dict.fromkeys(row.causes))
    grade.staff_notes += [cause.text for cause in row.causes if not cause.is_public]
    if review and not row.causes:
        grade.staff_notes.append(f"Reviewed by {row.reviews[-1].by}.")
    if grade.score is not None:
        grade.status = "review" if row.causes else "graded"


def _changes(then: Seen, now: Seen, scored: str | None) -> list[Cause]:
    """A decision stands, but somebody must look again when what it was about has changed.

    `scored` is the exercise that it gave a score, or "" for the whole lesson.
    """
    causes = []
    if then.rulings != now.rulings:
        causes.append(Cause("A name was ruled on after a decision."))
    elif then.work != now.work:
        causes.append(Cause("Work was added or withdrawn after a decision."))
    elif then.scores != now.scores:
        causes.append(Cause("The work was graded again after a decision."))
    if scored is not None and (then.maximum, then.planned) != (now.maximum, now.planned):
        verb = "is now" if now.maximum == now.planned else "will be"
        before = f"A score was set out of {then.maximum:g}"
        title = (
            f"{before}, and the {'exercise' if scored else 'lesson'} {verb} out of {now.planned:g}."
        )
        causes.append(Cause(title, remedy="open"))
    return causes


def describe(review: Review, marker: str) -> str:
    deeds = []
    if review.score is not None:
        deeds.append(f"set the score to {number(review.score)}")
    if review.chosen:
        deeds.append("chose an attempt")
    if review.typed:
        deeds.append("kept the LMS's number" if review.keeps_typed else "chose what the work earns")
    if review.comment:
        deeds.append(f"wrote “{review.comment}”")
    return f"{marker} {' and '.join(deeds) or 'accepted it as it was'}."


def _total(
    record: Record, rows: dict[str, Row], excused: list[str], rules: Rules
) -> tuple[Row, list[str]]:
    """Missing work is 0, and an excused lesson is left out."""
    # Somebody whom only an earlier export lists has no row for what they lack.
    names = [name for name in rules.counted if name in rows or record.student.people]
    owed = [
        (rows.get(name) or row_of(record, name, rules)).grade
        for name in names
        if name not in excused
    ]
    marks = {grade.lesson: (grade.score or 0, grade.max_score) for grade in owed if grade.max_score}
    dropped = lessons_to_drop(marks, rules.policy.term.drop_lowest)
    kept = [marks[lesson] for lesson in marks if lesson not in dropped]
    most = round(sum(most for _, most in kept), 4)
    grade = Grade(record.student.label, TOTAL, "missing", None, most)
    if any(grade.score is not None for grade in owed):
        grade.score = round(sum(score for score, _ in kept), 4)
        words = f"Your lessons: {' + '.join(number(score) for score, _ in kept)}"
        if excused:
            words += f", without {', '.join(excused)}, from which you were excused"
        if dropped:
            words += f", and not {', '.join(dropped)}, since the course drops your lowest"
        grade.arithmetic.append((words, out_of(grade.score, most)))
    row = Row(record.student, grade, None, record.reviews.get(TOTAL, ()), earned=grade.score)
    row.causes += record.causes.get(TOTAL, ())
    return row, dropped


def _maximum(cell: Cell, rules: Rules) -> float:
    """Where the file gives none, it is that of a student who owes every lesson."""
    if cell.maximum:
        return cell.maximum
    maximums = []
    for lesson in cell.target.lessons:
        by_hand = sum(question.worth for question in rules.questions[lesson] if question.counts)
        points = rules.lessons[lesson].points | {"": by_hand}
        maximums.append(rules.policy.of(lesson).weighted(points, points))
    drop = rules.policy.term.drop_lowest if cell.target.is_total else 0
    return sum(sorted(maximums, reverse=True)[: max(len(maximums) - drop, 1)])


def _sums(rows: Sequence[Row]) -> tuple[float, float]:
    score = most = 0.0
    for row in rows:
        score += row.grade.score or 0
        most += row.grade.max_score
    return score, most


def _value(cell: Cell, rows: Sequence[Row], rules: Rules) -> float | None:
    score, most = _sums(rows)
    if not most or all(row.grade.score is None for row in rows):
        return None
    return rounded(score / most * _maximum(cell, rules))


def _withhold(cells: list[Cell]) -> None:
    """Either of two entries may be in the LMS now, and only a missing row leaves both alone."""
    for roster in [cell.target.roster for cell in cells if cell.is_withheld]:
        for cell in (cell for cell in cells if cell.target.roster is roster):
            cell.is_withheld, cell.is_settled = True, False
            cell.why_left = "the row is left out while two exports differ on it"


def _fill(cell: Cell, rows: list[Row], is_held: bool, rules: Rules) -> None:
    """The gradebook holds only settled grades."""
    value = _value(cell, rows, rules)
    if cell.rival and any(cause.remedy == "exports" for row in rows for cause in row.causes):
        cell.why_left, cell.is_withheld = "it is held for review", bool(cell.target.roster.identity)
    elif cell.not_owed or cell.person.locked:
        cell.why_left = cell.not_owed or "the grade is locked"
    elif cell.has_other_text:
        cell.why_left = "the cell holds text"
    elif is_held and not cell.why_left:
        cell.why_left, cell.value = "it is held for review", cell.last_written
    elif value is None and cell.number is not None and not cell.why_left:
        # Not every LMS lets an upload empty a cell, but 0 is right only for work that is owed.
        is_owed = not cell.target.is_total and any(row.lesson in rules.counted for row in rows)
        cell.value, cell.is_cleared = (0, False) if is_owed else (None, True)
    elif value is not None and not cell.why_left:
        cell.value, cell.is_settled = value, True
        most, maximum = _sums(rows)[1], _maximum(cell, rules)
        words = f"In the gradebook, {cell.target.column.title} is out of {number(maximum)}"
        if maximum != most or len(rows) > 1:
            scores = " + ".join(number(row.grade.score or 0, 4) for row in rows)
            sum_of = f"({scores})" if len(rows) > 1 else scores
            words += f": {sum_of} ÷ {number(most, 4)} × {number(maximum)}"
        for row in rows:
            if len(row.grade.arithmetic) > 1:
                so_far = out_of(row.grade.score or 0, row.grade.max_score)
                if row.grade.arithmetic[-1][1] != so_far:
                    row.grade.arithmetic.append(("Your score", so_far))
            row.grade.arithmetic.append((words, number(value)))
