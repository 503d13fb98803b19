"""Lesson 9: designing a class from a description. Here are the mistakes that a table can hold."""

import re
from types import MethodType
from typing import Any

from cardlib import Deck, Player, parse_cards
from cardlib.loop_guard import EndlessLoop
from grading.exercises import _09_table as table
from grading.exercises import has_a
from grading.exercises._09_table import blackjack
from grading.exercises._09_warm_ups import LESSON, past_the_end
from grading.exercises.refusals import error_not_raised

__all__ = ["LESSON"]

_RESULT_CHECKS = (table.higher_total_wins, table.one_side_bust, table.both_bust, table.whole_rounds)


def _played(Blackjack: Any, deck: str, moves: str = "", players: int = 1) -> Any:
    game = Blackjack(["Ana", "Bo"][:players], Deck(parse_cards(deck)))
    for move in moves.split():
        getattr(game, move)()
    return game


def _dealer_ends_on(Blackjack: Any, deck: str) -> Any:
    return _played(Blackjack, deck, "stand").dealer.hand.total


blackjack.mistake(look=r"def current")(past_the_end)
blackjack.mistake(look=has_a.ON_THE_CLASS)(has_a.asks_the_class)
blackjack.mistake()(has_a.skips_the_hand)


@blackjack.mistake(look=r"self\.players\s*=")
def names_for_players(Blackjack: Any, error: object) -> bool:
    """The game uses names where it needs players. A name is only text, with no hand. Make a
    `Player` from each one."""
    return (
        isinstance(error, AttributeError)
        and isinstance(error.obj, str)
        and error.name in ("name", "hand", "take")
        and not _has_players(Blackjack)
    )


def _has_players(Blackjack: Any) -> bool:
    try:
        return not isinstance(Blackjack(["Ana"], Deck()).players[0], str)
    except AttributeError:
        return False


@blackjack.mistake(look=r"=\s*Dealer\b")
def dealer_not_made(Blackjack: Any, error: object, source: str) -> bool:
    """The game holds the class `Dealer`, not a dealer. Parentheses after a class make an object."""
    return error is not None and "=Dealer\n" in source.replace(" ", "")


@blackjack.mistake(look=r"Dealer\([^)]")
def names_the_dealer(Blackjack: Any, error: object) -> bool:
    """`Dealer` is given a name. It names itself, so it needs nothing in its parentheses."""
    return isinstance(error, TypeError) and str(error).startswith("hits_soft_17 is")


@blackjack.mistake(look=r"def current")
def current_is_a_method(Blackjack: Any, error: object) -> bool:
    """`current` is a plain method. It is read without parentheses, so it needs `@property` above
    it, as in `Rota`."""
    return error is not None and isinstance(Blackjack(["Ana"], Deck()).current, MethodType)


@blackjack.mistake(look=r"def (hit|stand)\(self,")
def move_takes_a_player(Blackjack: Any, error: object) -> bool:
    """A move asks for an argument. `hit()` and `stand()` are called with none, because the table
    already knows whose turn it is."""
    return bool(re.match(r"Blackjack\.(hit|stand)\(\) missing", str(error)))


@blackjack.mistake(look=r"wants_card\(\)")
def upcard_not_passed(Blackjack: Any, error: object) -> bool:
    """`wants_card` is called without the upcard. The dealer ignores it, but every player is asked
    in the same way, so pass it."""
    return str(error).startswith("Dealer.wants_card() missing")


@blackjack.mistake(look=r"=\s*Deck\(\)")
def makes_its_own_deck(Blackjack: Any, source: str) -> bool:
    """The game deals from a new deck of its own. Keep the one that `__init__` is given, and take
    every card from that."""
    if not re.search(r"=\s*Deck\(\)", source):
        return False
    game = _played(Blackjack, "2S 3H 4D 5C 9H KD QD", "hit")
    return list(game.players[0].hand.cards)[2:] not in ([], parse_cards("9H"))


@blackjack.mistake(table.seats, look=r"\.append\(self\.dealer")
def dealer_in_a_seat(Blackjack: Any) -> bool:
    """The dealer has been put in `players`. That list is for the seated players only. To go round
    everyone, make another list."""
    game = Blackjack(["Ana"], Deck())
    return any(player is game.dealer for player in game.players)


@blackjack.mistake(table.deal, table.whole_rounds, look=r"\.shuffle\(")
def shuffles(Blackjack: Any, source: str) -> bool:
    """The game shuffles the deck. Whoever makes the game does that. Deal the cards in the order
    given, so that a round can be set up and replayed."""
    dealt = Blackjack(["Ana"], Deck()).dealer.hand.cards
    return ".shuffle(" in source and not set(dealt) <= set(list(Deck())[:4])


