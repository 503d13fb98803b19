"""Which lesson a file is, from its `lesson(...)` line or else from what it defines."""

import re
from collections.abc import Collection, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache

from grading.submission.notebook_file import Cell, Unreadable, declared_lesson, lesson_lines

Lessons = Mapping[str, Collection[str]]

_DEFINITION = re.compile(r"^(?:(?:class|def) +(\w+)|(\w+) *(?::[^=\n]+)?=(?!=))", re.MULTILINE)
_CHECK_LINE = re.compile(r"""^check\(\s*['"]([^'"\n]+)['"]""", re.MULTILINE)
_CLEAR_LEAD = 2  # names


class UnsureOfLesson(Unreadable):
    """A file is plainly work on some lesson, but not plainly on one that we know."""


def recognise(cells: Sequence[Cell], filename: str, lessons: Lessons) -> str:
    """The lesson that `cells` answer. Raises Unreadable rather than guess."""
    if declared := declared_lesson(cells):
        for lesson in sorted(lessons, key=lambda lesson: lesson != declared[0]):
            if _squash(lesson) == _squash(declared[0]):
                return lesson
        raise UnsureOfLesson(f"The file is for `{declared[0]}`, which is not a known lesson.")

    evidence = _evidence(cells, lessons)
    likely = [
        lesson
        for lesson, names in evidence.items()
        if names and not any(names < others for others in evidence.values())
    ]
    heading = _heading(cells)
    for hint in (_titled(heading, lessons), lesson_named_in(filename, lessons)):
        if hint in likely:
            return hint
    likely.sort(key=lambda lesson: -len(evidence[lesson]))
    if len(likely) == 1:
        names = evidence[likely[0]]
        # One variable or test function could be anybody's.
        if len(names) > 1 or any(name[0].isupper() for name in names):
            return likely[0]
    elif likely:
        if len(evidence[likely[0]]) - len(evidence[likely[1]]) >= _CLEAR_LEAD:
            return likely[0]
        choices = " or ".join(f"`{lesson}`" for lesson in sorted(likely))
        raise UnsureOfLesson(f"The file has no `lesson(...)` line, and could be {choices}.")
    if lesson := lesson_named_in(heading, lessons):
        return lesson
    raise Unreadable("The file has no `lesson(...)` line, and its code matches no lesson.")


def further_lessons(cells: Sequence[Cell], lessons: Lessons) -> list[str]:
    """Each lesson after the first that `cells` both name and work on."""
    named = list(dict.fromkeys(name for _, name, _ in lesson_lines(cells)))
    further = {name: lessons[name] for name in named[1:] if name in lessons}
    evidence = _evidence(cells, further) if further else {}
    return [name for name in evidence if evidence[name]]


def lesson_of_wreck(data: bytes, lessons: Lessons) -> str:
    """The lesson that a damaged notebook still names, or ""."""
    found = re.search(rb"""lesson\(\\?['"]([\w-]+)""", data)
    return found[1].decode() if found and found[1].decode() in lessons else ""


def lesson_named_in(text: str, lessons: Collection[str]) -> str:
    """The lesson whose name `text` spells out, as `ana-03 Deck.pdf` does, or ""."""
    named = [lesson for lesson in lessons if lesson_pattern(lesson).search(text)]
    return max(named, key=len, default="")


@cache
def lesson_pattern(lesson: str) -> re.Pattern[str]:
    words = r"[\W_]{0,3}".join(re.findall(r"[^\W_]+", lesson))
    before = r"\d" if lesson[:1].isdigit() else r"[^\W_]"
    return re.compile(rf"(?<!{before}){words}(?![^\W_])", re.IGNORECASE)


def _evidence(cells: Sequence[Cell], lessons: Lessons) -> dict[str, set[str]]:
    """For each lesson, the names it asks for that the code defines or checks."""
    code = "\n".join(cell.source for cell in cells if cell.kind == "code")
    defined = {first or second for first, second in _DEFINITION.findall(code)}
    checked = {_squash(exercise) for exercise in _CHECK_LINE.findall(code)}
    return {
        lesson: {
            name
            for name in names
            if _squash(name) in checked or any(fnmatchcase(word, name) for word in defined)
        }
        for lesson, names in lessons.items()
    }


def _heading(cells: Sequence[Cell]) -> str:
    for cell in cells:
        mark = "# #" if cell.kind == "code" else "#"  # an export turns text into comments
        if found := re.search(rf"^{mark} (.+)", cell.source, re.MULTILINE):
            return found[1]
    return ""


def _titled(heading: str, lessons: Lessons) -> str:
    """The lesson that a heading such as "Lesson 2: Equal cards" names or numbers."""
    if named := lesson_named_in(heading, lessons):
        return named
    found = re.match(r"(?:lesson )?0*(\d+)\b", heading, re.IGNORECASE)
    numbered = [lesson for lesson in lessons if found and re.match(rf"0*{found[1]}_", lesson)]
    return numbered[0] if len(numbered) == 1 else ""


def _squash(text: str) -> str:
    return re.sub(r"[\W_]", "", text).casefold()
