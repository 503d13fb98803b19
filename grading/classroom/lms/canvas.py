"""Canvas: `riveraana_LATE_4821_99317_lab1.ipynb`, and a gradebook headed `Lab 1 (5512)`."""

import re
from collections.abc import Collection, Sequence

from grading.classroom.download.found import Owner
from grading.classroom.download.recognise import lesson_pattern
from grading.classroom.download.walk import Parts, is_zip
from grading.classroom.facts import Column, Person
from grading.classroom.lms.contract import Layout, Lms
from grading.classroom.lms.headings import is_points_row, roles_in
from grading.classroom.sheet import Line, folded, number_in

# A name may hold combining marks, which `\w` does not match.
_NAME = re.compile(
    r"(?:(?P<anon_late>LATE_)?anon_(?P<anon>[A-Za-z0-9]+)"
    r"|(?P<name>[0-9A-Z_a-z'\x80-\U0010ffff-]*?)(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*))"
    r"_(?P<rest>(?P<attachment>[1-9]\d*)_.+|(?:text|link)\.html)"
)
_DATE_IN_A_NAME = re.compile(r"20\d\d_1[0-2]_[0-3]\d(?!\d)|20\d\d[01]\d[0-3]\d_[0-2]\d{3}(\d\d)?_")
_CAN_BE_WRITTEN = re.compile(r"\.(ipynb|ipynb\.json|py|txt|html?|zip)$", re.IGNORECASE)
_HEADING = re.compile(r"(.*?)\s*[(（](\d+)[)）]", re.DOTALL)
# `team_1_4821_99317_lab.ipynb` has a number too many for user 1, and none of them is a year.
_NUMBERED_GROUP = re.compile(
    r"(?:(?!\d+_)[^\W_]+_)+\d{1,2}(?=_[1-9]\d*_(?:(?!20\d\d_)[1-9]\d{2,}_|(?:text|link)\.html))"
)


class Canvas(Lms):
    id, title = "canvas", "Canvas"
    hidden_advice = (
        "Canvas hides anonymous work until its grades are posted, and imports none for it. Turn "
        "off Anonymous Grading or post the assignment's grades, then download and export again"
    )

    def owner_of(self, home: Parts, is_file: bool, lessons: Collection[str]) -> Owner | None:
        found = _NAME.fullmatch(_joined(home[-1]))
        if not found or any(lesson_pattern(lesson).match(found["rest"]) for lesson in lessons):
            return None  # ana_4821_10_strategies.ipynb has no attachment number
        if found["anon"]:
            return Owner(f"anon_{found['anon']}", home, self.id, late=bool(found["anon_late"]))
        dated = _DATE_IN_A_NAME.match(found.string, found.start("id"))
        is_upload = is_file or (len(home) > 1 and is_zip(home[-1]))
        if dated or (not is_upload and re.fullmatch(r"\d?\d?|20\d\d", found["attachment"] or "")):
            return None  # cs_101_2026_fall is a course's folder
        id = found["id"]
        return Owner(found["name"] or id, home, self.id, id, id, late=bool(found["late"]))

    def name_as_uploaded(self, name: str) -> str:
        found = _NAME.fullmatch(_joined(name))
        return (found and found["rest"].partition("_")[2]) or name

    def name_to_return(self, home: str, file_name: str) -> str | None:
        """Students see it under the name that they gave it, so it must be a file of that kind."""
        found = _NAME.fullmatch(_joined(home))
        if not (found and found["attachment"] and _CAN_BE_WRITTEN.search(home)):
            return None
        # Canvas takes the first two numbers for its ids, so none may stand in the name.
        name = found["name"] or ""
        return re.sub(r"_(?=\d)", "", name) + found.string[len(name) :]

    def upload_number(self, home: str) -> int:
        found = _NAME.fullmatch(_joined(home))
        return int((found and found["attachment"]) or 0)

    def layout(self, header: Line, body: Sequence[Line]) -> Layout | None:
        headings = [folded(heading) for heading in header.cells]
        has_points = any(map(is_points_row, body[:3]))
        if "id" not in headings or not (has_points or {"sisuserid", "sisloginid"} & set(headings)):
            return None
        layout = Layout(roles_in(header), [], headings.index("id"))
        layout.needed = [*layout.roles["section"]]
        layout.needed += [index for index, text in enumerate(headings) if text == "rootaccount"]
        settings = [row for row in body if not row[layout.id_column]]
        for index, heading in enumerate(header.texts):
            cells = [row[index] for row in settings if is_points_row(row)]
            cells += [row[index] for row in settings[:2] if number_in(row[index]) is not None]
            maximum = next(iter(cells), "")
            # A total has "(read only)" for its maximum.
            if (found := _HEADING.fullmatch(heading)) and not maximum.startswith(("(", "（")):
                # Canvas makes a new assignment of a heading that is spelled in any other way.
                heading = f"{found[1]} ({int(found[2])})"
                layout.columns.append(Column(index, found[1], maximum, heading=heading))
        return layout

    def student(self, person: Person, row: Line, layout: Layout) -> Person | None:
        # A row without ids is the posting policy, or the points in another language.
        is_test = folded(person.name) in ("studenttest", "teststudent")
        return person if person.ids and (not is_test or "@" in "".join(person.ids)) else None


def _joined(name: str) -> str:
    """The name with a group's own number joined to it, as in `team1_4821_99317_lab.ipynb`."""
    group = _NUMBERED_GROUP.match(name)
    return "".join(group[0].rsplit("_", 1)) + name[group.end() :] if group else name
