import csv
import io

import pytest

from grading.errors import InputError
from tests.grading.classroom.roster.rosters import (
    BLACKBOARD,
    CANVAS,
    MOODLE,
    PLAIN,
    ROSTERS,
    fill,
    grade,
    grades_from,
    load,
)


def resaved(text, step=1, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(row[::step] for row in csv.reader(io.StringIO(text)))
    return out.getvalue()


SAVES = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16 with tabs": lambda text: resaved(text, delimiter="\t").encode("utf-16"),
    "windows": lambda text: resaved(text).encode("cp1252"),
    "old mac": lambda text: resaved(text, lineterminator="\r").encode("mac_roman"),
    "title rows": lambda text: f"CS 101, autumn\nStudent list\n\n{text}",
    "blank rows": lambda text: resaved(text).replace("\r\n", "\r\n\r\n,,\r\n"),
    "upper case": str.upper,
    "lower case": str.lower,
    "no last line end": str.rstrip,
    "a rule below": lambda text: text + "-----\n",
    "a total below": lambda text: text + "Total,,\n",
    "columns reversed": lambda text: resaved(text, step=-1),
    "numbers rewritten": lambda text: text.replace("4821", "4821.0").replace("10.00", "1.0E+01"),
}


@pytest.mark.parametrize("lms", ROSTERS)
@pytest.mark.parametrize("save", SAVES)
def test_rosters_as_people_save_them(tmp_path, lms, save):
    assert fill(tmp_path, SAVES[save](ROSTERS[lms]), grades_from(lms)).cells == ["8.5", "10", ""]


@pytest.mark.parametrize("lms", ROSTERS)
def test_semicolons_go_with_decimal_commas(tmp_path, lms):
    text = resaved(ROSTERS[lms], delimiter=";").replace("10.00", "10,00").replace(".50", ",50")
    assert fill(tmp_path, text, grades_from(lms)).cells == ["8,5", "10", ""]


def test_the_files_own_decimal_mark_wins(tmp_path):
    assert fill(tmp_path, resaved(MOODLE, delimiter=";"), grades_from("moodle")).cells[0] == "8.5"
    commas = MOODLE.replace("10.00", '"10,00"')
    assert fill(tmp_path, commas, grades_from("moodle")).cells[0] == "8,5"


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["张三", "李四"], "gbk"),
        (["Иван Петров", "Ольга Ким"], "cp1251"),
        (["Łukasz Wałęsa", "Paweł Dąb"], "cp1250"),
        (["Zoë O’Neil", "Émile Gonçalves", "Þór Sævar"], "cp1252"),
        *(([name], "cp1252") for name in ("José", "Zoë", "Niccolò Rossi", "Søren Kjær", "João")),
        (["山田 さくら", "佐藤 太郎"], "cp932"),
    ],
)
def test_windows_code_pages(tmp_path, names, encoding):
    data = "\n".join(["Name", *names]).encode(encoding)
    assert [person.name for person in load(tmp_path, data).people] == names


def test_a_moodle_worksheet_in_a_language_we_have_no_words_for(tmp_path):
    text = (
        "Tunniste,Koko nimi,Tila,Arvosana,Maksimi,Voi muuttaa,Palautettu,Arvioitu\n"
        'Osallistuja 731,Ana Rivera,Ok,,"10,00",Kyllä,"4. maaliskuuta 2026, 21:26",-\n'
    )
    assert fill(tmp_path, text, grades_from("moodle")).cells == ["8,5"]


def test_anonymous_marking_in_a_language_we_have_no_words_for(tmp_path):
    text = (
        "Tunniste,Tila,Arvosana,Maksimi,Voi muuttaa,Palautettu,Arvioitu\n"
        'Osallistuja 731,Palautettu,,"10,00",Kyllä,-,-\n'
        'Osallistuja 732,Luonnos (ei palautettu),,"10,00",Kyllä,-,-\n'
    )
    grades = [grade("Osallistuja", lms="moodle", lms_id=number) for number in ("731", "732")]
    filled = fill(tmp_path, text, grades)
    assert filled.cells == ["8,5", ""]
    assert "This is a draft" in filled.notices


def test_a_list_of_names_with_bare_commas(tmp_path):
    assert fill(tmp_path, "Name\nRivera, Ana\n", [grade("Ana Rivera")]).cells == ["17"]


TWO_LABS = "Student,ID,SIS User ID,Lab 1 (55),Lab 2 (56)\nPoints Possible,,,10,40\nAna,1,S1,3,\n"


@pytest.mark.parametrize("column", ["Lab 2", "lab  2", "Lab 2 (56)"])
def test_the_named_column_is_filled(tmp_path, column):
    assert fill(tmp_path, TWO_LABS, [grade("ana")], column).data.endswith(b"Ana,1,S1,34\n")


@pytest.mark.parametrize(
    ("data", "column", "cause"),
    [
        (TWO_LABS, None, r"'Lab 1 \(55\)' or 'Lab 2 \(56\)'. Name one with --column"),
        (TWO_LABS, "Lba 2", "Did you mean 'Lab 2'"),
        (TWO_LABS.replace("Lab 2", "Lab 1"), "Lab 1", "Name one"),
        (TWO_LABS.replace("40", '"1,000"'), "Lab 2", "'1,000'"),
        (PLAIN, "Email", "no grade column"),
        ("Name,Quiz,Project\nAna,,\n", None, "'Quiz' or 'Project'"),
        ("Student,ID,SIS User ID\nAna,1,S1\n", None, "no assignment column"),
        (CANVAS.replace("4822", "4821"), None, "lines 4 and 5"),
        (CANVAS.replace('"Okafor, Ben"', "Okafor, Ben"), None, "line 6 has 8 cells"),
        (PLAIN.replace("José", '"José'), None, "line 3 opens a quotation mark"),
        (BLACKBOARD.replace("10 Score] |71", "10 Letter] |71"), None, "display to Score"),
        (MOODLE.replace("Maximum Grade", "Scale"), None, "on a scale"),
        ("Ana Rivera\nBen Okafor\n", None, "no row of headings"),
        (MOODLE.replace("10.00", "", 1), None, "line 2 gives no maximum"),
        (MOODLE.partition("\n")[0], None, "no students"),
        ("Name,Email\n", None, "no students"),
        ("", None, "empty"),
        (b"PK\x03\x04", None, "Save or export the roster as CSV"),
    ],
)
def test_a_doubtful_roster_is_refused_with_the_cause(tmp_path, data, column, cause):
    with pytest.raises(InputError, match=cause):
        load(tmp_path, data, column)
