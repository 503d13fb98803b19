"""Packs the kit, the checks and two scripts into the zip that Gradescope asks for."""

import io
import json
import zipfile
from collections.abc import Iterator
from importlib.metadata import requires
from pathlib import Path

from cardlib.learn import find_lessons
from grading.catalog import load_lessons
from grading.classroom.course.scoring import points_of
from grading.classroom.writing import write_atomically
from grading.errors import InputError, unknown
from grading.submission.process.package_files import package_files

_HERE = Path(__file__).parent
# The rest of what the kit installs is there for students' code to import, as it is at home.
_ONLY_FOR_JUPYTER = ("jupyterlab", "notebook", "nbval", "ipykernel")


def build_autograder(lesson: str, out: Path, exercise_files: list[Path], seed: int) -> None:
    lessons = load_lessons(exercise_files)
    if lesson not in lessons:
        raise InputError(unknown("lesson", lesson, lessons))
    if not sum(points_of(lessons[lesson]).values()):
        raise InputError(f"{lesson} has no points, so there is nothing to grade.")
    if out.suffix.lower() != ".zip":
        raise InputError(f"--out names the zip to write, so it must end in .zip, unlike {out}.")
    own = {f"exercises/{number}_{path.name}": path for number, path in enumerate(exercise_files)}
    needed = [
        line for line in requires("cardlib-course") or [] if not line.startswith(_ONLY_FOR_JUPYTER)
    ]
    files = {
        "autograder.json": json.dumps(
            {"lesson": lesson, "exercises": list(own), "seed": seed}
        ).encode(),
        "requirements.txt": "".join(f"{line}\n" for line in needed).encode(),
        **{name: path.read_bytes() for name, path in [*own.items(), *_packages_and_lessons()]},
    }
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name in ("setup.sh", "run_autograder"):
            _add(archive, name, (_HERE / name).read_bytes().replace(b"\r\n", b"\n"), 0o755)
        for name, content in files.items():
            _add(archive, name, content, 0o644)
    write_atomically(out, data.getvalue())


def _packages_and_lessons() -> Iterator[tuple[str, Path]]:
    for name, path in package_files().items():
        yield f"kit/{name}", path
    for path in find_lessons():
        yield f"kit/cardlib/_lessons/{path.name}", path


def _add(archive: zipfile.ZipFile, name: str, content: bytes, mode: int) -> None:
    entry = zipfile.ZipInfo(name)
    entry.create_system = 3  # Unix, or the mode is ignored when the zip is built on Windows
    entry.external_attr = (0o100000 | mode) << 16
    archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
