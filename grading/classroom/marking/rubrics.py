"""Rubrics to start from: those that come with the solutions, and an instructor's own.

Neither is in the installed package, which students have too.
"""

import os
import re
import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal

import msgspec
import platformdirs
from msgspec import Meta, Struct

from grading.classroom.grade.question import Question
from grading.classroom.marking.desk import MOST_POINTS, Refusal
from grading.classroom.writing import write_atomically
from grading.errors import InputError
from grading.results import DESIGN
from grading.submission.notebook_file import read_cells
from grading.submission.written import headings_in, written_answers

_FILE = "rubrics.toml"
_MARKER = re.compile(r"^ *#+ *(BEGIN|END) SOLUTION\n?", re.MULTILINE)
_CHECKOUT = Path(__file__).parents[3]


class Rubric(Struct):
    items: list[tuple[str, Annotated[float, Meta(ge=-MOST_POINTS, le=MOST_POINTS)]]]
    out_of: Annotated[float, Meta(ge=0, le=MOST_POINTS)] | None = None

    @property
    def worth(self) -> float:
        in_all = sum(max(points, 0) for _, points in self.items)
        return in_all if self.out_of is None else self.out_of


class _Rubrics(Struct):
    version: Literal[1] = 1
    lessons: dict[str, dict[str, Rubric]] = {}


def find_solutions(given: Path | None) -> Path | None:
    if given and not (given / _FILE).is_file():
        raise InputError(f"There is no {_FILE} in {given}. Give the kit's own solutions folder.")
    places = [given] if given else [Path("solutions").resolve(), _CHECKOUT / "solutions"]
    found = next((folder for folder in places if (folder / _FILE).is_file()), None)
    for path in _sources(found).values():
        _read(path)
    return found


def offers(solutions: Path | None, question: Question) -> dict[str, Rubric]:
    """By where each comes from: "lesson" or "saved"."""
    found = (
        (source, _read(path).lessons.get(question.lesson, {}).get(question.id))
        for source, path in _sources(solutions).items()
    )
    return {source: rubric for source, rubric in found if rubric}


def keep_for_later(question: Question) -> None:
    if not question.items:
        raise Refusal("There is no rubric to save yet.")
    saved = _read(path := _sources(None)["saved"])
    items = [(item.text, item.points) for item in question.items.values()]
    saved.lessons.setdefault(question.lesson, {})[question.id] = Rubric(items, question.worth)
    write_atomically(path, msgspec.json.format(msgspec.json.encode(saved)))


def model_answer(solutions: Path | None, question: Question) -> str:
    path = solutions and solutions / f"{question.lesson}.ipynb"
    return _model_answer(path, question.id, question.text) if path and path.is_file() else ""


@lru_cache(maxsize=32)
def _model_answer(path: Path, id: str, text: str) -> str:
    cells = read_cells(path.read_bytes(), path.name)
    if id != DESIGN:
        return written_answers({id: text}, cells, headings_in(cells))[0].text
    solved = (cell.source for cell in cells if cell.kind == "code" and _MARKER.search(cell.source))
    return _MARKER.sub("", "\n\n".join(solved))


def _sources(solutions: Path | None) -> dict[str, Path]:
    home = os.environ.get("CARDLIB_HOME") or platformdirs.user_data_dir("cardlib", False)
    saved = {"saved": Path(home).expanduser() / "rubrics.json"}
    return {"lesson": solutions / _FILE, **saved} if solutions else saved


def _read(path: Path) -> _Rubrics:
    if not path.is_file():
        return _Rubrics()
    try:
        if path.suffix == ".json":
            return msgspec.json.decode(path.read_bytes(), type=_Rubrics)
        return msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8-sig")), _Rubrics)
    except ValueError as error:
        raise InputError(f"Cannot read the rubrics in {path}: {error}") from None
