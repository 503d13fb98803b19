import tarfile
from pathlib import Path

import pytest


@pytest.fixture
def old(tmp_path):
    """What version 1 wrote for tools/make_released_courses.py, and some of its input."""
    with tarfile.open(Path(__file__).with_name("folders-1.tar.xz")) as archive:
        for entry in archive:
            (path := tmp_path / entry.name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(archive.extractfile(entry).read())
    return tmp_path
