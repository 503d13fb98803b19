"""The rows that are held for a person to look at, and any other that a marker opens."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec.structs import replace

from grading.classroom.decisions import Review, Subject, Value, subject
from grading.classroom.facts import digest
from grading.classroom.grade.causes import FOR_ALL_AT_ONCE, Cause
from grading.classroom.grade.cells import Cell
from grading.classroom.grade.gradebook import TOTAL
from grading.classroom.grade.row import Row
from grading.classroom.grade.standing import REVIEWS_DIFFER, token_of
from grading.classroom.marking.code import cells_to_show, code_of
from grading.classroom.marking.desk import Conflict, Desk, Page, Refusal, address
from grading.classroom.marking.shares import is_for, marker_of, shares_of

_MOST_WORKS = 6  # whose code is on the page
Changes = dict[Subject, Value | None]


def is_open(row: Row) -> bool:
    return any(cause.can_be_accepted or cause.title == REVIEWS_DIFFER for cause in row.causes)


def queue(desk: Desk) -> list[Row]:
    """The rows to review in the share that this marker is working through."""
    rows = filter(is_open, desk.course.all_rows())
    return [row for row in rows if is_for(desk.share, share_of(desk, row))]


def open_by_share(desk: Desk, rows: Iterable[Row]) -> Counter[str]:
    return Counter(share_of(desk, row) for row in rows if is_open(row))


def share_of(desk: Desk, row: Row) -> str:
    return marker_of(shares_of(desk, row.lesson), row.student)


def address_of(row: Row | None, share: str = "") -> str:
    return address("review", lesson=row and row.lesson, student=row and row.student.id, share=share)


def by_cause(desk: Desk) -> dict[str, list[tuple[Row, Cause]]]:
    """The rows that can be accepted together, under the title of the cause that they share."""
    groups = defaultdict(list)
    for row in desk.course.all_rows():
        if not any(cause.title == REVIEWS_DIFFER for cause in row.causes):
            for cause in row.causes:
                if cause.remedy in FOR_ALL_AT_ONCE:
                    groups[cause.title].append((row, cause))
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))


def state_of(desk: Desk, *rows: Row) -> str:
    """It changes with anything that a marker should have seen before deciding on these rows."""
    decisions = desk.office.decisions
    return digest([(row.student.id, row.seen(decisions), row.causes, row.reviews) for row in rows])


def show_lesson(desk: Desk) -> Page:
    lesson = desk.text("lesson")
    rows = desk.course.rows.get(lesson, [])
    rows = sorted(
        rows, key=lambda row: (not row.causes, row.student.id if desk.hides_names else "")
    )
    return Page("everyone.html", {"lesson": lesson, "rows": rows})


def show_causes(desk: Desk) -> Page:
    groups = [
        (title, digest(title), rows, state_of(desk, *(row for row, _ in rows)))
        for title, rows in by_cause(desk).items()
    ]
    return Page("causes.html", {"groups": groups})


def show(desk: Desk) -> Page:
    waiting = queue(desk)
    row = _asked_for(desk) if desk.text("student") else _first_free(desk, waiting)
    if not row:
        left = open_by_share(desk, desk.course.all_rows())
        return Page("review.html", {"row": None, "left": left})
    desk.office.note_open(desk.marker, address_of(row))
    works = row.choice.works if row.choice else ()
    counted = row.choice and row.choice.attempt
    shown = [attempt for attempt in works if attempt in works[-_MOST_WORKS:] or attempt is counted]
    groups = by_cause(desk)
    values = {
        "row": row,
        "waiting": len(waiting),
        "share": share_of(desk, row),
        "works": [
            (attempt, code_of(desk, attempt), cells_to_show(desk, attempt)) for attempt in shown
        ],
        "alike": {cause.title: len(groups.get(cause.title, ())) for cause in row.causes},
        "seen": state_of(desk, row),
        "can_be_scored": row.lesson not in ("", TOTAL),
        "here": address_of(row, desk.text("share")),
    }
    return Page("review.html", values)


def settle(desk: Desk) -> str:
    row, action = _asked_for(desk), desk.text("action")
    share, order = desk.text("share"), [address_of(other) for other in queue(desk)]
    own, here = address_of(row), address_of(row, share)
    if action != "skip":
        if desk.text("seen") != state_of(desk, row):
            who = f"{row.reviews[-1].by} or a new run" if row.reviews else "A new run or a mark"
            raise Conflict(f"{who} changed this while you had it open.")
        desk.save(_in_place_of(row, None if action == "reopen" else _review(desk, row)), here)
        if not (now := _find(desk)):  # nothing but the review kept it
            return address("everyone", lesson=row.lesson)
        if own not in order or action == "reopen" or is_open(now):
            return here
    later = set(order[order.index(own) + 1 :] if own in order else order)
    rows = [other for other in queue(desk) if address_of(other) in later]
    return address_of(_first_free(desk, rows), share)


def accept_all(desk: Desk) -> str:
    """Accept one cause in every row that has it. Their other causes stay open."""
    groups = {digest(title): group for title, group in by_cause(desk).items()}
    group = groups.get(desk.text("cause"), [])
    if not group or desk.text("seen") != state_of(desk, *(row for row, _ in group)):
        raise Conflict("These rows have changed since you opened the page.")
    changes: Changes = {}
    for row, cause in group:
        seen = row.seen(desk.office.decisions)
        review = row.review or Review(seen)
        review = replace(review, accepted=_accepted(row, [token_of(cause, seen)]))
        if cause.remedy == "typed" and row.typed:
            review = _choosing(review, row.typed, keeps=desk.text("action") != "ours")
        changes |= _in_place_of(row, review)
    desk.save(changes, "causes")
    return "causes"


def _review(desk: Desk, row: Row) -> Review:
    seen, works = row.seen(desk.office.decisions), row.choice.works if row.choice else ()
    tokens = [token_of(cause, seen) for cause in row.causes if cause.can_be_accepted]
    review = Review(seen, _accepted(row, tokens), comment=desk.text("comment"))
    if len(works) > 1 and row.choice:
        chosen = desk.text("counted") or row.choice.attempt.work
        if chosen not in [attempt.work for attempt in works]:
            raise Refusal("That attempt is not this student's.")
        review = replace(review, chosen=chosen)
    if desk.text("score") and row.lesson not in ("", TOTAL):
        score = desk.points("score", 0, row.grade.max_score)
        if not review.comment and (score != row.earned or row.override):
            raise Refusal("A changed score needs a comment, which the student will read.")
        review = replace(review, score=score if review.comment else None)
    if row.typed:
        is_new_score = review.score not in (None, row.review and row.review.score)
        is_open = any(cause.remedy == "typed" for cause in row.causes)
        if is_open and not (desk.text("typed") or is_new_score):
            raise Refusal("Choose between the number in the LMS and what the work earns.")
        keeps = desk.text("typed") != "ours" and not is_new_score
        review = _choosing(review, row.typed, keeps)
    return review


def _choosing(review: Review, cell: Cell, keeps: bool) -> Review:
    return replace(review, typed=cell.entry, keeps_typed=keeps, earned=cell.earned)


def _accepted(row: Row, tokens: list[str]) -> tuple[str, ...]:
    earlier = (review.accepted for review, _ in row.said)
    return tuple(sorted(set(tokens).union(*earlier)))


def _in_place_of(row: Row, review: Review | None) -> Changes:
    """A review names the sender of the work if it can, so that it follows a ruling on that name."""
    changes: Changes = dict.fromkeys(decision.subject for decision in row.reviews)
    key = row.choice.attempt.sender.key if row.choice else ""
    new = subject(Review, row.lesson, "", key if key in row.student.keys else row.student.id)
    return changes | {row.reviews[-1].subject if row.reviews else new: review}


def _first_free(desk: Desk, rows: list[Row]) -> Row | None:
    """It is this marker's from now on, so that nobody else is sent to it."""
    taken = desk.office.open_elsewhere(desk.marker)
    found = next((row for row in rows if address_of(row) not in taken), None)
    desk.office.note_open(desk.marker, found and address_of(found))
    return found


def _find(desk: Desk) -> Row | None:
    student, lesson = desk.course.students.by_key.get(desk.text("student")), desk.text("lesson")
    if not student or not (standing := desk.course.standings.get(student)):
        return None
    return standing.total if lesson == TOTAL else standing.rows.get(lesson)


def _asked_for(desk: Desk) -> Row:
    if not (row := _find(desk)):
        raise Refusal("There is no such row any more. Go back to the overview.")
    return row
