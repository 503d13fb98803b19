"""Turns raw scores into final ones: exercise overrides, weights, lateness, lesson overrides."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from difflib import get_close_matches
from typing import TypeVar

from grading.classroom.policy.lateness import days_late, handed_in_at, latest_reading
from grading.classroom.policy.read import Extension, LessonPolicy, Override, Policy
from grading.classroom.sheet import folded
from grading.errors import InputError, unknown
from grading.results import Grade

Points = Mapping[str, float]  # by exercise
Exercises = Mapping[str, Points]
Entry = TypeVar("Entry", Extension, Override)

_UNLISTED = LessonPolicy()


def check_policy(
    policy: Policy, exercises: Exercises, editions: Mapping[str, Sequence[Points]] = {}
) -> None:
    """Raise InputError if `policy` does not fit the lessons. Needs no grades, so can run first.

    `editions` has the points of each edition of a lesson. The policy may be for any of them.
    """

    def tables(lesson: str) -> list[Points]:
        return [exercises[lesson], *editions.get(lesson, ())]

    def check_names(where: str, lesson: str, ids: Sequence[str]) -> None:
        if lesson not in exercises:
            raise InputError(f"{where}: {unknown('lesson', lesson, exercises)}")
        for each in ids:
            if each and not any(each in points for points in tables(lesson)):
                raise InputError(f"{where}: {unknown('exercise', each, exercises[lesson])}")

    for lesson, rules in policy.lessons.items():
        check_names(policy.filename, lesson, list(rules.exercise_weights))
    for where, extension in policy.extensions.items():
        if extension.lesson:
            check_names(where, extension.lesson, [])
            if not policy.lessons.get(extension.lesson, _UNLISTED).due:
                raise InputError(f"{where}: {extension.lesson} has no `due` to extend.")
    for where, override in policy.overrides.items():
        check_names(where, override.lesson, [override.exercise])
        rules = policy.lessons.get(override.lesson, _UNLISTED)
        most = max(
            points.get(override.exercise, 0)
            if override.exercise
            else _weighted(points, points, rules)
            for points in tables(override.lesson)
        )
        if override.score > round(most, 6):
            raise InputError(
                f"{where}: the score {override.score:g} is above the maximum, {most:g}."
            )
    if policy.late.percent_per_day and not any(rules.due for rules in policy.lessons.values()):
        raise InputError(f"{policy.filename}: there is a late penalty, but no lesson has a `due`.")


def apply_policy(
    policy: Policy,
    grades: Sequence[Grade],
    exercises: Exercises,
    editions: Mapping[str, Sequence[Points]] = {},
) -> tuple[list[Grade], list[str]]:
    """New grades with the policy applied to the raw `grades`, and notices for the instructor."""
    check_policy(policy, exercises, editions)
    result = [grade.copy() for grade in grades]
    notices: list[str] = []
    extensions = _by_student(policy.extensions, result, notices)
    overrides = _by_student(policy.overrides, result, notices)
    _place_overrides(overrides, result, exercises, notices)
    undated: Counter[str] = Counter()
    for grade in result:
        if grade.lesson not in exercises:
            continue
        own = {o.exercise: o for o in overrides[grade.student].values() if o.lesson == grade.lesson}
        rules = policy.lessons.get(grade.lesson, _UNLISTED)
        points = {each.id: each.max_score for each in grade.exercises}
        if by_hand := sum(each.max_score for each in grade.written):
            points[""] = by_hand
        _weigh(grade, rules, own, points or exercises[grade.lesson])
        if "" in own:
            _override(grade, own[""])
        elif grade.score is not None:
            fitting = [
                e for e in extensions[grade.student].values() if e.lesson in ("", grade.lesson)
            ]
            extension = max(fitting, key=lambda each: bool(each.lesson), default=None)
            _penalise(grade, policy, rules.due, extension)
            undated[grade.lesson] += bool(rules.due) and not (
                grade.submitted_at or grade.marked_late
            )
    notices += [
        f"{lesson}: {count} with no known time of submission, and so no late penalty."
        for lesson, count in sorted(undated.items())
        if count
    ]
    return result, notices


def _by_student(
    entries: Mapping[str, Entry], grades: Sequence[Grade], notices: list[str]
) -> dict[str, dict[str, Entry]]:
    """The entries under the `student` of the one person that each names."""
    students = {grade.student for grade in grades}
    known = defaultdict(set)
    for grade in grades:
        for clue in (grade.student, grade.name, grade.lms_id):
            known[folded(clue)].add(grade.student)
    known.pop("", None)
    found: dict[str, dict[str, Entry]] = defaultdict(dict)
    for where, entry in entries.items():
        named = students & {entry.student} or known.get(folded(entry.student), set())
        unused = f"{where} was not applied: `{entry.student}`"
        if len(named) == 1:
            own = found[next(iter(named))]
            for earlier, other in own.items():
                if _subject(other) == _subject(entry):
                    raise InputError(f"{where} repeats {earlier}. Keep one of them.")
            own[where] = entry
        elif named:
            notices.append(f"{unused} could be {' or '.join(f'`{s}`' for s in sorted(named))}.")
            for grade in grades:
                if grade.student in named and entry.lesson in ("", grade.lesson):
                    grade.ask_for_review(notices[-1])
        else:
            close = get_close_matches(folded(entry.student), known, 1)
            hint = f" Did you mean `{min(known[close[0]])}`?" if close else ""
            notices.append(f"{unused} matches no student.{hint}")
    return found


def _subject(entry: Extension | Override) -> tuple[str, str]:
    return entry.lesson, entry.exercise if isinstance(entry, Override) else ""


def _place_overrides(
    overrides: Mapping[str, Mapping[str, Override]],
    grades: Sequence[Grade],
    exercises: Exercises,
    notices: list[str],
) -> None:
    """Let an override claim an unreadable file of no known lesson, and report any with no row."""
    rows = {(grade.student, grade.lesson): grade for grade in grades}
    for student, own in overrides.items():
        for where, override in own.items():
            grade = rows.get((student, override.lesson))
            if not grade and not override.exercise and (grade := rows.pop((student, ""), None)):
                grade.lesson = override.lesson
                grade.max_score = sum(exercises[grade.lesson].values())
            if not grade or (override.exercise and grade.score is None):
                notices.append(
                    f"{where} was not applied: `{student}` has no graded work for "
                    f"{override.lesson} in this run."
                )


def _weighted(
    scores: Mapping[str, float], points: Mapping[str, float], rules: LessonPolicy
) -> float:
    def total(values: Mapping[str, float]) -> float:
        return sum(value * rules.exercise_weights.get(each, 1) for each, value in values.items())

    if rules.points is None:
        return total(scores) * (1 if rules.weight is None else rules.weight)
    return total(scores) * rules.points / total(points) if total(points) else 0


def _weigh(
    grade: Grade, rules: LessonPolicy, own: Mapping[str, Override], points: Mapping[str, float]
) -> None:
    raw_score, raw_max = grade.score, grade.max_score
    grade.max_score = round(_weighted(points, points, rules), 4)
    if raw_score is None:
        return
    scores = {exercise.id: exercise.score for exercise in grade.exercises}
    scores[""] = raw_score - sum(scores.values())  # whatever no exercise accounts for
    for exercise, override in own.items():
        if exercise and override.score > round(points.get(exercise, -1), 6):
            why = f"is worth {points[exercise]:g}" if exercise in points else "does not exist"
            grade.ask_for_review(
                f"An override was not applied: in this notebook's edition, `{exercise}` {why}.",
            )
        elif exercise:
            scores[exercise] = override.score
            grade.notes.append(
                f"The score for `{exercise}` was set to {override.score:g}: {override.comment}"
            )
    grade.score = round(_weighted(scores, points, rules), 4)
    if rules.exercise_weights or grade.max_score != round(raw_max, 4):
        grade.notes.append(
            f"With this course's weights, {sum(scores.values()):g} of {raw_max:g} counts as "
            f"{round(grade.score, 2):g} of {round(grade.max_score, 2):g}."
        )


def _override(grade: Grade, override: Override) -> None:
    before = grade.status if grade.score is None else f"{grade.score:g}"
    grade.staff_notes.append(f"Before the override: {before}.")
    grade.notes.append(f"The score was set to {override.score:g}: {override.comment}")
    grade.score, grade.status = override.score, "graded"


def _penalise(
    grade: Grade, policy: Policy, due: datetime | None, extension: Extension | None
) -> None:
    late = policy.late
    if due and extension:
        due = extension.due or latest_reading(due + timedelta(extension.days or 0), due.tzinfo)
        grade.notes.append(f"The due date was extended to {due:%Y-%m-%d %H:%M %Z}.")
    if due and (handed_in := handed_in_at(grade, policy.lms_zone)):
        if days := days_late(handed_in, due, late.grace_minutes):
            local = handed_in.astimezone(due.tzinfo)
            why = f"{days} day{'s' * (days > 1)} late (due {due:%Y-%m-%d %H:%M %Z}, "
            why += f"handed in {local:%Y-%m-%d %H:%M %Z})"
            _deduct(grade, min(days * late.percent_per_day, late.max_percent), why)
    elif grade.marked_late:
        if late.marked_late_percent is not None and not extension:
            _deduct(grade, late.marked_late_percent, "Marked late")
        elif late.marked_late_percent or (due and late.percent_per_day):
            grade.ask_for_review("This is marked late, but has no time: nothing was taken.")


def _deduct(grade: Grade, percent: float, why: str) -> None:
    score = grade.score or 0
    lost = min(score, grade.max_score * percent / 100)
    grade.score = round(score - lost, 4)
    cost = f": {percent:g}% of the maximum comes off, from {round(score, 2):g}" if lost else ""
    grade.notes.append(f"{why}{cost}.")
