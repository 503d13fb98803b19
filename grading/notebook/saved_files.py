"""What a student is told about the files that their cells save."""

from typing import Any

from grading.checking.files.opening import Opened
from grading.display import View, message_view
from grading.results import Diagnosis
from grading.submission.savefile import Saved, is_edited


def view_of(saved: Saved, shell: Any) -> View:
    name = f"{saved.path.parent.name}/{saved.path.name}"
    if saved.newer is not None:
        shell.set_next_input(f"%%savefile {name}\n{saved.newer.rstrip()}", replace=True)
        text = (
            f"You changed `{name}` in an editor, so the file was kept, and copied into this cell. "
            "Run this cell once more. (If the cell has not changed, copy the file into it first.)"
        )
        return message_view(text, "warning")
    text = f"Saved `{name}`."
    if saved.backup:
        text += (
            f" The file held work that is not in this cell. That is now in `{saved.backup.name}`, "
            "in the same folder. Copy what you need from there into this cell."
        )
    if saved.was_imported:
        text += " To use the new version in this notebook, run its `import` line again."
    return message_view(text, "warning" if saved.backup else "neutral")


def notes_on(opened: Opened) -> list[Diagnosis]:
    if not opened.text or not is_edited(opened.text):
        return []
    message = (
        f"You changed `{opened.module}.py` in an editor. This check uses the file, but the "
        "notebook may not have those changes. Run the file's cell before you hand in."
    )
    return [Diagnosis("edited_file", "A file has changes that its cell lacks", message)]
