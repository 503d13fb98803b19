"""`pytest grading --submission` runs nothing of a student's outside the sandbox."""

import subprocess
import sys

import pytest

from tests.programs import ROOT
from tests.submissions import submission, write_notebook


@pytest.fixture
def notebook(tmp_path):
    (tmp_path / "conftest.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    return write_notebook(tmp_path / "ana.ipynb", submission())


def run_pytest(*arguments):
    without_dev_packages = "import sys; sys.modules.update(hypothesis=None, playwright=None)"
    code = f"{without_dev_packages}; import pytest; sys.exit(pytest.main())"
    command = [sys.executable, "-c", code, "-p", "no:hypothesispytest", "grading", *arguments]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")


def test_files_beside_the_notebook_are_not_pytests(notebook):
    (notebook.parent / "pytest.ini").write_text("[pytest]\naddopts = --no-such-option")
    assert run_pytest("--submission", notebook).returncode == 0
    assert not (notebook.parent / "ran").exists()


def test_under_other_settings_the_unsafe_form_is_refused(notebook):
    (settings := notebook.parent / "other.ini").write_text("[pytest]")
    refused = run_pytest("-c", settings, "--rootdir", ROOT, "--submission", notebook)
    assert "--submission=FILE" in refused.stderr
    assert not (notebook.parent / "ran").exists()


def test_the_manuals_example_needs_no_development_package():
    assert " passed" in run_pytest("--submission", "tests/sample_class/bo.ipynb").stdout
