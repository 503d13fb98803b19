"""What a roster's headings mean, and which LMS wrote them."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

from grading.classroom.gradebook.sheet import Row, number_in

# Spelled as `folded` leaves them. The translations are model-written.
_ROLES = {
    "name": "name fullname student studentname students names displayname sortablename nom "
    "nomcomplet etudiant eleve vollstandigername nombre nombrecompleto 姓名 全名 学生 学生姓名",
    "first": "first firstname givenname forename prenom vorname 名 名字",
    "last": "last lastname surname familyname nomdefamille nachname apellido apellidos 姓 姓氏",
    "id": "id studentid studentnumber studentno sid idnumber userid sisuserid orgdefinedid "
    "integrationid identifier identifiant matricule matrikelnummer numeroetudiant 学号 标识符",
    "user": "username user login loginid sisloginid netid nomdutilisateur benutzername 用户名",
    "email": "email emailaddress mail studentemail courriel adressedecourriel emailadresse correo "
    "邮箱 电子邮件 电子邮件地址",
    "score": "score grade points mark marks total note bewertung punkte nota calificacion "
    "成绩 分数",
    "maximum": "maximumgrade maxgrade maxscore maxpoints maximum max outof pointspossible "
    "notemaximale bestwertung calificacionmaxima 最高成绩 满分",
    "aside": "section group class notes comment comments feedback remarks status phone pronouns "
    "middlename preferredname 班级 备注",
}
_ROLE_OF = {heading: role for role, headings in _ROLES.items() for heading in headings.split()}
IDENTITY = ("name", "first", "last", "id", "user", "email")

PARTICIPANT = re.compile(r"(\D{5,}?|[^\x00-\x7f]+)\s*(\d+)")
_CANVAS = re.compile(r"(.*?)\s*\(\d+\)", re.DOTALL)
_BLACKBOARD = re.compile(r"(.*?)\s*\[[^\[\]:]+:\s*(\D*)([\d.,]+)\s*([^\[\]]*)\]\s*(\|\s*\d+)?")
_BRIGHTSPACE = re.compile(r"(.*?)\s*Points Grade\s*(<.*>)?", re.IGNORECASE)
_OUT_OF = re.compile(r"(.*?)\s*(?:\((?:/|out of)|\s/|\sout of|\((?=.*\d ?p))\s*([\d.,]+)\D*", re.I)


@dataclass(frozen=True)
class Column:
    """A column that can take a grade."""

    index: int
    title: str  # the heading without the LMS's additions
    maximum: str = ""  # as written
    obstacle: str = ""  # why it cannot be filled as it stands


@dataclass
class Layout:
    lms: str = ""
    roles: dict[str, list[int]] = field(default_factory=dict)
    columns: list[Column] = field(default_factory=list)
    lms_id: int | None = None
    changeable: int | None = None  # Moodle's "Grade can be changed"


def folded(text: str) -> str:
    """Only the letters and digits of `text`, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold()).lower()))


def role_of(heading: str) -> str:
    return _ROLE_OF.get(folded(heading), "")


def is_points_row(row: Row) -> bool:
    return "pointspossible" in map(folded, row.cells)


def layout_of(header: Row, body: Sequence[Row]) -> Layout:
    layout = Layout()
    for index, heading in enumerate(header.cells):
        layout.roles.setdefault(role_of(heading), []).append(index)
    for recognise in (_blackboard, _brightspace, _canvas, _moodle):
        if recognise(layout, header, body):
            return layout
    for index, heading in enumerate(header.cells):
        if heading and role_of(heading) not in (*IDENTITY, "maximum"):
            found = _OUT_OF.fullmatch(heading)
            points = next((row[index] for row in body[:3] if is_points_row(row)), "")
            title, maximum = found.groups() if found else (heading, points)
            layout.columns.append(Column(index, title, maximum))
    return layout


