"""A made-up class of four in Canvas, with a column for each lesson and one for the term."""

import pytest

from tests.grading.classroom.pretend import ONE, THREE, TWO, notebook

IDS = {"ana": 1, "bo": 2, "cy": 3, "di": 4}
POLICY = f"""\
version = 1
[late]
marked_late_percent = 10
[term]
column = "Labs"
[lessons.{ONE}]
column = "Lab 1"
[lessons.{TWO}]
column = "Lab 2"
[lessons.{THREE}]
column = "Lab 3"
"""


def export(names=IDS):
    lines = [
        "Student,ID,SIS Login ID,Section,Lab 1 (11),Lab 2 (12),Lab 3 (13),Labs (20)",
        "    Points Possible,,,,10,10,10,100",
        *(f"{name},{IDS.get(name, n)},{name},A,,,," for n, name in enumerate(names, 1)),
    ]
    return "\n".join(lines)


def upload(name, number, lesson=THREE, late=False, ending="ipynb", **work):
    """One file of a download, as (name, content)."""
    content = b"%PDF-1.4" if ending == "pdf" else notebook(lesson, note=name, **work)
    return f"{name}_{'LATE_' if late else ''}{IDS[name]}_{number}_{lesson}.{ending}", content


def week(number, lesson=THREE, **work):
    """Everybody's upload. Each has written an answer of their own."""
    return dict(
        upload(name, 100 * number + id, lesson, **{"words": f"As {name} sees it."} | work)
        for name, id in IDS.items()
    )


@pytest.fixture
def course(term):
    term.run(roster=export(), policy=POLICY)
    return term
