import re
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

from cardlib import RANKS, SUITS, Card, Deck, Hand, House, art, parse_cards

SVG = "{http://www.w3.org/2000/svg}"
EVERY_CARD = list(Deck(jokers=True))
SOME = parse_cards("KS 10H *C AS")


def read(drawing):
    return ElementTree.fromstring(drawing)


def words(drawing):
    return [text.text for text in read(drawing).iter(f"{SVG}text")]


def shapes(drawing):
    return drawing.partition(">")[2]


@pytest.mark.parametrize(
    "drawing",
    [
        *(art.card_svg(card) for card in parse_cards("2C JD QH KS AS *H")),
        art.card_svg(None),
        art.fan_svg([]),
        art.deck_svg([]),
        art.deck_svg(EVERY_CARD),
        art.house_svg("clubs", SOME, 31, True),
        art.hand_svg([], 0, False),
        art.suit_svg("spades", 20),
    ],
    ids=lambda drawing: read(drawing).get("aria-label")[:20],
)
def test_a_drawing_is_labelled_and_cannot_clash_with_another(drawing):
    root = read(drawing)
    assert (root.tag, root.get("role")) == (f"{SVG}svg", "img")
    assert root.get("aria-label")
    assert "max-width:100%" in root.get("style")
    for element in root.iter():
        assert not {"id", "class", "href"} & set(element.attrib)
        assert element.tag != f"{SVG}style"


def test_every_card_looks_different_and_has_its_own_label():
    drawings = [art.card_svg(card) for card in EVERY_CARD]
    assert len({shapes(drawing) for drawing in drawings}) == 56
    assert len({read(drawing).get("aria-label") for drawing in drawings}) == 56


@pytest.mark.parametrize("suit", SUITS)
def test_a_number_card_has_that_many_pips_and_two_indexes(suit):
    for rank in RANKS[:9]:
        drawing = art.card_svg(Card(rank, suit))
        [pips] = read(drawing).iter(f"{SVG}path")
        across = [float(x) for x in re.findall(r"M([\d.]+)", pips.get("d"))]
        left, right = sum(x < 21 for x in across), sum(x > 79 for x in across)
        assert [left, right, len(across) - left - right] == [1, 1, int(rank)]
        assert words(drawing) == [rank, rank]


def test_no_drawing_needs_a_font_with_suit_symbols():
    assert art.deck_svg(EVERY_CARD).isascii()


def test_a_label_stays_text():
    label = '"><script>红桃7 & co'
    assert read(art.card_svg(SOME[0], label=label)).get("aria-label") == label
    assert read(art.card_svg(None, label="a\0b")).get("aria-label") == "a b"


def test_a_fan_names_its_cards_in_order():
    fan = art.fan_svg([None, *parse_cards("7C QH")])
    assert read(fan).get("aria-label") == "face-down card, 7 of clubs, queen of hearts"
    assert words(fan) == ["7", "Q", "Q"]


@pytest.mark.parametrize("count", [0, 1, 2, 6, 30])
def test_a_fan_keeps_within_its_room(count):
    fan = read(art.fan_svg(EVERY_CARD[:count], width=60, max_width=130))
    assert 60 <= float(fan.get("width")) <= 130


def test_a_fan_closes_up_before_it_shrinks():
    fan = read(art.fan_svg(EVERY_CARD[:6], width=60, max_width=130))
    assert fan.get("height") == read(art.card_svg(None, width=60)).get("height")


def test_anything_with_a_rank_and_a_suit_is_a_card():
    mine = SimpleNamespace(rank="Q", suit="clubs")
    assert art.card_svg(mine) == Card("Q", "clubs")._repr_svg_()


@pytest.mark.parametrize("faulty", [SimpleNamespace(rank="<b>", suit=[]), "AS"])
def test_a_faulty_card_is_drawn_as_a_question_mark(faulty):
    assert words(art.fan_svg([faulty])) == ["?", "?"]


def test_houses_and_hands_say_their_state_in_words():
    house = House("clubs")
    for card in parse_cards("KS KH KD KC"):
        house.add(card)
    assert words(house._repr_svg_())[0] == "Clubs: 40, closed"
    assert words(Hand(parse_cards("AS 6D"))._repr_svg_())[0] == "Total 17, soft"
    assert words(Hand(parse_cards("KS 6D 6H"))._repr_svg_())[0] == "Total 22, bust"


def test_drawings_are_small_enough_to_store():
    assert max(len(art.card_svg(card)) for card in EVERY_CARD) < 7_000
    assert len(Deck()._repr_svg_()) < 25_000
    shoe = Deck(list(Deck()) * 8)._repr_svg_()
    assert len(shoe) < 60_000
    assert words(shoe)[0] == "416 cards, dealt from the left (the first 104 are shown)"
