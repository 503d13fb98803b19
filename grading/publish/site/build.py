"""Puts the lessons, the kit and a Python for browsers through JupyterLite's builder."""

import shutil
import tempfile
from pathlib import Path

from grading.classroom.writing import explaining_errors
from grading.publish.site.builder_env import BuilderEnv
from grading.publish.site.contents import course_files
from grading.publish.site.destination import Destination
from grading.publish.site.runtime import add_runtime
from grading.publish.site.wheel import kit_wheel

_TEMPLATE = Path(__file__).parent / "lite"
_SCRIPT = Path(__file__).with_name("keeping_work.js")


def build_site(out: Path, lessons: Path | None = None) -> None:
    """Build the site in `out`, from a folder of released notebooks or else from the kit's own."""
    destination = Destination(out)
    files = course_files(lessons)
    with tempfile.TemporaryDirectory(prefix="cardgrade-site-") as folder:
        scratch = Path(folder)
        source, built = scratch / "lite", scratch / "built"
        with explaining_errors(scratch):
            _copy_template(source)
            for path in files:
                shutil.copyfile(path, source / "files" / path.name)
            checks = [path for path in files if path.suffix == ".py"]
            builder = BuilderEnv(scratch / "tools")
            add_runtime(source / "static" / "pyodide", builder, kit_wheel(scratch, checks))
            builder.build_jupyterlite(source, built)
            _add_script(built)
            (built / ".nojekyll").touch()  # or GitHub Pages drops names that start with "_"
        destination.fill_from(built)


def _add_script(built: Path) -> None:
    shutil.copyfile(_SCRIPT, built / _SCRIPT.name)
    page = built / "lab" / "index.html"
    script = f'<script type="module" src="../{_SCRIPT.name}"></script></body>'
    page.write_bytes(page.read_bytes().replace(b"</body>", script.encode()))


def _copy_template(source: Path) -> None:
    # Not copytree, which would also copy the permissions of a read-only installation.
    for path in _TEMPLATE.rglob("*.*"):
        target = source / path.relative_to(_TEMPLATE)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, target)
