"""SixCardRule: six cards under 31 score 50."""

import random
import re
from typing import Any

import cardlib
from cardlib import SUITS, Card, House, Outcome, parse_cards
from grading.checking import Case, Exercise, assume, expect
from grading.exercises.lesson_06_rules import any_rule
from grading.exercises.lesson_06_rules.any_rule import SIX_SMALL, verdict
from grading.exercises.piles import worth

six_card_rule = Exercise("six_card_rule", "SixCardRule", reference=cardlib.SixCardRule)


def _six_under_31(rng: random.Random) -> list[Case]:
    texts = [SIX_SMALL, "5S 5C 5D 5H 2S 8C", "2S 2C 2D 2H 2S 2C"]
    piles = [*map(parse_cards, texts), worth(rng, rng.randint(13, 29), 6)]
    return [{"suit": suit, "cards": pile} for suit, pile in zip(SUITS, piles, strict=True)]


@six_card_rule.check(points=2, cases=_six_under_31, needs="apply()")
def pays_for_six(SixCardRule: Any, suit: str, cards: list[Card]) -> None:
    """Six cards under 31 score 50 and empty the house.

    Hint: `house.cards` is a list, and the new card is in it already.
    Hint: Look at how `QueenRule` answers. Which score and which effect does this rule give?
    """
    assume(len(cards) == 6)
    house = House(suit)
    for card in cards:
        house.add(card)
    expect(SixCardRule().apply(house, card), Outcome(50, "empty"))
    expect(house.cards, cards, "A rule only decides. It must leave the house as it is.")
    house = House(suit)
    house.add(card)
    expect(SixCardRule().apply(house, card) == Outcome(50, "empty"), False)


@six_card_rule.check(cases=[{"text": SIX_SMALL}, {"text": "KS 8C 2D 2H 3S 2C"}], needs="apply()")
def waits_for_six(SixCardRule: Any, text: str) -> None:
    """It returns None for five cards, and answers at the sixth.

    Hint: The card that was just placed is already counted in `house.cards`.
    Hint: When the rule has nothing to say, it returns `None`: not 0, `False` or an `Outcome`.
    """
    rule = SixCardRule()
    house = House("hearts")
    cards = parse_cards(text)
    sixth = cards.pop()
    for card in cards:
        house.add(card)
        expect(rule.apply(house, card), None)
    house.add(sixth)
    expect(rule.apply(house, sixth) is None, False)


@six_card_rule.check(needs="apply()")
def passes_from_31(SixCardRule: Any) -> None:
    """At 31 or more, it leaves six cards to the basic rules.

    Hint: The rule has two conditions: how many cards, and what they total.
    Hint: At 31 or more it returns `None`. The basic rules then give the bonus, or close the house.
    """
    exact = House("hearts", [SixCardRule()])
    over = House("hearts", [SixCardRule()])
    under = House("hearts", [SixCardRule()])
    for card in parse_cards("5S 5C 5D 5H 2S"):
        exact.add(card)
        over.add(card)
        under.add(card)
    expect(exact.add(Card("9", "clubs")), 40)
    expect(over.add(Card("K", "clubs")), 0)
    expect(over.is_closed(), True)
    under.add(Card("8", "clubs"))
    expect(under.cards, [])


@six_card_rule.check(needs="apply()")
def serves_many_houses(SixCardRule: Any) -> None:
    """One rule object serves several houses.

    Hint: One rule object is asked about all four houses, in any order.
    Hint: The rule needs no memory of its own. Everything it must know is in `house`.
    """
    rule = SixCardRule()
    first = House("hearts", [rule])
    second = House("clubs", [rule])
    for card in parse_cards("2S 3S 2C 3C 2D"):
        first.add(card)
        second.add(card)
    expect([len(first.cards), len(second.cards)], [5, 5])
    first.add(Card("4", "hearts"))
    second.add(Card("4", "hearts"))
    expect([len(first.cards), len(second.cards)], [0, 0])


def _paid(Rule: Any, text: str) -> int:
    """What the last of these cards scores on a hearts house that follows the rule."""
    house = House("hearts", [Rule()])
    return [house.add(card) for card in parse_cards(text)][-1]


six_card_rule.mistake(look=any_rule.BARE_NUMBER, wrong={"Outcome": ""})(any_rule.no_outcome)
six_card_rule.mistake(
    waits_for_six, look=r"return\s+(False|0|Outcome\(0)", wrong={"None": "False"}
)(any_rule.passes_without_none)
six_card_rule.mistake(look=any_rule.ADDS, wrong={"if ": "house.add(card)\n        if "})(
    any_rule.adds_the_card
)
six_card_rule.mistake(look=any_rule.ON_SELF, wrong={"house.total": "self.total"})(
    any_rule.asks_itself
)


@six_card_rule.mistake(look=r"total\s*\+", wrong={"total": "total + card.points"})
def adds_the_points_again(SixCardRule: Any, source: str) -> bool:
    """The new card's points are counted twice. They are in `house.total` already."""
    added = re.search(r"total\s*\+\s*\w+\.points", source)
    return added is not None and verdict(SixCardRule, "5S 5C 5D 5H 2S 8C") is None


@six_card_rule.mistake(look=r"len\(", wrong={"== 6": "+ 1 == 6"})
def counts_the_card_twice(SixCardRule: Any) -> bool:
    """The rule answers at five cards. The new card is in `house.cards` already, so there is no need
    to count it again.
    """
    four, five = verdict(SixCardRule, "2S 3S 2C 3C"), verdict(SixCardRule, "2S 3S 2C 3C 2D")
    return four is None and isinstance(five, Outcome)


@six_card_rule.mistake(
    look=r"self\.\w+\s*\+=|self\.\w+\.append",
    wrong={"def": "n = 0\n    def", "if len(house.cards)": "self.n += 1\n        if self.n"},
)
def counts_for_itself(SixCardRule: Any) -> bool:
    """The rule keeps its own count of cards. But it is asked about several houses, and houses
    empty. Ask the house what it holds now.
    """
    rule, house, card = SixCardRule(), House("hearts"), Card("2", "clubs")
    house.add(card)
    answers = [rule.apply(house, card) for _ in range(6)]
    return len(house.cards) == 1 and answers[0] is None and isinstance(answers[5], Outcome)


@six_card_rule.mistake(passes_from_31, wrong={" and house.total < 31": ""})
def pays_over_31(SixCardRule: Any) -> bool:
    """Six cards score 50 even over 31. The rule is asked before the basic rules, so it has to look
    at the total itself.
    """
    return _paid(SixCardRule, "5S 5C 5D 5H 2S KC") == 50 and _paid(SixCardRule, "KS") == 0
