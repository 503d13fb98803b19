"""What a roster's headings mean, whoever wrote them."""

from collections import defaultdict

from grading.classroom.sheet import Line, folded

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
    "group": "group groupname team teamname gruppe groupe grupo 小组",
    "section": "section sections class tutorial recitation seccion 班级",
    "aside": "notes comment comments feedback remarks status phone pronouns middlename "
    "preferredname 备注",
}
_ROLE_OF = {heading: role for role, headings in _ROLES.items() for heading in headings.split()}
_POINTS_ROW = ("pointspossible", "maxpoints", "maximumpoints", "maxscore", "outof")
IDENTITY = ("name", "first", "last", "id", "user", "email")


def role_of(heading: str) -> str:
    return _ROLE_OF.get(folded(heading), "")


def is_points_row(row: Line) -> bool:
    """Its label stands at one end. A cell in the middle may be what a student typed."""
    texts = list(filter(None, row.texts))
    return any(folded(text) in _POINTS_ROW for text in texts[:1] + texts[-1:])


def roles_in(header: Line) -> dict[str, list[int]]:
    """The columns that have each role. A role that none has gives an empty list."""
    roles = defaultdict(list)
    for index, heading in enumerate(header.cells):
        roles[role_of(heading)].append(index)
    return roles
