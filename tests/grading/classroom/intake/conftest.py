import pytest

from tests.grading.classroom.intake.samples import take, write, zipped


@pytest.fixture(params=["folder", "zip"])
def hand_in(request, tmp_path):
    """The intake of some files, given once as a folder and once as a zip."""

    def run(files, **options):
        if request.param == "folder":
            return take(write(tmp_path / "cs101", files), **options)
        return take(write(tmp_path, {"cs101.zip": zipped(files)}) / "cs101.zip", **options)

    return run
