"""A fault in a student's class is shown with their line, and the game goes on once it is mended."""

import linecache
import sys
from types import ModuleType

import pytest

from cardlib import parse_cards
from cardlib.ui import play_blackjack, play_deck, play_house_of_cards, tutor
from tests.cardlib.ui.player import labelled, place, press, text

CARDS = parse_cards("AS KD QC 2H 3H")
HOUSE = """class House:
    def __init__(self, suit):
        self.suit = suit
        self._cards = []

    @property
    def cards(self):
        return list(self._cards)

    @property
    def total(self):
        return sum(card.points for card in self._cards)

    def is_closed(self):
        return self.total > 31

    def add(self, card):
        if self.is_closed():
            raise ValueError("closed")
        self._cards.append(card)
        points = 0
        if self.total == 31:
            self._cards = []
            points = {"spades": 10, "clubs": 20, "diamonds": 30, "hearts": 40}[self.suit]
        return points
"""
NO_RETURN = HOUSE.replace("        return points\n", "")
PROPERTY = HOUSE.replace("    def is_c", "    @property\n    def is_c").replace(
    "_closed():", "_closed:"
)


@pytest.fixture
def run(monkeypatch):
    """Runs a cell in a notebook that has no lesson yet, and gives the notebook's module."""
    notebook = ModuleType("notebook")
    monkeypatch.setitem(sys.modules, "notebook", notebook)
    monkeypatch.setattr(tutor, "_tutors", [])

    def run_cell(cell):
        name = f"<cell {hash(cell)}>"
        monkeypatch.setitem(linecache.cache, name, (0, None, cell.splitlines(True), name))
        exec(compile(cell, name, "exec"), vars(notebook))
        return notebook

    return run_cell


@pytest.mark.parametrize(
    ("cell", "line"),
    [
        (NO_RETURN, "House.add, line 17 def add(self, card):"),
        (PROPERTY, "House.is_closed, line 15 def is_closed(self):"),
        (HOUSE.replace("list(self._cards)", "self.crads"), "House.cards, line 8 return self.crads"),
        (HOUSE.replace("return list(", "list("), "House.cards, line 7 def cards(self):"),
        (HOUSE.replace("add(self, card)", "add(card)"), "House.add, line 17 def add(card):"),
        (HOUSE.replace("@property\n    def total", "def total"), "House.total, line 10 def total"),
        (HOUSE.replace("def cards", "def card"), "House, line 1 class House:"),
        (HOUSE.replace("__init__", "_init_"), "House, line 1 class House:"),
        (
            HOUSE.replace("def total", "def t").replace("self.suit = suit", "self.total = None"),
            "House.__init__, line 3 self.total = None",
        ),
    ],
    ids=range(9),
)
def test_the_members_line_is_shown(run, cell, line):
    table = play_house_of_cards(deck=CARDS, house_class=run(cell).House)
    place(table, "hearts")
    assert line in text(table)


@pytest.mark.parametrize(("cell", "said"), [(NO_RETURN, "return"), (PROPERTY, "@property")])
def test_a_lesson_adds_its_diagnosis(run, cell, said):
    run("from grading import lesson\ncheck = lesson('04_house')")
    table = play_house_of_cards(deck=CARDS, house_class=run(cell).House)
    place(table, "hearts")
    problem = table._watch.last.problem
    assert said in problem.advice
    assert problem.advice.replace("`", "") in text(table)
    assert problem.lines


@pytest.mark.parametrize(
    "line", ["self.cards.append(card)", "self._cards + [card]", "cards = [card]", "pass"]
)
def test_a_card_that_never_reaches_the_house_is_a_problem_and_no_move(run, line):
    house = run(HOUSE.replace("self._cards.append(card)", line)).House
    table = play_house_of_cards(deck=CARDS, house_class=house)
    place(table, "hearts")
    assert "House.add did not put A♠ on the hearts house" in text(table)
    assert "House.add, line 17" in text(table)
    assert "empties" not in text(table)


def test_a_game_that_uses_another_house_is_a_problem_too(run):
    game = run(
        "from cardlib import HouseOfCards\nclass Mine(HouseOfCards):\n"
        "    def place(self, suit):\n        return super().place('clubs')"
    ).Mine
    table = play_house_of_cards(deck=CARDS, game_class=game)
    place(table, "clubs", "hearts")
    assert "Mine.place did not put K♦ on the hearts house" in text(table)


def test_a_diagnosis_of_another_member_is_left_out(run):
    tutor.register(lambda kind: [tutor.Advice("`cards` leaks.", ("cards", 8, "return cards"))])
    table = play_house_of_cards(deck=CARDS, house_class=run(NO_RETURN).House)
    place(table, "hearts")
    assert "leaks" not in text(table)
    assert "def add(self, card):" in text(table)


def test_the_same_cards_and_moves_are_tried_on_the_mended_house(run):
    table = play_house_of_cards(
        deck=CARDS, house_class=run(HOUSE.replace("points = {", "1 / 0; {")).House
    )
    assert labelled(table, "Try again") == []
    place(table, "hearts", "hearts", "hearts")
    run(PROPERTY)  # worse: it fails before the first move, and the moves must not be lost
    press(table, "Try again")
    assert "is_closed" in text(table)
    run(HOUSE)
    press(table, "Try again")
    assert repr(table) == "<House of Cards table: 2♥ to place, 1 left, score 40>"


def test_a_mended_dealer_bot_rule_or_deck_is_tried_too(run):
    cell = """import cardlib
class Dealer(cardlib.Dealer):
    def wants_card(self, upcard): return BODY
class Bot(cardlib.Player):
    def wants_card(self, upcard): return BODY
class Rule:
    def apply(self, house, card): return BODY
class Deck(cardlib.Deck):
    def deal(self): return BODY or super().deal()
"""
    old = run(cell.replace("BODY", "1 / 0"))
    cards = parse_cards("KS 2S 3S QS 4S 5S JS")
    tables = [
        play_blackjack(["Ana"], deck=cards, dealer_class=old.Dealer),
        play_blackjack(["Ana", old.Bot("Bo")], deck=cards),
        play_house_of_cards(deck=cards, extra_rules=[old.Rule()]),
        play_deck(old.Deck),
    ]
    for table, move in zip(tables, ["Stand", "Stand", "Place on clubs", "Deal"], strict=True):
        press(table, move)
        assert "ZeroDivisionError" in repr(table)
    run(cell.replace("BODY", "None"))
    for table in tables:
        press(table, "Try again")
    assert list(map(repr, tables)) == [
        "<Blackjack table: dealer 12, Ana win>",
        "<Blackjack table: dealer 18, Ana win, Bo lose>",
        "<House of Cards table: 2♠ to place, 5 left, score 0>",
        "<Deck table: 51 left, 1 dealt, last 2♠>",
    ]
