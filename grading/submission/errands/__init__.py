"""What a submission's process can be asked to do with the answers, besides checking them.

An errand is a module here with a function `run(visit)`. It is called after the public checks, on
the definitions that counted, and what it returns comes back as `Outcome.found`. That is JSON from
a student's process, so whoever asked must check its shape.
"""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from grading.checking.trial import Trial
from grading.results import ExerciseResult
from grading.submission.job import Errand, Job, Watcher


@dataclass
class Visit:
    errand: Errand
    answers: list[tuple[Trial, ExerciseResult]]
    job: Job
    watcher: Watcher

    def begin(self, step: str, seconds: float) -> bool:
        """Start a step, unless it has brought the process down before."""
        if step in self.job.stopped:
            return False
        self.watcher.begin(step, seconds)
        return True


def load(errand: Errand) -> Callable[[Visit], object]:
    run: Callable[[Visit], object] = import_module(f"{__name__}.{errand.name}").run
    return run
