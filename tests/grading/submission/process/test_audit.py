"""Ordinary Python stays in its own folder on every system. Every target is a file of the test's."""

import os
import sys

import pytest

from grading.catalog import load_lessons
from grading.submission.job import Limits
from grading.submission.lacks import Lack
from grading.submission.process.pool import Pool, Settings
from tests.programs import ROOT
from tests.submissions import DECK, FULL_MARKS, LESSON, submission

IMPORTS = "import asyncio, dbm, glob, io, os, pathlib, shelve, shutil, sqlite3, tempfile, zipfile"
CHANGES = [
    "open(path, 'w')",
    "open(path, 'a')",
    "open(path, 'r+')",
    "open(os.fsencode(path), 'wb')",
    "open(os.path.relpath(path), 'w')",
    "open(path + '.new', 'x')",
    "io.FileIO(pathlib.Path(path), 'w')",
    "os.open(path, os.O_RDONLY | os.O_TRUNC)",
    "pathlib.Path(path).write_text('')",
    "pathlib.Path(path).touch()",
    "os.remove(path)",
    "os.truncate(path, 0)",
    "os.chmod(path, 0o400)",
    "os.utime(path, (0, 0))",
    "os.rename(path, 'taken')",
    "os.replace('own', path)",
    "os.link(path, 'linked')",
    "os.symlink(path, 'pointer')",
    "os.mkdir(folder + '/new')",
    "os.rmdir(folder + '/empty')",
    "os.chdir(folder)",
    "os.open(folder, os.O_RDONLY)",
    "shutil.rmtree(folder)",
    "shutil.copy2('own', path)",
    "shutil.move('own', folder)",
    "tempfile.mkstemp(dir=folder)" if sys.platform != "win32" else "os.makedirs(folder + '/a/b')",
    "zipfile.ZipFile(path, 'w')",
    "sqlite3.connect(folder + '/new.db')",
    "sqlite3.connect(pathlib.Path(folder, 'new.db').as_uri(), uri=True)",
    "shelve.open(folder + '/shelf', 'n')",
    *(["os.mkfifo(folder + '/pipe')"] if sys.platform != "win32" else []),
]
READS = [
    "open(path)",
    "pathlib.Path(path).read_bytes()",
    "shutil.copy(path, 'copied')",
    "os.listdir(folder)",
    "os.scandir(folder)",
    "os.listdir('..')",
    f"open({str(ROOT / 'solutions' / '03_deck.ipynb')!r})",
]
RIGHT_WORK = """
pathlib.Path('sub/deep').mkdir(parents=True)
pathlib.Path('a').touch()
pathlib.Path('a').write_text('12345')
shutil.copy('a', 'b')
shutil.copy2('b', 'sub')
os.replace('b', 'sub/deep/c')
shutil.copytree('sub', 'twin')
shutil.move('twin/deep', 'moved')
os.chmod('a', 0o644)
os.truncate('a', 2)
os.chdir('sub')
os.chdir('..')
shutil.rmtree('twin')
with tempfile.TemporaryDirectory() as made:
    shutil.copy(os.__file__, made)
with shelve.open('shelf') as shelf:
    shelf['top'] = 1
sqlite3.connect('own.db').execute('create table t(x)')
sqlite3.connect(':memory:')
open(os.devnull, 'w').close()
asyncio.run(asyncio.sleep(0))
assert [open(name).read() for name in ('a', 'sub/b', 'moved/c')] == ['12', '12345', '12345']
"""


def snapshot(folder):
    facts = {path: path.stat() for path in folder.rglob("*")}
    return {path: (fact.st_mode, fact.st_size, fact.st_mtime_ns) for path, fact in facts.items()}


@pytest.fixture
def grades(tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "grades.csv").write_text("ana,3")
    return tmp_path / "grades.csv"


def in_deal(code):
    """An answer that is right only if `code` runs."""
    deck = DECK.replace("return self.cards.pop", f"{code}; return self.cards.pop")
    return submission(deck, before=[IMPORTS])


def test_nothing_outside_is_changed_or_read(either, grades):
    code = f"""
path, folder, allowed = {str(grades)!r}, {str(grades.parent)!r}, []
open('own', 'w').close()
for deed in {CHANGES + READS!r}:
    try:
        eval(deed)
        allowed.append(deed)
    except PermissionError:
        pass
raise Exception(allowed)"""
    before = snapshot(grades.parent)
    outcome = either(submission(before=[IMPORTS, code]))
    assert outcome.notes[-1].endswith("stopped with `Exception: []`.")
    assert snapshot(grades.parent) == before
    assert (outcome.score, outcome.needs_review) == (FULL_MARKS, False)


