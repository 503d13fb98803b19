"""The marking server: who may use it, and that the files follow the marks."""

import re
import time
from urllib.parse import urlsplit

from tests.courses import Marker, cardgrade, marking
from tests.grading.classroom.pretend import QUESTION, THREE, notebook

ANSWERS = f"answer?lesson={THREE}&question={QUESTION[THREE]}"
SCRIPT = "<script>alert(1)</script>"


def wait_until(is_so):
    deadline = time.monotonic() + 120
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.2)


def test_the_files_follow_while_it_runs_and_it_says_when_they_cannot(term):
    term.add_class([notebook(flagged=True, earns=16), notebook()])
    with marking(term.folder) as address:
        pat = Marker(address)
        pat.open("review")
        blocker = term.put("term/.cardgrade-draft", "a file where a folder must go")
        pat.submit("review", score=19, comment="A colon.")
        wait_until(lambda: "are out of date" in pat.open(""))
        assert term.row("s1") == "16/20 review"
        blocker.unlink()
        pat.send("undo")
        pat.send("redo")
        wait_until(lambda: "are out of date" not in pat.open(""))
        assert term.row("s1") == "19/20 graded"
        pat.send("undo")
    assert term.row("s1") == "16/20 review"


def test_the_results_of_out_can_be_marked_and_a_file_downloaded(term):
    term.mode, work = "--out", notebook(flagged=True)
    term.run(week := term.put("week", {"ana.ipynb": work}))
    with marking(term.folder) as address:
        pat = Marker(address)
        link = re.search(r'href="(file.*?)"', pat.open("review"))[1]
        pat.submit("review", score=3, comment="By hand.")
        assert pat.open(link) == work.decode() and "ana.ipynb" in str(pat.headers)
        pat.send("marker", hide="yes")
        assert pat.open(link) and "work.ipynb" in str(pat.headers)
        said = cardgrade("mark", term.folder, "--port", urlsplit(address).port, expect=2)
        assert "Cannot serve on port" in said
    term.run(week)
    assert term.row("ana") == "3/20 graded"


def test_text_stays_text_and_other_sites_are_refused(term):
    work = {
        "ana.ipynb": notebook(words=f"Not sure {SCRIPT}", note=SCRIPT, flagged=True),
        "bo.ipynb": notebook(words="Yes", flagged=True),
    }
    term.run(term.put("week", work))
    with marking(term.folder) as address:
        nobody = Marker(address, "")
        assert "Who is marking?" in nobody.open(ANSWERS)
        assert "Type your name" in nobody.submit("mark", action="zero") and nobody.status == 400

        pat = Marker(address, SCRIPT)
        pat.open("review")
        pat.submit(r"line-[\w-]+", line=1, text=SCRIPT)
        pat.open(f"shares?lesson={THREE}")
        pat.submit("split", markers=SCRIPT, by="question")
        pat.open(ANSWERS)
        pat.submit("new-item", text=SCRIPT, points="1")
        item = pat.button("alert")
        pat.submit("mark", action=item, comment=SCRIPT)
        alike = f"{ANSWERS.replace('answer', 'consistency')}&item={item.split()[1]}"
        design = f"answer?lesson={THREE}&question=whole-code"
        for page in (pat.page, *map(pat.open, ("review", alike, design, f"shares?lesson={THREE}"))):
            assert "<script>" not in page and "&lt;script&gt;" in page
        assert "default-src 'none'" in pat.headers["Content-Security-Policy"]

        pat.submit("hide", hide="yes")
        pages = map(pat.open, ("review", "causes", ANSWERS, alike, f"everyone?lesson={THREE}"))
        assert re.findall(r".{20}\b(?:ana|bo)\b", "".join(pages)) == []

        for headers in (
            {"Origin": "http://other.example"},
            {"Origin": "null"},
            {"Host": "other.example"},
        ):
            pat.open("undo", {}, headers)
            assert pat.status == 403
        stranger = Marker(address[:-1] + "x/")
        assert "address that" in stranger.open("review") and stranger.status == 403
        assert "not a page of this site" in pat.send("marker", back="//other.example")
        assert "no such lesson" in pat.open("answer?lesson=99") and pat.status == 404
    for page in ("feedback/ana.html", "report.html"):
        assert "<script>" not in term.read(page)
    assert "&lt;script&gt;" in term.read("feedback/ana.html")
