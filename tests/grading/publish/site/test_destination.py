import json
import tempfile
from pathlib import Path

import pytest

from grading.classroom.writing import write_atomically
from grading.errors import InputError
from grading.publish.site import destination
from grading.publish.site.destination import RECORD, Destination


def write(folder, files):
    for name, text in files.items():
        write_atomically(folder / name, text.encode())


def build(out, files):
    with tempfile.TemporaryDirectory() as built:
        write(Path(built), files)
        Destination(out).fill_from(Path(built))


def read(folder):
    paths = [path for path in folder.rglob("*") if path.is_file() and path.name != RECORD]
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in paths}


def test_a_rebuild_replaces_the_site_and_keeps_what_was_added(tmp_path):
    build(tmp_path, {"index.html": "1", "files/old.ipynb": "1", "gone/deep/a.js": "1"})
    added = {"CNAME": "mine", "files/notes.txt": "mine"}
    write(tmp_path, added)
    build(tmp_path, {"index.html": "2"})
    assert read(tmp_path) == {"index.html": "2", **added}
    assert not (tmp_path / "gone").exists()


def test_a_new_git_repository_counts_as_empty(tmp_path):
    write(tmp_path, {".git/HEAD": "main", ".nojekyll": ""})
    build(tmp_path, {"index.html": "1", ".nojekyll": ""})
    assert read(tmp_path) == {".git/HEAD": "main", ".nojekyll": "", "index.html": "1"}


def test_someone_elses_folder_is_refused(tmp_path):
    write(tmp_path, {"thesis.tex": "mine"})
    with pytest.raises(InputError, match="not a site built by cardgrade"):
        Destination(tmp_path)
    with pytest.raises(InputError, match="is a file"):
        Destination(tmp_path / "thesis.tex")


def test_an_added_file_in_the_way_stops_the_build_with_nothing_changed(tmp_path):
    build(tmp_path, {"index.html": "1"})
    write(tmp_path, {"files/new.ipynb": "mine"})
    with pytest.raises(InputError, match=r"new\.ipynb is not from an earlier build"):
        build(tmp_path, {"index.html": "2", "files/new.ipynb": "2"})
    assert read(tmp_path) == {"index.html": "1", "files/new.ipynb": "mine"}


@pytest.mark.parametrize(
    "record",
    [
        "{",
        "[]",
        json.dumps({"format": 2, "files": []}),
        json.dumps({"format": 1, "files": [7]}),
        json.dumps({"format": 1, "files": ["../thesis.tex"]}),
    ],
)
def test_a_record_that_cannot_be_trusted_is_refused(tmp_path, record):
    write(tmp_path, {RECORD: record})
    with pytest.raises(InputError, match="damaged or from a newer"):
        Destination(tmp_path)


def test_a_build_that_was_cut_short_can_be_run_again(tmp_path, monkeypatch):
    def write_then_stop(path, data):
        write_atomically(path, data)
        if path.name != RECORD:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(destination, "write_atomically", write_then_stop)
        build(tmp_path, {"a.js": "1", "b.js": "1"})
    build(tmp_path, {"index.html": "2"})
    assert read(tmp_path) == {"index.html": "2"}
