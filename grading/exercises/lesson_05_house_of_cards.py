"""Lesson 5: objects working together. Here are the known mistakes in HouseOfCards."""

import re
from typing import Any

from cardlib import SUITS, Card, Deck, House, parse_cards
from grading import assume
from grading.exercises import _05_game_checks as checks
from grading.exercises._05_explore import LESSON, values_not_called
from grading.exercises._05_game_checks import CLOSING, game
from grading.exercises.refusals import CAUGHT, NOT_RAISED, error_caught_inside, error_not_raised

__all__ = ["LESSON"]

_CLOSE_ALL = [suit for suit in SUITS for _ in range(4)]
_OR_TEXT = r"""\bor\s+["'](won|lost)["']\s*[:)]"""
_ENDING_NOT_STORED = r"""(?m)^\s*(self\.status\s*==|status\s*=|return)\s*["'](won|lost)["']"""


def _after(HouseOfCards: Any, text: str, moves: list[str]) -> Any:
    """A new game on these cards, once the moves are made."""
    played = HouseOfCards(Deck(parse_cards(text)))
    assume(not any(played.houses[suit].cards for suit in SUITS))  # left by an earlier game
    assume(played.houses["spades"] is not played.houses["hearts"])
    for suit in moves:
        played.place(suit)
    return played


@game.mistake(checks.starts_playing, checks.four_houses, checks.turns_up_a_card, unwritten=True)
def private_state(HouseOfCards: Any, error: BaseException | None) -> bool | str:
    """An attribute from the table is private. Others read it, so its name has no underscore."""
    if not isinstance(error, AttributeError) or not hasattr(error.obj, f"_{error.name}"):
        return False
    return isinstance(error.obj, HouseOfCards) and (
        f"Your game has `_{error.name}`, but no `{error.name}`. The four attributes in the table "
        "are read from outside, so their names have no underscore."
    )


@game.mistake(look=r"\bHouse\(\)")
def house_without_suit(HouseOfCards: Any, error: BaseException | None, source: str) -> bool:
    """A house is made without a suit. Each `House` has to be told which suit is its own."""
    return isinstance(error, TypeError) and "'suit'" in str(error) and "House()" in source


@game.mistake(look=r"def __init__")
def deck_not_kept(HouseOfCards: Any, error: BaseException | None, source: str) -> bool:
    """The game does not keep its deck. The parameter `deck` vanishes when `__init__` ends, so
    store it on `self` for `place` to use.
    """
    kept = re.search(r"self\.\w+\s*=\s*(list\()?deck\b(?!\.)", source)
    return isinstance(error, AttributeError) and error.name in ("deck", "_deck") and not kept


@game.mistake(look=r"\bfor\s+\w+\s+in\s+(self\.houses\b(?!\.))")
def asks_the_keys(HouseOfCards: Any, error: BaseException | None) -> bool:
    """A suit is asked whether it is closed. A suit is only text, the key that leads to a house. A
    loop over a dictionary gives its keys, and `.values()` gives what they lead to.
    """
    return isinstance(error, AttributeError) and error.name == "is_closed" and error.obj in SUITS


game.mistake(look=r"\.values\b(?!\()")(values_not_called)


@game.mistake(look=_OR_TEXT)
def or_with_bare_text(HouseOfCards: Any, error: BaseException | None, source: str) -> bool:
    """`or` is followed by bare text. Each side of `or` is a question of its own, and a word by
    itself always counts as true. Write out the comparison on both sides.
    """
    return isinstance(error, ValueError) and bool(re.search(_OR_TEXT, source))


@game.mistake(checks.four_houses, look=r"houses\s*=")
def houses_in_a_list(HouseOfCards: Any) -> bool:
    """The houses are in a list. They belong in a dictionary, so that a suit finds its house."""
    return isinstance(HouseOfCards(Deck()).houses, list | tuple)


@game.mistake(checks.four_houses, checks.places_the_card, look=r"\bHouse\(")
def one_house_for_all(HouseOfCards: Any) -> bool:
    """Every suit leads to the same house. `House(...)` must run once for each suit."""
    houses = HouseOfCards(Deck()).houses
    return isinstance(houses["spades"], House) and houses["spades"] is houses["hearts"]


@game.mistake(look=r"^\s*_?houses\s*=")
def shared_houses(HouseOfCards: Any) -> bool:
    """All games share the same houses. A dictionary made outside `__init__` is made only once, so
    every game uses that one.
    """
    first, second = HouseOfCards(Deck()), HouseOfCards(Deck())
    return hasattr(first.houses["hearts"], "add") and (
        first.houses["hearts"] is second.houses["hearts"]
    )


