"""Runs solution notebooks to store their outputs, then makes all that comes from them.

Usage: python tools/refresh_lessons.py [solutions/03_deck.ipynb ...] [--no-run]

That is lessons/, the shuffled hints and the fingerprints. --no-run keeps the stored outputs.
"""

import json
import sys
from fnmatch import fnmatchcase
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from grading.catalog import find_lesson, fingerprint_file, puzzle_file
from grading.checking.homework import Make, shuffled
from grading.checking.workspace import Workspace, names_bound, parse_or_empty
from grading.classroom.similar.known import fingerprints, question_part
from grading.classroom.similar.traits import code_traits, prose_traits
from grading.publish.release.notebooks import starter_file
from grading.publish.release.starter import answer_defining
from grading.submission import carried_files
from grading.submission.notebook_file import read_cells
from grading.submission.written import written_answers

ROOT = Path(__file__).parent.parent
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def run(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, record_timing=False, store_widget_state=False).execute(cwd=path.parent)
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # A widget's id is new on every run, and means nothing once its kernel is gone.
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
            output.get("metadata", {}).pop(carried_files.KEY, None)  # it holds the time
    nbformat.write(notebook, path)


def derive(path: Path) -> None:
    lesson, notebook = find_lesson(path.stem, path.parent), json.loads(path.read_bytes())
    (ROOT / "lessons" / path.name).write_bytes(starter_file(notebook, path.name, lesson))
    sources = ["".join(cell["source"]) for cell in notebook["cells"]]
    for id, exercise in lesson.exercises.items():
        if isinstance(exercise, Make):
            answer = answer_defining(exercise.answer, sources)
            puzzle_file(lesson.name, id).write_bytes(shuffled(answer).encode())
    fingerprint_file(lesson.name).write_bytes(fingerprints_of(path).encode())


def solution_code(path: Path) -> dict[str, str]:
    """Each exercise's answer, as the grader would take it out of the notebook."""
    cells = [cell.source for cell in read_cells(path.read_bytes(), path.name)]
    cells = [cell for cell in cells if "BEGIN SOLUTION" in cell]
    names = sorted({name for cell in cells for name in names_bound(parse_or_empty(cell).body)})
    answers = {}
    for id, exercise in find_lesson(path.stem, path.parent).exercises.items():
        asked = [name for name in names if fnmatchcase(name, exercise.answer)]
        code = "\n\n\n".join(Workspace({}, cells).source_of(name, None).text for name in asked)
        if exercise.file:
            saves = f"%%savefile {exercise.file.path}\n"
            code = next(cell.removeprefix(saves) for cell in cells if cell.startswith(saves))
        answers[id] = "\n".join(line for line in code.split("\n") if " SOLUTION" not in line)
    return answers


def fingerprints_of(path: Path) -> str:
    answers = {id: code_traits(code) for id, code in solution_code(path).items()}
    questions = find_lesson(path.stem, path.parent).questions
    for model in written_answers(questions, read_cells(path.read_bytes(), path.name)):
        answers[question_part(model.id)] = prose_traits(model.text)
    return fingerprints(answers)


if __name__ == "__main__":
    named = [Path(name) for name in sys.argv[1:] if name != "--no-run"]
    for each in named or sorted(ROOT.glob("solutions/*.ipynb")):
        print(each.name)
        if "--no-run" not in sys.argv:
            run(each)
        if each.resolve().parent == (ROOT / "solutions").resolve():
            derive(each)
