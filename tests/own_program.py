"""The files of lesson 12, as its solution and its starter save them."""

from grading.catalog import find_lesson
from grading.checking.trial import CheckSettings
from grading.checking.workspace import Workspace
from grading.diagnosis.evaluate import Evaluation
from tests.lesson_cells import rewritten, without_markers
from tests.programs import ROOT, code_cells

NAME = "12_your_program"
LESSON = find_lesson(NAME, ROOT)
MAGIC = "%%savefile my_program/"


def files_in(folder):
    """Each module's text. Its first line stands for the cell's, so the numbers agree."""
    cells = [cell for cell in code_cells(folder, NAME) if cell.startswith(MAGIC)]
    return {cell[len(MAGIC) : cell.index(".py")]: "# " + without_markers(cell) for cell in cells}


SOLVED, STARTER = files_in("solutions"), files_in("lessons")


def program(**changes):
    """The solution. A module's change is its whole text, {old: new}, or None to leave it out."""
    files = SOLVED | {
        name: rewritten(SOLVED[name], change) if isinstance(change, dict) else change
        for name, change in changes.items()
    }
    return {name: text for name, text in files.items() if text is not None}


def write_program(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / f"{name}.py").write_text(text, encoding="utf-8")
    return folder


def result_of(id, advise=False, seed=0):
    """Check the program in the current folder."""
    evaluation = Evaluation(LESSON.exercises[id], Workspace({}), CheckSettings(seed))
    result = evaluation.run()
    if advise:
        evaluation.advise(result)
    assert evaluation.detector_errors == []
    return result
