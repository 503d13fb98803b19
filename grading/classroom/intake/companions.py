"""The modules and data files that came with a notebook, and where they lay around it."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from grading.classroom.download.found import Found
from grading.classroom.download.walk import Parts, is_zip
from grading.classroom.lms import LMS_BY_ID
from grading.classroom.lms.plain import person_in

HELPER = "It is a helper file beside a notebook."
MOST_UNNAMED_BYTES = 10 * 2**20  # of files that the code never names, such as a video
_IMPORTS = re.compile(
    r"^[^#'\"\n]*?\b(?:from|import|run|writefile|savefile|load) ([^#\n]*)", re.MULTILINE
)
_QUOTED = re.compile(r"""['"]([^'"\n]+)['"]""")
_PART_OF_A_PROGRAM = re.compile(r"(main|__main__|conftest|test_\w+|\w+_test)\.py")
_RENAMED_COPY = re.compile(r"(-\d+|-[0-9a-f-]{36}| ?\(\d+\))(?=\.\w+$)")


class Mentions:
    """What some files' code imports, runs or names."""

    def __init__(self, files: Iterable[Found]) -> None:
        cells = (cell for file in files for cell in file.cells() if cell.kind == "code")
        self._code = "\n".join(cell.source for cell in cells)
        self._modules = set(re.findall(r"\w+", " ".join(_IMPORTS.findall(self._code))))
        self._quoted = set(re.split(r"[/\\]+", "/".join(_QUOTED.findall(self._code))))

    def __contains__(self, name: str) -> bool:
        """`name` is a file's or a folder's."""
        if name.removesuffix(".py") in self._modules or name in self._quoted:
            return True
        return "." in name and name in self._code


def find_helpers(files: Sequence[Found], lessons: Collection[str]) -> dict[Found, Found]:
    """Each file that a notebook uses, with that notebook, so that it is not taken for a student.

    A file that lies beside several people's work is nobody's helper.
    """
    inside, notebooks = defaultdict(list), defaultdict(list)
    for file in files:
        for end in range(len(file.parts)):
            inside[file.parts[:end]].append(file)
        if _stands_alone(file) and file.digest:
            notebooks[file.parts[:-1]].append(file)
    helpers: dict[Found, Found] = {}
    for folder, own in sorted(notebooks.items()):
        work = [file for file in inside[folder] if _stands_alone(file)]
        people = {person_in(file.parts[len(folder)], lessons) for file in work}
        rest = [file for file in inside[folder] if file.kind in ("script", "other")]
        if len(people) > 1 or not rest:
            continue
        used = _used_by(own, [file for file in rest if file not in work], len(folder))
        if any(file.is_work and file not in work + used for file in rest):
            used = [file for file in used if not file.is_work]  # these may be classmates
        helpers |= dict.fromkeys(used, own[0])
    return helpers


def give_to_owners(helpers: dict[Found, Found]) -> None:
    """Once each notebook has its owner."""
    for helper, notebook in helpers.items():
        helper.owner = replace(notebook.owner)
        helper.problem, helper.lesson, helper.passed_over = HELPER, "", HELPER


def _stands_alone(file: Found) -> bool:
    return file.kind == "notebook" or file.declared


def _used_by(notebooks: list[Found], files: list[Found], depth: int) -> list[Found]:
    used = [file for file in files if _PART_OF_A_PROGRAM.fullmatch(file.parts[depth])]
    while files := [file for file in files if file not in used]:
        mentions = Mentions(notebooks + used)
        more = [file for file in files if file.parts[depth].removesuffix(".zip") in mentions]
        if not more:
            break
        used += more
    return used


def lay_out(graded: Found, others: list[Found], most_bytes: int) -> None:
    """Give `graded` its `companions` among the student's `others`, the earlier ones first."""
    others = [file for file in others if file.original and file.kind != "document"]
    *folders, name = place_as_uploaded(graded) or ("",)
    graded.place = "/".join([*folders, name if graded.kind == "script" else ""])
    if not others:
        return
    mentions = Mentions([graded, *(file for file in others if file.kind == "script")])
    others.sort(key=lambda file: file.owner.home != graded.owner.home)
    places = {file: _place(file, mentions) for file in others}
    named = {file for file in others if any(part in mentions for part in places[file])}
    room = {True: most_bytes, False: MOST_UNNAMED_BYTES}
    graded.companions = {}
    for file in others:
        path = str(PurePosixPath(*places[file]))
        wanted = file.kind != "notebook" or places[file][-1] in mentions
        if wanted and path not in graded.companions and file.size <= room[file in named]:
            room[file in named] -= file.size
            graded.companions[path] = file
            is_used = file in named or (graded.is_program and file.kind == "script")
            if is_used and not _stands_alone(file):
                file.passed_over = ""


def place_as_uploaded(file: Found) -> Parts:
    return _place(file, Mentions([]))


def _place(file: Found, mentions: Mentions) -> Parts:
    """A file's path in its student's folder, with every zip unpacked where it lies."""
    home = file.owner.home
    if file.parts != home:
        is_inside = file.parts[: len(home)] == home  # or else it lies beside its notebook
        depth = len(home) if is_inside else len(home) - 1
        return tuple(part for part in file.parts[depth:] if not is_zip(part))
    name = LMS_BY_ID[file.owner.lms].name_as_uploaded(file.parts[-1])
    first_name = _RENAMED_COPY.sub("", name)  # a second upload may be numbered
    return (first_name if first_name in mentions and name not in mentions else name,)
