import pytest

from grading.exercises.lesson_05_house_of_cards import LESSON
from tests.lesson_cells import cell_defining, rewritten
from tests.programs import assert_diagnosed, assert_full_marks, check_program

NAME = "05_house_of_cards"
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

ADD = "points = self.houses[suit].add(self.card)"
STRAY = 'self.houses["hearts" if suit == "clubs" else "clubs"].add(self.card)'
DEAL = "self.card = self._deck.deal()"
LOST = 'if self._all_closed():\n            self.status = "lost"\n'
WON = 'if len(self._deck) == 0:\n            self.status = "won"\n'
OVER = '        if self.status != "playing":\n            raise ValueError("The game is over.")\n'
NEW_HOUSES = """        self.houses = {}
        for suit in SUITS:
            self.houses[suit] = House(suit)
"""
WRONG_GAMES = [
    ("houses_in_a_list", {NEW_HOUSES: "        self.houses = [House(s) for s in SUITS]\n"}),
    (
        "one_house_for_all",
        {NEW_HOUSES: "        self.houses = dict.fromkeys(SUITS, House(SUITS[0]))\n"},
    ),
    (
        "shared_houses",
        {"        self.houses = {}\n": "", "Cards:\n": "Cards:\n    houses = {}\n"},
    ),
    ("makes_its_own_deck", {"self._deck = deck": "self._deck = deck = Deck()"}),
    (
        "looking_deals",
        {
            "        self.card = deck.deal()\n": "",
            "    def place": "    @property\n    def card(self):\n"
            "        return self._deck.deal()\n\n    def place",
        },
    ),
    (
        "goes_round_the_house",
        {ADD: "points = 0\n        self.houses[suit].cards.append(self.card)"},
    ),
    ("adds_twice", {"+= points": "+= self.houses[suit].add(self.card)"}),
    ("places_the_next_card", {".add(self.card)": ".add(self._deck.deal())"}),
    ("card_stays", {DEAL: "card = self._deck.deal()"}),
    ("returns_the_score", {"return points": "return self.score"}),
    ("returns_nothing", {"        return points\n": ""}),
    ("score_replaced", {"self.score += points": "self.score = points"}),
    (
        "wins_too_early",
        {DEAL: f'{DEAL}\n            if not self._deck:\n                self.status = "won"'},
    ),
    ("deals_from_empty_deck", {"len(self._deck) == 0": "self._deck == []"}),
    ("loses_too_early", {"if self._all_closed()": "if self.houses[suit].is_closed()"}),
    ("loses_too_early", {"        return True": "            return True"}),
    ("wins_with_all_closed", {LOST: WON, f"el{WON}": f"el{LOST}"}),
    ("card_after_the_end", {'"lost"\n            self.card = None': '"lost"'}),
    (
        "refused_move_uses_a_card",
        {
            ADD: "card, self.card = self.card, self._deck.deal() if self._deck else None\n"
            "        points = self.houses[suit].add(card)",
            "len(self._deck) == 0": "self.card is None",
            DEAL + "\n": "pass\n",
        },
    ),
    ("key_error", {"suit not in self.houses": "not suit"}),
    ("plays_on", {OVER: ""}),
    ("private_state", {"self.score = 0": "self._score = 0", "self.score +=": "self._score +="}),
    ("house_without_suit", {"House(suit)": "House()"}),
    ("deck_not_kept", {"        self._deck = deck\n": ""}),
    ("asks_the_keys", {".values()": ""}),
    ("values_not_called", {".values()": ".values"}),
    ("or_with_bare_text", {'!= "playing"': '== "won" or "lost"'}),
    ("last_move_returns_nothing", {"        return points": "            return points"}),
    ("scores_the_card", {"+= points": "+= self.card.points"}),
    ("ending_not_stored", {'status = "won"': 'status == "won"'}),
    ("ending_not_stored", {'self.status = "lost"': 'status = "lost"'}),
    ("ending_not_stored", {'self.status = "won"': 'return "won"'}),
    ("never_ends", {'self.status = "won"': "pass", 'self.status = "lost"': "pass"}),
    ("error_not_raised", {'raise ValueError("There': 'return ValueError("There'}),
    (
        "error_caught_inside",
        {ADD: f"try:\n            {ADD}\n        except ValueError:\n            return 0"},
    ),
    ("parentheses_left_off", {"not house.is_closed()": "not house.is_closed"}),
]
WRONG = [
    *[("game", mistake, changes) for mistake, changes in WRONG_GAMES],
    ("deck_each", "one_deck_for_all", {"= Deck()": "= deck", "= {}": "= {}\n    deck = Deck()"}),
    ("deck_each", "class_for_deck", {"Deck()": "Deck"}),
    ("deck_each", "list_for_dictionary", {"{}": "[]"}),
    ("deck_each", "stops_after_one_name", {"    return": "        return"}),
    ("all_empty", "values_not_called", {".values()": ".values"}),
    ("all_empty", "deck_compared_with_list", {"len(deck) > 0": "deck != []"}),
    ("next_card", "deck_compared_with_list", {"len(deck) == 0": "deck == []"}),
    ("next_card", "deal_not_called", {"deal()": "deal"}),
    ("next_card", "deals_twice", {"    return deck": "    deck.deal()\n    return deck"}),
    ("all_empty", "asks_one_deck", {"    return True": "        return True"}),
    ("all_empty", "measures_the_keys", {".values()": ""}),
]


@pytest.mark.parametrize(("exercise", "code"), CORRECT, ids=[id for id, _ in CORRECT])
def test_correct_work_gets_full_marks(exercise, code):
    assert_full_marks(NAME, exercise, code)


@pytest.mark.parametrize(("exercise", "mistake", "changes"), WRONG, ids=[w[1] for w in WRONG])
def test_each_mistake_is_diagnosed(exercise, mistake, changes):
    assert_diagnosed(NAME, exercise, rewritten(SOLVED[exercise], changes), mistake)


@pytest.mark.parametrize("seed", range(4))
def test_shuffling_is_caught_at_the_first_card_whatever_the_seed(seed):
    code = rewritten(SOLVED["game"], {"_deck = deck": "_deck = deck\n        deck.shuffle()"})
    first = next(c for c in check_program(NAME, "game", code, seed).checks if c.failure)
    assert (first.id, first.failure.diagnosis.id) == ("turns_up_a_card", "shuffles_the_deck")


def test_every_known_mistake_has_a_wrong_program():
    known = {mistake.id for each in LESSON.exercises.values() for mistake in each.mistakes}
    assert known - {"shuffles_the_deck"} <= {mistake for _, mistake, _ in WRONG}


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
    starter = cell_defining(LESSON.exercises[exercise].answer, NAME, "lessons")
    assert not check_program(NAME, exercise, starter).started


def test_the_lesson_is_worth_20_points():
    assert sum(check_program(NAME, id, code).score for id, code in SOLVED.items()) == 20


def test_a_card_on_a_second_house_is_shown_without_a_comprehension():
    code = rewritten(SOLVED["game"], {ADD: f"{ADD}\n        {STRAY}"})
    first = next(c for c in check_program(NAME, "game", code).checks if c.failure)
    assert first.id == "places_the_card"
    assert "for each in SUITS:" in first.failure.example
