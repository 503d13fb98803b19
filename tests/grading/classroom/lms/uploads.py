"""Reads a course's files as an LMS that is given them would."""

import zipfile

from tests.grading.classroom.pretend import THREE


def returned(term, name=THREE):
    with zipfile.ZipFile(term.folder / "return" / f"{name}.zip") as archive:
        return {entry: archive.read(entry).decode() for entry in archive.namelist()}
