"""Blackboard: `Lab 1_arivera_attempt_2026-03-04-21-26-05_lab1.ipynb`, and the Grade Center."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from grading.classroom.download.found import Owner, iso_time
from grading.classroom.download.walk import Parts, shared_start
from grading.classroom.facts import Column, Person
from grading.classroom.lms.contract import Batch, Layout, Lms
from grading.classroom.lms.headings import roles_in
from grading.classroom.sheet import Line, folded

_NAME = re.compile(
    r"(?P<who>.+?_.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_.+|(?P<receipt>\.txt))"
)
_RECEIPT_LINE = re.compile(r"[^:：]+[:：]\s*(?P<name>.*?)\s*\((?P<user>[^()]+)\)")
_HEADING = re.compile(r"(.*?)\s*\[[^\[\]:]+:\s*(\D*)([\d.,]+)\s*([^\[\]]*)\]\s*(\|\s*\d+)?")
# An attempt that awaits a grade, with the grade of an earlier one in brackets.
_WAITING = re.compile(r"needs (?:grading|marking)|in progress|[^\d(]+\(\s*[\d.,]+\s*\)", re.I)


class Blackboard(Lms):
    id, title = "blackboard", "Blackboard"
    names_by_login = True

    def owner_of(self, home: Parts, is_file: bool, lessons: Collection[str]) -> Owner | None:
        if not (found := _NAME.fullmatch(home[-1])):
            return None
        time = iso_time(found["time"], "%Y-%m-%d-%H-%M-%S")
        return Owner(found["who"], home, self.id, submitted_at=time)

    def name_as_uploaded(self, name: str) -> str:
        found = _NAME.fullmatch(name)
        return name[found.end("time") + 1 :] if found else name

    def settle(self, batch: Batch) -> None:
        """Split `<assignment>_<user>`, where either may hold underscores."""
        receipts, titles = {}, set()
        neighbours = defaultdict(set)
        for file in self.own_files(batch):
            who, found = file.owner.student, _NAME.fullmatch(file.parts[-1])
            neighbours[file.owner.home[:-1]].add(who)
            file.is_receipt = bool(found and found["receipt"] and file.owner.home == file.parts)
            line = _RECEIPT_LINE.fullmatch(file.first_line) if file.is_receipt else None
            if line and who.endswith("_" + line["user"]):
                receipts[who] = line["user"], line["name"]
                titles.add(who.removesuffix(line["user"]))
        shared = {
            folder: min(whos)[: shared_start(whos)] if len(whos) > 1 else ""
            for folder, whos in neighbours.items()
        }
        for owner in [file.owner for file in self.own_files(batch)]:
            who = owner.student
            title = max(filter(who.startswith, titles), key=len, default="")
            start = len(title) or shared[owner.home[:-1]].rfind("_") + 1
            start = start or who.find("_", who.rfind(" ") + 1) + 1 or who.rfind("_") + 1
            owner.student, owner.name = receipts.get(who, (who[start:] or who, ""))
            owner.lms_id = owner.student

    def layout(self, header: Line, body: Sequence[Line]) -> Layout | None:
        headings = [_HEADING.fullmatch(heading) for heading in header.texts]
        if not any(found and (found[5] or "pts" in found[0].lower()) for found in headings):
            return None
        roles = roles_in(header)
        if not roles["user"] and not any(headings[:3]):  # the order is the same in any language
            roles |= {"last": [0], "first": [1], "user": [2], "name": []}
        layout = Layout(roles, [], next(iter(roles["user"]), None))
        for index, found in enumerate(headings):
            # "up to 100" marks a calculated total.
            if found and not found[2] and folded(found[4]) != "text":
                obstacle = ""
                if folded(found[4]) in ("percentage", "letter", "completeincomplete"):
                    obstacle = f"is shown as {found[4]}. Set its display to Score, and export again"
                layout.columns.append(Column(index, found[1], found[3], obstacle))
        return layout

    def student(self, person: Person, row: Line, layout: Layout) -> Person | None:
        for index, cell in person.cells.items():
            if folded(cell).startswith("exempt"):  # perhaps with a grade in brackets
                person.cells[index] = "Exempt"
            elif _WAITING.fullmatch(cell):
                person.cells[index] = ""
        return person
