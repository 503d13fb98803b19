from types import SimpleNamespace

import pytest

from cardlib import JokerRule, Outcome, SixCardRule, parse_cards


def ask(rule, text):
    cards = parse_cards(text)
    house = SimpleNamespace(suit="hearts", cards=cards, total=sum(card.points for card in cards))
    return rule.apply(house, cards[-1])


@pytest.mark.parametrize(
    ("cards", "outcome"),
    [("KS *H", Outcome(100, "empty")), ("KH *D", Outcome(0, "lose")), ("*H KH", None)],
)
def test_the_joker_rule(cards, outcome):
    assert ask(JokerRule(), cards) == outcome


@pytest.mark.parametrize(
    ("cards", "outcome"),
    [
        ("2S 2C 2D 2H 3S", None),
        ("5S 5C 5D 5H 4S 6S", Outcome(50, "empty")),
        ("5S 5C 5D 5H 4S 7S", None),
        ("5S 5C 5D 5H 4S 8S", None),
        ("2S 2C 2D 2H 3S 3C 3D", None),
    ],
)
def test_the_six_card_rule(cards, outcome):
    assert ask(SixCardRule(), cards) == outcome


def test_a_bad_outcome_is_explained():
    with pytest.raises(TypeError, match="The score comes first"):
        Outcome("empty", 50)
    with pytest.raises(ValueError, match="Unknown effect 'clear'"):
        Outcome(50, "clear")
