import os
import zipfile

import pytest

from grading.classroom.download.walk import IntakeLimits
from grading.errors import InputError
from tests.grading.classroom.intake.samples import rows, take, work, write, zipped

LIMITS = IntakeLimits(file_bytes=5_000, zip_entries=10, unpacked_bytes=50_000, depth=3)


def encrypted():
    data = bytearray(zipped({"a.ipynb": work()}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


BAD_ZIPS = {
    "outside its folder": zipped({"a.ipynb": work(), "../b.ipynb": work()}),
    "`/b.ipynb` points": zipped({"/b.ipynb": work()}),
    "`C:/b.ipynb` points": zipped({"C:\\b.ipynb": work()}),
    "10 entries": zipped({f"{number}.txt": b"" for number in range(11)}),
    "limit of 10 entries": b"PK\x01\x02" * 51,  # refused before its index is loaded
    "50,000 bytes": zipped({"a.ipynb": b" " * 50_001}),
    "damaged or incomplete": zipped({"a.ipynb": work()})[:-30],
    "password": encrypted(),
    "empty": zipped({}),
}


@pytest.mark.parametrize("cause", BAD_ZIPS)
def test_the_instructors_bad_zip_is_refused(tmp_path, cause):
    write(tmp_path, {"class.zip": BAD_ZIPS[cause]})
    with pytest.raises(InputError, match=cause):
        take(tmp_path / "class.zip", limits=LIMITS)


STUDENTS_ZIPS = BAD_ZIPS | {
    "over the limit of 5,000": zipped({"a.ipynb": work("#" * 5_000)}),
    "compression": zipped({"a.ipynb": work()}, zipfile.ZIP_BZIP2),
    "damaged inside": zipped({"a.ipynb": work()}, zipfile.ZIP_STORED).replace(b"answer", b"damage"),
    "3 deep": zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"a.ipynb": work()})})})}),
}


@pytest.mark.parametrize("cause", STUDENTS_ZIPS)
def test_a_students_bad_zip_spoils_only_that_student(hand_in, cause):
    good = zipped({"a.zip": zipped({"a.ipynb": work()})})
    files = {"ana_1_998_a.zip": STUDENTS_ZIPS[cause], "ben_2_999_a.zip": good}
    ana, ben = hand_in(files, limits=LIMITS).submissions
    assert cause in ana.problem
    assert ben.answers == ["answer = 1"]


def test_zips_in_a_zip_share_a_cap(tmp_path):
    inner = zipped({"a.ipynb": b" " * 40_000})
    write(tmp_path, {"class.zip": zipped({f"s{number}.zip": inner for number in range(9)})})
    submissions = take(tmp_path / "class.zip", limits=LIMITS).submissions
    assert sum("unpacks to more" in grade.problem for grade in submissions) == 4


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("José Müller", "cp437"), ("张三", "gbk"), ("Иван", "cp866"), ("Zoë", "utf-8")],
)
def test_names_in_a_zip_that_does_not_declare_utf_8(tmp_path, name, encoding):
    raw = name.encode(encoding)
    data = zipped({"X" * len(raw) + ".ipynb": work()}).replace(b"X" * len(raw), raw)
    write(tmp_path, {"class.zip": data})
    assert rows(take(tmp_path / "class.zip")) == [(name, "03_deck", "graded")]


@pytest.mark.skipif(os.name != "posix", reason="needs symbolic links and pipes")
def test_links_and_pipes_are_named_but_never_opened(tmp_path):
    folder = write(tmp_path / "class", {"ana.ipynb": work()})
    (folder / "ben.ipynb").symlink_to(folder / "ana.ipynb")
    (folder / "loop").symlink_to(folder)
    os.mkfifo(folder / "cy.ipynb")
    (tmp_path / "link").symlink_to(folder)
    intake = take(tmp_path / "link")
    ana, ben, cy = intake.submissions
    assert ana.files
    assert "symbolic link" in ben.problem
    assert "pipe" in cy.problem
    assert any("link/loop" in notice for notice in intake.notices)
