"""Runs solution notebooks to store their outputs, then makes lessons/ and the shuffled hints.

Usage: python tools/refresh_lessons.py [solutions/03_deck.ipynb ...]
"""

import json
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from grading.catalog import find_lesson, puzzle_file
from grading.checking.homework import Make, shuffled
from grading.publish.release.notebooks import starter_file
from grading.publish.release.starter import answer_defining

ROOT = Path(__file__).parent.parent
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, record_timing=False, store_widget_state=False).execute(cwd=path.parent)
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # A widget's id is new on every run, and means nothing once its kernel is gone.
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    nbformat.write(notebook, path)
    if path.resolve().parent == (ROOT / "solutions").resolve():
        lesson = find_lesson(path.stem, path.parent)
        starter = starter_file(json.loads(path.read_bytes()), path.name, lesson)
        (ROOT / "lessons" / path.name).write_bytes(starter)
        for id, exercise in lesson.exercises.items():
            if isinstance(exercise, Make):
                answer = answer_defining(exercise.answer, [cell.source for cell in notebook.cells])
                puzzle_file(lesson.name, id).write_bytes(shuffled(answer).encode())


if __name__ == "__main__":
    for each in [Path(name) for name in sys.argv[1:]] or sorted(ROOT.glob("solutions/*.ipynb")):
        print(each.name)
        refresh(each)
