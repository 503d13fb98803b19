"""Small made-up submissions."""

import io
import json
import zipfile

from grading.classroom.intake.collect import collect

LESSONS = {
    "00_play": [],
    "01_card": ["Card", "Die"],
    "02_comparing_cards": ["Card", "Coin"],
    "03_deck": ["Deck", "Playlist"],
    "04_house": ["House"],
    "07_hand": ["Hand", "test_*"],
    "10_strategies": ["my_bot", "my_builder"],
}
PDF = b"%PDF-1.7\n"


def notebook_of(*sources):
    cells = [
        {"cell_type": "code", "source": source.splitlines(True), "metadata": {}, "outputs": []}
        for source in sources
    ]
    return json.dumps({"cells": cells, "nbformat": 4, "nbformat_minor": 5}, indent=1).encode()


def work(answer="answer = 1", lesson="03_deck"):
    return notebook_of(f'from grading import lesson\ncheck = lesson("{lesson}", edition=2)', answer)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data, method)
    return buffer.getvalue()


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def take(*paths, **options):
    """The intake of `paths`, with each submission as its grade.

    That also has the `files`, their last cells as `answers`, and the `problem` if there are none.
    """
    with collect(paths, LESSONS, **options) as intake:
        for each in intake.submissions:
            each.grade.files = each.files
            each.grade.answers = [file.cells()[-1].source for file in each.files]
            each.grade.problem = "" if each.files else each.grade.notes[0]
    intake.submissions = [each.grade for each in intake.submissions]
    return intake


def rows(intake):
    return [(s.student, s.lesson, s.status) for s in intake.submissions]
