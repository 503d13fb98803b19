"""One Jupyter server and one Chromium for all browser tests. Ask for ``open_notebook``."""

import json
import os
import shutil
from pathlib import Path

import pytest

from grading import Lesson
from grading.publish.release.notebooks import starter_file
from grading.publish.site.build import build_site
from tests.browser.jupyter import JupyterServer, NoChromium, Notebook, chromium
from tests.programs import ROOT


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def browser():
    try:
        with chromium() as running:
            yield running
    except NoChromium as reason:
        if os.environ.get("CI"):
            pytest.fail(f"CI must run the browser tests. {reason}", pytrace=False)
        pytest.skip(str(reason))


@pytest.fixture(scope="session")
def jupyter(browser, tmp_path_factory):
    """Serves JupyterLab and Notebook 7. ``jupyter.home`` is its kernels' CARDLIB_HOME."""
    with JupyterServer(tmp_path_factory.mktemp("jupyter")) as server:
        yield server


@pytest.fixture(scope="session")
def site(browser, tmp_path_factory):
    """The kit's lessons and an instructor's own, in a sub-folder as on most hosts."""
    folder = tmp_path_factory.mktemp("site")
    lessons = shutil.copytree(ROOT / "lessons", folder / "lessons")
    example = ROOT / "examples" / "chips"
    solution = json.loads((example / "chips.ipynb").read_bytes())
    (lessons / "chips.ipynb").write_bytes(
        starter_file(solution, "chips.ipynb", Lesson("chips", "Chips"))
    )
    shutil.copy(example / "chips_checks.py", lessons)
    build_site(folder / "host" / "course", lessons)
    return folder / "host"


@pytest.fixture
def open_notebook(browser, jupyter):
    """Opens a copy of a notebook file, or a list of code cells, and gives a ``Notebook``.

    Options: ``app="lab"`` or ``"notebook"``, ``width`` and ``height``.
    """
    opened = []

    def open_one(source, **options):
        opened.append(Notebook(browser, jupyter, source, **options))
        return opened[-1]

    yield open_one
    for notebook in opened:
        notebook.close()
