"""Fills in the two HTML pages: a student's feedback and the class report."""

from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from functools import cache
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from grading.classroom.reports import summary
from grading.classroom.reports.listing import listing
from grading.classroom.reports.students import Student
from grading.display import markup, style, wording
from grading.display.escaping import prose_html, visible
from grading.results import DESIGN, Run


def feedback_page(student: Student, lesson_titles: Mapping[str, str]) -> bytes:
    """The page is given one student's grades and no more, so it cannot show another's."""
    lessons = [(summary.lesson_title(g.lesson, lesson_titles), g) for g in student.grades]
    return (
        environment()
        .get_template("feedback.html")
        .render(student=student, lessons=lessons)
        .encode("utf-8")
    )


def class_report(run: Run, students: list[Student]) -> Iterator[bytes]:
    pieces = (
        environment()
        .get_template("report.html")
        .generate(
            run=run,
            students={student.id: student for student in students},
            lessons=summary.lessons_of(run),
            to_look_at=summary.needing_a_look(run),
        )
    )
    return (piece.encode("utf-8") for piece in pieces)


def lesson_section(lesson: summary.LessonSummary, students: Mapping[str, Student]) -> str:
    return environment().get_template("lesson.html").render(lesson=lesson, students=students)


@cache
def environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("grading.classroom.reports"),
        autoescape=True,
        finalize=_printable,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(check_styles=Markup(style.BASE + style.CHECKLIST + style.FAILURE))
    environment.globals["DESIGN"] = DESIGN
    environment.filters.update(
        checklist=_trusted(markup.checklist),
        evidence=_trusted(markup.evidence),
        mark=_trusted(markup.mark),
        listing=_trusted(listing),
        prose=_trusted(prose_html),
        counted=wording.counted,
        standing=wording.standing,
        state=wording.state,
        share=summary.share_of,
        points=_points,
        percent=_percent,
        moment=_moment,
        url=quote,
    )
    return environment


def _trusted(render: Callable[..., str]) -> Callable[..., Markup]:
    """Mark the output of a function that does its own escaping."""
    return lambda *arguments, **options: Markup(render(*arguments, **options))


def _printable(value: object) -> object:
    return visible(value) if type(value) is str else value


def _points(value: float | None) -> str:
    return "–" if value is None else wording.number(value)


def _percent(share: float) -> str:
    """Only a full score reads 100%."""
    return f"{share if round(share, 6) >= 1 else min(share, 0.99):.0%}"


def _moment(text: str) -> str:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return text
    return f"{moment:%Y-%m-%d %H:%M} {moment.tzname() or ''}".strip()
