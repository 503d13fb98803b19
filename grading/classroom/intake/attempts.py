"""Which of one student's files count."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime

from grading.classroom.intake.found import Found
from grading.classroom.intake.layouts import Owner
from grading.classroom.intake.submission import Submission, SubmittedFile

_TELLS_MOST = ("notebook", "archive", "script", "document", "other")
_UNDATED = datetime.min.replace(tzinfo=UTC)
_UNTOUCHED = "It is an untouched copy of the lesson."


class Portfolio:
    """One student's files. Each ends up in a submission or, with the reason, in `passed_over`."""

    def __init__(
        self, student: str, owners: Mapping[Found, Owner], untouched: Collection[bytes]
    ) -> None:
        self._student = student
        self._owners = owners
        self._untouched = untouched
        self.passed_over: dict[Found, str] = {}

    def submissions(self, forced_lesson: str | None) -> list[Submission]:
        work = self._without_extras([file for file in self._owners if not file.problem])
        if forced_lesson:
            work = self._forced(work, forced_lesson)
        by_lesson = defaultdict(list)
        for file in work:
            by_lesson[file.lesson].append(file)
        chosen = {lesson: self._choose(lesson, files) for lesson, files in by_lesson.items()}
        graded = list(chosen.values())

        failures = [file for file in self._owners if file.problem]
        failures.sort(key=self._time, reverse=True)
        failures.sort(key=lambda file: (not file.lesson, _TELLS_MOST.index(file.kind)))
        for file in failures:
            lesson = forced_lesson or (file.lesson if not file.digest else "")
            self.passed_over[file] = file.problem
            if self._adds_a_row(file, lesson, chosen, work):
                chosen[lesson] = self._submission(lesson, [file], problem=file.problem)
                continue
            for submission in graded:
                if lesson in ("", submission.lesson):
                    self._mention(file, submission, work)
        for file, why in self.passed_over.items():
            if file.kind == "script":
                for submission in graded:
                    self._mention_import(file, submission)
            if why == _UNTOUCHED and file.lesson in by_lesson:
                self._mention(file, chosen[file.lesson], work)
        return list(chosen.values())

    def _time(self, file: Found) -> datetime:
        return _moment(self._owners[file].submitted_at)

    def _keep(self, files: list[Found], kept: list[Found], why: str) -> list[Found]:
        """Narrow `files` to `kept`, unless that leaves nothing."""
        if not kept:
            return files
        self.passed_over |= dict.fromkeys(set(files).difference(kept), why)
        return kept

    def _without_extras(self, work: list[Found]) -> list[Found]:
        touched = [file for file in work if file.digest not in self._untouched]
        work = self._keep(work, touched, _UNTOUCHED)
        notebooks = {self._time(file) for file in work if file.kind == "notebook"}
        own = [
            file
            for file in work
            if file.kind == "notebook" or file.declared or self._time(file) not in notebooks
        ]
        return self._keep(work, own, "It is a helper file beside a notebook.")

    def _forced(self, work: list[Found], lesson: str) -> list[Found]:
        """The files that are `lesson`; failing those, any that can be run."""
        if ours := [file for file in work if file.lesson == lesson]:
            return self._keep(work, ours, f"Only `{lesson}` is being graded.")
        work = self._without_extras([file for file in self._owners if file.digest])
        for file in work:
            self.passed_over.pop(file, None)
            file.lesson, file.problem = lesson, ""
        return work

    def _choose(self, lesson: str, files: list[Found]) -> Submission:
        times = {self._time(file) for file in files} - {_UNDATED}
        latest = max(times, default=_UNDATED)
        earlier = {file.digest for file in files if _UNDATED < self._time(file) < latest}
        current = [file for file in files if self._time(file) in (latest, _UNDATED)]
        files = self._keep(files, current, "A later attempt counts.")
        notebooks = {self._time(file) for file in files if file.kind == "notebook"}
        best = [f for f in files if f.kind == "notebook" or self._time(f) not in notebooks]
        files = self._keep(files, best, "The notebook beside it was graded.")
        distinct: dict[bytes, Found] = {}
        for file in sorted(files, key=lambda file: (self._time(file) == _UNDATED, len(file.path))):
            distinct.setdefault(file.digest, file)
        files = self._keep(files, list(distinct.values()), "It is a copy of a graded file.")

        submission = self._submission(lesson, files)
        if len(times) > 1:
            submission.notes.append(
                f"The latest of {len(times)} attempts counts: {_shown(files[0], self._owners)}."
            )
            if files[0].digest in earlier:
                submission.staff_notes.append("An earlier attempt holds the very same work.")
        if len(files) > 1:
            submission.needs_review = True
            submission.notes.append(
                f"{len(files)} different files were handed in for this lesson; the best counts."
            )
            submission.staff_notes.append(
                f"The files are {', '.join(f'`{file.path}`' for file in files)}. If they are "
                "different students' work, give each student a folder."
            )
        return submission

    def _submission(self, lesson: str, files: Sequence[Found], problem: str = "") -> Submission:
        owners = [self._owners[file] for file in files]
        doubts = list(dict.fromkeys(owner.doubt for owner in owners if owner.doubt))
        return Submission(
            self._student,
            lesson,
            files=[
                SubmittedFile(file.path, owner.submitted_at, file.edition, file.cells)
                for file, owner in zip(files, owners, strict=True)
                if not problem
            ],
            file=files[0].path,
            problem=problem,
            needs_review=bool(doubts),
            staff_notes=doubts,
            name=max((owner.name for owner in self._owners.values()), key=len),
            lms=owners[0].lms,
            lms_id=owners[0].lms_id,
            marked_late=any(owner.late for owner in owners),
        )

    def _adds_a_row(
        self, file: Found, lesson: str, chosen: Mapping[str, Submission], work: list[Found]
    ) -> bool:
        """Whether a file that cannot be graded may be all there is of some lesson."""
        if lesson in chosen or file.kind == "other":
            return not chosen
        if lesson:
            return True
        return not chosen or (file.broken and not self._is_failed_attempt(file, work))

    def _is_failed_attempt(self, file: Found, work: list[Found]) -> bool:
        time = self._time(file)
        return time != _UNDATED and bool(work) and all(self._time(each) != time for each in work)

    def _mention(self, file: Found, submission: Submission, work: list[Found]) -> None:
        """Ask for a look if `file` may have been meant to replace what was graded."""
        graded_at = _moment(submission.files[0].submitted_at)
        why = self.passed_over[file]
        if self._time(file) > graded_at and (file.broken or self._is_failed_attempt(file, work)):
            note = f"The attempt of {_shown(file, self._owners)} could not be graded"
            note += f", so an earlier one counts. {why}"
        elif file.broken and self._time(file) in (graded_at, _UNDATED):
            note = f"Another file was handed in and could not be graded. {why}"
        else:
            return
        submission.needs_review = True
        submission.notes = [each for each in submission.notes if not each.startswith("The latest")]
        if note not in submission.notes:
            submission.notes.append(note)

    def _mention_import(self, helper: Found, submission: Submission) -> None:
        module = helper.parts[-1].removesuffix(".py")
        for file in submission.files:
            code = "\n".join(cell.source for cell in file.cells() if cell.kind == "code")
            for imported in re.findall(r"^[ \t]*(?:from|import) +(\w+)", code, re.MULTILINE):
                # An LMS puts its own words before the file's name.
                if re.search(rf"(?:^|[_ ]){imported}$", module):
                    submission.needs_review = True
                    submission.notes.append(
                        f"The notebook imports `{imported}.py`, but only the notebook is run."
                    )
                    return


def _moment(time: str) -> datetime:
    if not time:
        return _UNDATED
    moment = datetime.fromisoformat(time)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def _shown(file: Found, owners: Mapping[Found, Owner]) -> str:
    return owners[file].submitted_at.replace("T", " ")
