import pytest

from tests.released.archives import unpack


@pytest.fixture
def old(tmp_path):
    """What version 1 wrote for tools/make_released_courses.py, and some of its input."""
    return unpack("folders-1.tar.xz", tmp_path)
