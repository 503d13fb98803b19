"""The report on a term: each student's path, who is slipping, and which mistakes persist."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from html import escape
from urllib.parse import quote

from markupsafe import Markup

from grading.classroom.course.lesson_part import Row
from grading.classroom.course.term import Term
from grading.classroom.course.totals import why_slipping
from grading.classroom.reports import pages, tables
from grading.classroom.reports.summary import lesson_title
from grading.display.escaping import text_html
from grading.display.wording import number
from grading.results import Run


def to_look_at(term: Term) -> list[Row]:
    rows = (row for row in term.rows if not row.only_awaits_marks)
    return [row for row in rows if row.status in ("review", "unreadable")]


def totals_csv(term: Term) -> bytes:
    rows = (
        (student.id, student.name, total.score, total.max_score, " ".join(total.dropped))
        for id, student in term.students.items()
        for total in [term.totals[id]]
    )
    return tables.csv_file("student,name,score,max_score,dropped", tables.csv_lines(rows))


def term_report(term: Term, notices: list[str]) -> bytes:
    lessons = [name for name in term.parts if name]
    slipping = [
        (term.students[id], why)
        for id in term.students
        if id in term.expected and (why := why_slipping(_shares(term, id)))
    ]
    page = (
        pages.environment()
        .get_template("term.html")
        .render(
            run=Run([], {}, notices=notices),
            students=term.by_label,
            lessons=[(name, lesson_title(name, term.titles)) for name in lessons],
            sections=[Markup(part.section) for part in term.parts.values()],
            to_look_at=[row.grade() for row in to_look_at(term)],
            awaited=sum(row.only_awaits_marks for row in term.rows),
            absent=[(term.titles[name], _missing(term, name)) for name in term.counted[-1:]],
            several=True,
            slipping=slipping,
            persistent=_persistent(term),
            paths=Markup("".join(_paths(term, lessons))),
        )
    )
    return page.encode()


def _missing(term: Term, lesson: str) -> list[str]:
    rows = term.parts[lesson].rows
    return [term.students[row.student].id for row in rows if row.status == "missing"]


def _shares(term: Term, student: int) -> list[float | None]:
    rows = (term.rows_of[student].get(name) for name in term.counted)
    return [
        None if row.score is None else row.score / row.max_score
        for row in rows
        if row and row.max_score and row.status != "unreadable"
    ]


def _persistent(term: Term) -> list[tuple[str, list[str], list[str]]]:
    """Each mistake that somebody made in more than one lesson, with those lessons and students."""
    students: dict[str, list[str]] = defaultdict(list)
    lessons: dict[str, set[str]] = defaultdict(set)
    for student, own in term.rows_of.items():
        for mistake, count in Counter(it for row in own.values() for it in row.mistakes).items():
            if count > 1:
                students[mistake].append(term.students[student].id)
                lessons[mistake].update(
                    row.lesson for row in own.values() if mistake in row.mistakes
                )
    found = [(each, sorted(lessons[each]), sorted(students[each])) for each in students]
    return sorted(found, key=lambda each: (-len(each[2]), each[0]))


def _paths(term: Term, lessons: list[str]) -> Iterator[str]:
    """The rows of the table of everyone. A template takes too long over 10,000 cells."""
    for id, student in term.students.items():
        total, own = term.totals[id], term.rows_of[id]
        name = f'<a href="{quote(student.page)}">{text_html(student.name)}</a>'
        if student.name != student.id:
            name += f' <span class="soft small">{text_html(student.id)}</span>'
        if id not in term.expected:
            name += ' <span class="badge">not in the class</span>'
        yield f'<tr><td class="text who">{name}</td>'
        for lesson in lessons:
            yield _cell(own[lesson], lesson in total.dropped) if lesson in own else "<td></td>"
        share = f"{total.score / total.max_score:.0%}" if total.max_score else ""
        yield f'<td class="number"><b>{number(total.score)}</b> of {number(total.max_score)}</td>'
        yield f'<td class="number">{share}</td></tr>\n'


def _cell(row: Row, is_dropped: bool) -> str:
    badge = f'<span class="badge {row.status}">{escape(row.status[0].upper())}</span> '
    text = "" if row.score is None else number(row.score)
    share = (row.score or 0) / (row.max_score or 1)
    shade = (
        "" if row.score is None else "high" if share >= 0.8 else "fair" if share >= 0.5 else "low"
    )
    text = f"<s>{text or 0}</s>" if is_dropped else text
    return f'<td class="mark {shade}">{badge * (row.status != "graded")}{text}</td>'