@game.mistake(look=r"\bshuffle\(")
def shuffles_the_deck(HouseOfCards: Any, source: str) -> bool:
    """The game shuffles the deck that it is given. Whoever makes the deck chooses its order, so
    that a game can be replayed and tested.
    """
    tops = {str(HouseOfCards(Deck()).card) for _ in range(6)}
    return "shuffle(" in source and len(tops) > 1


@game.mistake(look=r"\bDeck\(\)")
def makes_its_own_deck(HouseOfCards: Any) -> bool:
    """The game deals from a new deck. It should keep and use the `deck` that it is given."""
    return bool(HouseOfCards(Deck(parse_cards("7H KS"))).card == Deck().deal())


@game.mistake(look=r"\.deal\(\)")
def looking_deals(HouseOfCards: Any) -> bool:
    """Reading `card` deals a card. Deal once, and store the card until it is placed."""
    played = HouseOfCards(Deck(parse_cards("7H KS")))
    return [played.card, played.card] == parse_cards("7H KS")


@game.mistake(look=r"\.cards\.append")
def goes_round_the_house(HouseOfCards: Any, source: str) -> bool:
    """The card is appended to a copy of the house's list. A house guards its cards, so the only
    way in is its `add` method.
    """
    played = _after(HouseOfCards, "7H KS 2D", ["clubs"])
    return ".cards.append" in source and not played.houses["clubs"].cards


@game.mistake(look=r"\.add\(")
def adds_twice(HouseOfCards: Any) -> bool:
    """The card is added twice. Every call of `add` puts it on the house again. Call `add` once,
    and keep its answer in a variable.
    """
    played = _after(HouseOfCards, "7H KS 2D", ["clubs"])
    return list(played.houses["clubs"].cards) == parse_cards("7H 7H")


@game.mistake(look=r"\.add\(")
def places_the_next_card(HouseOfCards: Any) -> bool:
    """The house gets the next card, not the one turned up. Place `self.card` first, and deal
    afterwards.
    """
    played = _after(HouseOfCards, "7H KS 2D 3D", ["clubs"])
    return list(played.houses["clubs"].cards) == parse_cards("KS")


@game.mistake(checks.turns_up_the_next)
def card_stays(HouseOfCards: Any) -> bool:
    """The same card stays turned up. After it is placed, `self.card` must be given the next card
    from the deck.
    """
    return bool(_after(HouseOfCards, "7H KS 2D", ["clubs"]).card == Card("7", "hearts"))


@game.mistake(checks.returns_points, look=r"return\s+self\._?score")
def returns_the_score(HouseOfCards: Any) -> bool:
    """`place` returns the whole score. It should return only the points of this move."""
    return bool(_after(HouseOfCards, "KC QD AH 5S 2C", ["hearts"] * 3).place("clubs") == 40)


@game.mistake(checks.returns_points, look=r"def place")
def returns_nothing(HouseOfCards: Any) -> bool:
    """`place` returns nothing. The house's `add` returns the points to `place`, which has to pass
    them on with a `return` of its own.
    """
    return _after(HouseOfCards, "7H KS 2D", []).place("clubs") is None


@game.mistake(checks.whole_game)
def last_move_returns_nothing(HouseOfCards: Any) -> bool:
    """The move that ends the game returns nothing. Every way through `place` has to reach a
    `return`. Look at how far yours is indented.
    """
    if _after(HouseOfCards, "7H KS", []).place("clubs") is None:
        return False
    winning = _after(HouseOfCards, "7H", []).place("clubs")
    losing = _after(HouseOfCards, f"{CLOSING} 5H", _CLOSE_ALL[:-1]).place(_CLOSE_ALL[-1])
    return winning is None or losing is None


@game.mistake(checks.keeps_score, look=r"card\.points")
def scores_the_card(HouseOfCards: Any) -> bool:
    """The score counts what the cards are worth. The player earns only what the house's `add`
    returns.
    """
    return bool(_after(HouseOfCards, "7H KS 2D", ["clubs"]).score == 7)


@game.mistake(checks.keeps_score, look=r"self\._?score\s*=(?!\s*0\b)")
def score_replaced(HouseOfCards: Any) -> bool:
    """Each move replaces the score. The points should be added to it."""
    played = _after(HouseOfCards, "KC QD AH 5S 2C", ["hearts"] * 3)
    before = played.score
    played.place("clubs")
    return bool(before == 40 and played.score == 0)