@blackjack.mistake(table.deal, table.whole_rounds)
def two_at_once(Blackjack: Any) -> bool:
    """Each player gets two cards at once. Everyone gets a first card before anyone gets a
    second."""
    return bool(_played(Blackjack, "2S 3H 4D 9C").players[0].hand.total == 5)


@blackjack.mistake(table.deal, table.whole_rounds)
def dealer_first(Blackjack: Any) -> bool:
    """The dealer is dealt to first. Each time round, the dealer comes after the last player."""
    return bool(_played(Blackjack, "2S 3H 4D 9C").dealer.hand.total == 6)


@blackjack.mistake(table.upcard, look=r"\[0\]")
def shows_first_card(Blackjack: Any) -> bool:
    """`upcard` is the dealer's first card. That one is face down, and the second one shows."""
    game = _played(Blackjack, "2S 3H 4D 5C")
    return game.upcard is game.dealer.hand.cards[0]


@blackjack.mistake(table.whole_rounds, look=r"\[-1\]")
def shows_last_card(Blackjack: Any) -> bool:
    """`upcard` is the dealer's latest card. It should stay the second, even after the dealer
    draws."""
    game = _played(Blackjack, "10S 6S 6H 10H 2C 3C", "stand")
    return bool(game.upcard.rank == "2")


@blackjack.mistake(look=r"def current")
def current_is_not_a_player(Blackjack: Any) -> bool:
    """`current` is a name or a seat number. It should be the `Player` object itself."""
    return type(Blackjack(["Ana"], Deck()).current) in (str, int)


@blackjack.mistake(table.hitting, table.twenty_one)
def hit_ends_turn(Blackjack: Any) -> bool:
    """Every hit ends the turn. A player may keep taking cards until they stand or go bust."""
    game = _played(Blackjack, "2S 2H 2D 2C 3S 3H 4C 5C", "hit", players=2)
    return game.current is game.players[1]


@blackjack.mistake(table.twenty_one, look=r"[>=]=\s*21")
def twenty_one_ends_turn(Blackjack: Any) -> bool:
    """Reaching 21 ends the turn. At this table the player still has to stand."""
    game = _played(Blackjack, "KS KH QS QH AC 2C", "hit")
    return game.current is None and game.players[0].hand.total == 21


@blackjack.mistake(table.going_bust, table.dealer_always_plays, look=r"def hit")
def plays_on_after_bust(Blackjack: Any) -> bool:
    """A bust player still has the turn. `hit` must notice the bust and move on."""
    game = _played(Blackjack, "KS KH KD QS QH QD 5C 2C", "hit", players=2)
    return game.current is game.players[0] and game.players[0].hand.is_bust()


@blackjack.mistake(look=r"^\s*while\b")
def stale_total(Blackjack: Any, error: object) -> bool:
    """The dealer's loop tests a value that never changes. A total or an answer saved before the
    loop does not follow the hand. Ask again in the `while` line."""
    if not isinstance(error, IndexError | EndlessLoop):
        return False
    game = _played(Blackjack, "2S 3S 3H 2H" + " 5C" * 12)
    try:
        game.stand()
    except IndexError:
        return len(game.dealer.hand.cards) == 14
    return False


@blackjack.mistake(table.dealer_plays, look=r"<=\s*17|<\s*18")
def draws_on_17(Blackjack: Any) -> bool:
    """The dealer draws on 17. `Dealer` already has the rule, in `wants_card`."""
    decks = ["10S 7S 7H 10H 2C 3C 4C", "10S 8S 8H 10H 2C 3C 4C"]
    return [_dealer_ends_on(Blackjack, deck) for deck in decks] == [19, 18]


@blackjack.mistake(table.dealer_plays, look=r"^\s*if\b.*dealer.*(wants_card|16|17)")
def draws_only_once(Blackjack: Any) -> bool:
    """The dealer draws only once. An `if` asks one time, but the dealer may need several cards."""
    return bool(_dealer_ends_on(Blackjack, "2S 3S 3H 2H 4C 5C 6C 7C") == 9)


@blackjack.mistake(table.dealer_plays)
def dealer_never_draws(Blackjack: Any) -> bool:
    """The dealer never draws. That is stage 4. Nobody calls on the dealer from outside, so the
    method that ends the last turn has to do it."""
    return bool(_dealer_ends_on(Blackjack, "2S 3S 3H 2H 4C 5C 6C 7C") == 5)


