"""Nothing that an author hid, in nbgrader's way or nearly, reaches the students."""

import pytest

from grading.errors import InputError
from grading.publish.release.starter import student_notebook


def released(source, kind="code", **metadata):
    cell = {"cell_type": kind, "source": source, "metadata": metadata}
    return "".join(student_notebook({"cells": [cell]}, "a.ipynb", {})["cells"][0]["source"])


@pytest.mark.parametrize(
    ("kind", "marker"),
    [
        ("code", "### {} HIDDEN TESTS"),
        ("code", "    ## {} hidden tests"),
        ("markdown", "=== {} MARK SCHEME ==="),
    ],
)
def test_a_hidden_region_is_left_out(kind, marker):
    source = f"shown\n{marker.format('BEGIN')}\nsecret\n{marker.format('END')}\nalso"
    assert released(source, kind) == "shown\nalso"


@pytest.mark.parametrize(
    ("kind", "source", "cause"),
    [
        ("code", "### BEGIN HIDDEN TESTS\nsecret", "HIDDEN TESTS is never closed"),
        ("code", "### BEGIN HIDDEN TESTS\n### END SOLUTION\nsecret", "no ### BEGIN SOLUTION"),
        ("code", "# begin hidden test\nsecret", "nearly a marker"),
        ("code", "# HIDDEN\nsecret", "nearly a marker"),
        ("code", "secret = 4  # SOLUTION", "nearly a marker"),
        ("markdown", "<!-- BEGIN SOLUTION -->\nsecret", "nearly a marker"),
        ("raw", "# BEGIN TESTS", "nearly a marker"),
    ],
)
def test_a_doubtful_marker_is_refused(kind, source, cause):
    with pytest.raises(InputError, match=cause):
        released(source, kind)


def test_an_unmarked_answer_cell_is_refused():
    with pytest.raises(InputError, match="cell 1 is an answer to nbgrader"):
        released("secret", "markdown", nbgrader={"solution": True})


def test_ordinary_words_are_no_markers():
    source = "upcard = cards[1]  # the first stays hidden\n# hidden"
    assert released(source) == source
