"""Lesson 6: polymorphism, with the rules of House of Cards as objects."""

import random
import re
from typing import Any

import cardlib
from cardlib import RANKS, SUITS, Card, House, Outcome, parse_cards
from grading import assume, expect
from grading.checking.declarations import Case
from grading.exercises import piles as _piles
from grading.exercises._06_explore import LESSON

six_card_rule = LESSON.exercise("six_card_rule", "SixCardRule", reference=cardlib.SixCardRule)
joker_rule = LESSON.exercise("joker_rule", "JokerRule", reference=cardlib.JokerRule)

_SIX_SMALL = "2S 3S 2C 3C 2D 4H"


def _six_under_31(rng: random.Random) -> list[Case]:
    texts = [_SIX_SMALL, "5S 5C 5D 5H 2S 8C", "2S 2C 2D 2H 2S 2C"]
    piles = [*map(parse_cards, texts), _piles.worth(rng, rng.randint(13, 29), 6)]
    return [{"suit": suit, "cards": pile} for suit, pile in zip(SUITS, piles, strict=True)]


@six_card_rule.check(
    points=2,
    cases=_six_under_31,
    needs="apply()",
    hints=[
        "`house.cards` is a list, and the new card is in it already.",
        "Look at how `QueenRule` answers. Which points and which effect does this rule give?",
    ],
)
def pays_for_six(SixCardRule: Any, suit: str, cards: list[Card]) -> None:
    """Six cards under 31 earn 50 and empty the house."""
    assume(len(cards) == 6)
    house = House(suit)
    for card in cards:
        house.add(card)
    expect(SixCardRule().apply(house, card), Outcome(50, "empty"))
    expect(house.cards, cards, "A rule only decides. It must leave the house as it is.")
    house = House(suit)
    house.add(card)
    expect(SixCardRule().apply(house, card) == Outcome(50, "empty"), False)


@six_card_rule.check(
    points=2,
    cases=[{"text": _SIX_SMALL}, {"text": "KS 8C 2D 2H 3S 2C"}],
    needs="apply()",
    hints=[
        "The card that was just placed is already counted in `house.cards`.",
        "When the rule has nothing to say, it returns `None`: not 0, `False` or an `Outcome`.",
    ],
)
def waits_for_six(SixCardRule: Any, text: str) -> None:
    """It returns None until the sixth card."""
    rule = SixCardRule()
    house = House("hearts")
    cards = parse_cards(text)
    for card in cards[:5]:
        house.add(card)
        expect(rule.apply(house, card), None)
    house.add(cards[5])
    expect(rule.apply(house, cards[5]) is None, False)


@six_card_rule.check(
    points=2,
    needs="apply()",
    hints=[
        "The rule has two conditions: how many cards, and what they total.",
        "At 31 or more it must pass, so that the basic rules can pay the bonus or close the house.",
    ],
)
def passes_from_31(SixCardRule: Any) -> None:
    """At 31 or more, it leaves six cards to the basic rules."""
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


@six_card_rule.check(
    needs="apply()",
    hints=[
        "One rule object is asked about all four houses, in any order.",
        "The rule needs no memory of its own. Everything it must know is in `house`.",
    ],
)
def serves_many_houses(SixCardRule: Any) -> None:
    """One rule object serves several houses."""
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


def _ordinary_cards(rng: random.Random) -> list[Case]:
    cards = [*parse_cards("7H 7S JH AC"), Card(rng.choice(RANKS), rng.choice(SUITS))]
    return [{"ordinary": card} for card in cards]


@joker_rule.check(
    points=2,
    cases=[{"suit": suit, "joker": Card("joker", suit)} for suit in SUITS],
    needs="apply()",
    hints=[
        "A card can tell you whether it is a joker. Both a card and a house have a `suit`.",
        "Compare the two suits. When they match, answer with an `Outcome`.",
    ],
)
def pays_at_home(JokerRule: Any, suit: str, joker: Card) -> None:
    """A joker on the house of its own suit earns 100 and empties it."""
    house = House(suit)
    card = joker
    house.add(card)
    expect(JokerRule().apply(house, card), Outcome(100, "empty"))


