"""Runs a student's tests with pytest, inside this process, so that a browser can too."""

import os
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_loader
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any
from unittest.mock import patch

import pytest

from cardlib.loop_guard import EndlessLoop
from grading.checking.files.modules import GIVEN_MODULES, Modules

# A verdict must not depend on the settings and plugins of the computer that it is reached on.
_ENVIRONMENT = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": "", "PYTEST_PLUGINS": ""}
# These write beside the tests, take over parts of the process, or serve options that we never give.
_LEFT_OUT = (
    *("cacheprovider", "stepwise", "faulthandler", "unraisableexception", "threadexception"),
    *("debugging", "doctest", "pastebin", "setuponly", "setupplan"),
)
_OPTIONS = (
    *(f"-pno:{plugin}" for plugin in _LEFT_OUT),
    *("-c", os.devnull, "--rootdir=.", "--confcutdir=.", "--import-mode=importlib"),
    *("--capture=sys", "--color=no", "--no-header", "--disable-warnings"),
)


def run_pytest(
    modules: Modules, *arguments: str, plugin: object = None
) -> dict[str, BaseException]:
    """Do what `pytest ARGUMENTS` does in the program's folder. The tests import from `modules`.

    Give the error of each test that failed, and of each file whose tests could not be found.
    """
    recorder = _Recorder()
    with (
        TemporaryDirectory() as scratch,
        chdir(modules.files.folder),
        patch.dict(os.environ, _ENVIRONMENT, COLUMNS="72"),
        patch.object(sys, "dont_write_bytecode", True),
        _importing_from(modules),
    ):
        options = [*_OPTIONS, f"--basetemp={scratch}/tests", *arguments]
        # The loop guard triples the time that pytest takes to start, and then has nothing to guard.
        if "conftest" not in modules.files.texts:
            sys.settrace(None)
        try:
            pytest.main(options, plugins=[recorder, plugin] if plugin else [recorder])
        finally:
            sys.settrace(recorder.tracer)
    return recorder.failed


class _Recorder:
    def __init__(self) -> None:
        self.failed: dict[str, BaseException] = {}
        self.tracer = sys.gettrace()

    def pytest_addoption(self, parser: pytest.Parser) -> None:
        """A `unittest` class is run with two options of the debugger, which is left out."""
        parser.addoption("--trace", action="store_true")
        parser.addoption("--pdb", action="store_true", dest="usepdb")

    def pytest_collectstart(self) -> None:
        sys.settrace(self.tracer)

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        error = call.excinfo.value
        is_wrapped = isinstance(error, pytest.Collector.CollectError) and error.__cause__
        name = node.nodeid.partition("::")[2] or node.name
        self.failed.setdefault(name, error.__cause__ if is_wrapped else error)
        if isinstance(error, EndlessLoop):
            node.session.shouldstop = "a test did not end"


class _Importer:
    """Answers Python's own `import` with the program's modules. pytest loads the tests itself."""

    def __init__(self, modules: Modules, names: set[str]) -> None:
        self._modules, self._names = modules, names

    def find_spec(self, name: str, *where: object) -> ModuleSpec | None:
        is_ours = name in self._names and not name.startswith(("test_", "conftest"))
        return spec_from_loader(name, self) if is_ours else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return self._modules.load(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """`load` has run it already."""


@contextmanager
def _importing_from(modules: Modules) -> Iterator[None]:
    """Hide what the notebook has imported under the same names, and leave nothing behind."""
    files = modules.files
    names = {*files.texts, *files.finished} - GIVEN_MODULES
    hidden = {name: sys.modules.pop(name) for name in names if name in sys.modules}
    try:
        with patch.object(sys, "meta_path", [_Importer(modules, names), *sys.meta_path]):
            yield
    finally:
        # With an __init__.py there, pytest takes the folder for a package.
        names.add(files.folder.name)
        for name in [name for name in sys.modules if name.partition(".")[0] in names]:
            del sys.modules[name]
        sys.modules.update(hidden)