@game.mistake(checks.turns_up_the_next, checks.wins, checks.refuses_when_over)
def wins_too_early(HouseOfCards: Any) -> bool:
    """The game is won one card too early. The deck is empty as soon as the last card is turned
    up, but that card has still to be placed. Ask about the deck before you deal.
    """
    return bool(_after(HouseOfCards, "7H KS", ["clubs"]).status == "won")


@game.mistake()
def deals_from_empty_deck(HouseOfCards: Any, error: BaseException | None) -> bool:
    """The game deals from an empty deck. After the last card there is no next one, so ask whether
    a card is left before you deal. That is part of stage 3.
    """
    return isinstance(error, IndexError) and "deck is empty" in str(error)


@game.mistake(checks.wins, checks.loses, look=_ENDING_NOT_STORED)
def ending_not_stored(HouseOfCards: Any, source: str, got: object) -> bool:
    """The ending is never stored in `status`. To change an attribute, the line needs `self.` in
    front and a single `=`. Comparing the word, or returning it, changes nothing.
    """
    stored = all(re.search(rf"""self\.status\s*=\s*["']{end}""", source) for end in ("won", "lost"))
    worked_out = "def status" in source or re.search(r"self\.status\s*=\s*[\w(]", source)
    slip = re.search(_ENDING_NOT_STORED, source)
    return got == "playing" and bool(slip) and not stored and not worked_out


@game.mistake(checks.wins, stage="stage 3")
def never_ends(HouseOfCards: Any, source: str, got: object) -> bool:
    """The game never ends."""
    return got == "playing" and not re.search(r"\b(won|lost)\b", source, re.IGNORECASE)


@game.mistake(checks.wins, checks.loses, look=r"""["']lost["']""")
def loses_too_early(HouseOfCards: Any) -> bool:
    """One closed house loses the game. It is lost only when all four are closed."""
    games = [_after(HouseOfCards, "AS AH KD 5C", [suit] * 3) for suit in SUITS]
    return any(played.status == "lost" for played in games)


@game.mistake(checks.loses_on_last_card, look=r"""["']won["']""")
def wins_with_all_closed(HouseOfCards: Any) -> bool:
    """The last card wins even when it closes the last house. Both endings are true at that
    moment, and losing comes first.
    """
    return bool(
        _after(HouseOfCards, CLOSING, _CLOSE_ALL).status == "won"
        and _after(HouseOfCards, f"{CLOSING} 5H 6H", _CLOSE_ALL).status == "lost"
    )


@game.mistake(checks.no_card_once_over)
def card_after_the_end(HouseOfCards: Any) -> bool:
    """A finished game still shows a card. Won or lost, `card` should then be `None`."""
    games = [_after(HouseOfCards, "7H", ["clubs"])]
    games.append(_after(HouseOfCards, f"{CLOSING} 5H", _CLOSE_ALL))
    return any(played.status != "playing" and played.card is not None for played in games)


@game.mistake(checks.refuses_closed_house, checks.refuses_unknown_suit)
def refused_move_uses_a_card(HouseOfCards: Any) -> bool:
    """A refused move uses up the card. The next card is turned up before the house has accepted
    this one, and `raise` undoes nothing.
    """
    played = _after(HouseOfCards, "AS AH KD 5C 6C 7C", ["clubs"] * 3)
    try:
        played.place("clubs")
    except ValueError:
        return bool(played.card == Card("6", "clubs"))
    return False


@game.mistake(checks.refuses_unknown_suit)
def key_error(HouseOfCards: Any, error: BaseException | None) -> bool:
    """An unknown suit raises `KeyError`. That is the dictionary's own complaint. Check the suit
    before you look it up, and raise `ValueError`. That is part of stage 4.
    """
    return isinstance(error, KeyError) and error.args in (("stars",), ("heart",))


@game.mistake(checks.refuses_when_over)
def plays_on(HouseOfCards: Any, error: BaseException | None) -> bool:
    """A finished game still takes a move. Its `card` is `None` by then, and that is what the
    house was given. `place` has to refuse first.
    """
    return isinstance(error, TypeError) and str(error).startswith("None is not a card")


game.mistake(
    checks.refuses_closed_house,
    checks.refuses_unknown_suit,
    checks.refuses_when_over,
    look=NOT_RAISED,
)(error_not_raised)
game.mistake(
    checks.refuses_closed_house, checks.refuses_unknown_suit, checks.refuses_when_over, look=CAUGHT
)(error_caught_inside)
