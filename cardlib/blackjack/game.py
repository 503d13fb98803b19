"""One round of Blackjack."""

from collections.abc import Iterable

from cardlib.blackjack.hand import LIMIT, Hand
from cardlib.blackjack.player import Dealer, Player
from cardlib.blackjack.safeguards import all_or_nothing, list_of_seats, require_playable
from cardlib.cards import Card
from cardlib.deck import deck_for_game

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
        seats = list_of_seats(players)
        if not 1 <= len(seats) <= MOST_PLAYERS:
            raise ValueError(f"Blackjack needs 1 to {MOST_PLAYERS} players, not {len(seats)}.")
        self.players = [Player(seat) if isinstance(seat, str) else seat for seat in seats]
        self.dealer = Dealer() if dealer is None else dealer
        self.both_bust_ties = both_bust_ties
        self.results: dict[str, str] = {}
        self._deck = deck_for_game(deck, seed)
        self._people = [seat for seat in seats if isinstance(seat, str)]
        self._seat = 0
        require_playable(self.players, self.dealer, self._deck)
        self._deal()

    @property
    def upcard(self) -> Card:
        """The dealer's second card, which everyone can see."""
        return self.dealer.hand.cards[1]

    @property
    def current(self) -> Player | None:
        """The player whose turn it is, or None once the round is over."""
        return self.players[self._seat] if self._seat < len(self.players) else None

    @property
    def unseen_cards(self) -> list[Card]:
        """The deck and the dealer's first card, sorted so that neither is given away."""
        return sorted([*self._deck, self.dealer.hand.cards[0]], key=str)

    @all_or_nothing  # a move that fails half way is undone
    def hit(self) -> None:
        """Deal the current player a card. Going bust ends the turn; reaching 21 does not."""
        player = self._require_turn()
        player.take(self._deck.deal())
        if player.hand.is_bust():
            self._end_turn()

    @all_or_nothing
    def stand(self) -> None:
        """End the current player's turn."""
        self._require_turn()
        self._end_turn()

    @all_or_nothing
    def _deal(self) -> None:
        everyone = [*self.players, self.dealer]
        for player in everyone:
            if player.hand.cards:  # a bot or a dealer from an earlier round
                player.hand = Hand()
        for player in everyone + everyone:
            player.take(self._deck.deal())
        self._play_until_a_person_must_choose()

    def _require_turn(self) -> Player:
        if self.current is None:
            raise ValueError("The round is over. Start a new one to play on.")
        return self.current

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
            player.name: result_of(player.hand.total, self.dealer.hand.total, self.both_bust_ties)
            for player in self.players
        }

    def _let_draw(self, player: Player) -> None:
        while not player.hand.is_bust() and player.wants_card(self.upcard):
            player.take(self._deck.deal())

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
