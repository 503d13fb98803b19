import errno
from pathlib import Path

import pytest

from grading.classroom.writing import write_atomically
from grading.errors import InputError


def test_makes_the_folder_and_replaces_the_file(tmp_path):
    path = tmp_path / "new" / "grades.csv"
    write_atomically(path, b"old")
    write_atomically(path, [b"ne", b"w"])
    assert path.read_bytes() == b"new"
    assert list(path.parent.iterdir()) == [path]


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "grades.csv"
    path.write_bytes(b"old")

    def pieces():
        yield b"half"
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_atomically(path, pieces())
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (PermissionError(errno.EACCES, "Access is denied"), "open in Excel"),
        (OSError(errno.ENOSPC, "No space left on device"), "No space left"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(tmp_path, monkeypatch, error, cause):
    def refuse(*_):
        raise error

    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(InputError, match=rf"grades\.csv.*{cause}"):
        write_atomically(tmp_path / "grades.csv", b"new")
    assert list(tmp_path.iterdir()) == []


def test_a_file_where_the_folder_should_be(tmp_path):
    (tmp_path / "out").write_bytes(b"mine")
    with pytest.raises(InputError, match="a file is in the way"):
        write_atomically(tmp_path / "out" / "grades.csv", b"new")
