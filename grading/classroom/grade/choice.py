"""Which of a student's attempts at a lesson counts. Only times and upload numbers order them."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from msgspec import Struct

from grading.classroom.facts import Attempt
from grading.classroom.grade.causes import Cause
from grading.classroom.intake.submissions import moment_of
from grading.classroom.lms import LMS_BY_ID
from grading.classroom.policy.lateness import Lateness
from grading.display.wording import number


class Choice(Struct):
    attempt: Attempt  # the one that counts
    lateness: Lateness
    attempts: Sequence[Attempt]  # all of them, copies too
    works: Sequence[Attempt]  # one attempt for each different work, oldest first where known
    notes: list[str] = []
    staff_notes: list[str] = []
    causes: list[Cause] = []


def choose(
    attempts: Sequence[Attempt],
    chosen: str,
    lateness_of: Callable[[Attempt], Lateness],
    is_stray: Callable[[Attempt], bool],
) -> Choice:
    """`chosen` is the work that a marker picked, if any."""
    if len(attempts) == 1:
        return Choice(attempts[0], lateness_of(attempts[0]), attempts, attempts)
    copies = defaultdict(list)
    for attempt in attempts:
        copies[attempt.work].append(attempt)
    best = {work: _best_copy(own, lateness_of, is_stray) for work, own in copies.items()}

    def share(attempt: Attempt) -> float:
        """Of the marks, after any penalty."""
        parts = attempt.result.exercises.values() if attempt.result else ()
        earned = _score(attempt) / (sum(most for _, most in parts) or 1)
        return round(max(earned - best[attempt.work][1].percent / 100, 0), 9)

    def replaces(one: Attempt, other: Attempt) -> bool:
        return _replaces(copies[one.work], copies[other.work])

    works = [attempt for attempt, _ in best.values()]
    works = sorted(works, key=lambda work: (sum(replaces(work, other) for other in works), work.id))
    readable = [attempt for attempt in works if attempt.result] or works
    latest = [work for work in readable if not any(replaces(other, work) for other in readable)]
    latest = latest or readable  # two LMSs may order them in opposite ways
    counted = best[chosen][0] if chosen in best else max(latest, key=share)
    choice = Choice(counted, best[counted.work][1], attempts, works)
    if chosen in best:
        choice.notes.append(f"Attempt {works.index(counted) + 1} of {len(works)} counts.")
        return choice
    if len(latest) > 1:
        choice.notes.append(f"{len(latest)} different files were handed in; the best counts.")
        paths = ", ".join(f"`{work.path}` ({number(_score(work))})" for work in latest)
        detail = f"They are {paths}. {_advice_on(latest)}"
        earned = {
            (share(work), work.result and tuple(work.result.answers.values())) for work in latest
        }
        if len(earned) > 1:
            choice.causes.append(Cause("Nothing says which attempt is the latest.", detail))
        else:
            choice.staff_notes.append(detail)
    elif len(readable) > 1:
        choice.notes.append(f"The latest of {len(readable)} attempts counts.")
    for other in works:
        if counted.result and other.problem and not replaces(counted, other):
            title = "Another attempt could not be graded, and may be the latest."
            choice.notes.append(f"{title} {other.problem}")
            choice.causes.append(Cause(title, other.problem, is_public=True))
    earlier = max(readable, key=share)
    if share(earlier) > share(counted):
        detail = f"An earlier attempt scored {number(_score(earlier))}."
        # These are how a student loses marks by a slip, and not by worse work.
        if choice.lateness.percent or is_stray(counted) or not _score(counted):
            title = "The latest attempt is late, empty or misplaced, and costs marks."
            choice.causes.append(Cause(title, detail))
        else:
            choice.staff_notes.append(detail)
    return choice


def _advice_on(works: list[Attempt]) -> str:
    sources = {work.sender.lms for work in works}
    if sources == {""}:
        return "If they are two students' work, name each after its student."
    if not any(LMS_BY_ID[lms].ids_last for lms in sources):  # so worksheets give the times
        return "Choose one, or give the newest download and a new worksheet in one command."
    return "The marking page shows each, and lets you choose one."


def _best_copy(
    copies: list[Attempt],
    lateness_of: Callable[[Attempt], Lateness],
    is_stray: Callable[[Attempt], bool],
) -> tuple[Attempt, Lateness]:
    """The same work twice is late only if both were."""
    copies = [attempt for attempt in copies if not is_stray(attempt)] or copies
    lateness = {attempt.id: lateness_of(attempt) for attempt in copies}

    def rank(attempt: Attempt) -> tuple[object, ...]:
        late, is_doubted = lateness[attempt.id], attempt.result and attempt.result.needs_review
        doubts = bool(is_doubted or attempt.concerns or late.doubt)
        when = attempt.late, not attempt.sender.lms, moment_of(attempt.submitted_at), attempt.upload
        return late.percent, -_score(attempt), doubts, when, attempt.id

    best = min(copies, key=rank)
    is_vouched_for = best.sender.lms or best.submitted_at
    if not is_vouched_for and any(late.percent for late in lateness.values()):
        return best, Lateness(doubt="The same work came through the LMS too, and was late there.")
    return best, lateness[best.id]


def _score(attempt: Attempt) -> float:
    return attempt.result.score if attempt.result else 0


def _replaces(new: list[Attempt], old: list[Attempt]) -> bool:
    """Whether one work came after the other, and the other did not come again after that."""
    return new is not old and any(
        any(is_after(one, other) for other in old)
        and not any(is_after(other, one) for other in old)
        for one in new
    )


def is_after(one: Attempt, other: Attempt) -> bool:
    if one.submitted_at and other.submitted_at:
        ours, theirs = (attempt.resent_at or attempt.submitted_at for attempt in (one, other))
        return moment_of(ours) > moment_of(theirs)
    return one.sender.lms == other.sender.lms and one.upload > other.upload > 0
