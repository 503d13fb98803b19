"""What a room costs a notebook, and how it grows from 30 made-up students to 300, on loopback.

Usage: python -m benchmarks.room

Each made-up student is a real notebook's link, and reports a new result about every ten seconds.
"""

import contextlib
import io
import multiprocessing
import random
import signal
import statistics
import threading
import time
from collections.abc import Callable
from itertools import pairwise
from multiprocessing.connection import Connection
from typing import Any

import psutil

from grading.room.host.handlers import REFRESH_SECONDS
from grading.room.student.link import Link
from tests.lesson_cells import cell_defining
from tests.programs import code_cells
from tests.rooms import RunningRoom, eventually

LESSON = "03_deck"
# The lesson's quickest check, and its longest.
EXERCISES = {"encore": "with_encore", "deck": "Deck"}
SIZES = (30, 165, 300)
ROUNDS = 25
BATCH_SECONDS = 0.3
DELAYS = 30
SECONDS_BETWEEN_REPORTS = 10


def report(exercise: str, summary: str, tries: int) -> dict[str, Any]:
    result = {"passed": 1, "total": 4, "tries": tries, "mistake": "slip", "summary": summary}
    return {
        "lesson": LESSON,
        "exercise": exercise,
        "results": {exercise: result | {"failing": "A check"}},
        "votes": [{"prediction": "my_songs", "ballot": 0, "guess": str(tries)}],
        "plea": None,
    }


def joined(address: str, name: str) -> Link:
    link = Link(address, name)
    link.report = report("encore", "A slip", 1)
    link.open()
    assert not link.ended, link.ended
    return link


def crowd(pipe: Connection, address: str) -> None:
    """Keeps students busy, and grows to each size that it is sent."""
    rng, links = random.Random(1), []
    while True:
        if not links or pipe.poll(SECONDS_BETWEEN_REPORTS / len(links)):
            links += [joined(address, f"Student {n}") for n in range(len(links), pipe.recv())]
            pipe.send(None)
        exercise = rng.choice(list(EXERCISES))
        rng.choice(links).report = report(exercise, f"Slip {rng.randrange(9)}", rng.randint(1, 3))


def notebook(pipe: Connection, address: str) -> None:
    """Runs batches of one check, and gives the mean time of each batch by the clock."""
    names: dict[str, Any] = {"__name__": "__main__"}
    with contextlib.redirect_stdout(io.StringIO()):
        exec(code_cells("solutions", LESSON)[0], names)
        for answer in EXERCISES.values():
            exec(cell_defining(answer, LESSON), names)
        if address:
            assert repr(names["check"].join(address, "Ana")) == "<Room: joined>"
        pipe.send(None)
        while exercise := pipe.recv():
            count, start = 0, time.perf_counter()
            while time.perf_counter() < start + BATCH_SECONDS:
                names["check"](exercise)
                count += 1
            pipe.send((time.perf_counter() - start) / count)


def until_hung_up(work: Callable[[Connection, str], None], pipe: Connection, address: str) -> None:
    with contextlib.suppress(EOFError):
        work(pipe, address)


def started(work: Callable[[Connection, str], None], address: str) -> Connection:
    ours, theirs = multiprocessing.Pipe()
    spawn = multiprocessing.get_context("spawn")
    spawn.Process(target=until_hung_up, args=(work, theirs, address), daemon=True).start()
    return ours


def ask(pipe: Connection, question: object) -> Any:
    pipe.send(question)
    return pipe.recv()


def board_delay(room: RunningRoom, link: Link) -> float:
    """From a notebook's result to a board that refreshes as the page does: the mean, in seconds."""
    rng, waiting, delays = random.Random(2), {}, []

    def make_mistakes() -> None:
        for number in range(DELAYS):
            time.sleep(rng.uniform(0, REFRESH_SECONDS))
            summary = f"Timed slip {number}."
            waiting[summary] = time.perf_counter()
            link.report = report("deck", summary, 3)
            eventually(lambda: not waiting)

    student = threading.Thread(target=make_mistakes)
    student.start()
    while student.is_alive():
        time.sleep(REFRESH_SECONDS)
        page = room.get(f"{room.staff_path}live")
        for summary in [text for text in list(waiting) if text in page]:
            delays.append(time.perf_counter() - waiting.pop(summary))
    return statistics.mean(delays)


def time_checks(alive: RunningRoom) -> None:
    with RunningRoom() as frozen, RunningRoom() as dead:
        addresses = {"none": "", "alive": alive.join, "frozen": frozen.join, "dead": dead.join}
        notebooks = {state: started(notebook, address) for state, address in addresses.items()}
        for pipe in notebooks.values():
            pipe.recv()
        dead.process.kill()
        frozen.process.send_signal(signal.SIGSTOP)
        try:
            for exercise in EXERCISES:
                rounds = [
                    {state: ask(pipe, exercise) for state, pipe in notebooks.items()}
                    for _ in range(ROUNDS)
                ]
                alone = statistics.median(times["none"] for times in rounds)
                print(f'check("{exercise}"): {alone * 1000:.1f} ms with no room (target 1.1x)')
                for state in list(notebooks)[1:]:
                    ratio = statistics.median(times[state] / times["none"] for times in rounds)
                    print(f"  room {state}: {ratio:.2f}x")
        finally:
            frozen.process.kill()


def main() -> None:
    with RunningRoom() as room:
        server, students = psutil.Process(room.process.pid), started(crowd, room.join)
        timed = joined(room.join, "Timed")
        room.board()
        delays, memory = {}, {}
        for size in SIZES:
            ask(students, size)
            delays[size] = board_delay(room, timed)
            memory[size] = server.memory_info().rss
            start = time.perf_counter()
            for _ in range(20):
                room.get(f"{room.staff_path}live")
            print(
                f"{size} students: the board is {delays[size]:.2f} s behind and takes "
                f"{(time.perf_counter() - start) * 50:.0f} ms to make; "
                f"the room holds {memory[size] / 1e6:.1f} MB"
            )
        print(f"The board's delay: {delays[SIZES[-1]] / delays[SIZES[0]]:.2f}x (target 2x)")
        print(f"Memory: {memory[SIZES[-1]] / memory[SIZES[0]]:.2f}x (target 10x)")
        # Most of that is Python itself, so see too whether a later student costs more.
        for fewer, more in pairwise(SIZES):
            cost = (memory[more] - memory[fewer]) / (more - fewer)
            print(f"  from {fewer} to {more} students: {cost / 1000:.0f} kB each")
        time_checks(room)


if __name__ == "__main__":
    main()
