"""The class report: who needs a look, who is slipping, and which mistakes persist."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache

from markupsafe import Markup

from grading.classroom.course.course import Course
from grading.classroom.grade.standing import Standing
from grading.classroom.grade.totals import why_slipping
from grading.classroom.reports.pages import Link, render
from grading.classroom.reports.summary import share_of
from grading.display.wording import number
from grading.results import Grade


def report_page(
    course: Course,
    links: Mapping[str, Link],
    sections: Sequence[str],
    notices: Sequence[str],
    suspect_checks: Sequence[str],
) -> bytes:
    lessons, standings = [lesson for lesson in course.rows if lesson], course.standings.values()
    held: dict[str, list[tuple[Grade, str]]] = defaultdict(list)
    for row in course.all_rows():
        for cause in row.causes:
            held[cause.title].append((row.grade, cause.detail))
    missing = {
        course.title(lesson): [
            row.student.label
            for row in course.rows.get(lesson, ())
            if row.grade.status == "missing"
        ]
        for lesson in course.counted[-1:]
    }
    return render(
        "report.html",
        students=links,
        lessons=[(lesson, course.title(lesson)) for lesson in lessons],
        sections=map(Markup, sections),
        notices=notices,
        suspect_checks=suspect_checks,
        held=held,
        to_look_at=sum(bool(row.causes) for row in course.all_rows()),
        absent=missing.items(),
        slipping=[
            (links[standing.student.label], why)
            for standing in standings
            if standing.student.is_enrolled and (why := why_slipping(_shares(course, standing)))
        ],
        persistent=_persistent(course),
        has_sections=any(student.section for student in course.standings),
        everyone=[
            (links[standing.student.label], standing, _cells(course, standing, lessons))
            for standing in standings
        ],
        seed=int(course.facts.setup.options.get("seed", 0)),
    ).encode()


def _shares(course: Course, standing: Standing) -> list[float | None]:
    rows = (standing.rows.get(lesson) for lesson in course.counted)
    return [
        share_of(row.grade)
        for row in rows
        if row and row.grade.max_score and row.grade.status != "unreadable" and not row.excused
    ]


def _persistent(course: Course) -> list[tuple[str, list[str], list[str]]]:
    """Each mistake that somebody made in more than one lesson, with those lessons and students."""
    students: dict[str, list[str]] = defaultdict(list)
    lessons: dict[str, set[str]] = defaultdict(set)
    for student, record in course.records.items():
        results = ((lesson, choice.attempt.result) for lesson, choice in record.choices.items())
        made = [
            (mistake, lesson) for lesson, result in results if result for mistake in result.mistakes
        ]
        for mistake, count in Counter(mistake for mistake, _ in made).items():
            if count > 1:
                students[mistake].append(student.label)
                lessons[mistake].update(lesson for other, lesson in made if other == mistake)
    found = [(mistake, sorted(lessons[mistake]), sorted(students[mistake])) for mistake in students]
    return sorted(found, key=lambda entry: (-len(entry[2]), entry[0]))


def _cells(course: Course, standing: Standing, lessons: list[str]) -> Markup:
    cells = []
    for lesson in lessons:
        if row := standing.rows.get(lesson):
            is_out = bool(course.counted) and lesson in standing.left_out
            cells.append(_cell(row.grade.status, row.grade.score, row.grade.max_score, is_out))
        else:
            status = "excused" if lesson in standing.excused else "graded"
            cells.append(_cell(status, None, 0, False))
    return Markup("".join(cells))  # each is Markup already


@lru_cache(maxsize=4096)  # a template takes too long over 10,000 cells
def _cell(status: str, score: float | None, most: float, is_left_out: bool) -> Markup:
    shade, text = "", Markup()
    if score is not None:
        share = score / (most or 1)
        shade = "high" if share >= 0.8 else "fair" if share >= 0.5 else "low"
        text = Markup("<s>{}</s>" if is_left_out else "{}").format(number(score))
    if status != "graded":
        text = Markup('<span class="badge {}">{}</span> ').format(status, status[0].upper()) + text
    return Markup('<td class="mark {}">{}</td>').format(shade, text)
