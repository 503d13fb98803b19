"""Assembles the browser's Python: Pyodide, and a lock file cut down to the wheels beside it."""

import base64
import hashlib
import json
import re
import shutil
import tarfile
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import Any

from grading.errors import InputError
from grading.publish.site import versions
from grading.publish.site.builder_env import BuilderEnv

Packages = dict[str, dict[str, Any]]

_LOCK = "pyodide-lock.json"
_PYODIDE_FILES = {_LOCK, "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"}
_KERNEL_NEEDS = ("micropip", "ipython", "jedi", "comm")
# lite/jupyter-lite.json loads this as the kernel starts, so a lesson needs no `%pip install`.
_KIT = "cardlib-course"
_KIT_NEEDS = ["ipywidgets", "jinja2", "platformdirs", "pytest"]


def add_runtime(folder: Path, builder: BuilderEnv, kit_wheel: Path) -> None:
    folder.mkdir(parents=True)
    unpack_pyodide(builder.download_from_npm(f"pyodide@{versions.PYODIDE}"), folder)
    lock = json.loads((folder / _LOCK).read_bytes())
    added = [
        _entry("comm", versions.COMM, []),
        _entry("ipywidgets", versions.IPYWIDGETS, ["comm", "ipython", "traitlets"]),
        _entry("jinja2", versions.JINJA2, []),  # MarkupSafe is inside the kit's wheel
        _entry("pytest", versions.PYTEST, ["iniconfig", "packaging", "pluggy", "pygments"]),
        _entry(_KIT, kit_wheel.name.split("-")[1], _KIT_NEEDS),
    ]
    known = lock["packages"] | {entry["name"]: entry for entry in added}
    lock["packages"] = packages = with_dependencies([*_KERNEL_NEEDS, _KIT], known)

    pins = [f"{name}=={entry['version']}" for name, entry in packages.items() if name != _KIT]
    builder.download_wheels(pins, lock["info"]["python"], folder)
    shutil.copy(kit_wheel, folder)
    # Pyodide repacks the wheels that it lists, so its own hashes do not fit the published ones.
    for wheel in folder.glob("*.whl"):
        packages[_normalised(wheel.name.split("-")[0])].update(
            file_name=wheel.name,
            sha256=hashlib.sha256(wheel.read_bytes()).hexdigest(),
            unvendored_tests=False,
        )
    (folder / _LOCK).write_text(json.dumps(lock), encoding="utf-8")


def unpack_pyodide(archive: Path, folder: Path) -> None:
    digest = base64.b64encode(hashlib.sha512(archive.read_bytes()).digest()).decode()
    if digest != versions.PYODIDE_SHA512:
        raise InputError(
            f"npm gave a {archive.name} that is not the published one. Run `npm cache verify`, "
            "check which registry `npm config get registry` names, and build again."
        )
    with tarfile.open(archive) as files:
        for member in files:
            name = PurePosixPath(member.name).name
            if name in _PYODIDE_FILES and (content := files.extractfile(member)):
                (folder / name).write_bytes(content.read())


def with_dependencies(names: Iterable[str], known: Packages) -> Packages:
    needed: Packages = {}
    pending = list(names)
    while pending:
        name = _normalised(pending.pop())
        if name not in needed:
            needed[name] = known[name]
            pending += known[name]["depends"]
    return needed


def _entry(name: str, version: str, depends: list[str]) -> dict[str, Any]:
    return {
        "name": name,
        "version": version,
        "depends": depends,
        "imports": [],
        "install_dir": "site",
        "package_type": "package",
    }


def _normalised(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()
