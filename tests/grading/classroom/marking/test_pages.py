"""Every link of the site leads to a page, whatever a course holds."""

import re
import tarfile
from html import unescape

from grading.classroom.course.merging import merge
from grading.classroom.course.opening import opened
from tests.grading.classroom.pretend import ONE, THREE, notebook
from tests.programs import ROOT


def crawl(marker):
    pages, waiting = {}, ["./"]
    while waiting:
        if (address := waiting.pop()) not in pages and not address.startswith("file?"):
            pages[address] = marker.open(address)
            waiting += map(unescape, re.findall(r'<a [^>]*href="(.*?)"', pages[address]))
    return " ".join(pages.values())


def test_a_course_full_of_accidents(term):
    files = {
        "ana_1_11_lab.ipynb": notebook(words="Yes"),
        "bo_LATE_2_12_lab.ipynb": notebook(earns=10, flagged=True),
        "bo_2_10_lab.ipynb": notebook(words="\x1b[31m\u202e"),
        "cy_3_13_lab.pdf": b"%PDF-1.4",
        "di_4_14_lab.ipynb": notebook(ONE),
        "ed_9_19_lab.ipynb": notebook(words="Who?"),
    }
    export = (
        "Student,ID,SIS User ID,Section,Lab (55),All (56)\nPoints Possible,,,,10,100\n"
        "Ana,1,U1,A,7,55\nBo,2,U2,A,,\nCy,3,U3,B,,\nDi,4,U4,B,EX,\nFay,5,U5,,9,"
    )
    policy = (
        "version = 1\n[late]\nmarked_late_percent = 10\n[term]\ncolumn = 'All'\n"
        f"[lessons.{THREE}]\ncolumn = 'Lab'"
    )
    term.run(term.put("week", files), roster=export, policy=policy)
    term.run(term.put("scan.pdf", b"%PDF-1.4 scan"))
    pat = term.marker()
    pat.add_item("Says why", 2)
    pat.give("ana", "Says why")
    site = crawl(pat)
    for words in ("Keep the 7 that the LMS has", "The term&#39;s total", "Who is", "no score"):
        assert words in site
    assert "\x1b" not in site and "\u202e" not in site

    for _ in range(12):
        if 'id="review"' in pat.open("review"):
            pat.submit("review", action="settle", typed="keep")
    assert "Nothing is left to review" in pat.open("review") and crawl(pat)


def test_a_course_of_the_release(term):
    with tarfile.open(ROOT / "tests" / "released" / "folders-1.tar.xz") as archive:
        term.put("term/course.sqlite3", archive.extractfile("canvas/course.sqlite3").read())
    copy = term.copy("sams")
    with opened(term.folder) as store:  # the two are upgraded apart, and are still one course
        said = merge(store, store.setup(), [copy.folder])
    assert said == ["Merged 0 new attempts and 0 new decisions."]
    assert "Compare the marks" in crawl(term.marker())
