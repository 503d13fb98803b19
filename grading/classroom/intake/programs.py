"""A lesson's program that is handed in as files, with no notebook, is one piece of work."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import PurePosixPath

from grading.classroom.download.found import Found, digest_of
from grading.classroom.download.recognise import Lessons
from grading.classroom.download.walk import Parts
from grading.classroom.intake.companions import place_as_uploaded
from grading.submission.notebook_file import Cell

PART = "It is a file of a program."
_ENTRY = "main.py"
_FEWEST_FILES = 3  # of those that the lesson asks for, since anyone may have a main.py


def gather_programs(places: Mapping[Found, Parts], lessons: Lessons) -> dict[Found, Found]:
    """Make each program's main.py stand for it. Give its other files, each with that main.py.

    A lesson asks for a file by its path.
    """
    folders: dict[Parts, dict[str, Found]] = defaultdict(dict)
    for file, place in places.items():
        if file.kind == "script" and file.original and not file.declared:
            folders[place[:-1]][place[-1]] = file
    parts: dict[Found, Found] = {}
    for files in (files for files in folders.values() if _ENTRY in files):
        for lesson, asked in lessons.items():
            if sum(PurePosixPath(path).name in files for path in asked) >= _FEWEST_FILES:
                _stand_for(files, lesson)
                parts |= {file: files[_ENTRY] for name, file in files.items() if name != _ENTRY}
    for file in parts:
        file.problem, file.lesson, file.passed_over = PART, "", PART
    return parts


def gather_own_programs(files: list[Found], lessons: Lessons, untouched: Collection[bytes]) -> None:
    """Among one student's files, which an LMS may have renamed, or left beside a blank notebook."""
    worked_on = {file.lesson for file in files if file.declared and file.digest not in untouched}
    gather_programs(
        {file: (file.owner.submitted_at, *place_as_uploaded(file)) for file in files},
        {lesson: asked for lesson, asked in lessons.items() if lesson not in worked_on},
    )


def cells_for_program(lesson: str) -> list[Cell]:
    """The checks read the files, so nothing is run beforehand: that would start the game."""
    return [Cell("code", f"from grading import lesson\ncheck = lesson({lesson!r})")]


def _stand_for(files: dict[str, Found], lesson: str) -> None:
    main, cells = files[_ENTRY], cells_for_program(lesson)
    main.digest = digest_of(cell for name in sorted(files) for cell in files[name].cells())
    main.cells, main.lesson, main.problem, main.passed_over = cells.copy, lesson, "", ""
    main.declared = main.is_program = True
    main.unsure = False
