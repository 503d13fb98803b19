"""Times the next answer on the marking page among 1,000 students, against that among 30.

Usage: python benchmarks/marking.py [FOLDER]

The terms are those of `course.py`, and those built in FOLDER are used again. Each is marked in a
copy, over HTTP, with the lesson's rubric. A time runs from giving an item until the next answer has
come. The last answers are timed, since most marks are then there to count, and the two classes take
turns. Half of them come straight on, and half after a pause in which the files begin to be written.
"""

import re
import shutil
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from benchmarks.course import build
from tests.courses import DECK, Marker, marking

SIZES = (30, 1000)
ROUNDS = 7
PAUSES = {"straight on": 0, "after reading for 3 s": 3}


def left(marker: Marker) -> int:
    done, total = re.search(r">(\d+) of (\d+) marked<", marker.page).groups()
    return int(total) - int(done)


def mark_one(marker: Marker) -> float:
    before, start = left(marker), time.perf_counter()
    marker.submit("mark", action=marker.button("Names something"))
    marker.submit("mark", action="next")
    seconds = time.perf_counter() - start
    assert left(marker) < before
    return seconds


def near_the_end(address: str) -> Marker:
    """Mark every answer, and take the last ones back, but leave the question unfinished."""
    marker = Marker(address)
    marker.open(f"answer?lesson={DECK}&question=deck_or_list")
    marker.submit("take-lesson", action="lesson")
    while left(marker) > 4:
        mark_one(marker)
    for _ in range(ROUNDS * len(PAUSES)):
        marker.send("undo")
    return marker


def measure(folder: Path, scratch: Path, sizes: tuple[int, int] = SIZES) -> None:
    for size in sizes:
        if not (folder / f"term{size}").exists():
            build(folder / f"term{size}", size)
        shutil.copytree(folder / f"term{size}", scratch / f"copy{size}")
    with ExitStack() as stack:
        addresses = [stack.enter_context(marking(scratch / f"copy{size}")) for size in sizes]
        markers = list(map(near_the_end, addresses))
        for name, pause in PAUSES.items():
            times: list[list[float]] = [[], []]
            for _ in range(ROUNDS):
                time.sleep(pause)
                for marker, own in zip(markers, times, strict=True):
                    own.append(mark_one(marker) * 1000)
            few, many = map(statistics.median, times)
            print(
                f"{name}: {few:.1f} ms among {sizes[0]}, {many:.1f} ms among {sizes[1]}, which is"
                f" {many / few:.2f} times; the slowest took {max(times[1]):.0f} ms",
                flush=True,
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as default:
        measure(Path(next(iter(sys.argv[1:]), default)).resolve(), Path(default))
