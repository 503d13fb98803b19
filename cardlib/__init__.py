"""Cards, House of Cards and Blackjack: the finished versions of the classes the lessons build."""

from cardlib.blackjack.game import Blackjack
from cardlib.blackjack.hand import Hand
from cardlib.blackjack.player import Dealer, Player
from cardlib.cards import RANKS, SUITS, Card, parse_cards
from cardlib.deck import Deck
from cardlib.house_of_cards.game import HouseOfCards
from cardlib.house_of_cards.house import House
from cardlib.house_of_cards.rules import JokerRule, Outcome, SixCardRule

__all__ = [
    "RANKS",
    "SUITS",
    "Blackjack",
    "Card",
    "Dealer",
    "Deck",
    "Hand",
    "House",
    "HouseOfCards",
    "JokerRule",
    "Outcome",
    "Player",
    "SixCardRule",
    "parse_cards",
]
