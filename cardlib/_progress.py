"""The progress bar of a long simulation."""

from collections.abc import Iterator

STEPS = 25


def with_progress(count: int, unit: str) -> Iterator[int]:
    """Count from 1 to ``count``, redrawing one line on the way.

    The text never depends on the clock, so a notebook stores the same output on any machine.
    """
    done = 0
    for step in range(STEPS + 1):
        goal = count * step // STEPS
        yield from range(done + 1, goal + 1)
        done = goal
        bar = "#" * step + "." * (STEPS - step)
        end = "\n" if step == STEPS else ""
        print(f"\r[{bar}] {done:,} of {count:,} {unit}", end=end, flush=True)
