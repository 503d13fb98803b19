"""Whatever is done to a notebook, a zip or a roster, the result is an answer or a named cause."""

import json
import tempfile
import zipfile
from hashlib import sha256
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from grading.classroom.roster.columns import column_of
from grading.errors import InputError
from grading.submission.notebook_file import Unreadable, declared_lesson, read_cells
from tests.grading.classroom.intake.samples import PDF, take, work, write, zipped
from tests.grading.classroom.roster.rosters import ROSTERS, fill, grades_from, load, read_with_csv

PIECES = st.binary(max_size=6) | st.sampled_from(
    [b'"', b",", b";", b"\n", b"\r", b"\0", b"\xff\xff\xff\xff", b"[", b"}", b"9" * 400]
)


@st.composite
def damaged(draw, originals):
    data = draw(originals)
    for _ in range(draw(st.integers(1, 4))):
        at, piece = draw(st.integers(0, len(data))), draw(PIECES)
        lost = draw(st.sampled_from([0, len(piece), len(piece), len(piece), 20, len(data)]))
        data = data[:at] + piece + data[at + lost :]
    return data


def encoded(text):
    return st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]).map(text.encode)


KEYS = st.sampled_from(["cells", "worksheets", "cell_type", "source", "input"])
JSON = st.recursive(
    st.none() | st.integers() | st.sampled_from(["code", "x = 1", "\ud800"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=8,
)


@settings(max_examples=300)
@given(
    damaged(encoded(work().decode()))
    | JSON.map(lambda cells: json.dumps({"cells": cells}).encode()),
    st.sampled_from(["a.ipynb", "a.py"]),
)
def test_notebooks(data, name):
    try:
        cells = read_cells(data, name)
    except Unreadable as cause:
        assert str(cause).startswith(("The file ", "The notebook "))
    else:
        declared_lesson(cells)
        assert all(isinstance(cell.source.encode(), bytes) for cell in cells)


ZIPS = st.sampled_from([zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED]).map(
    lambda method: zipped({"é/a.ipynb": work(), "b.zip": zipped({"c.py": b"class Deck:"})}, method)
)


@settings(max_examples=300)
@given(damaged(ZIPS))
def test_zips(data):
    with tempfile.TemporaryDirectory() as name:
        folder = write(Path(name), {"ana_1_998_a.zip": data, "ben_2_999_a.ipynb": work()})
        *anas, ben = take(folder).submissions
        assert {grade.student for grade in anas} == {"ana"}
        assert all(bool(grade.files) != bool(grade.problem) for grade in anas)
        assert ben.answers == ["answer = 1"]
        try:
            assert take(write(folder, {"class.zip": data}) / "class.zip").submissions
        except InputError as cause:
            assert "class.zip" in str(cause)


NAMES = st.sampled_from(
    [
        *("ana", "ben", "03_deck", "submitted", "hw (1)", "ana_03_deck", "ana_1_999_a", "é"),
        *("Ana_7_assignsubmission_file", "1-2 - Ana - Feb 30, 2026 926 PM"),
        *("L_ana_attempt_2026-03-04-21-26-05_a", "L_ana_attempt_2026-03-05-21-26-05_a"),
    ]
)
PATHS = st.builds(
    lambda parts, ending: "/".join(parts) + ending,
    st.lists(NAMES, min_size=1, max_size=4),
    st.sampled_from([".ipynb", ".ipynb", ".py", ".pdf", ".txt"]),
)
CONTENTS = st.sampled_from(
    [work("a"), work("b"), work(lesson="04_house"), work(lesson="00_play"), work()[:200], PDF, b"x"]
)


@settings(max_examples=300)
@given(st.dictionaries(PATHS, CONTENTS, min_size=1, max_size=7), st.sampled_from([None, "03_deck"]))
def test_every_file_is_graded_or_named(files, forced):
    with tempfile.TemporaryDirectory() as name:
        download = write(Path(name), {"c.zip": zipped(files | {"zed_9_999_a.ipynb": work()})})
        intake = take(download / "c.zip", forced_lesson=forced)
    graded = {attempt.path for attempt in intake.attempts if attempt.job}
    named = {notice.split("`")[1] for notice in intake.notices if notice.startswith("Not graded")}
    shas = {sha256 for attempt in intake.attempts for sha256 in attempt.companions.values()}
    used = {f"c.zip/{path}" for path, data in files.items() if sha256(data).hexdigest() in shas}
    everything = {f"c.zip/{path}" for path in [*files, "zed_9_999_a.ipynb"]}
    assert graded | named | used == everything and not graded & named
    rows = [(grade.student, grade.lesson) for grade in intake.submissions]
    assert len(rows) == len(set(rows))


@settings(max_examples=400)
@given(st.sampled_from(list(ROSTERS)), st.data())
def test_rosters(lms, data):
    original = data.draw(damaged(encoded(ROSTERS[lms])))
    with tempfile.TemporaryDirectory() as name:
        try:
            roster, filled = (
                load(Path(name), original),
                fill(Path(name), original, grades_from(lms)),
            )
        except InputError as cause:
            assert str(cause).endswith((".", "?")) or "roster.csv: " in str(cause)
            return
    ours = [column_of(roster, None).index, *(roster.stamp or ())[:1]]

    def other_cells(data, columns):
        rows = read_with_csv(data, roster).values()
        return [
            [row[at] for at in columns if row[at:] and row[at]]
            for row in rows
            if row[1:] or not roster.identity
        ]

    if filled.data:
        kept = sorted({*roster.identity, *ours}) if roster.identity else range(roster.width)
        others = [index for index in kept if index not in ours]
        after = other_cells(filled.data, [kept.index(index) for index in others])
        assert list(filter(None, after)) == list(filter(None, other_cells(original, others)))
