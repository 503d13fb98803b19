"""The short exercises around the two bots: intervals, a callable object and a player."""

import random
from typing import Any

from cardlib import RANKS, Card, Hand, Player, parse_cards
from grading import Lesson, expect
from grading.engine.authoring import Case

LESSON = Lesson("10_strategies", "Bots and tournaments", edition=1)
LESSON.prediction(
    "second_name",
    True,
    "`choice` is a second name for `draw_once`, which takes a third card even on two kings.",
)
LESSON.prediction(
    "narrower",
    4,
    "Luck evens out slowly. Each halving of the interval costs four times as many rounds.",
)
LESSON.prediction(
    "called_objects",
    30,
    "`triple(5)` runs `__call__` with its own factor, 3. Then `double(15)` runs it with 2.",
)

clearly_above = LESSON.exercise("clearly_above", "clearly_above")


def _intervals(rng: random.Random) -> list[Case]:
    a, b, c, d = (number / 100 for number in sorted(rng.sample(range(1, 100), 4)))
    pairs = [
        ((0.5, 0.6), (0.3, 0.4)),
        ((0.4, 0.6), (0.3, 0.5)),
        ((0.3, 0.4), (0.5, 0.6)),
        ((0.3, 0.5), (0.4, 0.6)),
        ((0.4, 0.5), (0.3, 0.6)),
        ((0.3, 0.6), (0.4, 0.5)),
        ((0.4, 0.5), (0.3, 0.4)),
        ((c, d), (a, b)),
        ((b, d), (a, c)),
    ]
    return [{"first": first, "second": second} for first, second in pairs]


@clearly_above.check(
    points=2,
    cases=_intervals,
    hints=[
        "Draw the two intervals as lines on paper. Which two ends face each other across the gap?",
        "Only two of the four numbers matter: the worst that `first` could be, and the best that "
        "`second` could be. If they are equal, there is no gap.",
    ],
)
def needs_a_gap(
    clearly_above: Any, first: tuple[float, float], second: tuple[float, float]
) -> None:
    """It is True only when all of the first interval is above all of the second."""
    expect(clearly_above(first, second), first[0] > second[1])


@clearly_above.mistake()
def ignores_overlap(clearly_above: Any) -> bool:
    """Intervals that overlap count as a clear lead. Further right is not enough: the first must
    start after the second has ended.
    """
    return clearly_above((0.4, 0.6), (0.3, 0.5)) is True and not clearly_above((0, 0.1), (0.8, 1))


@clearly_above.mistake()
def either_order(clearly_above: Any) -> bool:
    """A gap counts when the first interval is the lower one. The first must be above."""
    return clearly_above((0.3, 0.4), (0.5, 0.6)) is True and not clearly_above((0, 1), (0, 1))


@clearly_above.mistake(look=r"[<>]=")
def touching_counts(clearly_above: Any, first: Any, second: Any, got: object) -> bool:
    """Intervals that touch count as a clear lead. They share a value, so there is no gap."""
    return got is True and first[0] == second[1]


stand_at = LESSON.exercise("stand_at", "StandAt")


def _limits(rng: random.Random) -> list[Case]:
    hands = [(15, "10S 4H"), (15, "10S 5H"), (15, "10S 6H"), (18, "10S 3H 4D"), (13, "AS 2H")]
    hands += [(17, "AS 5H KD"), (12, "AS AH"), (21, "KS QH")]
    hands += [(rng.randint(12, 20), f"{rng.choice(RANKS)}S 9H") for _ in range(4)]
    return [
        {"limit": limit, "cards": text, "upcard": Card(rank, "clubs")}
        for (limit, text), rank in zip(hands, RANKS[1:], strict=True)
    ]


@stand_at.check(
    points=2,
    cases=_limits,
    needs="__call__()",
    hints=[
        "Follow `Multiplier`: `__init__` keeps the setting on `self`, and `__call__` uses it.",
        "`__call__` returns one comparison, between the hand's `total` and the limit you kept.",
    ],
)
def draws_below_limit(StandAt: Any, limit: int, cards: str, upcard: Card) -> None:
    """It takes a card below its limit, and stands from the limit up."""
    strategy = StandAt(limit)
    hand = Hand(parse_cards(cards))
    expect(strategy(hand, upcard), Hand(parse_cards(cards)).total < limit)


@stand_at.check(
    needs="__call__()",
    hints=[
        "Making a second `StandAt` must not change the first.",
        "Keep the limit on `self`, and read it from `self`.",
    ],
)
def own_limit(StandAt: Any) -> None:
    """Each StandAt keeps its own limit."""
    timid = StandAt(12)
    bold = StandAt(19)
    hand = Hand(parse_cards("10S 5H"))
    expect(timid(hand, Card("9", "clubs")), False)
    expect(bold(hand, Card("9", "clubs")), True)


def _on_14_15_16(StandAt: Any) -> list[object]:
    hands = [Hand(parse_cards(f"10S {rank}H")) for rank in "456"]
    return [StandAt(15)(hand, Card("9", "clubs")) for hand in hands]


@stand_at.mistake(draws_below_limit, look=r"[<>]")
def draws_on_limit(StandAt: Any) -> bool:
    """It still takes a card on the limit itself. `StandAt(15)` stands at 15."""
    return _on_14_15_16(StandAt) == [True, True, False]


