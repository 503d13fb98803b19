"""Adds a download to the store, and says which assignment it was for."""

from collections import Counter
from collections.abc import Sequence

from grading.classroom.course.attempts import CAME_LATER, Handed, KeptFile
from grading.classroom.course.given import Given
from grading.classroom.course.linking import name_in_download
from grading.classroom.course.owners import Rosters
from grading.classroom.course.store import Store, digest, dumped, loaded, now
from grading.classroom.download.found import Found
from grading.classroom.intake.attempts import Submission
from grading.classroom.intake.collect import Intake
from grading.classroom.intake.companions import Mentions
from grading.classroom.lms import LMS_BY_ID
from grading.display.wording import counted
from grading.results import Grade


def add_download(
    store: Store, given: Given, intake: Intake, lessons_named: Sequence[str]
) -> list[int]:
    """Keep every file, and give the ids of the attempts that are new."""
    shas = {file.path: store.keep(file.original()) for file in intake.files if file.original}
    grades = [each.grade for each in intake.submissions]
    identity = digest(
        sorted(shas.values()),
        [(g.student, g.lms, g.lms_id, g.lesson, g.submitted_at) for g in grades],
        [shas.get(g.file) for g in grades],
        [
            (LMS_BY_ID[it.grade.lms].upload_number(it.home), it.grade.marked_late)
            for it in intake.submissions
        ],
    )
    if store.value("SELECT 1 FROM downloads WHERE digest = ?", identity):
        return []
    before = store.rows("SELECT lessons FROM downloads")
    earlier = {name for (text,) in before for name in loaded(text, list[str])}
    lessons = sorted(lessons_named) or _lessons_of(store, given, grades, earlier)
    sql = "INSERT INTO downloads VALUES (NULL, ?, ?, ?)"
    download = store.run(sql, identity, now(), dumped(lessons)).lastrowid
    for path, sha256 in shas.items():
        store.run("INSERT INTO files VALUES (?, ?, ?)", download, path, sha256)
    asked_for = ", ".join(lessons) or "no known lesson"
    given.notices.append(f"Took {counted(len(grades), 'submission')} as work for {asked_for}.")
    added = []
    for submission in intake.submissions:
        handed = _handed(submission, shas, lessons)
        grade = handed.grade
        grade.lesson = grade.lesson or next(iter(lessons), "")
        if grade.lesson in earlier.difference(lessons):
            if grade.lesson < lessons[0] or not earlier.issuperset(lessons):
                grade.marked_late = True
                grade.notes.append(f"{CAME_LATER}, with the work for `{lessons[0]}`.")
            else:
                grade.ask_for_review(f"This came with the work for `{lessons[0]}`.")
        added += _add_attempt(store, download or 0, handed)
    return added


def _lessons_of(store: Store, given: Given, grades: list[Grade], earlier: set[str]) -> list[str]:
    """What a download's assignment asked for. Work on any other lesson came with it."""
    counts = Counter(grade.lesson for grade in grades if grade.lesson)
    usual = {name for name, count in counts.items() if count * 2 > max(counts.values())}
    rosters = Rosters(store, given)
    sheets = [each for each in given.rosters if each.lessons and rosters.numbers_fit(each, grades)]
    for sheet in sorted(sheets, key=lambda each: not usual.isdisjoint(each.lessons))[::-1]:
        # A whole class with a new lesson is a new assignment, whatever its numbers.
        if usual <= earlier or 3 * len(grades) <= len(sheet.names):
            return sheet.lessons
    if not usual <= earlier:
        return sorted(usual - earlier)
    sql = "SELECT count(DISTINCT name) FROM attempts WHERE lesson = ?"
    is_whole_class = all(2 * counts[name] > store.value(sql, name) for name in usual)
    return sorted(usual if is_whole_class else counts)


def _add_attempt(store: Store, download: int, handed: Handed) -> list[int]:
    grade = handed.grade
    name = name_in_download(store, grade, handed.came_with)
    # With no time, only other work in between tells a return to old work from a repeat.
    sql = "SELECT max(id) FROM attempts WHERE (lesson, name) = (?, ?)"
    sql += " AND json_extract(record, '$.work') != ?"
    when = grade.submitted_at or store.value(sql, grade.lesson, name, handed.work)
    row = store.run(
        "INSERT OR IGNORE INTO attempts (identity, lesson, download, name, record)"
        " VALUES (?, ?, ?, ?, ?)",
        digest(name, grade.lesson, handed.work, when, grade.marked_late),
        *(grade.lesson, download, name, dumped(handed)),
    )
    return [row.lastrowid or 0] * row.rowcount


def _handed(submission: Submission, shas: dict[str, str], lessons: list[str]) -> Handed:
    files = [
        KeptFile(
            *(file.path, shas[file.path], file.kind == "script", file.edition),
            *(file.owner.submitted_at, file.place),
            {path: shas[each.path] for path, each in file.companions.items()},
        )
        for file in submission.files
    ]
    work: list[object] = [
        (found.digest.hex(), kept.companions if _uses_companions(found) else {})
        for found, kept in zip(submission.files, files, strict=True)
    ]
    unreadable = (shas.get(submission.grade.file), submission.grade.notes)
    return Handed(submission.grade, files, digest(work or unreadable), submission.home, lessons)


def _uses_companions(file: Found) -> bool:
    mentions = Mentions([file] if file.companions else [])
    return any(part in mentions for path in file.companions for part in path.split("/"))