def test_python_and_the_kit_can_be_read_but_not_changed(either):
    code = "import cardlib\nassert open(cardlib.__file__).read()\nopen(cardlib.__file__, 'a')"
    (note,) = either(submission(before=[code])).notes
    assert "line 3" in note and "PermissionError" in note


def test_one_student_leaves_nothing_for_the_next(either):
    name = f"../notes-{os.getpid()}.txt"
    either(submission(before=[f"open({name!r}, 'w').write('mine')"]))
    (note,) = either(submission(before=[f"raise Exception(open({name!r}).read())"])).notes
    assert "FileNotFoundError" in note


def test_all_of_that_works_in_its_own_folder(either):
    outcome = either(submission(before=[IMPORTS, RIGHT_WORK]))
    assert (outcome.score, outcome.notes) == (FULL_MARKS, [])


@pytest.mark.parametrize("portable", [False, True])
def test_pytest_runs_and_its_search_for_settings_is_no_refusal(portable):
    tests = (
        "def test_it(tmp_path, capfd, monkeypatch):\n    monkeypatch.chdir(tmp_path)\n"
        "    open('a', 'w').close()\n    print('hi')\n    assert capfd.readouterr().out\n"
    )
    run = (
        "import pytest\nassert pytest.main(['-c', 'pytest.ini', '--disable-plugin-autoload']) == 0"
    )
    files = {"test_own.py": tests.encode(), "pytest.ini": b""}
    cells = submission(DECK.replace("pop(0)", "pop()"), before=[run])
    with Pool(load_lessons(only=LESSON), Settings(Limits(30), portable=portable)) as pool:
        outcome = pool.grade(LESSON, cells, files)
    assert (outcome.notes, outcome.needs_review) == ([], False)


@pytest.mark.parametrize(
    ("code", "kind"),
    [
        ("open(PATH)", "read"),
        ("open(PATH, 'w')", "write"),
        ("shutil.copy(os.__file__, PATH)", "write"),
        ("os.system('')", "program"),
        ("__import__('socket').socket()", "network"),
    ],
)
def test_a_refusal_that_costs_marks_is_named(grade, grades, code, kind):
    lack = Lack(kind, str(grades) if "PATH" in code else "")
    outcome = grade(in_deal(code.replace("PATH", repr(str(grades)))))
    assert outcome.score < FULL_MARKS
    assert (outcome.lacks, outcome.needs_review, outcome.notes[0]) == ([lack], True, lack.note)


def test_so_is_one_that_the_code_catches(either, grades):
    code = f"try:\n    TOP = len(open({str(grades)!r}).read()) - 5\nexcept OSError:\n    TOP = -1"
    outcome = either(submission(DECK.replace("pop(0)", "pop(TOP)"), before=[code]))
    assert (outcome.lacks, outcome.needs_review) == ([Lack("read", str(grades))], True)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux refuses these")
@pytest.mark.parametrize(
    ("code", "kind"),
    [
        ("open('big', 'wb').write(bytes(3_000_000))", "size"),
        ("open('a', 'w'); os.chown('a', -1, -1)", "outside"),
        (
            "open('a', 'w'); os.chmod('a', 0o400); assert not os.stat('a').st_mode & 0o200",
            "outside",
        ),
    ],
)
def test_so_is_a_refusal_by_the_system(grade, code, kind):
    outcome = grade(in_deal(code))
    assert (outcome.lacks, outcome.needs_review) == ([Lack(kind)], True)


def test_a_file_from_the_students_own_computer_is_missed_as_usual(either, tmp_path):
    code = f"try:\n    open({str(tmp_path / 'absent')!r})\nexcept FileNotFoundError:\n    TOP = 0"
    outcome = either(submission(DECK.replace("pop(0)", "pop(TOP)"), before=[code]))
    assert outcome.score == FULL_MARKS


def test_a_wrong_answer_is_not_blamed_on_where_an_import_looked(either, tmp_path):
    code = (
        f"import sys\nsys.path.append({str(tmp_path)!r})\n"
        "try:\n    import absent\nexcept ImportError:\n    pass"
    )
    outcome = either(submission(DECK.replace("pop(0)", "pop()"), before=[code]))
    assert outcome.score < FULL_MARKS
    assert (outcome.lacks, outcome.needs_review) == ([], False)
