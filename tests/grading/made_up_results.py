"""Results for made-up students, built without running any checks."""

import random

from grading.results import (
    CardRow,
    CheckResult,
    Diagnosis,
    ExerciseResult,
    Failure,
    Grade,
    Run,
    SourceLine,
)

HOSTILE = '<script>alert("x")</script> [red]:smile: \x1b[2J\x00\ud800\u202e {{ 7*7 }}'
TITLES = {"01_card": "Your first class: Card", "03_deck": "A deck of cards"}
NAMES = ["Ana Rivera", "张三", "Noor Haddad", "Émile Roux", "Kofi Mensah", "Mei Tan", "Sam O'Neil"]

DECK_CODE = '''class Deck:
    cards = []

    def __init__(self, cards=None, jokers=False):
        """Start with the given cards,
        or with one of each."""
        if cards is None:
            for suit in SUITS:
                for rank in RANKS:
                    self.cards.append(Card(rank, suit))
        else:
            self.cards.extend(cards)

    def __len__(self):
        return len(self.cards)  # cards left

    def deal(self):
        if len(self.cards) == 0:
            raise IndexError("The deck is empty")
        return self.cards.pop(0)
'''


def shared_list():
    return Failure(
        example=[
            "first, second = Deck(), Deck()",
            "first.deal()",
            "len(second)        # expected 52, got 51",
        ],
        expected="52",
        got="51",
        diagnosis=Diagnosis(
            "shared-list",
            "Every deck shares one list",
            "Dealing from one deck changed the other, so both hold the same list.",
            SourceLine(2, "    cards = []"),
        ),
        hints=["Where is the list made?", "What runs once for each new `Deck`?"],
    )


def crash():
    return Failure(
        example=['deck = Deck(parse_cards("AS KH 7D"))', "deck.deal()"],
        message="`IndexError: pop from empty list`",
        trace=[SourceLine(20, "        return self.cards.pop(0)", "deal")],
        cards=[CardRow("The deck", "AS KH 7D")],
    )


def stray_space():
    return Failure(
        example=["str(Card('10', 'hearts'))  # expected '10♥', got '10 ♥'"],
        expected="'10♥'",
        got="'10 ♥'",
        cards=[CardRow("The card", "10H")],
        diagnosis=Diagnosis("space", "A space in `str`", "There is a space before the suit."),
    )


def check(title, failure=None, points=1, **fields):
    status = fields.pop("status", "failed" if failure else "passed")
    return CheckResult(title.lower(), title, points, status, failure, **fields)


def deck(shared=True, crashes=False, shuffles=False):
    checks = [
        check("A new deck holds 52 different cards"),
        check("len() counts the cards left"),
        check("Each deck has its own cards", shared_list() if shared else None),
        check("deal() hands out the top card", crash() if crashes else None),
        check("Shuffling keeps every card")
        if shuffles
        else check("Shuffling keeps every card", status="not_started", waiting_for="shuffle()"),
    ]
    return ExerciseResult("deck", "Deck", checks, DECK_CODE)


def label(right=False):
    checks = [check("A card prints as 10♥", None if right else stray_space(), points=2)]
    return ExerciseResult("label", "A card's label", checks, "def label(card):\n    return 1")


def unstarted():
    titles = ["A pile starts empty", "add() puts a card on top"]
    checks = [check(title, status="not_started", waiting_for="Pile") for title in titles]
    return ExerciseResult("pile", "Pile", checks)


def hostile():
    line = SourceLine(1, HOSTILE, HOSTILE)
    diagnosis = Diagnosis(HOSTILE, HOSTILE, f"`{HOSTILE}`", line)
    rows = [CardRow(HOSTILE, "AS"), CardRow("junk", HOSTILE)]
    failure = Failure(
        [HOSTILE], repr(HOSTILE), repr(HOSTILE + " "), HOSTILE, [line], rows, diagnosis, [HOSTILE]
    )
    checks = [check(HOSTILE, failure), check("B", status="not_started", waiting_for=HOSTILE)]
    return ExerciseResult(HOSTILE, HOSTILE, checks, HOSTILE, notes=[diagnosis])


def grade(student, *exercises, lesson="03_deck", status="graded", **fields):
    score = sum(each.score for each in exercises) if exercises else None
    possible = sum(each.max_score for each in exercises) or 7
    fields = {"score": score, "max_score": possible, **fields}
    return Grade(student, lesson, status, exercises=list(exercises), **fields)


def run_of(*grades, **fields):
    return Run(list(grades), TITLES, **fields)


def made_up_class(size, lessons=("03_deck",)):
    rng = random.Random(size)
    grades = []
    for index in range(size):
        student, name = f"s{index:04}", NAMES[index % len(NAMES)]
        for lesson in lessons:
            about = {"lesson": lesson, "name": name, "file": f"week3.zip/{student}/lab.ipynb"}
            work = deck(rng.random() < 0.4, rng.random() < 0.2, rng.random() < 0.8)
            row = grade(student, label(rng.random() < 0.7), work, **about)
            row.submitted_at = "2026-03-04T21:26:05-05:00"
            if index % 60 == 2:
                row.status, row.notes = "review", ["`Deck` is defined twice; the last one counts."]
            elif index % 60 == 4:
                row = grade(student, status="unreadable", notes=["This is a PDF."], **about)
            elif index % 60 == 5:
                row = grade(student, status="missing", lesson=lesson, name=name)
            elif index % 30 == 6:
                row.score, row.notes = row.score * 0.9, ["One day late: 10% off."]
            grades.append(row)
    return run_of(*grades, notices=["The latest of several attempts counts."])
