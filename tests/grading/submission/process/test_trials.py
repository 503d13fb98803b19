"""A guard is relied on only once it has held a decoy, and has let right work run."""

import json
import os
import subprocess
import sys

import pytest

from grading.catalog import load_lessons
from grading.errors import InputError
from grading.submission.process import launchers, sandbox
from grading.submission.process.pool import Pool, Settings
from tests.programs import ROOT
from tests.submissions import FULL_MARKS, LESSON, submission

EVERY_GAP = ["files", "network", "programs", "memory", "file size"]


def tried(guard):
    """What the trial makes of a guard that claims to close every gap."""
    code = (
        "import os, shutil; from grading.submission.process import sandbox; "
        f"sandbox._GUARDS['new'] = (lambda scratch, limits: {guard}, {EVERY_GAP}); sandbox.main()"
    )

    def run_apart(*arguments):
        subprocess.run([sys.executable, "-c", code, *arguments], cwd=ROOT, capture_output=True)

    return {name: set(gaps) for name, gaps in sandbox.try_guards(["new"], run_apart).items()}


def test_a_guard_that_does_nothing_closes_nothing():
    assert tried("None") == {"new": set()}


def test_a_guard_is_credited_with_what_it_stops():
    assert tried("sandbox._hook(scratch, limits)") == {"new": {"files", "network", "programs"}}


@pytest.mark.parametrize("guard", ["1 / 0", "os._exit(9)", "setattr(shutil, 'copystat', None)"])
def test_a_guard_that_fails_or_breaks_right_work_is_left_off(guard):
    assert tried(guard) == {}


def graded_with(monkeypatch, guards):
    monkeypatch.setattr(launchers, "_portable_guards", lambda: json.dumps(guards))
    with Pool(load_lessons(only=LESSON), Settings(portable=True)) as pool:
        return pool.grade(LESSON, submission()).score, pool.not_enforced


def test_a_guard_that_fails_after_its_trial_is_not_counted(monkeypatch):
    foreign = "seatbelt" if sys.platform == "win32" else "job"
    score, gaps = graded_with(monkeypatch, {foreign: ["memory"], "hook": ["files"]})
    assert (score, gaps[0]) == (FULL_MARKS, "the memory limit")


def test_with_no_guard_for_files_nothing_is_run(monkeypatch):
    with pytest.raises(InputError, match="No guard kept a trial away from a decoy file"):
        graded_with(monkeypatch, {"hook": []})


@pytest.mark.skipif(not os.environ.get("CI"), reason="a laptop or Wine may lack a guard")
def test_this_systems_own_guards_hold():
    expected = {"linux": [], "darwin": ["memory"], "win32": ["file size", "files", "network"]}
    with Pool(load_lessons(only=LESSON), Settings()) as pool:
        pool.grade(LESSON, submission())
    assert pool.not_enforced == sandbox.describe(expected[sys.platform])