def _blackboard(layout: Layout, header: Row, body: Sequence[Row]) -> bool:
    headings = [_BLACKBOARD.fullmatch(heading) for heading in header.cells]
    if not any(found and (found[5] or "pts" in found[0].lower()) for found in headings):
        return False
    layout.lms = "blackboard"
    if "user" not in layout.roles and not any(
        headings[:3]
    ):  # the order is the same in any language
        layout.roles |= {"last": [0], "first": [1], "user": [2], "name": []}
    layout.lms_id = next(iter(layout.roles.get("user", [])), None)
    for index, found in enumerate(headings):
        # "up to 100" marks a calculated total.
        if found and not found[2] and folded(found[4]) != "text":
            shown = folded(found[4]) in ("percentage", "letter", "completeincomplete")
            obstacle = f"is shown as {found[4]}. Set its display to Score" if shown else ""
            layout.columns.append(Column(index, found[1], found[3], obstacle))
    return True


def _brightspace(layout: Layout, header: Row, body: Sequence[Row]) -> bool:
    for index, heading in enumerate(header.cells):
        if found := _BRIGHTSPACE.fullmatch(heading):
            maximum = re.search(r"Max\s*Points\s*:\s*([\d.,]+)", heading, re.IGNORECASE)
            layout.columns.append(Column(index, found[1], maximum[1] if maximum else ""))
    if layout.columns or "endoflineindicator" in map(folded, header.cells):
        layout.lms = "brightspace"
    return bool(layout.lms)


def _canvas(layout: Layout, header: Row, body: Sequence[Row]) -> bool:
    headings = [folded(heading) for heading in header.cells]
    has_points = any(map(is_points_row, body[:3]))
    if "id" not in headings or not (has_points or {"sisuserid", "sisloginid"} & set(headings)):
        return False
    layout.lms, layout.lms_id = "canvas", headings.index("id")
    settings = [row for row in body if not row[layout.lms_id]]
    for index, heading in enumerate(header.cells):
        cells = [row[index] for row in settings if is_points_row(row)]
        cells = cells or [row[index] for row in settings[:2] if number_in(row[index]) is not None]
        maximum = cells[0] if cells else ""
        if (found := _CANVAS.fullmatch(heading)) and not maximum.startswith("("):  # (read only)
            layout.columns.append(Column(index, found[1], maximum))
    return True


def _moodle(layout: Layout, header: Row, body: Sequence[Row]) -> bool:
    headings = [folded(heading) for heading in header.cells]
    leftmost = next(index for index, heading in enumerate(header.cells) if heading)
    first = headings.index("identifier") if "identifier" in headings else leftmost
    if sum(bool(PARTICIPANT.fullmatch(row[first])) for row in body) * 2 <= len(body):
        return False
    if "gradecanbechanged" in headings or headings[first] == "identifier":
        scores = layout.roles.get("score", [])
    else:
        scores = _moodle_grade_by_place(header, body[0])
    if not scores:
        return False
    grade = scores[0]
    layout.lms, layout.lms_id = "moodle", first
    layout.roles.setdefault("maximum", [grade + 1] if number_in(body[0][grade + 1]) else [])
    layout.roles["id"] = [index for index in layout.roles.get("id", []) if index != first]
    layout.roles.setdefault("name", [] if role_of(header[first + 1]) else [first + 1])
    named = "gradecanbechanged" in headings
    layout.changeable = headings.index("gradecanbechanged") if named else grade + 2
    obstacle = "is graded on a scale. Set its grade type to Point" if "scale" in headings else ""
    layout.columns = [Column(grade, header[grade], obstacle=obstacle)]
    return True


def _moodle_grade_by_place(header: Row, row: Row) -> list[int]:
    """In any language: the grade, its maximum, yes or no, then two dates or dashes."""
    return [
        index
        for index in range(1, len(header.cells) - 4)
        if (not row[index] or number_in(row[index]) is not None)
        and number_in(row[index + 1])
        and row[index + 2].isalpha()
        and re.search(r"^-$|\d{4}.*\d\d?:\d\d", row[index + 3])
    ]
