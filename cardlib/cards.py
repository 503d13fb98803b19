"""One playing card, and a short way to write several."""

from dataclasses import dataclass
from functools import total_ordering

from cardlib import art

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = ("spades", "clubs", "diamonds", "hearts")
JOKER = "joker"

SYMBOLS = {"spades": "♠", "clubs": "♣", "diamonds": "♦", "hearts": "♥"}
NAMED_POINTS = {"J": 10, "Q": 10, "K": 10, "A": 11, JOKER: 0}
RANK_ORDER = (*RANKS, JOKER)


@total_ordering  # works out <=, > and >= from < and ==
@dataclass(frozen=True)  # writes __init__, __eq__ and __hash__, and forbids changes
class Card:
    """A playing card, such as ``Card("10", "hearts")``. It never changes once made."""

    rank: str
    suit: str

    def __post_init__(self) -> None:
        if self.rank not in RANK_ORDER:
            raise ValueError(f"Unknown rank {self.rank!r}. A rank is one of {RANK_ORDER}.")
        require_suit(self.suit)

    @property
    def points(self) -> int:
        """What the card counts: 11 for an ace, 10 for a face, 0 for a joker, else its number."""
        if self.rank in NAMED_POINTS:
            return NAMED_POINTS[self.rank]
        return int(self.rank)

    def is_red(self) -> bool:
        """Tell whether the suit is one of the two red ones."""
        return self.suit in ("diamonds", "hearts")

    def is_joker(self) -> bool:
        """Tell whether this is one of the four jokers."""
        return self.rank == JOKER

    def __lt__(self, other: "Card") -> bool:
        """Order by rank, with the joker highest; the suit settles a tie."""
        if not isinstance(other, Card):
            return NotImplemented
        return self._position() < other._position()

    def _position(self) -> tuple[int, int]:
        return RANK_ORDER.index(self.rank), SUITS.index(self.suit)

    def __str__(self) -> str:
        return self.rank.capitalize() + SYMBOLS[self.suit]

    def __repr__(self) -> str:
        return f"Card({self.rank!r}, {self.suit!r})"

    def _repr_svg_(self) -> str:
        # A notebook calls this method to draw an object.
        return art.card_svg(self)


def parse_cards(text: str) -> list[Card]:
    """Read cards written like ``"AS 10h K♦ *C"``, where ``*`` is a joker."""
    if not isinstance(text, str):
        raise TypeError(f'parse_cards needs text such as "AS 10H", not {text!r}.')
    # Phones add an invisible character after a suit symbol, to colour it.
    words = text.replace("\ufe0f", "").replace(",", " ").split()
    return [_parse_card(word) for word in words]


def _parse_card(word: str) -> Card:
    rank, mark = word[:-1].upper(), word[-1].lower()
    if rank in ("*", "JOKER"):
        rank = JOKER
    for suit in SUITS:
        if rank in RANK_ORDER and mark in (suit[0], SYMBOLS[suit]):
            return Card(rank, suit)
    raise ValueError(
        f"Cannot read the card {word!r}. Write a rank (2 to 10, J, Q, K, A, or * for a joker) "
        "and then a suit (S, C, D or H), such as 10H."
    )


def require_suit(suit: str) -> None:
    """Raise an error unless this is the name of a suit."""
    if suit not in SUITS:
        raise ValueError(f"Unknown suit {suit!r}. A suit is one of {SUITS}.")
