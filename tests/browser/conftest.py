"""One Jupyter server and one Chromium for all browser tests. Ask for ``open_notebook``."""

import os
from pathlib import Path

import pytest

from tests.browser.jupyter import JupyterServer, NoChromium, Notebook, chromium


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
