"""The games' words in English, French or Chinese."""

import gettext
from pathlib import Path
from typing import Literal, get_args

from cardlib.cards import SYMBOLS, Card

Code = Literal["en", "fr", "zh"]
LANGUAGES = get_args(Code)
CATALOGUES = Path(__file__).parent / "locale"
DOMAIN = "cardlib"


class Language:
    """Call it with an English sentence and its fields, and get plain text in this language."""

    def __init__(self, code: str) -> None:
        if code not in LANGUAGES:
            raise ValueError(f"Unknown language {code!r}. A language is one of {LANGUAGES}.")
        self.code = code
        self._catalogue = gettext.translation(DOMAIN, CATALOGUES, [code], fallback=code == "en")

    def __call__(self, sentence: str, /, **fields: object) -> str:
        return self._catalogue.gettext(sentence).format(**fields)

    def plural(self, one: str, many: str, n: int, /, **fields: object) -> str:
        """Choose the form that suits the number, which fills the field ``{n}``."""
        return self._catalogue.ngettext(one, many, n).format(n=n, **fields)

    def count(self, cards: int) -> str:
        return self.plural("{n} card", "{n} cards", cards)

    def number(self, value: float, spec: str) -> str:
        """Format a number, as in ``f"{value:.1%}"``. French writes a comma for the point."""
        text = format(value, spec)
        return text.replace(".", ",").replace("%", "\xa0%") if self.code == "fr" else text

    def suit(self, suit: str) -> str:
        say = self
        return {
            "spades": say("spades"),
            "clubs": say("clubs"),
            "diamonds": say("diamonds"),
            "hearts": say("hearts"),
        }[suit]

    def card(self, card: Card) -> str:
        """A card's name as it is spoken: queen of hearts, dame de cœur, 红桃Q."""
        say = self
        ranks = {
            "J": say("jack"),
            "Q": say("queen"),
            "K": say("king"),
            "A": say("ace"),
            "joker": say("joker"),
        }
        rank = ranks.get(card.rank, card.rank)
        return say("{rank} of {suit}", rank=rank, suit=self.suit(card.suit))

    def short_card(self, card: Card) -> str:
        """A card's name as it is written in a hand: Q♥, D♥, 红桃Q."""
        say = self
        ranks = {"J": say("J"), "Q": say("Q"), "K": say("K"), "joker": say("Joker")}
        return say(
            "{rank}{symbol}",
            rank=ranks.get(card.rank, card.rank),
            symbol=SYMBOLS[card.suit],
            suit=self.suit(card.suit),
        )

    def sentences(self, sentences: list[str]) -> str:
        """Run sentences together. Chinese puts no space between them."""
        return ("" if self.code == "zh" else " ").join(filter(None, sentences))
