"""nbgrader's course folder: `submitted/ana/ps1/lab1.ipynb`, beside a `timestamp.txt`."""

from grading.classroom.download.found import Owner
from grading.classroom.lms.contract import Batch, Lms
from grading.classroom.lms.plain import date_by_timestamps, person_in, stem

_COPIES = ("source", "release", "autograded", "feedback")


class Nbgrader(Lms):
    id, title = "nbgrader", "nbgrader"
    names_by_login = True
    clock_may_be_utc = True  # nbgrader keeps UTC, but a time without a zone may have been typed

    def settle(self, batch: Batch) -> None:
        for file in batch.files:
            folders = [stem(part) for part in file.parts[:-3]]
            if "submitted" in folders and not file.owner.home:
                home = file.parts[: folders.index("submitted") + 2]
                if person_in(home[-1], batch.lessons):
                    file.owner = Owner(home[-1], home, self.id)
        own = self.own_files(batch)
        copies = {(*file.owner.home[:-2], folder) for file in own for folder in _COPIES}
        for file in batch.files:
            if not file.owner.home and any(file.parts[: len(copy)] == copy for copy in copies):
                file.passed_over = file.problem or "It is outside nbgrader's `submitted` folder."
        date_by_timestamps(own)
