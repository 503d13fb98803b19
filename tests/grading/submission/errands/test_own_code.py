"""Questions on a student's code can be answered from the paper, and the key is right."""

import re
from collections import deque
from dataclasses import dataclass

import msgspec
import pytest

import cardlib
from grading.catalog import load_lessons
from grading.submission.errands.own_code import OwnCode
from grading.submission.job import Errand, Job, Limits
from grading.submission.notebook_file import Cell
from grading.submission.process.pool import Pool, Settings
from tests.grading.exercises import own_games
from tests.submissions import cells_of

DECK = """\
class Deck:
    def __init__(self, cards=None, jokers=False):
        if cards is None:
            cards = [Card(rank, suit) for suit in SUITS for rank in RANKS]
            if jokers:
                cards += [Card("joker", suit) for suit in SUITS]
        self.cards = list(cards)

    def __len__(self):
        return len(self.cards)

    def __iter__(self):
        return iter(self.cards)

    def deal(self):
        return self.cards.pop(0)
"""


@pytest.fixture(scope="module")
def ask():
    with Pool(load_lessons(), Settings()) as pool:

        def ask(cells, lesson="03_deck", seed=0):
            cells = [Cell("code", cell) if isinstance(cell, str) else cell for cell in cells]
            outcome = pool.run_errand(Job(lesson, cells, Limits(), 0), Errand("own_code", seed))
            assert not [note for note in outcome.notes if "checker itself" in note]
            return msgspec.convert(outcome.found, OwnCode | None)

        yield ask


def by_running(own, question, changes):
    """What a reader with only the paper and `cardlib` would get."""
    lines = own.code.split("\n")
    for number, text in changes.items():
        lines[number - 1] = re.match(r"\s*", lines[number - 1])[0] + text
    names = {"__name__": __name__, "dataclass": dataclass, "deque": deque}
    names |= {name: getattr(cardlib, name) for name in cardlib.__all__}
    exec("\n".join(lines), names)
    if "your own `Card`" in question.prompt:
        parse = cardlib.parse_cards
        names["parse_cards"] = lambda text: [names["Card"](c.rank, c.suit) for c in parse(text)]
    if named := re.search(r"deals (.*) first", question.prompt):
        top = cardlib.parse_cards(named[1])
        names["deck"] = cardlib.Deck(top + [card for card in cardlib.Deck() if card not in top])
    setup, _, last = question.example.rpartition("\n")
    try:
        exec(setup, names)
        value = eval(last, names)
        text = f"{{{', '.join(sorted(map(repr, value)))}}}" if type(value) is set else repr(value)
        for card in cardlib.Deck():
            text = text.replace(repr(card), str(card))
        return text
    except Exception as error:
        return f"raises {type(error).__name__}"


def assert_key_is_right(own):
    assert len({question.example for question in own.questions}) == len(own.questions)
    for question in own.questions:
        plain = by_running(own, question, {})
        if question.choices:
            assert f"`{plain}`" in question.prompt
            change = re.search(r"with `(.*)`", question.why)[1]
            for choice in question.choices:
                text = change if choice == question.answer else "raise KeyError"
                matters = by_running(own, question, {int(choice.split()[1]): text}) != plain
                assert matters == (choice == question.answer), question
        elif changed := re.search(r"line (\d+) becomes `(.*)`\. What", question.prompt):
            assert by_running(own, question, {int(changed[1]): changed[2]}) == question.answer
            assert question.answer != plain
        else:
            value, _, number = question.answer.partition("; line ")
            assert value == plain
            if number:
                assert by_running(own, question, {int(number): "1 / 0"}) != plain


@pytest.mark.parametrize("lesson", [name for name in load_lessons() if name[:2] not in "00 10"])
def test_each_lessons_solution_gets_questions_with_a_right_key(ask, lesson):
    own = ask(cells_of("solutions", lesson), lesson)
    assert len(own.questions) >= 2
    assert_key_is_right(own)


@pytest.mark.parametrize("name", ["UP_OR_DOWN", "SEVEN_TRICKS", "GRID"])
def test_a_game_of_ones_own_gets_questions_on_its_first_moves(ask, name):
    own = ask([getattr(own_games, name)], "13_your_game")
    assert len(own.questions) == 3
    assert_key_is_right(own)


def test_the_seed_picks_the_questions(ask):
    first, again, *others = (ask([DECK], seed=seed) for seed in (1, 1, 2, 3))
    assert first == again
    assert any(other.questions != first.questions for other in others)


def test_the_paper_shows_what_the_answer_needs_and_no_more(ask):
    helpers = "TOP = 0\nDIARY = 'private'\ndef take(cards):\n    return cards.pop(TOP)"
    own = ask([helpers, DECK.replace("self.cards.pop(0)", "take(self.cards)"), "cards = [1]"])
    assert own.code.startswith("TOP = 0\ndef take(cards):\n    return cards.pop(TOP)\nclass Deck:")
    assert "DIARY" not in own.code
    assert_key_is_right(own)


def test_the_definition_that_was_graded_is_the_one_shown(ask):
    own = ask([DECK.replace("self.cards", "self.old"), DECK, "Deck = Deck()"])
    assert "self.cards" in own.code and "self.old" not in own.code


def test_nothing_that_luck_decides_is_asked(ask):
    lucky = DECK.replace("pop(0)", "pop(random.randrange(len(self.cards)))")
    for seed in range(3):
        own = ask(["import random", lucky], seed=seed)
        assert not [q for q in own.questions if q.example.endswith("deal()")]


@pytest.mark.parametrize("made", ["set(cards)", "{card for card in cards}"])
def test_nothing_that_the_order_of_a_set_decides_is_asked(ask, made):
    game = f"""
class MyGame:
    "Play a red card."
    def __init__(self, deck):
        cards = [deck.deal() for _ in range(5)]
        self.hand, self.status, self.score = {made}, "playing", 0
        self.piles = {{"Hand": list(self.hand)}}
    def legal_moves(self):
        return list(self.hand) if self.status == "playing" else []
    def play(self, move):
        if move not in self.hand:
            raise ValueError
        self.hand.remove(move)
        self.status = "won" if move.is_red() else "lost"
"""
    for seed in range(3):
        own = ask([game], "13_your_game", seed)
        assert own.questions
        for question in own.questions:
            assert not re.search(r"\[\w+\W, ", question.prompt + question.answer + question.why)


@pytest.mark.parametrize(
    "cells",
    [
        ["from cardlib import Deck"],
        ["import cardlib\nclass Deck(cardlib.Deck):\n    pass"],
        ["class Deck:\n    def __init__(self, cards=None):\n        ..."],
        ["class Deck oops"],
        [DECK.replace("self.cards = list(cards)", "import os; os._exit(0)")],
        ["TOP, END = 0, -1", DECK.replace("pop(0)", "pop(TOP)")],
        [DECK + "    # padding\n" * 130 + "    size = 52"],
        cells_of("lessons"),
    ],
)
def test_code_that_is_not_usable_gives_no_questions(ask, cells):
    assert ask(cells) is None
