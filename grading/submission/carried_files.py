"""The copy of a program's folder that a notebook carries, so that it is enough to hand in.

Each check and each `%%savefile` puts one in its output's metadata, and the site's Download button
puts one in the notebook's. The newest counts.
"""

import time
from pathlib import Path
from typing import Any

from grading.checking.files.modules import Files, read_text
from grading.submission.savefile import is_edited, module_named, not_in_cells, write_module

KEY = "cardlib_files"
FORMAT_VERSION = 1


def copy_of(files: Files) -> dict[str, Any]:
    """The metadata for an output."""
    record = {"folder": files.folder.name, "time": time.time(), "texts": dict(files.texts)}
    return {KEY: {"format": FORMAT_VERSION, **record}}


def carried_in(notebook: dict[str, Any], cells: list[Any], code: list[str]) -> list[str]:
    """Each file of the newest copy that no cell in `code` holds: its path, a line end, its text."""
    holders = [notebook]
    for cell in cells:
        if isinstance(outputs := cell.get("outputs"), list):
            holders += outputs
    newest, folder, texts = 0.0, "", {}
    for holder in holders:
        match holder:
            case {"metadata": {"cardlib_files": {"format": 1, "time": int() | float()} as record}}:
                if record["time"] > newest and isinstance(record.get("texts"), dict):
                    newest, folder, texts = record["time"], record.get("folder"), record["texts"]
    texts = {module: text for module, text in texts.items() if isinstance(text, str)}
    lacking = not_in_cells(str(folder), texts, code) if texts else {}
    return [f"{folder}/{module}.py\n{text}" for module, text in lacking.items()]


def lay_out(carried: list[str], folder: str) -> list[str]:
    """Write these files, though never over one that was edited. Give the names of those written."""
    written = []
    for name, _, text in (file.partition("\n") for file in carried):
        if module := module_named(name, folder):
            path = Path(folder, f"{module}.py")
            if not path.exists() or (is_edited(text) and not is_edited(read_text(path))):
                write_module(path, text)
                written.append(path.name)
    return written
