"""The zip, unpacked and run in the folders that Gradescope documents."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from grading.errors import InputError
from grading.publish.gradescope.bundle import build_autograder
from tests.programs import ROOT
from tests.submissions import DECK, FULL_MARKS, submission, write_notebook

pytestmark = [
    pytest.mark.install,
    pytest.mark.skipif(sys.platform != "linux", reason="Gradescope's scripts are for Linux"),
]


def unpack(root, lesson, exercise_files=()):
    build_autograder(lesson, root / "autograder.zip", list(exercise_files), seed=0)
    with zipfile.ZipFile(root / "autograder.zip") as archive:
        assert not [name for name in archive.namelist() if "solutions" in name]
        for entry in archive.infolist():
            os.chmod(archive.extract(entry, root / "source"), entry.external_attr >> 16)  # noqa: PTH101
    shutil.copy(root / "source" / "run_autograder", root)


def script(root, name):
    environment = {**os.environ, "AUTOGRADER_DIR": str(root), "UV_PYTHON_DOWNLOADS": "never"}
    # Gradescope's image has a Python of its own, with pip, which our environment may lack.
    folders = [each for each in os.get_exec_path() if not each.startswith(f"{sys.prefix}/")]
    if sys.prefix != sys.base_prefix:
        environment["PATH"] = os.pathsep.join(folders)
    done = subprocess.run([root / name], env=environment, capture_output=True, cwd=root)
    assert done.returncode == 0, done.stderr
    return done


@pytest.fixture(scope="module")
def set_up(tmp_path_factory):
    root = tmp_path_factory.mktemp("autograder")
    unpack(root, "03_deck")
    script(root, "source/setup.sh")
    return root


@pytest.fixture
def upload(set_up):
    shutil.rmtree(set_up / "submission", ignore_errors=True)
    (set_up / "submission").mkdir()
    return set_up / "submission"


def results(root):
    log = script(root, "run_autograder").stdout
    assert b"Not enforced" not in log or not os.environ.get("CI")
    return json.loads((root / "results" / "results.json").read_bytes())


def test_right_work_under_any_name(upload):
    write_notebook(upload / "my stuff" / "hw (1).ipynb", submission())
    report = results(upload.parent)
    assert report["score"] == sum(test["max_score"] for test in report["tests"]) == FULL_MARKS
    assert {(test["status"], test["visibility"]) for test in report["tests"]} == {
        ("passed", "visible")
    }


def test_magics_and_the_files_that_came_with_the_notebook(upload):
    cells = ["In [1]: from tools import read", "%%writefile top.py\nTOP = read()", "%run -i top.py"]
    write_notebook(upload / "ana.ipynb", submission(DECK.replace("pop(0)", "pop(TOP)"), cells))
    (upload / "tools.py").write_text("def read():\n    return int(open('data/top.txt').read())")
    (upload / "data").mkdir()
    (upload / "data" / "top.txt").write_text("0")
    report = results(upload.parent)
    assert (report["score"], report["output"]) == (FULL_MARKS, "")


def test_wrong_work_gets_its_feedback(upload):
    write_notebook(upload / "03_deck.ipynb", submission(DECK.replace("pop(0)", "copy()[0]")))
    report = results(upload.parent)
    (failed,) = (test for test in report["tests"] if test["status"] == "failed")
    assert report["score"] == sum(test["score"] for test in report["tests"]) < FULL_MARKS
    assert "# expected" in failed["output"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No notebook"),
        (b"%PDF-1.7", "PDF"),
        ((ROOT / "solutions" / "04_house.ipynb").read_bytes(), "is the lesson 04_house"),
    ],
    ids=["empty", "pdf", "other lesson"],
)
def test_nothing_to_grade_still_writes_results(upload, content, cause):
    if content:
        (upload / "work.ipynb").write_bytes(content)
    report = results(upload.parent)
    assert report["score"] == 0
    assert cause in report["output"]


def test_an_instructors_own_lesson_and_private_checks(set_up, tmp_path):
    chips = ROOT / "examples" / "chips"
    unpack(tmp_path, "chips", [chips / "chips_checks.py", chips / "private.py"])
    (tmp_path / "source" / "venv").symlink_to(set_up / "source" / "venv")
    (tmp_path / "submission").mkdir()
    shutil.copy(chips / "chips.ipynb", tmp_path / "submission")
    assert results(tmp_path)["score"] == 4
    work = tmp_path / "submission" / "chips.ipynb"
    work.write_text(work.read_text("utf-8").replace("amount > self", "amount >= self"), "utf-8")
    report = results(tmp_path)
    assert report["score"] == 3
    assert "bet(613" not in json.dumps(report)


@pytest.mark.parametrize(("lesson", "cause"), [("03_dek", "03_deck"), ("00_play", "no points")])
def test_a_lesson_that_cannot_be_graded(tmp_path, lesson, cause):
    with pytest.raises(InputError, match=cause):
        build_autograder(lesson, tmp_path / "a.zip", [], seed=0)
