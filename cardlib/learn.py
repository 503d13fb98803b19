"""Copies the lessons to a student's folder, and opens JupyterLab there."""

import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries the lessons inside the package; a checkout keeps them beside it.
LESSON_FOLDERS = (_PACKAGE / "_lessons", _PACKAGE.parent / "lessons")


def find_lessons() -> list[Path]:
    for folder in LESSON_FOLDERS:
        if lessons := sorted(folder.glob("[!.]*.ipynb")):
            return lessons
    raise FileNotFoundError("This copy of cardlib has no lessons. Install it again.")


def choose_lessons(lessons: list[Path], wanted: str) -> list[Path]:
    """The lessons in a list such as "01,03", by number or by name."""
    chosen = set()
    for word in wanted.replace(",", " ").replace(";", " ").split() or [wanted]:
        name = word.lower().removesuffix(".ipynb")
        found = [path for path in lessons if name.zfill(2) == path.stem[:2] or name == path.stem]
        if not name or not found:
            names = ", ".join(path.stem for path in lessons)
            raise ValueError(
                f"There is no lesson {word!r}. Give numbers such as 01,03. The lessons are {names}."
            )
        chosen.update(found)
    return sorted(chosen)


def copy_lesson(lesson: Path, folder: Path) -> bool:
    """Copy a lesson unless its name is taken, and tell whether it was copied."""
    content, target = lesson.read_bytes(), folder / lesson.name
    # Windows would refuse a folder of that name with another error than FileExistsError.
    if os.path.lexists(target):
        return False
    try:
        copy = target.open("xb")
    except FileExistsError:
        return False
    try:
        with copy:
            copy.write(content)
    except BaseException:
        target.unlink()  # half a lesson would pass for the student's work next time
        raise
    return True


def open_jupyterlab(folder: Path, start_at: Path | None) -> int:
    """Run JupyterLab until the student stops it, and give its exit status."""
    from ipykernel.kernelspec import write_kernel_spec

    # -P: a student's own random.py in the folder must not stand in for Python's.
    command = [sys.executable, "-P", "-m", "jupyterlab", f"--ServerApp.root_dir={folder}"]
    if start_at:
        command.append(f"--LabApp.default_url=/lab/tree/{start_at.name}")
    if sys.platform != "win32" and os.geteuid() == 0:
        command.append("--allow-root")
    with tempfile.TemporaryDirectory(prefix="cardlib-") as data:
        # Another "python3" kernel on this computer may be a Python that lacks cardlib.
        write_kernel_spec(Path(data) / "kernels" / "python3")
        search_path = os.pathsep.join(filter(None, [data, os.environ.get("JUPYTER_PATH")]))
        environment = {**os.environ, "JUPYTER_PATH": search_path}
        server = subprocess.Popen(command, cwd=folder, env=environment)
        while True:
            with suppress(KeyboardInterrupt):  # JupyterLab hears Ctrl-C too, and asks first
                return server.wait()
