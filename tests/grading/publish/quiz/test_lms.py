"""The files for Canvas and Moodle, read at the places where those importers look."""

import io
import re
from base64 import b64decode
from dataclasses import replace
from html import unescape
from xml.etree import ElementTree
from zipfile import ZipFile

from grading.practice.question import Choice, Listing, Question
from grading.publish.quiz import lms

CODE = 'def __lt__(a, *b):\n\n    return a < b[0] and "$1 & $2" != "\\n`]]>"\n*a) 1. GROUP'
SVG = '<svg xmlns="http://www.w3.org/2000/svg"><text>{} → ♥</text></svg>'
TRACE = Question(
    "trace",
    "What is `a<b`?",
    (Listing(CODE),),
    "`<b>`",
    "Since.",
    "",
    (Choice("`__x__`", False, "No."), Choice("`<b>`", True, "")),
)
PICTURE = replace(
    TRACE,
    prompt="Which?",
    choices=tuple(Choice(f'"a" → [{n}]', n == 0, "", SVG.format(n)) for n in range(2)),
)
WRITE = Question("write", "Write it.", (Listing("pass"),), "return a < 1", "So.", "")
POOLS = [[TRACE, replace(TRACE, prompt="Again?"), TRACE], [PICTURE], [WRITE]]


def shown(html):
    return unescape(re.sub(r"<[^<>]+>", "", html))


def code_in(html):
    lines = unescape(re.search("<pre>(.*?)</pre>", html, re.DOTALL)[1]).split("\n")
    return "\n".join(line[4:] for line in lines)


def test_canvas_picks_one_from_each_pool():
    package = ZipFile(io.BytesIO(lms.canvas_zip("Quiz: A & B", POOLS)))
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    listed = [file.get("href") for file in manifest.iterfind(".//{*}file")]
    assert set(listed) <= set(package.namelist())
    quiz = ElementTree.fromstring(package.read(listed[0]))
    assert quiz.find("{*}assessment").get("title") == "Quiz: A & B"
    groups = quiz.findall(".//{*}section/{*}section")
    assert [group.findtext(".//{*}selection_number") for group in groups] == ["1"] * 3
    (trace, _), (picture,), (write,) = (group.findall("{*}item") for group in groups)

    def right_choice(item):
        (scored,) = item.findall(".//{*}setvar/..")
        ident = scored.findtext(".//{*}varequal")
        return item.findtext(f".//{{*}}response_label[@ident='{ident}']//{{*}}mattext")

    assert code_in(trace.findtext(".//{*}mattext")) == CODE
    assert [shown(text.text) for text in trace.iterfind(".//{*}response_label//{*}mattext")] == [
        "__x__",
        "<b>",
    ]
    assert shown(right_choice(trace)) == "<b>"
    image = re.search(r'src="%24IMS-CC-FILEBASE%24/(.*?)"', right_choice(picture))[1]
    assert image in listed and package.read(image).decode() == SVG.format(0)
    assert write.findtext(".//{*}fieldentry") == "essay_question"
    assert "return a < 1" in shown(write.findtext("{*}itemfeedback//{*}mattext"))


def test_moodle_gets_a_category_for_each_pool():
    items = list(ElementTree.fromstring(lms.moodle_xml("Quiz: A/B", POOLS, "0042")))
    assert [item.get("type") for item in items] == [
        *("category", "multichoice", "multichoice"),
        *("category", "multichoice"),
        *("category", "essay"),
    ]
    assert items[3].findtext("category/text") == "$course$/top/Quiz: A//B (0042)/Question 02"
    trace, picture, write = items[1], items[4], items[6]
    assert code_in(trace.findtext("questiontext/text")) == CODE
    answers = {shown(a.findtext("text")): a.get("fraction") for a in trace.iterfind("answer")}
    assert answers == {"__x__": "0", "<b>": "100"}
    right = picture.find("answer[@fraction='100']")
    assert right.findtext("text") == (
        f'<img src="@@PLUGINFILE@@/{right.find("file").get("name")}" alt="&#34;a&#34; → [0]">'
    )
    assert b64decode(right.findtext("file")).decode() == SVG.format(0)
    assert "return a < 1" in shown(write.findtext("graderinfo/text"))
