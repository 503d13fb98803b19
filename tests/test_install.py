"""The kit as users get it: installed into a clean environment, far from the checkout."""

import csv
import re
import shutil
import subprocess
import sys
import zipfile

import nbformat
import pytest

from grading.catalog import built_in_names
from tests.programs import ROOT

pytestmark = pytest.mark.install
NOTEBOOKS = [f"{name}.ipynb" for name in built_in_names()]
COLAB_PINS = ROOT / "tests" / "colab_pins.txt"


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def uv(*arguments, cwd):
    return run(sys.executable, "-m", "uv", *arguments, cwd=cwd)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    uv("build", "--out-dir", folder, cwd=ROOT)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_the_lessons_and_no_solutions(wheel):
    with zipfile.ZipFile(wheel) as archive:
        notebooks = sorted(name for name in archive.namelist() if name.endswith(".ipynb"))
        assert notebooks == [f"cardlib/_lessons/{name}" for name in NOTEBOOKS]
        assert not [name for name in notebooks if b"BEGIN SOLUTION" in archive.read(name)]
        item = b"Says that the parts have names"
        assert item in (ROOT / "solutions" / "rubrics.toml").read_bytes()
        assert not [name for name in archive.namelist() if item in archive.read(name)]


@pytest.mark.parametrize("source", ["wheel", "git", "lowest versions"])
def test_learn_grade_and_play_once_installed(wheel, tmp_path, source):
    uv("venv", "--python", sys.executable, "env", cwd=tmp_path)
    what = {
        "wheel": [wheel],
        "git": [f"git+{ROOT.as_uri()}"],
        # Naming pyproject.toml makes the kit's own requirements the direct ones.
        "lowest versions": [wheel, "--resolution=lowest-direct", "-r", ROOT / "pyproject.toml"],
    }[source]
    uv("pip", "install", "--python", "env", *what, cwd=tmp_path)
    scripts = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")

    installed = uv("pip", "freeze", "--python", "env", cwd=tmp_path)
    majors = {name: int(major) for name, major in re.findall(r"(\S+)==(\d+)", installed)}
    assert majors["jupyterlab"] >= 4
    if source != "lowest versions":
        assert majors["notebook"] >= 7
        assert majors["ipywidgets"] >= 8

    run(scripts / "cardlib", "learn", "--no-launch", cwd=tmp_path)
    assert sorted(path.name for path in (tmp_path / "my-lessons").glob("*.ipynb")) == NOTEBOOKS

    shutil.copytree(ROOT / "tests" / "sample_class", tmp_path / "class")
    run(scripts / "cardgrade", "run", "class", "--cell-seconds", "1", cwd=tmp_path)
    with (tmp_path / "grades" / "grades.csv").open(encoding="utf-8-sig") as file:
        scores = {row["student"]: row["score"] for row in csv.DictReader(file)}
    assert (scores["ana"], scores["goran"]) == ("20", "7")

    play = (
        "import cardlib, cardlib.ui; print(cardlib.__file__); "
        "print(cardlib.ui.play_blackjack(['Ana'], lang='zh')); "
        "print(cardlib.best_house(cardlib.HouseOfCards()))"
    )
    assert "site-packages" in run(scripts / "python", "-X", "utf8", "-c", play, cwd=tmp_path)


def test_colabs_packages_stay_and_run_the_lessons_and_games(wheel, tmp_path, monkeypatch):
    uv("venv", "--python", sys.executable, "env", cwd=tmp_path)
    uv("pip", "install", "--python", "env", "-r", COLAB_PINS, cwd=tmp_path)
    before = set(uv("pip", "freeze", "--python", "env", cwd=tmp_path).splitlines())
    uv("pip", "install", "--python", "env", wheel, cwd=tmp_path)
    after = set(uv("pip", "freeze", "--python", "env", cwd=tmp_path).splitlines())
    assert {"chardet==5.2.0", "ipywidgets==7.7.1"} <= before <= after
    python = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    run(python, "-W", "error", "-c", "import requests", cwd=tmp_path)
    read = "from grading.submission.encoding import decode; print(ascii(decode(b'Jos\\xe9')))"
    assert run(python, "-c", read, cwd=tmp_path) == "'Jos\\xe9'\n"

    # Between them, these lessons hold every kind of table and diagram.
    lessons = ["03_deck.ipynb", "05_house_of_cards.ipynb", "09_blackjack.ipynb"]
    for name in lessons:
        shutil.copy(ROOT / "solutions" / name, tmp_path)
    shutil.copy(ROOT / "tests" / "cardlib" / "ui" / "player.py", tmp_path)
    clicks = (ROOT / "tests" / "every_control.py").read_text(encoding="utf-8")
    games = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(clicks, execution_count=1)])
    nbformat.write(games, tmp_path / "games.ipynb")

    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # four kernels import the same
    nbval = ["-m", "pytest", "--nbval", "--nbval-current-env"]
    run(python, *nbval, "games.ipynb", *lessons, cwd=tmp_path)