@joker_rule.check(
    points=2,
    cases=[{"suit": a, "joker": Card("joker", b)} for a in SUITS for b in SUITS if a != b],
    needs="apply()",
    hints=[
        "A joker always gets an answer from this rule, on the wrong house too.",
        "There are three effects. Which of them ends the game?",
    ],
)
def loses_elsewhere(JokerRule: Any, suit: str, joker: Card) -> None:
    """A joker on any other house earns 0 and loses the game."""
    house = House(suit)
    card = joker
    house.add(card)
    expect(JokerRule().apply(house, card), Outcome(0, "lose"))


@joker_rule.check(
    points=2,
    cases=_ordinary_cards,
    needs="apply()",
    hints=[
        "The house asks your rule about every card, not only about jokers.",
        "Deal with the ordinary cards first. Suits matter only after that.",
    ],
)
def passes_on_other_cards(JokerRule: Any, ordinary: Card) -> None:
    """It returns None for every card but a joker."""
    rule = JokerRule()
    house = House("hearts")
    card = ordinary
    house.add(card)
    expect(rule.apply(house, card), None)
    card = Card("joker", "hearts")
    house.add(card)
    expect(rule.apply(house, card) is None, False)


@joker_rule.check(
    cases=[{"text": "KS QD 9C"}, {"text": "2S 3S 2C 3C 2D"}],
    needs="apply()",
    hints=[
        "The cards that are on the house already make no difference to a joker.",
        "Look at `card`, the one just placed, and at the house's suit. Nothing else matters.",
    ],
)
def ignores_earlier_cards(JokerRule: Any, text: str) -> None:
    """It works whatever is on the house already."""
    house = House("hearts", [JokerRule()])
    for card in parse_cards(text):
        house.add(card)
    expect(house.add(Card("joker", "hearts")), 100)
    expect(house.cards, [])
    for card in parse_cards(text):
        house.add(card)
    expect(JokerRule().apply(house, card), None)
    card = Card("joker", "clubs")
    house.add(card)
    expect(JokerRule().apply(house, card), Outcome(0, "lose"))


def _answer(Rule: Any, text: str) -> Any:
    """What a new rule says about the last of these cards, on the hearts house."""
    house = House("hearts")
    for card in parse_cards(text):
        house.add(card)
    return Rule().apply(house, card)


def _paid(Rule: Any, text: str) -> int:
    """What the last of these cards earns on a hearts house that follows the rule."""
    house = House("hearts", [Rule()])
    return [house.add(card) for card in parse_cards(text)][-1]


@six_card_rule.mistake(look=r"return\s+\(?\d")
@joker_rule.mistake(look=r"return\s+\(?\d")
def no_outcome(Rule: Any) -> bool:
    """The rule answers without an `Outcome`. The house needs the points and the effect together
    in that one object, or it cannot act on them.
    """
    answers = [_answer(Rule, _SIX_SMALL), _answer(Rule, "*H")]
    return any(answer and isinstance(answer, int | str | tuple | list) for answer in answers)


@six_card_rule.mistake(waits_for_six, look=r"return\s+(False|0|Outcome\(0)")
@joker_rule.mistake(passes_on_other_cards, look=r"return\s+(False|0\b)")
def passes_without_none(Rule: Any) -> bool:
    """The rule passes with something other than `None`. Anything else is taken as its answer,
    even 0, `False` or an `Outcome` with no points.
    """
    answer = _answer(Rule, "7H")
    return answer is not None and answer in (0, Outcome(0, "empty"), Outcome(0, "close"))


@six_card_rule.mistake(look=r"house\.add\(")
@joker_rule.mistake(look=r"house\.add\(")
def adds_the_card(Rule: Any) -> bool:
    """The rule adds the card again. It is on the house already. A rule only looks and decides."""
    house, card = House("hearts"), Card("2", "clubs")
    house.add(card)
    Rule().apply(house, card)
    return len(house.cards) == 2


@six_card_rule.mistake(look=r"self\.(cards|total|suit)\b")
@joker_rule.mistake(look=r"self\.(cards|total|suit)\b")
def asks_itself(Rule: Any, error: BaseException | None) -> bool:
    """The rule asks itself about the house. Here `self` is the rule. The house and the card are
    the other two parameters.
    """
    about_house = isinstance(error, AttributeError) and error.name in ("cards", "total", "suit")
    return about_house and isinstance(getattr(error, "obj", None), Rule)


