"""The Blackjack bot, and the player that takes a strategy to the table."""

import random
import re
from typing import Any

from cardlib import Card, Hand, Player, parse_cards, should_hit, simulate_blackjack
from cardlib.loop_guard import EndlessLoop
from grading import expect, fail
from grading.checking.declarations import Case
from grading.exercises._10_bots import (
    NUMBER_CALLED,
    SEED,
    SPEED_HINT,
    calls_a_number,
    compares_with_number,
    explain_uncalled,
    returned,
    uncalled,
)
from grading.exercises._10_bots import fix_luck as _fix_luck  # the _ hides it from examples
from grading.exercises._10_objects import LESSON

__all__ = ["LESSON"]

blackjack_bot = LESSON.exercise("blackjack_bot", "blackjack_bot", reference=should_hit)


def _answers(bot: Any, rounds: int) -> set[bool]:
    answers = set()

    def watched(hand: Hand, upcard: Card) -> Any:
        answer = bot(hand, upcard)
        answers.add(bool(answer))
        return answer

    simulate_blackjack(watched, rounds, SEED)
    return answers


@blackjack_bot.check(
    cases=[{"seed": SEED}],
    time_factor=15,
    hints=[
        "The bot makes one decision, so it needs no loop. It is asked again after each card.",
        "Every way through the function must end in `return`, with `True` or `False`.",
    ],
)
def answers_legally(blackjack_bot: Any, seed: int) -> None:
    """It answers True on some hands, False on the others, and nothing else."""
    _fix_luck()
    simulate_blackjack(blackjack_bot, 300, seed=seed)
    if len(_answers(blackjack_bot, 300)) == 1:
        fail("Your bot gave the same answer every time. Its answer must depend on the cards.")


def _blackjack_rate(bot: Any) -> float:
    _fix_luck()
    result = simulate_blackjack(lambda hand, upcard: bool(bot(hand, upcard)), 5000, SEED)
    return (result.wins + result.ties / 2) / 5000


@blackjack_bot.check(
    points=4,
    time_factor=60,
    hints=[
        "When can a card not hurt you? When is it almost sure to? Start with those two cases.",
        f"The chart of limits shows which totals are worth drawing on. {SPEED_HINT}",
    ],
)
def beats_never_draw(blackjack_bot: Any) -> None:
    """It reaches 43% in 5,000 rounds, clearly above never_draw."""
    _rate = _blackjack_rate(blackjack_bot)
    if _rate < 0.43:
        fail(
            f"Your bot's rate is {_rate:.2%}, with a tie as half a win. For the counts, run "
            f"`simulate_blackjack(blackjack_bot, 5000, seed={SEED})`."
        )


@blackjack_bot.mistake(look=uncalled("is_soft|is_bust"))
def hand_method_not_called(blackjack_bot: Any, source: str) -> str:
    """A method is named but not called."""
    return explain_uncalled(source, "is_soft|is_bust")


@blackjack_bot.mistake(look=r"\bhand\.add\(")
def deals_to_itself(blackjack_bot: Any) -> bool:
    """The bot adds a card to its own hand. Dealing is the table's job: the bot only says whether
    it wants one more card, and is then asked again.
    """
    hand = Hand(parse_cards("2S 3H"))
    blackjack_bot(hand, Card("10", "clubs"))
    return len(hand.cards) > 2


@blackjack_bot.mistake(look=r"\bwhile\b")
def waits_for_a_card(blackjack_bot: Any, error: object, source: str) -> bool:
    """A loop waits for the total to change. No card comes until the bot has returned its answer,
    so it needs no loop: it is asked again after each card.
    """
    return isinstance(error, EndlessLoop) and bool(re.search(r"while hand\.total\b", source))


@blackjack_bot.mistake()
def strategy_for_answer(blackjack_bot: Any, error: object) -> bool:
    """The bot returns a strategy, not that strategy's answer. To get the answer, call it with
    the hand and the upcard.
    """
    return returned(error, r"<function |<(\w+\.)?StandAt ")


@blackjack_bot.mistake()
def no_answer(blackjack_bot: Any, error: object) -> bool:
    """On some hands the bot returns nothing. Python gives `None` when a function ends without
    reaching a `return`. Printing an answer does not return it.
    """
    return returned(error, "None in ")


@blackjack_bot.mistake(look=NUMBER_CALLED)
def number_called(blackjack_bot: Any, error: object, source: str) -> bool:
    """A property is called like a method. `total` and `points` take no parentheses."""
    return calls_a_number(error, source)


@blackjack_bot.mistake()
def object_for_number(blackjack_bot: Any, error: object) -> bool:
    """A hand or a card is compared with a number. Compare `hand.total` or `upcard.points`."""
    return compares_with_number(error, "Hand") or compares_with_number(error, "Card")


@blackjack_bot.mistake(look=r"\.rank\b")
def rank_for_points(blackjack_bot: Any, error: object, source: str) -> bool:
    """A rank is compared with a number. `rank` is text, such as "K". The number is `points`."""
    return ".rank" in source and compares_with_number(error, "str")


@blackjack_bot.mistake(beats_never_draw)
def wrong_way_round(blackjack_bot: Any) -> bool:
    """The bot stands on low hands and draws on high ones. `True` means "give me a card"."""
    hands = [Hand(parse_cards(text)) for text in ("2S 3H", "KS QH")]
    upcards = parse_cards("2C 4C 6C 8C 10C AC")
    return all(
        [blackjack_bot(hand, upcard) for hand in hands] == [False, True] for upcard in upcards
    )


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


@table_bot.mistake(look=r"\.__init__\(")
def strategy_to_parent(TableBot: Any, error: object) -> bool:
    """`Player`'s `__init__` is given too much. Through `super()` it takes only the name, and
    keeping the strategy is your own class's job.
    """
    return "Player.__init__() takes 2 positional arguments" in str(error)


@table_bot.mistake(asks_its_strategy, look=r"def wants_card")
def hand_as_parameter(TableBot: Any, error: object) -> bool:
    """`wants_card` has a parameter too many. The table gives it only the upcard, because a
    player already has a hand.
    """
    return "wants_card() missing 1 required positional argument" in str(error)


@table_bot.mistake(asks_its_strategy, look=r"\(hand\b")
def hand_without_self(TableBot: Any, error: object) -> bool:
    """There is no variable called `hand` in `wants_card`. The bot's own is `self.hand`."""
    return "name 'hand' is not defined" in str(error)


@table_bot.mistake(asks_its_strategy, look=r"strategy\.\w")
def method_of_strategy(TableBot: Any, error: object) -> bool:
    """The strategy is asked through a method. It is a function, so call the strategy itself."""
    return "'function' object has no attribute" in str(error)


@table_bot.mistake(asks_its_strategy, look=r"def wants_card")
def decides_by_itself(TableBot: Any) -> bool:
    """`wants_card` decides without the strategy that this bot was given. Each bot may be given
    a different one, so ask the one that `__init__` kept.
    """
    _, calls, answer = _ask_once(TableBot)
    return not calls and isinstance(answer, bool)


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
