"""One student's score for one lesson: checks, marks, weights, lateness, and a score set by hand."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from grading.classroom.decisions import (
    Decision,
    Decisions,
    LineComment,
    Mark,
    Review,
    Seen,
    Subject,
    subject,
)
from grading.classroom.facts import Attempt, Outline, Result, digest
from grading.classroom.grade.causes import Cause
from grading.classroom.grade.cells import Cell
from grading.classroom.grade.choice import Choice
from grading.classroom.grade.gradebook import TOTAL
from grading.classroom.grade.question import Question
from grading.classroom.policy.entries import Entries
from grading.classroom.policy.lateness import deadline
from grading.classroom.policy.read import Override, Policy
from grading.classroom.roster.students import Student
from grading.display.wording import number
from grading.results import DESIGN, Grade, Remark, WrittenAnswer, add_up


@dataclass
class Rules:
    """What holds for the whole class."""

    policy: Policy
    lessons: Mapping[str, Outline]
    counted: Sequence[str]
    questions: Mapping[str, Sequence[Question]]  # by lesson
    decisions: Decisions
    remembers: bool = True  # or else work that an earlier command gave is not here


@dataclass
class Record:
    """What is known and has been said about one student. Each part goes by lesson."""

    student: Student
    entries: Entries = field(default_factory=Entries)
    choices: dict[str, Choice] = field(default_factory=dict)
    reviews: dict[str, list[Decision]] = field(default_factory=dict)  # the newest last
    causes: dict[str, list[Cause]] = field(default_factory=dict)  # from beyond their own work
    strays: set[str] = field(default_factory=set)  # lessons that came only with another
    cells: list[Cell] = field(default_factory=list)


class Row(Struct, eq=False):
    student: Student
    grade: Grade  # without its exercises, which are in the store
    choice: Choice | None = None
    reviews: Sequence[Decision] = ()
    causes: list[Cause] = []  # in the end, only those still open
    planned: float = 0  # the maximum once every question counts
    earned: float | None = None  # the score, but for one that was set by hand or in the LMS
    overrides: list[Override] = []  # of the whole lesson, or else of its exercises
    typed: Cell | None = None  # if staff put a number there
    typed_pin: tuple[Subject, Seen] | None = None  # what that is out of, if its column does not say
    excused: str = ""

    @property
    def lesson(self) -> str:
        return self.grade.lesson

    @property
    def result(self) -> Result | None:
        return self.choice.attempt.result if self.choice else None

    @property
    def override(self) -> Override | None:
        return next((override for override in self.overrides if not override.exercise), None)

    @property
    def review(self) -> Review | None:
        value = self.reviews[-1].value if self.reviews else None
        return value if isinstance(value, Review) else None

    @property
    def said(self) -> list[tuple[Review, str]]:
        """Every review that stands, with its marker."""
        return [(made.value, made.by) for made in self.reviews if isinstance(made.value, Review)]

    def seen(self, decisions: Decisions) -> Seen:
        if self.lesson == TOTAL:
            return Seen("", "", "", 0, 0)
        works = self.choice.works if self.choice else ()
        scores = sorted((work.work, work.result.score if work.result else -1) for work in works)
        senders = {attempt.sender.key for attempt in self.choice.attempts} if self.choice else ()
        rulings = [decisions.at(Subject("Ruling", "", "", key)) for key in sorted(senders)]
        return Seen(
            digest([work for work, _ in scores]),
            digest([float(score) for _, score in scores]),
            digest([ruling.value for ruling in rulings if ruling]),
            self.grade.max_score,
            self.planned,
        )

    def pins(self, decisions: Decisions) -> Iterator[tuple[Override, Seen]]:
        """Each override, with the state of what it is about."""
        for override in self.overrides:
            seen = self.seen(decisions)
            if override.exercise and self.result:
                _, most = self.result.exercises[override.exercise]
                seen = replace(seen, maximum=most, planned=most)
            yield override, seen


def pin_of(override: Override) -> Subject:
    """Where the state of a row is kept from when the policy first set its score."""
    return subject(Seen, override.lesson, "", digest(override))


def comments_part(attempt: Attempt) -> str:
    return f"{attempt.sender.key} {attempt.work}"


@lru_cache(maxsize=4096)  # a term has the same few scores very often
def out_of(score: float, most: float) -> str:
    return f"{number(score)} of {number(most)}"


def row_of(record: Record, lesson: str, rules: Rules) -> Row:
    student, choice = record.student, record.choices.get(lesson)
    grade = Grade(student.label, lesson, "missing", None, 0, name=student.name)
    grade.section = student.section
    for cell in record.cells:  # for a group's member, or one who sent nothing
        if lesson in cell.target.lessons and cell.person.lms_id:
            grade.lms, grade.lms_id = cell.target.roster.lms, cell.person.lms_id
    row = Row(student, grade, choice, record.reviews.get(lesson, ()))
    row.causes += record.causes.get(lesson, ())
    result = row.result
    points = {id: most for id, (_, most) in result.exercises.items()} if result else {}
    if lesson and not points:
        points = dict(rules.lessons[lesson].points)
    questions = rules.questions.get(lesson, ())
    if result:
        questions = [question for question in questions if question.id in result.likeness]
    weighted = rules.policy.of(lesson).weighted
    planned = points | {"": sum([question.worth for question in questions])}
    points[""] = sum([question.worth for question in questions if question.counts])
    grade.max_score = weighted(points, points)
    row.planned = grade.max_score if planned == points else weighted(planned, planned)
    if choice:
        _describe(row, choice)
    else:
        grade.notes.append("Nothing was handed in for this lesson.")
    if choice and result:
        scores = _exercise_scores(row, result, record.entries)
        scores[""] = sum(_mark(row, choice, question, rules.decisions) for question in questions)
        if rules.decisions.has_any(LineComment, lesson):
            _add_remarks(row, choice, rules.decisions)
        grade.score = weighted(scores, points)
        if (before := out_of(sum(scores.values()), sum(points.values()))) != (
            after := out_of(grade.score, grade.max_score)
        ):
            grade.notes.append(f"With this course's weights, {before} counts as {after}.")
            grade.arithmetic.append((f"With this course's weights, {before} counts as", after))
        _penalise(row, choice, record.entries, rules.policy)
    row.earned = grade.score
    _set_by_hand(row, record.entries.overrides.get((lesson, "")))
    return row


def _describe(row: Row, choice: Choice) -> None:
    grade, attempt = row.grade, choice.attempt
    sender, result = attempt.sender, attempt.result
    grade.file = attempt.path
    grade.submitted_at, grade.marked_late = attempt.submitted_at, attempt.late
    grade.notes += [*choice.notes, *attempt.concerns]
    grade.staff_notes += choice.staff_notes
    row.causes += choice.causes
    for concern in attempt.concerns:
        row.causes.append(Cause(concern, is_public=True))
    if sender not in row.student.senders and sender.key not in row.student.keys:
        grade.notes.append(f"This is the work of the group `{sender.name or sender.label}`.")
    else:
        grade.lms, grade.lms_id = sender.lms, sender.lms_id
    if not result:
        grade.status = "unreadable"
        grade.notes.append(attempt.problem)
        row.causes.append(Cause(attempt.problem, is_public=True))
        return
    grade.edition = result.edition
    grade.notes += result.notes
    if result.needs_review:
        title, *rest = result.notes or ["The grader asked for a look."]
        row.causes.append(Cause(title, " ".join(rest), is_public=bool(result.notes)))


def _exercise_scores(row: Row, result: Result, entries: Entries) -> dict[str, float]:
    scores = {id: score for id, (score, _) in result.exercises.items()}
    most = sum([most for _, most in result.exercises.values()])
    row.grade.arithmetic.append(("The checks", out_of(add_up(scores.values()), most)))
    for (lesson, id), override in entries.overrides.items():
        if lesson != row.lesson or not id:
            continue
        before, worth = result.exercises.get(id, (0, 0))
        if override.score > round(worth, 6):
            detail = f"It gives `{id}` {number(override.score)}, and that is worth {number(worth)}."
            row.causes.append(Cause("An override in the policy is above the maximum.", detail))
            continue
        scores[id] = override.score
        if id in result.exercises:
            row.overrides.append(override)
        words = f"The score for `{id}` was set to {number(override.score)}"
        row.grade.notes.append(f"{words}: {override.comment}")
        row.grade.arithmetic.append((words, _signed(override.score - before)))
    return scores


def _mark(row: Row, choice: Choice, question: Question, decisions: Decisions) -> float:
    """Add the answer to the grade, and give what it adds to the score."""
    result, own = choice.attempt.result, question.mark_on(choice)
    answer = WrittenAnswer(
        question.id, question.text, result.answers.get(question.id, "") if result else ""
    )
    is_scored = own and question.is_scored(own[0])
    if found := own or question.earlier_mark(choice):
        mark, decision = found
        answer.score = question.points(mark) if question.is_scored(mark) else None
        answer.comments, answer.marked_by = _comments(question, mark), decision.by
        if decision.subject in decisions.disputes:
            row.causes.append(Cause("Two markers differ on an answer.", remedy="disputes"))
        if mark.work != choice.attempt.work and not (row.review and row.review.chosen):
            detail = f"{decision.by}'s mark on “{question.text[:60]}” still stands."
            row.causes.append(Cause("New work came after an answer was marked.", detail))
    if question.id != DESIGN or found or question.counts:
        row.grade.written.append(answer)
    if not question.counts:
        answer.score = None
        return 0
    answer.max_score = question.worth
    if question.is_disputed:
        row.causes.append(Cause("Two markers differ on a rubric.", remedy="disputes"))
    if question.likeness(choice.attempt) and not is_scored:
        row.causes.append(Cause("An answer is still to mark.", remedy="marks"))
    words = "The design" if question.id == DESIGN else "A written answer"
    row.grade.arithmetic.append((words, f"+ {out_of(answer.score or 0, question.worth)}"))
    return answer.score or 0


def _comments(question: Question, mark: Mark) -> list[str]:
    items = (item for id, item in question.items.items() if id in mark.items)
    comments = [
        f"{item.text} ({_signed(item.points).replace(' ', '')})" if item.points else item.text
        for item in items
    ]
    return [*comments, mark.comment] if mark.comment else comments


def remarks_on(attempts: Sequence[Attempt], decisions: Decisions) -> list[Remark]:
    parts = dict.fromkeys((attempt.lesson, comments_part(attempt)) for attempt in attempts)
    return [
        Remark(exercise, int(line), decision.value.text, decision.by)
        for lesson, part in parts
        for about, decision in sorted(decisions.current(LineComment, lesson, part).items())
        for exercise, _, line in [about.rpartition(":")]
        if isinstance(decision.value, LineComment)
    ]


def _add_remarks(row: Row, choice: Choice, decisions: Decisions) -> None:
    copies = [attempt for attempt in choice.attempts if attempt.work == choice.attempt.work]
    row.grade.remarks = remarks_on(copies, decisions)
    if len(choice.works) > 1 and not (row.review and row.review.chosen):
        others = [attempt for attempt in choice.attempts if attempt.work != choice.attempt.work]
        if earlier := remarks_on(others, decisions):
            detail = " ".join(f"{remark.marked_by} wrote: “{remark.text}”" for remark in earlier)
            row.causes.append(Cause("New work came after comments on the code.", detail))


def _penalise(row: Row, choice: Choice, entries: Entries, policy: Policy) -> None:
    grade, late = row.grade, choice.lateness
    extension = entries.extension_for(row.lesson)
    if extension and (due := deadline(policy, row.lesson, extension)):
        grade.notes.append(f"The due date was extended to {due:%Y-%m-%d %H:%M %Z}.")
    if late.doubt:
        row.causes.append(Cause(late.doubt, "" if late.percent else "Nothing was taken off."))
    if lost := min(grade.score or 0, grade.max_score * late.percent / 100):
        grade.notes.append(f"{late.why}: {late.percent:g}% of the maximum comes off.")
        words = f"Late: {late.percent:g}% of {number(grade.max_score)}"
        grade.arithmetic.append((words, _signed(-lost)))
        grade.score = round((grade.score or 0) - lost, 4)
    elif late.why:
        grade.notes.append(f"{late.why}.")


def _set_by_hand(row: Row, override: Override | None) -> None:
    """It is the final score, from the marking page and from the policy alike."""
    grade, review = row.grade, row.review
    row.overrides = [override] if override else row.overrides
    if review and review.score is not None:
        score, comment = review.score, review.comment
    elif override:
        score, comment = override.score, override.comment
    else:
        score, comment = None, ""
    if review and review.comment and review.score is None:
        grade.notes.append(f"From your marker: {review.comment}")
    if score is None:
        return
    row.causes = [cause for cause in row.causes if cause.remedy != "marks"]
    if override and override.score != score:
        title = f"The policy sets {override.score:g}, and the marking page {score:g}."
        row.causes.append(Cause(title, "The marking page's counts.", "open"))
    if score > grade.max_score:
        title = f"The score that was set, {score:g}, is above the maximum of {grade.max_score:g}."
        row.causes.append(Cause(title, remedy="open"))
    grade.score = min(score, grade.max_score)
    grade.notes.append(f"The score was set to {number(grade.score)}: {comment}")
    grade.arithmetic.append(("Set by hand", out_of(grade.score, grade.max_score)))


def _signed(points: float) -> str:
    return f"{'−' if points < 0 else '+'} {number(abs(points))}"