@blackjack.mistake(table.dealer_always_plays)
def dealer_skips_when_all_bust(Blackjack: Any) -> bool:
    """The dealer does not play when the last player goes bust. It has to, because a bust player
    can still tie."""
    deck = "10S 6S 6H 10H KC 4C 2C"
    skipped = _played(Blackjack, deck, "hit").dealer.hand.total == 16
    return bool(skipped and _dealer_ends_on(Blackjack, deck) == 26)


@blackjack.mistake(table.whole_rounds)
def dealer_plays_early(Blackjack: Any) -> bool:
    """The dealer plays after the first turn. It should wait until every player has finished."""
    game = _played(Blackjack, "8S 8H 8D 8C 8S 8H 2C 3C", "stand", players=2)
    return len(game.dealer.hand.cards) > 2


@blackjack.mistake(*_RESULT_CHECKS, look=r"\[player\]")
def results_by_player(Blackjack: Any) -> bool:
    """The keys of `results` are `Player` objects. They should be the players' names."""
    results = _played(Blackjack, "KS KH QS QH", "stand").results
    return any(isinstance(key, Player) for key in results)


@blackjack.mistake(*_RESULT_CHECKS, look=r"^\s*results\b.*=")
def shared_results(Blackjack: Any) -> bool:
    """All games share one `results` dictionary. Make a new one for each game, in `__init__`."""
    first, second = (_played(Blackjack, "KS KH QS QH") for _ in range(2))
    return first.results is second.results and first.results is getattr(Blackjack, "results", 0)


@blackjack.mistake(*_RESULT_CHECKS)
def results_stay_empty(Blackjack: Any, got: object) -> bool:
    """`results` is still empty when the round is over. That is stage 5: once the dealer has
    played, each name gets its result."""
    game = _played(Blackjack, "KS KH QS QH", "stand")
    return got == {} and game.current is None and game.results == {}


@blackjack.mistake(*_RESULT_CHECKS)
def other_words(Blackjack: Any, got: object) -> str:
    """A result is not one of the three words."""
    for word in got.values() if type(got) is dict else ():
        if type(word) is str and word not in ("win", "tie", "lose"):
            return f'{word!r} is not a result. The words are exactly "win", "tie" and "lose".'
    return ""


@blackjack.mistake(table.higher_total_wins)
def results_too_early(Blackjack: Any) -> bool:
    """There are results before the round is over. Until the dealer has played, `results` is an
    empty dictionary."""
    return len(_played(Blackjack, "KS KH KD QS QH QD", "stand", players=2).results) > 0


@blackjack.mistake(table.higher_total_wins, table.one_side_bust)
def no_ties(Blackjack: Any) -> bool:
    """Equal totals do not tie. There are three cases: higher, equal and lower."""
    return _played(Blackjack, "KS KH QS QH", "stand").results["Ana"] in ("win", "lose")


@blackjack.mistake(table.one_side_bust)
def bust_total_wins(Blackjack: Any) -> bool:
    """A bust hand wins because its total is higher. Deal with busts before comparing totals."""
    player_bust = _played(Blackjack, "KS KH QS QH 5C 2C", "hit").results.get("Ana")
    dealer_bust = _played(Blackjack, "10S 6S 6H 10H KC 2C", "stand").results.get("Ana")
    return bool(player_bust == "win" or dealer_bust == "lose")


@blackjack.mistake(table.both_bust, table.whole_rounds)
def casino_rule(Blackjack: Any) -> bool:
    """A bust player loses to a bust dealer. That is the casino's rule. At our table they tie."""
    games = [
        _played(Blackjack, f"10S 6S 10H 6H 10D 6D {draws} 2C", "hit stand", players=2)
        for draws in ("KC 7C", "7C KC")
    ]
    return all(game.dealer.hand.is_bust() and game.results["Ana"] == "lose" for game in games)


blackjack.mistake(table.table_size, table.different_names, table.round_is_over)(error_not_raised)


@blackjack.mistake(table.table_size, table.different_names, stage="stage 2")
def accepts_any_table(Blackjack: Any, error: object, source: str) -> bool:
    """Nothing refuses a bad table yet."""
    return bool(source) and error is None and "raise" not in source


@blackjack.mistake(table.round_is_over, look=r"def hit")
def moves_after_the_end(Blackjack: Any, error: object) -> bool:
    """A move carries on when the round is over, and `current` is `None`. That is stage 6: refuse
    first, before anything changes."""
    if not isinstance(error, AttributeError) or "'NoneType'" not in str(error):
        return False
    return _played(Blackjack, "KS KH QS QH", "stand").current is None