@six_card_rule.mistake(look=r"len\(house\)|house\.cards\s*[=!>]=\s*6")
def cards_not_counted(SixCardRule: Any, source: str) -> bool:
    """The cards are not counted. `house.cards` is a list, and it takes `len` of that list to say
    how many there are.
    """
    return bool(re.search(r"(?m)^[^#]*(len\(house\)|house\.cards\s*[=!>]=\s*6)", source))


@six_card_rule.mistake(look=r"total\s*\+")
def adds_the_points_again(SixCardRule: Any, source: str) -> bool:
    """The new card's points are counted twice. They are in `house.total` already."""
    added = re.search(r"total\s*\+\s*\w+\.points", source)
    return added is not None and _answer(SixCardRule, "5S 5C 5D 5H 2S 8C") is None


@six_card_rule.mistake(look=r"len\(")
def counts_the_card_twice(SixCardRule: Any) -> bool:
    """The rule pays at five cards. The new card is in `house.cards` already, so there is no need
    to count it again.
    """
    four, five = _answer(SixCardRule, "2S 3S 2C 3C"), _answer(SixCardRule, "2S 3S 2C 3C 2D")
    return four is None and isinstance(five, Outcome)


@six_card_rule.mistake(look=r"self\.\w+\s*\+=|self\.\w+\.append")
def counts_for_itself(SixCardRule: Any) -> bool:
    """The rule keeps its own count of cards. But it is asked about several houses, and houses
    empty. Ask the house what it holds now.
    """
    rule, house, card = SixCardRule(), House("hearts"), Card("2", "clubs")
    house.add(card)
    answers = [rule.apply(house, card) for _ in range(6)]
    return len(house.cards) == 1 and answers[0] is None and isinstance(answers[5], Outcome)


@six_card_rule.mistake(passes_from_31, look=r"<=\s*31|>\s*31|<\s*32")
def pays_at_31(SixCardRule: Any) -> bool:
    """Six cards that total exactly 31 earn 50. They should earn the house's bonus, so this rule
    must pass.
    """
    if _paid(SixCardRule, "5S 5C 5D 5H 2S KC") == 50:
        return False
    return _paid(SixCardRule, "5S 5C 5D 5H 2S 9C") == 50


@six_card_rule.mistake(passes_from_31)
def pays_over_31(SixCardRule: Any) -> bool:
    """Six cards earn 50 even over 31. The rule is asked before the basic rules, so it has to look
    at the total itself.
    """
    return _paid(SixCardRule, "5S 5C 5D 5H 2S KC") == 50 and _paid(SixCardRule, "KS") == 0


@joker_rule.mistake(look=r"""rank\s*[=!]=\s*["'](?!joker["'])""")
def misses_the_joker(JokerRule: Any, source: str) -> bool:
    """The rule does not recognise a joker. Its rank is `"joker"`, in lower case, and
    `card.is_joker()` asks that for you.
    """
    misspelt = any(f"{q}{word}{q}" in source for q in "'\"" for word in ("Joker", "JOKER", "*"))
    return misspelt and _answer(JokerRule, "*H") is None and _answer(JokerRule, "*S") is None


@joker_rule.mistake(passes_on_other_cards, ignores_earlier_cards)
def every_card_is_a_joker(JokerRule: Any) -> bool:
    """Ordinary cards are treated as jokers. The house asks about every card, so the rule must
    pass unless this one is a joker.
    """
    answers = [_answer(JokerRule, "7H"), _answer(JokerRule, "7S")]
    return Outcome(100, "empty") in answers or Outcome(0, "lose") in answers


@joker_rule.mistake(loses_elsewhere, look=r"""["']close["']""")
def closes_instead_of_losing(JokerRule: Any) -> bool:
    """A joker on the wrong house only closes it. It should end the whole game."""
    return bool(_answer(JokerRule, "*S") == Outcome(0, "close"))


@joker_rule.mistake(loses_elsewhere)
def passes_on_a_wrong_joker(JokerRule: Any) -> bool:
    """The rule passes on a joker on the wrong house. No other rule knows about jokers, so this
    one has to say that the game is lost.
    """
    return _answer(JokerRule, "*S") is None and _answer(JokerRule, "*H") is not None
