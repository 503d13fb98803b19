import random
from collections import deque, namedtuple
from dataclasses import dataclass
from itertools import combinations, count, pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from IPython.core.compilerop import CachingCompiler

from cardlib import Blackjack, Card, Dealer, Deck, Hand, House, HouseOfCards, Player, parse_cards
from cardlib.ui import show_cards, show_classes, show_objects
from cardlib.ui._diagrams.layout import arrange
from cardlib.ui._diagrams.objects import ObjectWalk


class MyCard:
    def __init__(self, rank, suit):
        self.rank = rank
        self.suit = suit


class ChattyCard(MyCard):
    def __str__(self):
        return f"<b>{self.rank}</b>"


def drawn_text(picture):
    root = ElementTree.fromstring(picture._repr_svg_())
    return [text.text for text in root.iter("{http://www.w3.org/2000/svg}text")]


def lines(picture):
    assert drawn_text(picture)
    return repr(picture).splitlines()


def links(picture):
    """Every has-a arrow, as 'Class.attribute: has a Other'."""
    found = set()
    for line in lines(picture):
        if not line.startswith(" "):
            owner = line.split()[0]
        elif ": " in line:
            found.add(f"{owner}.{line.strip()}")
    return found


def cell(source):
    """Define classes as a notebook does, which keeps a cell's lines in no file."""
    names = {"__name__": "__main__", "Card": Card, "Deck": Deck, "Hand": Hand, "Player": Player}
    exec(compile(source, CachingCompiler().cache(source), "exec"), names)
    return names


def test_cards_come_alone_or_in_any_collection():
    picture = show_cards(MyCard("K", "clubs"), Deck(parse_cards("2H *D")), iter(parse_cards("AS")))
    assert repr(picture) == "king of clubs, 2 of hearts, joker of diamonds, ace of spades"
    assert repr(show_cards([])) == "no cards"


def test_a_card_that_is_a_tuple_is_one_card():
    assert repr(show_cards(namedtuple("Card", "rank suit")("2", "clubs"))) == "2 of clubs"


def test_only_a_students_own_str_becomes_a_caption():
    picture = show_cards(ChattyCard("7", "hearts"), MyCard("8", "clubs"), Card("9", "clubs"))
    assert drawn_text(picture) == ["7", "7", "<b>7</b>", "8", "8", "9", "9"]
    assert repr(picture) == "7 of hearts (<b>7</b>), 8 of clubs, 9 of clubs"


@pytest.mark.parametrize(
    ("thing", "message"),
    [
        (MyCard("hearts", "10"), "swapped"),
        (MyCard(10, "hearts"), "rank is 10. A rank is one of"),
        (MyCard("10", "Hearts"), "suit is 'Hearts'"),
        (MyCard, "is a class"),
        ("10H", "is text"),
        ([None], "without a return"),
        (object(), "has no rank"),
        ((Card("2", "clubs") for _ in count()), "up to 112"),
    ],
)
def test_what_cannot_be_drawn_is_explained(thing, message):
    with pytest.raises((TypeError, ValueError), match=message):
        show_cards(thing)


def test_two_names_for_one_list_share_a_box_and_a_copy_has_its_own():
    cards = parse_cards("AS")
    assert lines(show_objects(a=cards, b=cards, c=list(cards), n=3)) == [
        "a → list #1",
        "b → list #1",
        "c → list #2",
        "n = 3",
        "list #1: [0] = A♠",
        "list #2: [0] = A♠",
    ]


@pytest.mark.parametrize("kind", [Card, MyCard])
def test_equal_cards_are_separate_boxes(kind):
    card, name = kind("A", "spades"), kind.__name__
    picture = show_objects(a=card, b=card, c=kind("A", "spades"))
    assert lines(picture)[:3] == [f"a → {name} #1", f"b → {name} #1", f"c → {name} #2"]


def test_a_list_on_the_class_is_seen_to_be_shared():
    class Pile:
        cards = []  # noqa: RUF012

        def size(self): ...

    assert lines(show_objects(a=Pile(), b=Pile()))[2:] == [
        "Pile #1: (class) → class Pile",
        "Pile #2: (class) → class Pile",
        "class Pile: cards → list",
        "list: empty",
    ]


