import pytest

from grading.catalog import load_lessons
from grading.submission.job import Limits
from grading.submission.process.pool import Pool, Settings
from tests.submissions import LESSON

SHORT_LIMITS = Limits(cell_seconds=0.5, check_seconds=0.5, memory_mb=400, file_mb=2)


def _grader(portable):
    with Pool(load_lessons(only=LESSON), Settings(SHORT_LIMITS, portable=portable)) as pool:
        yield lambda cells, *files: pool.grade(LESSON, cells, *files)


@pytest.fixture(scope="session")
def grade():
    """Grades cells as `cardgrade run` does on this system, with short limits."""
    yield from _grader(portable=False)


@pytest.fixture(scope="session")
def grade_portably():
    """The same, by the path that macOS and Windows take."""
    yield from _grader(portable=True)


@pytest.fixture(params=["grade", "grade_portably"])
def either(request):
    """Each of the two in turn."""
    return request.getfixturevalue(request.param)
