"""`cardgrade quiz` makes papers that differ, and a key that fits them."""

import contextlib
import io
import re
from html import unescape

import pytest

from grading.catalog import built_in_names
from grading.families import families_of
from grading.publish.quiz.papers import Secret, plan
from tests.courses import cardgrade, table

FILES = ["canvas.zip", "key.csv", "key.html", "moodle.xml", "papers.html"]
SEED = 123456789123456789


def quiz(out, *arguments, expect=0):
    return cardgrade("quiz", *arguments, "--out", out, expect=expect)


def papers_in(out):
    return (out / "papers.html").read_text(encoding="utf-8").split('<article class="paper">')[1:]


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("quiz")
    quiz(folder, "03_deck", "--versions", 8, "--seed", SEED)
    return folder


def test_every_paper_is_different_and_has_its_answers_in_the_key(out):
    assert sorted(path.name for path in out.iterdir()) == FILES
    assert len({re.sub(r"Paper.{1,6}\d", "", paper) for paper in papers_in(out)}) == 8
    key = table(out / "key.csv")
    assert [(row["paper"], row["question"]) for row in key] == [
        (str(paper), str(question)) for paper in range(1, 9) for question in range(1, 6)
    ]
    assert all(row["answer"] for row in key)


def test_the_keys_letter_is_what_the_printed_code_prints(out):
    key = {(row["paper"], row["question"]): row["answer"] for row in table(out / "key.csv")}
    tried = 0
    for paper, page in enumerate(papers_in(out), start=1):
        for number, question in enumerate(page.split('class="question"')[1:], start=1):
            if "What does this code print?" in question:
                lines = re.findall(r"<span[^>]*>(.*?)</span>", question)
                with contextlib.redirect_stdout(io.StringIO()) as printed:
                    exec(unescape("\n".join(lines)), {})
                choices = dict(re.findall(r"<b>(\w)</b><div>(.*?)</div>", question))
                right = unescape(re.sub("</?code>", "", choices[key[str(paper), str(number)]]))
                assert right == printed.getvalue().strip()
                tried += 1
    assert tried >= 8


def test_only_the_key_holds_the_seed_and_it_makes_the_same_quiz(tmp_path):
    assert "guess" not in quiz(tmp_path / "a", "01_card", "--versions", 2)
    quiz(tmp_path / "b", "01_card", "--versions", 2)
    seed = re.search(r"--seed (\d+)", (tmp_path / "a" / "key.html").read_text("utf-8"))[1]
    quiz(tmp_path / "c", "01_card", "--versions", 2, "--seed", seed)
    assert papers_in(tmp_path / "b") != papers_in(tmp_path / "a") == papers_in(tmp_path / "c")
    for name in ("papers.html", "moodle.xml"):
        assert seed not in (tmp_path / "a" / name).read_text("utf-8")


def test_the_key_of_a_printed_quiz_is_never_written_over(tmp_path):
    assert "could guess" in quiz(tmp_path, "01_card", "--versions", 1, "--seed", 1)
    before = papers_in(tmp_path), (tmp_path / "key.csv").read_bytes()
    assert "key to another quiz" in quiz(tmp_path, "01_card", "--versions", 1, expect=2)
    assert (papers_in(tmp_path), (tmp_path / "key.csv").read_bytes()) == before
    quiz(tmp_path, "01_card", "--versions", 1, "--seed", 1)


def test_several_lessons_share_a_longer_quiz():
    names = ["01_card", "04_house", "08_dealer"]
    slots = plan([families_of(name) for name in names], 11, Secret(1, names))
    assert sorted(sum(slot.family.lesson == name for slot in slots) for name in names) == [3, 4, 4]
    assert len({slot.family for slot in slots}) == 11


@pytest.mark.parametrize("name", [name for name in built_in_names() if families_of(name)])
def test_a_family_that_is_asked_twice_takes_another_form(name):
    slots = plan([families_of(name)], 5, Secret(1, [name]))
    assert len({slot.family.question(0, slot.shape) for slot in slots}) == 5


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["03_dek"], "Did you mean '03_deck'"),
        (["13_your_game"], "give --course"),
        (["03_deck", "--versions", 0], "--versions"),
        (["03_deck", "--versions", 2, "--course", "term"], "not both"),
    ],
)
def test_what_cannot_be_made_is_refused(tmp_path, arguments, cause):
    assert cause in quiz(tmp_path / "out", *arguments, expect=2)
    assert not (tmp_path / "out").exists()
