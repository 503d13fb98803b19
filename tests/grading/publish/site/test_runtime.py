import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import jinja2
import pytest

from grading.errors import InputError
from grading.publish.site.builder_env import BuilderEnv
from grading.publish.site.runtime import unpack_pyodide, with_dependencies
from grading.publish.site.wheel import kit_wheel


def test_the_wheel_holds_a_working_kit_and_no_notebook(tmp_path):
    with zipfile.ZipFile(kit_wheel(tmp_path, [])) as wheel:
        wheel.extractall(tmp_path / "unpacked")
        assert [name for name in wheel.namelist() if name.endswith((".ipynb", ".pyc"))] == []
    shutil.copytree(Path(jinja2.__file__).parent, tmp_path / "unpacked" / "jinja2")
    program = (
        "import cardlib, grading, markupsafe; assert markupsafe.escape('<') == '&lt;';"
        "grading.lesson('03_deck', edition=2);"
        "print(cardlib.best_house(cardlib.HouseOfCards(seed=1)) in cardlib.SUITS)"
    )
    without_site_packages = [sys.executable, "-S", "-c", program]
    assert (
        subprocess.check_output(without_site_packages, cwd=tmp_path / "unpacked").strip() == b"True"
    )


def test_the_wheels_name_changes_with_its_content(tmp_path):
    checks = tmp_path / "dice_checks.py"
    names = []
    for content in (b"one", b"one", b"two"):
        checks.write_bytes(content)
        names.append(kit_wheel(tmp_path, [checks]).name)
    assert names[0] == names[1] != names[2]


def test_the_lock_keeps_what_is_needed_however_it_is_spelled():
    known = {
        "ipython": {"depends": ["prompt_toolkit", "Pygments"]},
        "prompt-toolkit": {"depends": ["ipython"]},
        "pygments": {"depends": []},
        "numpy": {"depends": []},
    }
    assert set(with_dependencies(["ipython"], known)) == {"ipython", "prompt-toolkit", "pygments"}


def test_another_pyodide_than_the_pinned_one_is_refused(tmp_path):
    (tmp_path / "pyodide.tgz").write_bytes(b"something else")
    with pytest.raises(InputError, match="not the published one"):
        unpack_pyodide(tmp_path / "pyodide.tgz", tmp_path)


@pytest.mark.install
def test_a_failed_download_gives_advice_and_the_installers_own_words(tmp_path, monkeypatch):
    for name in ("PIP_NO_INDEX", "UV_OFFLINE", "UV_NO_CACHE"):
        monkeypatch.setenv(name, "1")
    with pytest.raises(InputError, match=r"(?s)check your connection.*jupyterlite-core"):
        BuilderEnv(tmp_path / "tools")