def test_attributes_are_found_however_they_are_stored():
    @dataclass
    class Data:
        size: int = 1

    class Slotted:
        __slots__ = ("__secret", "unset")

        def __init__(self):
            self.__secret = deque([{"k": (1,)}])

    assert lines(show_objects(a=Data(), b=Slotted(), c=namedtuple("Pair", "x y")(1, 2)))[3:] == [
        "Data: size = 1",
        "Slotted: _Slotted__secret → deque",
        "Pair: x = 1, y = 2",
        "deque: [0] → dict",
        "dict: 'k' → tuple",
        "tuple: [0] = 1",
    ]


def test_drawing_runs_none_of_the_objects_code():
    def fail(*arguments):
        raise AssertionError

    touchy = type("Touchy", (), {"__repr__": fail, "__getattr__": fail, "size": property(fail)})
    assert lines(show_objects(a=touchy())) == ["a → Touchy", "Touchy"]


def test_a_long_list_is_cut_but_keeps_what_has_a_name():
    cards = list(Deck())
    assert lines(show_objects(cards=cards, card=cards[10]))[2] == (
        "list: [0] = 2♠, [1] = 3♠, [2] = 4♠, … 7 more, [10] → Card, … 39 more, [50] = K♥, [51] = A♥"
    )


def test_circles_and_long_chains_end():
    circle = []
    circle.append(circle)
    assert lines(show_objects(circle=circle)) == ["circle → list", "list: [0] → list"]
    chain = []
    for _ in range(5000):
        chain = [chain]
    assert lines(show_objects(chain=chain))[-1] == "list #6: [0] = list …"


def test_nothing_in_a_diagram_depends_on_addresses_or_set_order():
    held = [random.Random(), len, Deck().shuffle, {"b", "c", "a"}, {MyCard("2", "clubs"): "<i>"}]
    assert lines(show_objects(held=held))[1:] == [
        "list: [0] → Random, [1] = function len, [2] = method shuffle, [3] → set, [4] → dict",
        "Random",
        "set: • = 'a', • = 'b', • = 'c'",
        "dict: MyCard('2', 'clubs') = '<i>'",
    ]


