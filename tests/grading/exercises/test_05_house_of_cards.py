import pytest

from grading.catalog import find_lesson
from tests.lesson_cells import cell_defining, rewritten
from tests.programs import ROOT, assert_diagnosed, assert_full_marks, check_program

NAME = "05_house_of_cards"
LESSON = find_lesson(NAME, ROOT)
SOLVED = {id: cell_defining(each.answer, NAME) for id, each in LESSON.exercises.items()}

ALL_DERIVED = """
class HouseOfCards:
    def __init__(self, deck):
        self._cards, self._earned = list(deck), []
        self.houses = {suit: House(suit) for suit in reversed(SUITS)}
    @property
    def score(self):
        return sum(self._earned)
    @property
    def status(self):
        if all(house.is_closed() for house in self.houses.values()):
            return "lost"
        return "won" if len(self._earned) == len(self._cards) else "playing"
    @property
    def card(self):
        return self._cards[len(self._earned)] if self.status == "playing" else None
    def place(self, suit):
        if self.card is None or suit not in SUITS or self.houses[suit].is_closed():
            raise ValueError(suit)
        self._earned.append(self.houses[suit].add(self.card))
        return self._earned[-1]
"""
DATACLASS_ASKING_FORGIVENESS = """
from dataclasses import dataclass
class BadMove(ValueError):
    pass
@dataclass
class HouseOfCards:
    deck: Deck
    score: int = 0
    status: str = "playing"
    def __post_init__(self):
        self.houses = dict(zip(SUITS, map(House, SUITS)))
        self.card = self.deck.deal()
    def place(self, suit):
        if self.status in ("won", "lost"):
            raise BadMove
        try:
            earned = self.houses[suit].add(self.card)
        except KeyError:
            raise BadMove from None
        self.score += earned
        try:
            self.card = self.deck.deal()
        except IndexError:
            self.card, self.status = None, "won"
        if sum(h.is_closed() for h in self.houses.values()) == 4:
            self.card, self.status = None, "lost"
        return earned
"""
SLOTS_AND_READ_ONLY = """
from types import MappingProxyType
class HouseOfCards:
    __slots__ = ("houses", "card", "score", "status", "_rest", "_open")
    def __init__(self, cards):
        self._rest, self._open = iter(cards), set(SUITS)
        self.houses = MappingProxyType({s: House(s) for s in SUITS})
        self.card, self.score, self.status = next(self._rest), 0, "playing"
    def place(self, where):
        if not self.card or where not in self._open:
            raise ValueError("no")
        points = self.houses[where].add(self.card)
        self.score = self.score + points
        if self.houses[where].is_closed():
            self._open.remove(where)
        self.card = next(self._rest, None) if self._open else None
        if self.card is None:
            self.status = "won" if self._open else "lost"
        return points
"""
CORRECT = [
    *SOLVED.items(),
    ("game", ALL_DERIVED),
    ("game", DATACLASS_ASKING_FORGIVENESS),
    ("game", SLOTS_AND_READ_ONLY),
    ("deck_each", "deck_each = lambda names: {name: Deck() for name in names}"),
    ("all_empty", "def all_empty(decks): return not any(decks[name] for name in decks)"),
    ("next_card", "def next_card(deck):\n try: return deck.deal()\n except IndexError: pass"),
]

ADD = "scored = self.houses[suit].add(self.card)"
STRAY = 'self.houses["hearts" if suit == "clubs" else "clubs"].add(self.card)'
OVER = '        if self.status != "playing":\n            raise ValueError("The game is over.")\n'
WRONG_GAMES = [
    ("repair_indentation", {"        return True": "            return True"}),
    ("attribute_not_stored", {'self.status = "lost"': 'status = "lost"'}),
    ("first_difference", {'self.status = "won"': 'return "won"'}),
    ("parentheses_left_off", {"not house.is_closed()": "not house.is_closed"}),
]
WRONG = [
    *[("game", mistake, changes) for mistake, changes in WRONG_GAMES],
]


@pytest.mark.parametrize(("exercise", "code"), CORRECT, ids=[id for id, _ in CORRECT])
def test_correct_work_gets_full_marks(exercise, code):
    assert_full_marks(NAME, exercise, code)


@pytest.mark.parametrize(("exercise", "mistake", "changes"), WRONG, ids=[w[1] for w in WRONG])
def test_other_wrong_answers_get_their_diagnosis(exercise, mistake, changes):
    assert_diagnosed(NAME, exercise, rewritten(SOLVED[exercise], changes), mistake)


@pytest.mark.parametrize("seed", range(4))
def test_shuffling_is_caught_at_the_first_card_whatever_the_seed(seed):
    code = rewritten(SOLVED["game"], {"_deck = deck": "_deck = deck\n        deck.shuffle()"})
    first = next(c for c in check_program(NAME, "game", code, seed).checks if c.failure)
    assert (first.id, first.failure.diagnosis.id) == ("turns_up_a_card", "shuffles_the_deck")


def test_stages_not_reached_are_neutral():
    code = SOLVED["game"].partition(OVER)[0] + "        ...\n"
    statuses = [check.status for check in check_program(NAME, "game", code).checks]
    assert statuses == ["passed"] * 3 + ["not_started"] * 13


@pytest.mark.parametrize("body", ["return 0", "raise ValueError"])
def test_a_place_that_does_no_work_earns_nothing(body):
    code = SOLVED["game"].partition(OVER)[0] + f"        {body}\n"
    passed = [c.id for c in check_program(NAME, "game", code).checks if c.status == "passed"]
    assert passed == ["starts_playing", "four_houses", "turns_up_a_card"]


@pytest.mark.parametrize(
    ("exercise", "code"),
    [
        ("deck_each", "def deck_each(names): return {'Ada': Deck(), 'Bo': Deck()}"),
        ("all_empty", "def all_empty(decks): return True"),
        ("next_card", "def next_card(deck): return None"),
    ],
)
def test_fixed_answers_earn_nothing(exercise, code):
    assert check_program(NAME, exercise, code).score == 0


@pytest.mark.parametrize("exercise", SOLVED)
def test_the_starter_is_not_started(exercise):
    found = LESSON.exercises[exercise]
    starter = found.starter or cell_defining(found.answer, NAME, "lessons")
    assert not check_program(NAME, exercise, starter).started


def test_the_lesson_is_worth_20_marks():
    assert sum(check_program(NAME, id, code).score for id, code in SOLVED.items()) == 20


def test_a_card_on_a_second_house_is_shown_without_a_comprehension():
    code = rewritten(SOLVED["game"], {ADD: f"{ADD}\n        {STRAY}"})
    first = next(c for c in check_program(NAME, "game", code).checks if c.failure)
    assert first.id == "places_the_card"
    assert "for other in SUITS:" in first.failure.example
