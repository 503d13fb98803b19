"""Turns a finished run into files: grades, results, feedback pages and the class report."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path

from grading.classroom.reports import pages, tables
from grading.classroom.reports.out_folder import replace_results
from grading.classroom.reports.students import FEEDBACK_FOLDER, students_of
from grading.classroom.reports.summary import lessons_of
from grading.classroom.similar import similar_pairs
from grading.results import Run

__all__ = ["write_reports"]

_GRADEBOOKS = ("gradebook.csv", "gradebook.tsv", "gradebook.txt", "gradebook.xls")


def write_reports(
    run: Run, out: Path, extra_files: Mapping[str, bytes] | None = None
) -> Path | None:
    """Write every output into `out`. Give the folder that now holds the earlier ones, if any.

    `extra_files` maps a file's name to its content, such as a filled-in gradebook.
    """

    def files() -> Iterator[tuple[str, Iterable[bytes]]]:
        students = students_of(run)
        yield from ((name, [data]) for name, data in (extra_files or {}).items())
        yield "grades.csv", [tables.grades_csv(run)]
        yield "exercises.csv", [tables.exercises_csv(run)]
        pairs = (similar_pairs(each.id, each.grades) for each in lessons_of(run) if each.id)
        yield "similar.csv", [tables.similar_csv(chain.from_iterable(pairs))]
        yield "results.json", tables.results_json(run)
        yield "report.html", pages.class_report(run, students)
        for student in students:
            yield student.page, [pages.feedback_page(student, run.lesson_titles)]

    return replace_results(out, files(), outdated=(FEEDBACK_FOLDER, *_GRADEBOOKS))
