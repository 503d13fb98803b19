"""Writes examples/term: three weeks of a made-up class, as Canvas would hand them over.

Usage: python tools/make_sample_term.py

The students are invented, and their code and words are model-written.
"""

import csv
import re
import shutil
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT))

from grading.catalog import load_lessons  # noqa: E402
from grading.submission.notebook_file import Cell  # noqa: E402
from grading.submission.written import PLACEHOLDER  # noqa: E402
from tests.lesson_cells import without_markers  # noqa: E402
from tests.submissions import cells_of, write_notebook  # noqa: E402

TERM = ROOT / "examples" / "term"
LESSONS = ["01_card", "02_comparing_cards", "03_deck"]
# Each week's answers of their own, by their names in benchmarks/answers. None is absent.
STUDENTS = {
    "Rivera, Ana": ["everything_in_init", "one_key_for_all", "deck_deque history_maxlen"],
    "Okafor, Bo": ["joker_test_not_called", "order_by_points", "class_level_list"],
    "Eze, Chidi": ["card_dataclass", "card_by_repr version_dataclass", "deck_cursor"],
    "Novak, Dara": ["card_try_int", "error_returned !version", "deck_deal_peeks !history !team"],
    "Levi, Eitan": ["long_way_round", "walks_the_order", "own_shuffle_and_counter copies_by_loop"],
    "Haddad, Farah": ["card_method_not_called", "validate_not_called", "short_with_generator"],
    "Petrov, Goran": ["str_prints", "twin_first", None],
    "Sato, Hana": [
        "try_the_number_first",
        "suit_tie_as_text",
        "own_shuffle_and_counter copies_by_loop",
    ],
}
WORDS = [
    [
        "The parts have names, so I write card.suit and not card[1]. A card can also have methods.",
        "It has methods.",
        "A class is faster than a list.",
        "it has methods",
        "Names for the parts, and the rules about cards live in one place.",
        "It has the methods!",
        "",
        "With a list I must remember which position is the rank. The class remembers it for me.",
    ],
    [
        "A warning is easy to miss, and the bad card would break something much later.",
        "It stops the program.",
        "The caller can catch an error. It cannot catch a print.",
        "it stops the program",
        "No bad card ever exists, so other code can trust every card.",
        "Because errors are red.",
        "It stops program.",
        "The traceback shows the line that made the bad card.",
    ],
    [
        "A Deck offers only what makes sense for cards, so a game cannot put a number in it.",
        "It has deal and shuffle.",
        "We can change how the cards are stored, and no game needs to change.",
        "",
        "The game says deck.deal() and need not know which end is the top.",
        "it has deal and shuffle",
        "",
        "A game says deck.deal() and need not know which end is the top.",
    ],
]


def answers_to(lesson: str) -> dict[str, dict[str, str]]:
    path = ROOT / "benchmarks" / "answers" / "development" / f"{lesson}.toml"
    answers = tomllib.loads(path.read_text(encoding="utf-8"))["answer"]
    return {answer["name"]: answer for answer in answers}


def notebook(lesson: str, choices: str, words: str) -> list[Cell]:
    """`!id` leaves an exercise undone. One that is not named gets the solution."""
    known, cells = answers_to(lesson), cells_of("lessons", lesson)
    solution = cells_of("solutions", lesson)
    for id, exercise in load_lessons(only=lesson)[lesson].exercises.items():
        defines = re.compile(rf"^(class|def) {exercise.answer}\b", re.MULTILINE)
        (index,) = [
            index
            for index, cell in enumerate(solution)
            if "BEGIN SOLUTION" in cell.source and defines.search(cell.source)
        ]
        own = {name: each for name, each in known.items() if each["exercise"] == id}
        named = [each["code"] for name, each in own.items() if name in choices.split()]
        code = named[0] if named else without_markers(solution[index].source)
        if f"!{id}" not in choices.split():
            cells[index] = Cell("code", re.sub(r" *# FAULT.*", "", code).strip())
    return [Cell(cell.kind, cell.source.replace(PLACEHOLDER, words)) for cell in cells]


def hand_in(week: int, number: int, lesson: int, cells: list[Cell], late: bool = False) -> None:
    name = re.sub(r"\W", "", list(STUDENTS)[number]).lower() + "_LATE" * late
    file = f"{name}_{4801 + number}_{week}{lesson}{700 + number}_{LESSONS[lesson]}.ipynb"
    write_notebook(TERM / f"week-{week}" / file, cells)


def main() -> None:
    for folder in TERM.glob("week-*"):
        shutil.rmtree(folder)
    for number, (student, weeks) in enumerate(STUDENTS.items()):
        for index, choices in enumerate(weeks):
            if choices is None:
                continue
            cells = notebook(LESSONS[index], choices, WORDS[index][number])
            if (student, index) == ("Haddad, Farah", 2):
                slip = ("def deal(self):", "def deal(self)")
                cells = [Cell(cell.kind, cell.source.replace(*slip)) for cell in cells]
            a_week_late = (student, index) == ("Petrov, Goran", 0)
            marked_late = (student, index) == ("Novak, Dara", 2)
            hand_in(index + 1 + a_week_late, number, index, cells, marked_late)
    with (TERM / "gradebook.csv").open("w", encoding="utf-8", newline="") as file:
        rows = csv.writer(file, lineterminator="\n")
        labs = ["Lab 1 (5511)", "Lab 2 (5512)", "Lab 3 (5513)", "Labs (5520)"]
        rows.writerow(["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *labs])
        rows.writerow(["    Points Possible", "", "", "", "", "10.00", "10.00", "10.00", "100.00"])
        for number, student in enumerate(STUDENTS):
            family, given = student.lower().split(", ")
            ids = [4801 + number, f"S{101 + number}", given[0] + family]
            rows.writerow([student, *ids, "Sec A", "", "", "", ""])


if __name__ == "__main__":
    main()
