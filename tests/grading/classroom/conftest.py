from contextlib import ExitStack

import pytest

from tests.grading.classroom import pretend


@pytest.fixture
def term(tmp_path, monkeypatch):
    monkeypatch.setattr("grading.classroom.run.Pool", pretend.Pool)
    with ExitStack() as stack:
        yield pretend.Term(tmp_path, stack)
