"""Lesson 8: inheritance, super(), is-a and has-a."""

import random
from itertools import cycle
from typing import Any

import cardlib
from cardlib import RANKS, Card, Hand, parse_cards
from grading.checking.declarations import Case
from grading.checking.expectations import assume, expect
from grading.exercises._08_has_a import recognise_has_a_mistakes
from grading.exercises._08_parent import on_working_player as _on_working_player
from grading.exercises._08_parent import parent_named, recognise_super_mistakes
from grading.exercises._08_parent import require_parent as _require_parent
from grading.exercises._08_parent import with_working_start as _with_working_start
from grading.exercises._08_tickets import LESSON

player = LESSON.exercise("player", "Player", reference=cardlib.Player)


@player.check(
    needs="name",
    cases=lambda rng: [{"name": "Ana"}, {"name": f"player {rng.randint(1, 99)}"}],
    hints=["`__init__` is given the name.", "Store it on `self`, so that it is still there later."],
)
def has_a_name(Player: Any, name: str) -> None:
    """A player has a name."""
    player = Player(name)
    Player("Bo")
    expect(player.name, name)


def _shares_one_hand(Player: Any) -> bool:
    first, second = (getattr(Player(name), "hand", None) for name in ("Ana", "Bo"))
    return isinstance(first, Hand) and first is second


@player.check(
    needs="hand",
    hints=[
        "A player has a hand: it is an attribute, like the name.",
        "`Hand` is already imported. Call it in `__init__` to make an empty one.",
    ],
)
def has_a_hand(Player: Any) -> None:
    """A player starts with an empty Hand."""
    player = Player("Ana")
    # A shared hand loses its point below, whatever it holds by now.
    assume(not _shares_one_hand(Player))
    expect(player.hand.total, 0)
    expect(player.hand.cards, [])


@player.check(
    points=2,
    needs=["hand", "take()"],
    cases=[{"cards": parse_cards("KS 5H AD 9C 2S")}],
    hints=[
        "The hand already knows how to hold one more card.",
        "Reach the hand through `self`, and call the method of `Hand` that does it.",
    ],
)
def takes_cards(Player: Any, cards: list[Card]) -> None:
    """take() puts a card in the player's hand."""
    player = Player("Ana")
    _before = list(player.hand.cards)  # a shared hand is the next check's business
    for card in cards:
        player.take(card)
    expect(player.hand.cards, _before + cards)


@player.check(
    needs="hand",
    hints=[
        "How many times does your code call `Hand()`, for two players?",
        "The class body and the `def` line run once. The body of `__init__` runs for each player.",
    ],
)
def own_hand(Player: Any) -> None:
    """Each player has their own hand."""
    ana = Player("Ana")
    bo = Player("Bo")
    ana.hand.add(Card("7", "hearts"))
    expect(len(bo.hand.cards), 0)
    expect(len(ana.hand.cards), 1)


@player.check(
    needs="wants_card()",
    cases=lambda rng: [{"upcard": Card(rank, "clubs")} for rank in ("2", "7", "10", "A")],
    hints=[
        "This is a question, so it returns `True` or `False`.",
        "A plain player gives the same answer every time. It accepts `upcard` and ignores it.",
    ],
)
def always_stands(Player: Any, upcard: Card) -> None:
    """A plain player never wants a card."""
    player = Player("Ana")
    expect(player.wants_card(upcard), False)
    for _card in parse_cards("5S 6H 9D") if isinstance(getattr(player, "hand", 0), Hand) else []:
        player.hand.add(_card)
        expect(player.wants_card(upcard), False, f"Ana was holding {player.hand.total} points.")


@player.mistake(look=r"class\s+Player", unwritten=True)
def player_is_a_hand(Player: Any) -> bool:
    """`Player` extends `Hand`. But a player is not a kind of hand. A player has a hand, kept in an
    attribute."""
    return parent_named(Player, "Hand") is not None


@player.mistake(look=r"hand\s*=")
def hand_is_a_list(Player: Any) -> bool:
    """The hand is a plain list. A list has no `total`, so use a `Hand` object."""
    return type(Player("Ana").hand) is list


@player.mistake(look=r"=\s*Hand\b")
def hand_not_made(Player: Any) -> bool:
    """The player holds the class `Hand`, not a hand. Parentheses after a class make an object."""
    return isinstance(Player("Ana").hand, type)


@player.mistake(own_hand, look=r"Hand\(\)")
def shared_hand(Player: Any) -> bool:
    """All players share one hand. A `Hand()` in the class body or the `def` line is made only
    once. Make it in the body of `__init__`."""
    return _shares_one_hand(Player)


