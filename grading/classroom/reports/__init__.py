"""Turns a finished run into files: grades, results, feedback pages and the class report."""

from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType

from grading.classroom.reports import pages, tables
from grading.classroom.reports.own_files import WrittenFiles
from grading.classroom.reports.students import FEEDBACK_FOLDER, students_of
from grading.classroom.writing import remove_drafts, write_atomically
from grading.errors import InputError
from grading.results import Run

__all__ = ["write_reports"]

_OWN_NAMES = ("grades.csv", "exercises.csv", "results.json", "report.html", FEEDBACK_FOLDER)


def write_reports(
    run: Run, out: Path, extra_files: Mapping[str, bytes] = MappingProxyType({})
) -> None:
    """Write every output into `out`, and remove those of earlier runs that no longer apply.

    `extra_files` maps a file's name to its content, such as a filled-in gradebook.
    """
    for name in extra_files:
        if name.casefold() in _OWN_NAMES:
            raise InputError(
                f"Cannot write the gradebook as {name}: that name is taken by another result. "
                "Rename the roster and run again."
            )
    students = students_of(run)
    # The file most often left open in Excel comes first, so that a refusal changes nothing.
    write_atomically(out / "grades.csv", tables.grades_csv(run))
    remove_drafts(out)
    remove_drafts(out / FEEDBACK_FOLDER)
    with WrittenFiles(
        out, planned={*extra_files, *(student.page for student in students)}
    ) as written:
        for name, data in extra_files.items():
            written.write(name, data)
        write_atomically(out / "exercises.csv", tables.exercises_csv(run))
        write_atomically(out / "results.json", tables.results_json(run))
        for student in students:
            written.write(student.page, pages.feedback_page(student, run.lesson_titles))
    write_atomically(out / "report.html", pages.class_report(run, students))
