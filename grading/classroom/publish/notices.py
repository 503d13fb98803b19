"""What an instructor should know about the course as a whole, though it holds no row."""

from collections.abc import Iterator

from grading.classroom.course.course import Course
from grading.classroom.publish.gradebooks import cells_by_target
from grading.display.wording import counted


def notices_of(course: Course) -> Iterator[str]:
    yield from course.gradebook.notices
    yield from course.notices
    yield from _about_other_sections(course)
    yield from _about_students(course)
    yield from _about_lessons(course)
    yield from _about_overrides(course)
    yield from _about_cleared_cells(course)


def _about_other_sections(course: Course) -> Iterator[str]:
    """A grade that changes for somebody whom today's export lacks is in no upload."""
    targets, waiting = course.gradebook.targets, []
    for student, standing in course.standings.items():
        others = (cell for cell in standing.cells if cell.target not in targets and cell.is_settled)
        is_new = any(cell.value not in (cell.last_written, cell.number) for cell in others)
        if is_new and not student.is_enrolled:
            waiting.append(f"`{student.label}`")
    if names := ", ".join(waiting):
        yield (
            "These students have new grades, but this export lacks them. Unless they have left, "
            f"give one that lists them: {names}."
        )


def _about_students(course: Course) -> Iterator[str]:
    others = [student for student in course.standings if not student.is_enrolled]
    if unsure := ", ".join(f"`{student.label}`" for student in others if student.could_be):
        yield f"Say on the marking page who these are: {unsure}."
    strangers = [student for student in others if not (student.could_be or student.people)]
    if names := ", ".join(f"`{student.label}`" for student in strangers):
        yield f"Not on the roster, so not in the gradebook; their work is kept: {names}."
    if gone := ", ".join(f"`{student.label}`" for student in others if student.people):
        yield f"No longer on the roster; their work is kept: {gone}."


def _about_lessons(course: Course) -> Iterator[str]:
    for lesson, rows in course.rows.items():
        grades = [row.grade for row in rows if row.choice]
        if lesson and lesson not in course.counted and any(grade.max_score for grade in grades):
            yield (
                f"Only {counted(len(grades), 'student')} handed in {lesson}, so it does not count "
                f"for this class. If the class was set it, run with --lesson {lesson}."
            )
        if grades and lesson in course.gradebook.headings and not grades[0].max_score:
            yield f"Not in the gradebook: {lesson}, which is worth no marks."
        undated = sum(not (grade.submitted_at or grade.marked_late) for grade in grades)
        if undated and course.policy.of(lesson).due:
            yield f"{lesson}: {undated} with no known time of submission, and so no late penalty."


def _about_overrides(course: Course) -> Iterator[str]:
    for student, standing in course.standings.items():
        for lesson, exercise in course.records[student].entries.overrides:
            row = standing.rows.get(lesson)
            if not row or (exercise and not row.grade.arithmetic):
                why = f"`{student.label}` has no graded work for {lesson}"
                yield f"An override was not applied: {why}."


def _about_cleared_cells(course: Course) -> Iterator[str]:
    for target, cells in cells_by_target(course).items():
        if not (names := [cell.person.label for cell in cells if cell.is_cleared]):
            continue
        title = target.column.title
        yield (
            f"No work earns the number in `{title}`, so the upload has an empty cell. If your LMS "
            f"skips those, clear it there: {', '.join(names)}."
        )
