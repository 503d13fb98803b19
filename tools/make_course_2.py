"""Makes tests/released/folders-2.tar.xz: a course of format 2 with every kind of decision.

    python -m tools.make_course_2

Run it only while format 2 is unreleased. After that, the file is what later versions must open.
"""

import shutil
import tarfile
import tempfile
from contextlib import ExitStack
from pathlib import Path

from grading.classroom.course.store import FILE_NAME
from grading.classroom.decisions import Shares, subject
from tests.grading.classroom.pretend import THREE, Term
from tests.released.archives import RELEASED, unpack

with ExitStack() as stack:
    root = unpack("folders-1.tar.xz", Path(stack.enter_context(tempfile.TemporaryDirectory())))
    term = Term(root, stack, "canvas")
    (late,) = root.glob("in/canvas-3/riveraana*")
    term.run(shutil.copy(late, root / "in/Goran Petrov.ipynb"))
    pat = term.marker("Pat")
    pat.review("Goran Petrov", "01_card", comment="We had agreed on this.")
    pat.add_item("Names the list", 3)
    pat.review("Hana Sato", score=25, comment="Taken back.")
    pat.send("undo")
    shares = {subject(Shares, THREE): Shares("section", ("Pat", "Sam"), {"Sec A": "Sam"})}
    pat.office.store.add(pat.office.decisions.step(shares, "Pat"))
    term.publish()
    with tarfile.open(RELEASED / "folders-2.tar.xz", "w:xz") as archive:
        for name in (FILE_NAME, "grades.csv", "totals.csv", "gradebook.csv"):
            assert str(root).encode() not in (term.folder / name).read_bytes(), name
            entry = tarfile.TarInfo(f"canvas/{name}")
            entry.size = (term.folder / name).stat().st_size
            archive.addfile(entry, stack.enter_context((term.folder / name).open("rb")))
