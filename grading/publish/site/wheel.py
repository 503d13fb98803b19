"""Packs the kit that is running into a wheel for the browser."""

import base64
import csv
import hashlib
import io
import zipfile
from importlib.metadata import distribution, version
from pathlib import Path

from grading.submission.process.package_files import package_files

_BROWSER_HOME = "home/pyodide"
_STARTUP_FILE = ".ipython/profile_default/startup/cardlib_course.py"
# Imported, so that its names stay out of the student's notebook.
_STARTUP = b'__import__("_cardlib_startup").protect(get_ipython())\n'


def kit_wheel(folder: Path, exercise_files: list[Path]) -> Path:
    """Write the wheel in `folder`. An instructor's `exercise_files` travel in it too."""
    release = version("cardlib-course")
    stem = f"cardlib_course-{release}"
    files = {name: path.read_bytes() for name, path in package_files().items()}
    files |= _markupsafe()
    home = f"{stem}.data/data/{_BROWSER_HOME}"
    files["_cardlib_startup.py"] = Path(__file__).with_name("kernel_startup.py").read_bytes()
    files[f"{home}/{_STARTUP_FILE}"] = _STARTUP
    # The kernel works from its home when it cannot see the site's files, as over plain HTTP.
    files |= {f"{home}/{path.name}": path.read_bytes() for path in exercise_files}
    files[f"{stem}.dist-info/METADATA"] = (
        f"Metadata-Version: 2.1\nName: cardlib-course\nVersion: {release}\n".encode()
    )
    files[f"{stem}.dist-info/WHEEL"] = (
        b"Wheel-Version: 1.0\nGenerator: cardgrade\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    )
    record = _record(files, f"{stem}.dist-info/RECORD")
    files[f"{stem}.dist-info/RECORD"] = record

    # The build tag changes with the content, so no browser keeps old checks in its cache.
    wheel = folder / f"{stem}-0{hashlib.sha256(record).hexdigest()[:12]}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return wheel


def _markupsafe() -> dict[str, bytes]:
    """It publishes only compiled wheels, but works without its compiled part."""
    return {
        f"markupsafe/{file.name}": file.read_binary()
        for file in distribution("markupsafe").files or []
        if file.suffix == ".py" or file.name.startswith("LICENSE")
    }


def _record(files: dict[str, bytes], own_name: str) -> bytes:
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
        rows.writerow([name, f"sha256={digest}", len(content)])
    rows.writerow([own_name, "", ""])
    return text.getvalue().encode()
