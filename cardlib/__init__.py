"""Cards, House of Cards and Blackjack: the finished versions of the classes the lessons build."""

from cardlib.blackjack.coach import should_hit
from cardlib.blackjack.game import Blackjack
from cardlib.blackjack.hand import Hand
from cardlib.blackjack.player import Dealer, Player
from cardlib.blackjack.simulation import simulate_blackjack
from cardlib.cards import RANKS, SUITS, Card, parse_cards
from cardlib.deck import Deck
from cardlib.house_of_cards.coach import best_house, win_chances
from cardlib.house_of_cards.game import HouseOfCards
from cardlib.house_of_cards.house import House
from cardlib.house_of_cards.rules import JokerRule, Outcome, SixCardRule
from cardlib.house_of_cards.simulation import simulate_house_of_cards
from cardlib.summary import compare_results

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
    "best_house",
    "compare_results",
    "parse_cards",
    "should_hit",
    "simulate_blackjack",
    "simulate_house_of_cards",
    "win_chances",
]