@stand_at.mistake(look=r"[<>]")
def true_means_stand(StandAt: Any) -> bool:
    """The answers are the wrong way round. `True` means "give me a card", not "I stand"."""
    return _on_14_15_16(StandAt) in ([False, True, True], [False, False, True])


@stand_at.mistake()
def nothing_for_stand(StandAt: Any) -> bool:
    """Nothing is returned when it is time to stand. That way through needs a `return` too."""
    return _on_14_15_16(StandAt) == [True, None, None]


@stand_at.mistake()
def limit_from_hand(StandAt: Any, error: object) -> bool:
    """A whole hand is compared with a number. The number to compare is the hand's `total`."""
    return compares_with_number(error, "Hand")


def compares_with_number(error: object, kind: str) -> bool:
    """Tell whether this is Python's complaint about `<` between an int and this kind of thing."""
    pairs = (f"instances of '{kind}' and 'int'", f"instances of 'int' and '{kind}'")
    return isinstance(error, TypeError) and str(error).endswith(pairs)


table_bot = LESSON.exercise("table_bot", "TableBot")


def _names(rng: random.Random) -> list[Case]:
    return [{"name": "Robo"}, {"name": f"Unit {rng.randint(1, 999)}"}]


@table_bot.check(
    cases=_names,
    needs="__init__()",
    hints=[
        "`Player` already knows how to set up a name and a hand. Let it.",
        "`super().__init__(...)` runs `Player`'s `__init__`, which takes only the name.",
    ],
)
def is_a_player(TableBot: Any, name: str) -> None:
    """A TableBot is a Player, with a name and an empty hand."""

    def strategy(hand, upcard):  # type: ignore[no-untyped-def]
        return False

    bot = TableBot(name, strategy)
    expect(isinstance(bot, Player), True)
    expect(bot.name, name)
    expect(bot.hand.cards, [])


@table_bot.check(
    points=2,
    needs="wants_card()",
    hints=[
        "Keep the strategy on `self`, as you would keep a number. Do not call it yet.",
        "`wants_card` calls the strategy that you kept, and returns its answer. A strategy needs "
        "two things: the bot has one of them, and `wants_card` is given the other.",
    ],
)
def asks_its_strategy(TableBot: Any) -> None:
    """wants_card() asks the bot's own strategy, about its hand and the upcard."""

    def chase(hand, upcard):  # type: ignore[no-untyped-def]
        return hand.total < upcard.points

    def refuse(hand, upcard):  # type: ignore[no-untyped-def]
        return False

    bot = TableBot("Robo", chase)
    other = TableBot("Bolt", refuse)
    bot.take(Card("5", "spades"))
    expect(bot.wants_card(Card("9", "clubs")), True)
    expect(bot.wants_card(Card("3", "clubs")), False)
    bot.take(Card("4", "hearts"))
    expect(bot.wants_card(Card("9", "clubs")), False)
    expect(other.wants_card(Card("9", "clubs")), False)
    # The table gives a bot a new hand for each round.
    bot.hand = Hand()
    expect(bot.wants_card(Card("9", "clubs")), True)


@table_bot.mistake(look=r"^class\b")
def not_a_player(TableBot: Any) -> bool:
    """`TableBot` does not extend `Player`. The parent's name goes in the `class` line."""
    return not issubclass(TableBot, Player)


@table_bot.mistake(look=r"def __init__")
def parent_not_set_up(TableBot: Any) -> bool:
    """`Player`'s `__init__` never runs, so the bot has no hand. Your `__init__` replaces the
    parent's, unless it calls it through `super()`.
    """
    return not hasattr(TableBot("Robo", lambda *anything: False), "hand")


@table_bot.mistake(look=r"strategy\s*\(")
def asks_too_early(TableBot: Any) -> bool:
    """The strategy is called in `__init__`, before any card is dealt. Keep the function itself,
    with no parentheses, and call it in `wants_card`.
    """
    calls = []
    TableBot("Robo", lambda *anything: calls.append(anything))
    return bool(calls)


def _ask_once(TableBot: Any) -> tuple[Any, list[tuple[object, ...]], object]:
    """A bot whose strategy always says True, what that strategy was given, and the answer."""
    calls = []

    def strategy(*arguments: object) -> bool:
        calls.append(arguments)
        return True

    bot = TableBot("Robo", strategy)
    return bot, calls, bot.wants_card(Card("9", "clubs"))


@table_bot.mistake(asks_its_strategy, look=r"def wants_card")
def strategy_not_asked(TableBot: Any) -> bool:
    """`wants_card` never calls the strategy that this bot was given. To call it, put
    parentheses after it, with a hand and an upcard inside.
    """
    return not _ask_once(TableBot)[1]


@table_bot.mistake(asks_its_strategy, look=r"strategy\s*\(")
def wrong_question(TableBot: Any) -> bool:
    """The strategy is given the wrong things. It takes the bot's `Hand`, and then the upcard."""
    _, calls, _ = _ask_once(TableBot)
    return [type(argument) for argument in calls[0]] != [Hand, Card]


@table_bot.mistake(asks_its_strategy, look=r"strategy\s*\(")
def answer_dropped(TableBot: Any) -> bool:
    """`wants_card` asks the strategy, but does not `return` its answer."""
    return _ask_once(TableBot)[2] is None
