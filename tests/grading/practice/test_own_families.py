"""An instructor's families, in an exercise file."""

import shutil

import pytest

from grading.errors import InputError
from grading.families import families_of, families_up_to
from grading.publish.release.notebooks import publish
from tests.programs import ROOT

FILE = """\
from grading import family

@family({lesson!r})
def mine(draw):
    return {question}
"""
SUM = 'draw.trace(f"print({draw.randint(3, 99)} `+|*` 2)", "Look at the sign.")'


def exercise_file(folder, question=SUM, lesson="03_deck"):
    path = folder / "03_deck_checks.py"
    path.write_text(FILE.format(lesson=lesson, question=question), encoding="utf-8")
    return path


def test_a_family_joins_its_lesson_and_later_lessons_review_it(tmp_path):
    path = exercise_file(tmp_path)
    *kit, mine = families_of("03_deck", [path])
    assert kit == families_of("03_deck")
    assert len(mine.question(1).choices) == 2
    assert families_of("04_house", [path]) == families_of("04_house")
    assert "03_deck/mine" in [family.id for family in families_up_to("04_house", tmp_path)]
    earlier = {family.lesson for family in families_up_to("02_comparing_cards", tmp_path)}
    assert earlier == {"01_card", "02_comparing_cards"}


def test_a_lesson_of_ones_own_has_only_its_own_families(tmp_path):
    own = (ROOT / "examples" / "chips" / "chips_checks.py").read_text(encoding="utf-8")
    own += FILE.format(lesson="chips", question=SUM)
    (tmp_path / "chips_checks.py").write_text(own, encoding="utf-8")
    assert [family.id for family in families_up_to("chips", tmp_path)] == ["chips/mine"]


def test_the_manuals_family_makes_questions(tmp_path):
    manual = (ROOT / "docs" / "authoring.md").read_text(encoding="utf-8")
    path = tmp_path / "mine.py"
    path.write_text(manual.split("```python\n")[-1].split("```")[0], encoding="utf-8")
    mine = families_of("03_deck", [path])[-1]
    assert mine not in families_of("03_deck")
    assert len({mine.question(seed).answer for seed in range(20)}) > 10


def test_release_hands_out_a_sound_family_and_refuses_a_broken_one(tmp_path):
    shutil.copy(ROOT / "solutions" / "03_deck.ipynb", tmp_path)
    exercise_file(tmp_path, "draw.trace('print(1)')")
    with pytest.raises(InputError, match="03_deck/mine"):
        publish(tmp_path, tmp_path / "out", [])
    exercise_file(tmp_path)
    assert tmp_path / "out" / "03_deck_checks.py" in publish(tmp_path, tmp_path / "out", [])


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("None", "must return a question"),
        ("draw.nothing()", "AttributeError"),
        ("draw.trace('print(1 `+|*` 2)')", "1 forks and 0 sentences"),
        ("draw.trace('print(2 `+|*` 2)', 'Why.')", "must give a different result"),
        ("draw.trace('print(2 `+|*`)', 'Why.')", "SyntaxError"),
        ("draw.picture('a = `b|1`', 'Why.')", "name 'b' is not defined"),
        ("draw.find('', 'a = `1|2`\\nb = `1|2`', 'a', 'A.', 'B.')", "must fail with each fork"),
        ("draw.tell_apart('a = `1|2`', ['3'], 'Why.')", "no example tells apart"),
        ("draw.write('', 'a = 1', ['a'])", "must end with a class"),
    ],
)
def test_a_broken_family_is_named_with_the_cause(tmp_path, question, said):
    mine = families_of("03_deck", [exercise_file(tmp_path, question)])[-1]
    with pytest.raises(InputError, match=f"03_deck/mine.*{said}"):
        mine.question(0)


def test_a_misspelt_lesson_is_refused(tmp_path):
    with pytest.raises(InputError, match="Did you mean '03_deck'"):
        families_of("03_deck", [exercise_file(tmp_path, lesson="3_deck")])