@player.mistake(takes_cards, look=r"\.append\(")
def appends_to_hand(Player: Any, source: str, error: object) -> bool:
    """`take` uses `append`. A `Hand` is not a list, and its `cards` is only a copy. Ask the hand
    to `add` the card."""
    lost = error is None and "hand.cards.append(" in source
    return lost or "'Hand' object has no attribute 'append'" in str(error)


@player.mistake(takes_cards)
def replaces_hand(Player: Any) -> bool:
    """`take` makes a new hand each time, so earlier cards are lost. Add to the one you have."""
    ana = Player("Ana")
    for card in parse_cards("2S 3H"):
        ana.take(card)
    return bool(ana.hand.total == 3)


def no_upcard_parameter(child: Any, error: object) -> bool:
    """`wants_card` has no `upcard` parameter. The table passes it to every kind of player, so the
    method must accept it, even if it never looks at it."""
    return "wants_card() takes 1 positional argument but 2" in str(error)


dealer = LESSON.exercise("dealer", "Dealer", reference=cardlib.Dealer)


@dealer.check(
    points=2,
    needs="__init__",
    hints=[
        "`Dealer()` is called with nothing in the parentheses, so `__init__` takes only `self`.",
        "`Player.__init__` wants a name. Call it through `super()`, and give it one.",
    ],
)
def starts_as_a_player(Dealer: Any) -> None:
    """Dealer() is named "Dealer" and starts with an empty hand."""
    Dealer = _on_working_player(Dealer)
    dealer = Dealer()
    expect(dealer.name, "Dealer")
    expect(dealer.hand.cards, [])


@dealer.check(
    points=2,
    needs="__init__",
    hints=[
        "The parent's name goes in parentheses in the `class` line.",
        "Do not write `take` again. A `Dealer` gets it from `Player`.",
    ],
)
def extends_player(Dealer: Any) -> None:
    """A Dealer is a Player, and takes cards like one."""
    _require_parent(Dealer, "Player")
    Dealer = _on_working_player(Dealer)
    dealer = Dealer()
    dealer.take(Card("7", "hearts"))
    expect(dealer.hand.cards, [Card("7", "hearts")])
    expect(Dealer().hand.cards, [])


def _held(*texts: str) -> list[Case]:
    # Low and high upcards by turns, since the dealer must take no notice of them.
    upcards = cycle([Card("A", "clubs"), Card("2", "clubs")])
    return [{"held": text, "upcard": next(upcards)} for text in texts]


def _clear_cases(rng: random.Random) -> list[Case]:
    low, high = rng.choice(RANKS[:4]), rng.choice(RANKS[6:12])
    fixed = _held("2S 3H", "KS 5H", "KS 8H", "KS 8H", "KS 5H", "KS 5H 6D", "KS QH 5D")
    return fixed + _held(f"QD {low}S", f"QD {high}S")


def _should_draw(held: str) -> bool:
    return Hand(parse_cards(held)).total <= 16


@dealer.check(
    points=2,
    needs="wants_card()",
    cases=_clear_cases,
    hints=[
        "Override `wants_card`, with the same parameters as in `Player`.",
        "The dealer's own hand knows its `total`. Return `True` or `False`, and take no card.",
    ],
)
def draws_when_low(Dealer: Any, held: str, upcard: Card) -> None:
    """The dealer wants a card on a low total, and not on a high one."""
    Dealer = _with_working_start(Dealer)
    dealer = Dealer()
    for card in parse_cards(held):
        dealer.take(card)
    expect(dealer.wants_card(upcard), _should_draw(held))


@dealer.check(
    points=2,
    needs="wants_card()",
    cases=_held("KS 6H", "KS 6H", "KS 7H", "KS 7H", "AS 5H", "AS 6H", "2S 3H 4D 5C 2H"),
    hints=[
        "The boundary lies between 16 and 17. Which side does your comparison put each on?",
        "Any 17 stands, with or without an ace. Nothing but the total matters.",
    ],
)
def boundary(Dealer: Any, held: str, upcard: Card) -> None:
    """The dealer draws on 16 and stands on any 17."""
    Dealer = _with_working_start(Dealer)
    dealer = Dealer()
    for card in parse_cards(held):
        dealer.take(card)
    expect(dealer.wants_card(upcard), _should_draw(held))


