"""One round of Blackjack."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from cardlib.blackjack.hand import LIMIT, Hand
from cardlib.blackjack.player import Dealer, Player
from cardlib.cards import JOKER, Card
from cardlib.deck import Deck, deck_for_game

MOST_PLAYERS = 7


class Blackjack:
    """A round for one to seven players, dealt as soon as it is made.

    A name in ``players`` is a person, who plays with ``hit()`` and ``stand()``. A ``Player``
    object is a bot, which takes its turn by itself. The round deals from a copy of ``deck``,
    or shuffles its own; ``seed`` picks that shuffle.
    """

    def __init__(
        self,
        players: Iterable[str | Player],
        deck: Iterable[Card] | None = None,
        *,
        seed: int | None = None,
        both_bust_ties: bool = True,
        dealer: Player | None = None,
    ) -> None:
        if isinstance(players, str) or not isinstance(players, Iterable):
            raise ValueError(f"Give a list of players, such as ['Ana', 'Bo'], not {players!r}.")
        seats = list(players)
        self.players = [Player(seat) if isinstance(seat, str) else seat for seat in seats]
        self.dealer = Dealer() if dealer is None else dealer
        self._deck = deck_for_game(deck, seed)
        self._require_playable_table()
        self._people = [seat for seat in seats if isinstance(seat, str)]
        self._both_bust_ties = both_bust_ties
        self._seat = 0
        self.results: dict[str, str] = {}
        with self._all_or_nothing():
            self._deal_two_cards_each()
            self._play_until_a_person_must_choose()

    @property
    def upcard(self) -> Card:
        """The dealer's second card, which everyone can see."""
        return self.dealer.hand.cards[1]

    @property
    def current(self) -> Player | None:
        """The player whose turn it is, or None once the round is over."""
        return self.players[self._seat] if self._seat < len(self.players) else None

    def hit(self) -> None:
        """Deal the current player a card. Going bust ends the turn; reaching 21 does not."""
        player = self._require_turn()
        with self._all_or_nothing():
            player.take(self._deck.deal())
            if player.hand.is_bust():
                self._end_turn()

    def stand(self) -> None:
        """End the current player's turn."""
        self._require_turn()
        with self._all_or_nothing():
            self._end_turn()

    def _deal_two_cards_each(self) -> None:
        everyone = [*self.players, self.dealer]
        for player in everyone:
            if player.hand.cards:  # a bot or a dealer from an earlier round
                player.hand = Hand()
        for player in everyone + everyone:
            player.take(self._deck.deal())

    def _end_turn(self) -> None:
        self._seat += 1
        self._play_until_a_person_must_choose()

    def _play_until_a_person_must_choose(self) -> None:
        while self.current is not None:
            if self.current.name in self._people:
                return
            self._let_draw(self.current)
            self._seat += 1
        self._let_draw(self.dealer)
        self.results = {
            player.name: result_of(player.hand.total, self.dealer.hand.total, self._both_bust_ties)
            for player in self.players
        }

    def _let_draw(self, player: Player) -> None:
        while not player.hand.is_bust() and player.wants_card(self.upcard):
            player.take(self._deck.deal())

    def _require_turn(self) -> Player:
        if self.current is None:
            raise ValueError("The round is over. Start a new one to play on.")
        return self.current

    def _require_playable_table(self) -> None:
        count = len(self.players)
        if not 1 <= count <= MOST_PLAYERS:
            raise ValueError(f"Blackjack needs 1 to {MOST_PLAYERS} players, not {count}.")
        for player in [*self.players, self.dealer]:
            _require_player(player)
        names = [player.name for player in self.players]
        for name in names:
            if names.count(name) > 1:
                raise ValueError(f"Two players are called {name!r}. Give each a different name.")
        if any(player is self.dealer for player in self.players):
            raise ValueError("The dealer cannot also sit in a player's seat.")
        if any(card.rank == JOKER for card in self._deck):
            raise ValueError("Blackjack is played without jokers, and this deck holds one.")
        needed = 2 * (count + 1)
        if len(self._deck) < needed:
            raise ValueError(f"The deal needs {needed} cards, but the deck has {len(self._deck)}.")

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        """Undo a move that fails half way, because a short deck ran out or a bot raised."""
        seat, deck = self._seat, list(self._deck)
        held = [(player, list(player.hand.cards)) for player in [*self.players, self.dealer]]
        try:
            yield
        except BaseException:
            self._seat, self._deck = seat, Deck(deck)
            for player, cards in held:
                with suppress(AttributeError):  # a student's `hand` may be read-only
                    player.hand = Hand(cards)
            raise

    def __repr__(self) -> str:
        if self.current is None:
            return f"<Blackjack: over, {self.results}>"
        return f"<Blackjack: {self.current.name} to play, dealer shows {self.upcard}>"


def result_of(total: int, dealer_total: int, both_bust_ties: bool) -> str:
    """Say how a player's final total fares against the dealer's: win, tie or lose."""
    if total > LIMIT:
        return "tie" if dealer_total > LIMIT and both_bust_ties else "lose"
    if dealer_total > LIMIT or total > dealer_total:
        return "win"
    return "tie" if total == dealer_total else "lose"


def _require_player(player: Player) -> None:
    if isinstance(player, type):
        raise ValueError(f"{player.__name__} is a class. Call it to make a player for the table.")
    for name in ("name", "hand", "take", "wants_card"):
        if not hasattr(player, name):
            raise ValueError(f"{player!r} cannot sit at the table: it has no {name!r}.")
