"""A lesson's program that is handed in as files, with no notebook, is one piece of work."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable
from pathlib import PurePosixPath

from grading.classroom.download.found import Found, digest_of
from grading.classroom.download.recognise import Lessons
from grading.classroom.intake.companions import place_as_uploaded
from grading.submission.notebook_file import Cell

PART = "It is a file of a program."
_ENTRY = "main.py"
_FEWEST_FILES = 3  # of those that the lesson asks for, since anyone may have a main.py


def gather_programs(
    placed: Iterable[tuple[Hashable, str, Found]], lessons: Lessons
) -> dict[Found, Found]:
    """Make each program's main.py stand for it. Give its other files, each with that main.py.

    Each file comes with its folder and its name. A lesson asks for a file by its path.
    """
    folders: dict[Hashable, dict[str, Found]] = defaultdict(dict)
    for folder, name, file in placed:
        if file.kind == "script" and file.content and not file.declared:
            folders[folder][name] = file
    parts: dict[Found, Found] = {}
    for files in (each for each in folders.values() if _ENTRY in each):
        for lesson, asked in lessons.items():
            if sum(PurePosixPath(each).name in files for each in asked) >= _FEWEST_FILES:
                _stand_for(files, lesson)
                parts |= {file: files[_ENTRY] for name, file in files.items() if name != _ENTRY}
    for file in parts:
        file.problem, file.lesson, file.passed_over = PART, "", PART
    return parts


def gather_own_programs(files: list[Found], lessons: Lessons, untouched: Collection[bytes]) -> None:
    """Among one student's files, which an LMS may have renamed, or left beside a blank notebook."""
    worked_on = {each.lesson for each in files if each.declared and each.digest not in untouched}
    places = {file: place_as_uploaded(file) or ("",) for file in files}
    gather_programs(
        [((file.owner.submitted_at, at[:-1]), at[-1], file) for file, at in places.items()],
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
