"""What `cardgrade quiz` does."""

import secrets
from pathlib import Path

from grading.catalog import load_lessons
from grading.classroom.reports.tables import csv_file, csv_lines
from grading.classroom.writing import write_atomically
from grading.errors import InputError, unknown
from grading.families import families_of
from grading.publish.handed_in import Work, run_errands, work_in_course
from grading.publish.pages import render
from grading.publish.quiz import lms
from grading.publish.quiz.papers import Paper, Secret, paper_for, plan, questions_for, short_answer
from grading.submission.errands.own_code import QUESTIONS, OwnCode
from grading.submission.job import Errand

FIRST_LESSON, EACH_FURTHER_LESSON = 5, 3  # questions
MINUTES_A_QUESTION = 3
VERSIONS = LARGEST_POOL = 30
SHORTEST_SECRET = 10**15


def make_quiz(
    names: list[str],
    out: Path,
    versions: int | None,
    course: Path | None,
    seed: int | None,
    exercise_files: list[Path],
) -> list[str]:
    """Write a quiz's files, and give the lines to tell the instructor."""
    if course and versions:
        raise InputError("Give --versions or --course, not both. A course has a paper for each.")
    names = list(dict.fromkeys(names))
    secret = Secret(secrets.randbits(100) if seed is None else seed, names)
    if course:
        exercise_files = [*work_in_course(course, names[0])[1].exercise_files, *exercise_files]
    lessons = load_lessons(exercise_files)
    for name in names:
        if name not in lessons:
            raise InputError(unknown("lesson", name, lessons))
        if not course and not families_of(name, exercise_files):
            raise InputError(
                f"{name} has no general questions. Leave it out, or give --course for questions "
                "on each student's own code."
            )
    families = [found for name in names if (found := families_of(name, exercise_files))]
    count = FIRST_LESSON + EACH_FURTHER_LESSON * (len(families) - 1)
    minutes = MINUTES_A_QUESTION * count
    if not families:  # as for the project: only a student with no usable code needs any others
        families = [found for name in lessons if (found := families_of(name, exercise_files))]
        count, minutes = QUESTIONS, 5
    elif course:
        count += 1  # questions on one's own code are quicker
    slots = plan(families, count, secret)
    if course:
        people, own = _own_code(course, names, secret)
    else:
        people, own = dict.fromkeys(map(str, range(1, (versions or VERSIONS) + 1)), ""), {}
    papers = [paper_for(id, name, slots, secret, own.get(id)) for id, name in people.items()]
    drawn = [questions_for(paper.id, slots, secret) for paper in papers[:LARGEST_POOL]]
    pools = [list(pool) for pool in zip(*drawn, strict=True)]
    title = "Quiz: " + ", ".join(lessons[name].title for name in names)
    files = _files(title, minutes, papers, pools, secret)
    _write(out, files)

    told = [f"Papers: {len(papers)}, each of {count} questions, for about {minutes} minutes."]
    if course and (without := [name for id, name in people.items() if id not in own]):
        told.append(f"Only general questions, for want of usable code: {', '.join(without)}.")
    if abs(secret.seed) < SHORTEST_SECRET:
        told.append("Students could guess so short a seed. For a real quiz, leave --seed out.")
    return told + [f"  {out / name}" for name in files]


def _own_code(
    course: Path, names: list[str], secret: Secret
) -> tuple[dict[str, str], dict[str, OwnCode]]:
    """By student, their name, and questions on their code for the last lesson that has any."""
    own: dict[str, OwnCode] = {}

    def errand_for(work: Work) -> Errand:
        return Errand("own_code", secret.number("own code", work.student) % 2**63)

    for name in reversed(names):
        works, settings = work_in_course(course, name)
        waiting = [work for work in works if work.student not in own]
        own |= run_errands(waiting, errand_for, OwnCode, settings)
    if not works:
        raise InputError(f"{course} has no students yet. Add some with `cardgrade run --course`.")
    works.sort(key=lambda work: work.name.casefold())
    return {work.student: work.name for work in works}, own


def _files(
    title: str, minutes: int, papers: list[Paper], pools: list[lms.Pool], secret: Secret
) -> dict[str, bytes]:
    shown = {"title": title, "papers": papers, "minutes": minutes, "short_answer": short_answer}
    rows = (
        (paper.id, number, short_answer(question))
        for paper in papers
        for number, question in enumerate(paper.questions, start=1)
    )
    return {
        "papers.html": render("papers.html", **shown).encode(),
        "key.html": render("key.html", seed=secret.seed, **shown).encode(),
        "key.csv": csv_file("paper,question,answer", csv_lines(rows)),
        "canvas.zip": lms.canvas_zip(title, pools),
        "moodle.xml": lms.moodle_xml(title, pools, f"{secret.number('moodle') % 10**4:04}"),
    }


def _write(out: Path, files: dict[str, bytes]) -> None:
    if (key := out / "key.html").exists() and key.read_bytes() != files["key.html"]:
        raise InputError(
            f"{out} holds the key to another quiz, which may be printed already. Give --out "
            "another folder."
        )
    for name, data in files.items():
        write_atomically(out / name, data)