@dealer.check(
    points=2,
    needs="wants_card()",
    hints=[
        "An ace, a three and a king make 14, not 24. Who knows that already?",
        "Ask `self.hand` for its total on every call. It knows about aces.",
    ],
)
def follows_the_hand(Dealer: Any) -> None:
    """The answer follows the hand as cards arrive, aces included."""
    Dealer = _with_working_start(Dealer)
    dealer = Dealer()
    upcard = Card("3", "clubs")
    dealer.take(Card("A", "spades"))
    dealer.take(upcard)
    expect(dealer.wants_card(upcard), True)
    dealer.take(Card("K", "hearts"))
    expect(dealer.wants_card(upcard), True)
    dealer.take(Card("5", "diamonds"))
    expect(dealer.wants_card(upcard), False)
    expect(len(dealer.hand.cards), 4)


def _wants(Dealer: Any, *hands: str) -> list[object]:
    answers = []
    for held in hands:
        one = _with_working_start(Dealer)()
        for card in parse_cards(held):
            one.take(card)
        answers.append(one.wants_card(Card("7", "clubs")))
    return answers


@dealer.mistake(extends_player, look=r"class\s+Dealer")
def copies_player(Dealer: Any) -> bool:
    """`Dealer` copies `Player` instead of extending it. A later fix to `Player` would never reach
    the copy. Name the parent in the `class` line, and keep only what is different."""
    return parent_named(Dealer, "Player") is None and hasattr(Dealer, "take")


@dealer.mistake(look=r"def __init__")
def asks_for_a_name(Dealer: Any, error: object) -> bool:
    """`Dealer()` asks for a name. Every dealer has the same one, so `__init__` takes only `self`,
    and hands the name to the parent itself."""
    return "Dealer.__init__() missing 1 required positional argument: 'name'" in str(error)


@dealer.mistake(starts_as_a_player, look=r"[(=,]\s*Dealer\b")
def name_without_quotes(Dealer: Any, got: object) -> bool:
    """The dealer's name is the class itself. A name is text, so it needs quotation marks."""
    return isinstance(got, type) and got.__name__ == "Dealer"


@dealer.mistake(boundary, look=r"17|18")
def draws_on_17(Dealer: Any) -> bool:
    """The dealer draws on 17. The last total that draws is 16."""
    return _wants(Dealer, "KS 6H", "KS 7H", "KS 8H") == [True, True, False]


@dealer.mistake(boundary, look=r"16|15")
def stands_on_16(Dealer: Any) -> bool:
    """The dealer stands on 16. The rule is 16 or less, so 16 itself draws."""
    return _wants(Dealer, "KS 5H", "KS 6H") == [True, False]


@dealer.mistake(boundary, look=r"is_soft")
def draws_on_soft_17(Dealer: Any) -> bool:
    """The dealer draws on a soft 17. Some casinos do that, but at our table any 17 stands."""
    return _wants(Dealer, "KS 7H", "AS 6H", "AS 7H") == [False, True, False]


@dealer.mistake(draws_when_low, boundary, follows_the_hand)
def answer_reversed(Dealer: Any) -> bool:
    """The answer is the wrong way round. `True` means "another card, please"."""
    return _wants(Dealer, "2S 3H", "KS QH") == [False, True]


@dealer.mistake(draws_when_low, boundary, follows_the_hand, look=r"return True")
def no_answer_when_standing(Dealer: Any) -> bool:
    """When the dealer stands, `wants_card` returns nothing. That gives `None`, not `False`."""
    return _wants(Dealer, "2S 3H", "KS QH") == [True, None]


@dealer.mistake(draws_when_low, boundary, follows_the_hand, look=r"self\.\w+\s*=.*\.total")
def remembers_total(Dealer: Any, source: str) -> bool:
    """The dealer decides on a total stored at the start. That number is still 0 after cards
    arrive. Ask the hand each time."""
    start = source.partition("def __init__")[2].partition("def ")[0]
    return ".total" in start and _wants(Dealer, "KS QH", "KS QH 5D") == [True, True]


@dealer.mistake(draws_when_low, boundary, follows_the_hand, look=r"upcard\.points")
def counts_upcard(Dealer: Any, source: str) -> bool:
    """The decision uses the upcard. That card is already in the dealer's hand, so the hand's own
    total is all that matters."""
    return "upcard.points" in source


@dealer.mistake(follows_the_hand, look=r"\.points")
def adds_points_itself(Dealer: Any) -> bool:
    """The dealer adds up the cards itself, so an ace is always 11. The hand's `total` knows
    better."""
    return _wants(Dealer, "KS 4H", "AS 3H", "AS 3H KD") == [True, True, False]


recognise_super_mistakes(dealer)
for _seated in (player, dealer):
    _seated.mistake(look=r"def wants_card")(no_upcard_parameter)
    recognise_has_a_mistakes(_seated)
