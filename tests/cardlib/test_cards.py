import subprocess
import sys
from pathlib import Path

import pytest

from cardlib import RANKS, SUITS, Card, Deck, parse_cards

EVERY_CARD = list(Deck(jokers=True))


def test_ranks_and_suits():
    assert " ".join(RANKS) == "2 3 4 5 6 7 8 9 10 J Q K A"
    assert SUITS == ("spades", "clubs", "diamonds", "hearts")


def test_points():
    points = [Card(rank, "clubs").points for rank in (*RANKS, "joker")]
    assert points == [2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 11, 0]


def test_colours_and_jokers():
    assert [Card("2", suit).is_red() for suit in SUITS] == [False, False, True, True]
    assert [card for card in EVERY_CARD if card.is_joker()] == parse_cards("*S *C *D *H")


def test_str_and_repr():
    assert [str(card) for card in parse_cards("10H *H AS KC 2D")] == [
        "10♥", "Joker♥", "A♠", "K♣", "2♦",
    ]  # fmt: skip
    assert repr(Card("10", "hearts")) == "Card('10', 'hearts')"


def test_cards_are_equal_by_rank_and_suit():
    card = Card("10", "hearts")
    assert card == Card("10", "hearts")
    assert all(card != other for other in [*parse_cards("10S JH"), "10♥", None])
    assert len({*EVERY_CARD, *Deck(jokers=True)}) == 56


def test_order_is_by_rank_and_then_suit():
    assert sorted(parse_cards("*S AS 10S 9H 2H 2D 2C 2S")) == parse_cards(
        "2S 2C 2D 2H 9H 10S AS *S"
    )
    low, high = parse_cards("9H 10S")
    assert (low < low, low <= low, high > low, low >= high) == (False, True, True, False)
    with pytest.raises(TypeError):
        sorted([low, "10"])


def test_a_card_never_changes():
    with pytest.raises(AttributeError):
        Card("2", "clubs").rank = "A"


@pytest.mark.parametrize(
    ("rank", "suit", "message"),
    [
        (10, "hearts", "Unknown rank 10"),
        ("1", "hearts", "Unknown rank '1'"),
        ("hearts", "10", "Unknown rank 'hearts'"),
        ([], "hearts", "Unknown rank"),
        ("10", "Hearts", "Unknown suit 'Hearts'"),
        ("joker", None, "Unknown suit None"),
    ],
)
def test_an_unknown_rank_or_suit_is_named(rank, suit, message):
    with pytest.raises(ValueError, match=message):
        Card(rank, suit)


def test_parse_cards_reads_every_spelling():
    assert parse_cards(" AS 10h, k♦\ufe0f\n*C ") == [
        Card("A", "spades"),
        Card("10", "hearts"),
        Card("K", "diamonds"),
        Card("joker", "clubs"),
    ]
    assert parse_cards(" ".join(map(str, EVERY_CARD))) == EVERY_CARD
    assert parse_cards("") == []


@pytest.mark.parametrize("word", ["1H", "AX", "A", "H", "10", "ASKD"])
def test_parse_cards_names_the_word_it_cannot_read(word):
    with pytest.raises(ValueError, match=f"Cannot read the card '{word}'"):
        parse_cards(f"2C {word}")


def test_parse_cards_needs_text():
    with pytest.raises(TypeError, match="needs text"):
        parse_cards(["AS"])


def test_importing_cardlib_loads_no_notebook_machinery():
    code = "import cardlib, sys; print(sorted({'IPython', 'ipywidgets'} & set(sys.modules)))"
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root).strip() == b"[]"
