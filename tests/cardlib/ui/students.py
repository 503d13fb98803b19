"""Made-up students' classes: correct, with only the interface that the lessons ask for."""

from collections import deque
from dataclasses import dataclass

from cardlib import RANKS, SUITS, Card, Dealer, Outcome, Player


class Deck:
    __slots__ = ("__pile",)

    def __init__(self):
        self.__pile = deque(Card(rank, suit) for suit in SUITS for rank in RANKS)

    def __len__(self):
        return len(self.__pile)

    def shuffle(self, rng=None):
        rng.shuffle(self.__pile)

    def deal(self):
        return self.__pile.popleft()


@dataclass(slots=True)
class House:
    suit: str
    cards: tuple = ()

    @property
    def total(self):
        return sum(card.points for card in self.cards)

    def is_closed(self):
        return self.total > 31

    def add(self, card):
        self.cards += (card,)
        if self.total != 31:
            return 0
        self.cards = ()
        return 10 * (SUITS.index(self.suit) + 1)


class HouseOfCards:
    def __init__(self, deck):
        self.deck = deck
        self.houses = {suit: House(suit) for suit in SUITS}
        self.score, self.status, self.card = 0, "playing", deck.deal()

    def place(self, suit):
        points = self.houses[suit].add(self.card)
        self.score += points
        if all(house.is_closed() for house in self.houses.values()):
            self.status = "lost"
        elif not self.deck:
            self.status = "won"
        self.card = self.deck.deal() if self.status == "playing" else None
        return points


class JokerRule:
    def apply(self, house, card):
        if card.is_joker():
            return Outcome(100, "empty") if card.suit == house.suit else Outcome(0, "lose")
        return None


class Blackjack:
    def __init__(self, names, deck):
        self.deck, self.dealer, self.results = deck, Dealer(), {}
        self.players = tuple(Player(name) for name in names)
        self.waiting = deque(self.players)
        for player in (*self.players, self.dealer) * 2:
            player.take(deck.deal())
        self.upcard = self.dealer.hand.cards[1]

    @property
    def current(self):
        return self.waiting[0] if self.waiting else None

    def hit(self):
        self.current.take(self.deck.deal())
        if self.current.hand.is_bust():
            self.stand()

    def stand(self):
        self.waiting.popleft()
        if not self.waiting:
            while self.dealer.wants_card(self.upcard):
                self.dealer.take(self.deck.deal())
            self.results = {player.name: self.judge(player) for player in self.players}

    def judge(self, player):
        mine, theirs = (0 if p.hand.is_bust() else p.hand.total for p in (player, self.dealer))
        return "win" if mine > theirs else "tie" if mine == theirs else "lose"


class HigherOrLower:
    """Guess whether the next card is higher or lower. Get 6 of 8 right to win."""

    def __init__(self, deck):
        self.deck = deck
        self.shown = [deck.deal()]
        self.score = 0
        self.status = "playing"
        self.message = "Is the next card higher or lower?"

    @property
    def piles(self):
        return {"Deck": self.deck, "Shown": self.shown}

    def legal_moves(self):
        return ["Higher", "Lower"] if self.status == "playing" else []

    def play(self, move):
        if move not in self.legal_moves():
            raise ValueError(f"{move!r} is not a legal move.")
        old, new = self.shown[-1], self.deck.deal()
        self.shown.append(new)
        rise = RANKS.index(new.rank) - RANKS.index(old.rank)
        if (rise > 0 and move == "Higher") or (rise < 0 and move == "Lower"):
            self.score += 1
            self.message = f"{new}: you were right."
        else:
            self.message = f"{new}: you were wrong."
        if len(self.shown) == 9:
            self.status = "won" if self.score >= 6 else "lost"
