"""`pytest grading --submission` runs nothing of a student's outside the sandbox."""

import os
import subprocess
import sys

import pytest

from tests.programs import ROOT
from tests.submissions import submission, write_notebook


@pytest.fixture
def notebook(tmp_path):
    (tmp_path / "conftest.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    return write_notebook(tmp_path / "ana.ipynb", submission())


@pytest.fixture
def run_pytest(tmp_path_factory):
    without_dev_packages = tmp_path_factory.mktemp("path")
    (without_dev_packages / "hypothesis.py").write_text("raise ImportError")
    environment = {**os.environ, "PYTHONPATH": str(without_dev_packages)}
    command = [sys.executable, "-m", "pytest", "-p", "no:hypothesispytest", "grading"]
    return lambda *arguments: subprocess.run(
        [*command, *arguments], cwd=ROOT, env=environment, capture_output=True, encoding="utf-8"
    )


def test_files_beside_the_notebook_are_not_pytests(run_pytest, notebook):
    (notebook.parent / "pytest.ini").write_text("[pytest]\naddopts = --no-such-option")
    assert run_pytest("--submission", notebook).returncode == 0
    assert not (notebook.parent / "ran").exists()


def test_under_other_settings_the_unsafe_form_is_refused(run_pytest, notebook):
    (settings := notebook.parent / "other.ini").write_text("[pytest]")
    refused = run_pytest("-c", settings, "--rootdir", ROOT, "--submission", notebook)
    assert "--submission=FILE" in refused.stderr
    assert not (notebook.parent / "ran").exists()


def test_the_manuals_example_needs_no_development_package(run_pytest):
    assert " passed" in run_pytest("--submission", "tests/sample_class/bo.ipynb").stdout


def test_a_second_submission_is_not_dropped(run_pytest, notebook):
    refused = run_pytest("--submission", notebook, "--submission", "tests/sample_class/bo.ipynb")
    assert refused.returncode != 0
    assert "--submission is given more than once" in refused.stdout + refused.stderr