@given(st.lists(st.lists(st.integers(0, 7), max_size=4), min_size=1, max_size=8))
def test_boxes_never_overlap_and_arrows_go_round_them(graph):
    nodes = [[] for _ in graph]
    for node, targets in zip(nodes, graph, strict=True):
        node += [nodes[target % len(nodes)] for target in targets]
    boxes = ObjectWalk({"first": nodes[0], "last": nodes[-1]}).boxes
    arrows = arrange(boxes)

    def overlap(one, two):
        return all(one[i] < two[i + 2] - 0.01 and two[i] < one[i + 2] - 0.01 for i in (0, 1))

    areas = [(box.x, box.y, box.x + box.width, box.y + box.height) for box in boxes]
    assert not any(overlap(*pair) for pair in combinations(areas, 2))
    for arrow in arrows:
        for (x0, y0), (x1, y1) in pairwise(arrow.points):
            stretch = (min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
            assert not any(overlap(stretch, area) for area in areas)
    assert len({arrow.points[-1] for arrow in arrows}) == len(arrows)


def test_the_blackjack_classes():
    picture = show_classes(Blackjack, Player, Dealer, Hand, Deck, Card)
    assert links(picture) == {
        "Blackjack.players: has several Player",
        "Blackjack.dealer: has a Dealer",
        "Blackjack._deck: has a Deck",
        "Player.hand: has a Hand",
        "Hand._cards: has several Card",
        "Deck._cards: has several Card",
    }
    assert drawn_text(picture)[-3:] == ["is a", "has a", "has several"]


def test_the_house_of_cards_classes():
    assert links(show_classes(HouseOfCards, House, Deck, Card)) == {
        "HouseOfCards.houses: has several House",
        "HouseOfCards._deck: has a Deck",
        "HouseOfCards.card: has a Card",
        "House._cards: has several Card",
        "Deck._cards: has several Card",
    }


def test_a_subclass_brings_its_parent_and_shows_only_what_it_adds():
    assert lines(show_classes(Dealer)) == [
        "Player",
        "  name",
        "  hand",
        "  __init__(name)",
        "  take(card)",
        "  wants_card(upcard)",
        "  __repr__()",
        "Dealer is a Player",
        "  hits_soft_17",
        "  __init__(hits_soft_17) [overrides]",
        "  wants_card(upcard) [overrides]",
    ]


@pytest.mark.parametrize(
    ("body", "link"),
    [
        ("self.x = Hand()", "has a Hand"),
        ("self.x = Hand([Card('2', 'clubs')])", "has a Hand"),
        ("self.x = Hand(\n cards=[],\n)", "has a Hand"),
        ("self.x = plain or Hand()", "has a Hand"),
        ("self.x = hand", "has a Hand"),
        ("self.x = list(cards)", "has several Card"),
        ("self.x = [Hand() for _ in plain]", "has several Hand"),
        ("self.x = {\n key: Hand()\n for key in plain\n}", "has several Hand"),
        ("self.x = tuple(Hand() for _ in plain)", "has several Hand"),
        ("self.x = []\nfor _ in plain:\n self.x.append(Hand())", "has several Hand"),
        ("self.x = {}\nfor key in plain:\n self.x[key] = Hand()", "has several Hand"),
        ("self.x: object = Hand()", "has a Hand"),
        ("self.x = Hand() if plain else None\nnote = '''a\n'''", "has a Hand"),
        ("self.x = [Hand()] * 2", "has several Hand"),
        ("self.x = plain = Hand()", "has a Hand"),
        ("self.x = plain", None),
        ("self.x = Hand().total", None),
        ("self.x = Hand().is_soft()", None),
        ("self.x = len(cards)", None),
        ("self.x = str(Hand())", None),
        ("self.x = hand.total", None),
        ("self.x = plain is Hand", None),
        ("self.x = 0\nspare = Hand()", None),
        ("self.x, spare = 0, Hand()", None),
        ("self.x = 0\nplain.y = Hand()", None),
    ],
)
def test_has_a_is_told_from_a_cell(body, link):
    body = body.replace("\n", "\n  ")
    source = f"class Mine:\n def __init__(self, plain, hand: Hand, cards: 'list[Card]'):\n  {body}"
    picture = show_classes(cell(source)["Mine"], Hand, Card)
    assert lines(picture)[1] == (f"  x: {link}" if link else "  x")


def test_a_hidden_name_is_shown_as_python_stores_it():
    source = "class Mine:\n def __init__(self):\n  self.__x = Hand()\n  self.count += 1"
    picture = show_classes(cell(source)["Mine"], Hand)
    assert lines(picture)[1:3] == ["  _Mine__x: has a Hand", "  __init__()"]


def test_a_class_with_no_source_still_shows_its_methods():
    names = {}
    exec("class Mine:\n def go(self): self.x = 1", names)
    assert lines(show_classes(names["Mine"])) == ["Mine", "  go()"]


def test_dataclasses_slots_shared_values_and_two_parents():
    names = cell(
        "from dataclasses import dataclass\n"
        "@dataclass(slots=True)\nclass Seat:\n    hand: Hand\n    next: 'Seat | None' = None\n"
        "class Loud:\n    volume = 11\n    @staticmethod\n    def shout(*words): ...\n"
        "class Stool(Seat, Loud): pass"
    )
    assert lines(show_classes(names["Seat"], names["Stool"], Hand))[:9] == [
        "Seat",
        "  hand: has a Hand",
        "  next: has a Seat",
        "  __init__(hand, next)",
        "Loud",
        "  volume [shared]",
        "  shout(*words)",
        "Stool is a Seat",
        "  (also): is a Loud",
    ]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: show_objects(Deck()), "with its name"),
        (show_objects, "with its name"),
        (lambda: show_classes(Dealer()), "object of the class Dealer"),
        (show_classes, "one or more classes"),
    ],
)
def test_a_wrong_call_is_shown_the_right_one(call, message):
    with pytest.raises(TypeError, match=message):
        call()


@pytest.mark.parametrize("count", [5, 6, 8, 9, 52])
def test_a_tablet_hides_no_card(count):
    drawing = show_cards(list(Deck())[:count]).drawing
    room = 588  # what JupyterLab gives an output in a 768-pixel window
    assert float(drawing.partition(' width="')[2].partition('"')[0]) <= room
