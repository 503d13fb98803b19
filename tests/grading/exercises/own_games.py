"""Made-up answers to lesson 13: its briefs B and C, and games that follow no brief."""

UP_OR_DOWN = '''
class MyGame:
    """Play a card that is one higher or lower than the pile, or draw. Empty your hand to win."""

    def __init__(self, deck):
        self.hand = [deck.deal() for _ in range(7)]
        self.pile = [deck.deal()]
        self.piles = {"Deck": deck, "Pile": self.pile, "Hand": self.hand}
        self.draws = 20
        self.status = "playing"

    def fits(self, card):
        gap = RANKS.index(card.rank) - RANKS.index(self.pile[-1].rank)
        return gap % 13 in (1, 12)

    def legal_moves(self):
        if self.status != "playing":
            return []
        return [card for card in self.hand if self.fits(card)] + ["Draw"] * (self.draws > 0)

    def play(self, move):
        if move not in self.legal_moves():
            self.message = "Not that one."
            raise ValueError(move)
        if move == "Draw":
            self.draws -= 1
            self.pile.append(self.piles["Deck"].deal())
        else:
            self.hand.remove(move)
            self.pile.append(move)
        self.message = f"{self.draws} draws are left."
        if not self.hand:
            self.status = "won"
        elif not self.legal_moves():
            self.status = "lost"
'''

SEVEN_TRICKS = '''
class IllegalMove(ValueError):
    pass


class Seat:
    def __init__(self, deck):
        self.hand, self.won = {deck.deal() for _ in range(7)}, ()

    def may_play(self, lead):
        return {card for card in self.hand if lead and card.suit == lead.suit} or set(self.hand)


class Computer(Seat):
    def choose(self, lead):
        cards = self.may_play(lead)
        winners = [card for card in cards if lead and card.suit == lead.suit and card > lead]
        return min(winners or cards) if lead else max(cards)


class MyGame:
    """Seven Tricks. Answer with the same suit if you can. The higher card of that suit wins.

    - Whoever wins a trick starts the next.
    - Win four tricks to win the game.
    """

    __slots__ = ("_deck", "_you", "_other", "_lead", "message")

    def __init__(self, deck):
        self._deck, self._you, self._other = deck, Seat(deck), Computer(deck)
        self._lead, self.message = None, "You start."

    score = property(lambda self: len(self._you.won) // 2)

    @property
    def status(self):
        return "playing" if self._you.hand else "won" if self.score >= 4 else "lost"

    @property
    def piles(self):
        return {
            "Deck": self._deck,
            "Computer": Deck(sorted(self._other.hand)),
            "Table": [self._lead] if self._lead else [],
            "You": sorted(self._you.hand),
            "Your tricks": self._you.won,
            "Its tricks": self._other.won,
        }

    def legal_moves(self):
        return self._you.may_play(self._lead)

    def play(self, card):
        if card not in self.legal_moves():
            raise IllegalMove
        theirs = self._lead or self._other.choose(card)
        self._you.hand.remove(card)
        self._other.hand.discard(theirs)
        you_win = card > theirs if card.suit == theirs.suit else self._lead is None
        (self._you if you_win else self._other).won += (card, theirs)
        self.message, self._lead = f"You played {card}, and the computer played {theirs}.", None
        if not you_win and self._other.hand:
            self._lead = self._other.choose(None)
            self._other.hand.remove(self._lead)
'''

# Moves are numbers, it can be tied, some deals are over at once, and its own rng has a fixed seed.
NEAR_21 = '''
from dataclasses import dataclass, field

@dataclass
class MyGame:
    """抽一张或两张牌，或者停下。超过二十一点就输了，比庄家大就赢了。"""
    deck: Deck
    mine: list = field(default_factory=list)
    stood: bool = False

    def __post_init__(self):
        self.deck.shuffle(random.Random(7))
        self.bank = [self.deck.deal() for _ in range(3)]

    @staticmethod
    def total(cards):
        return sum(min(card.points, 10) // 2 + 1 for card in cards)

    @property
    def piles(self):
        return {1: self.deck, 2: self.mine, 3: self.bank}

    @property
    def status(self):
        mine, bank = self.total(self.mine), self.total(self.bank)
        if mine > 21 or bank == 18: return "lost"
        if not self.stood: return "playing"
        return "tied" if mine == bank else "won" if mine > bank else "lost"

    def legal_moves(self):
        yield from range(3 if self.status == "playing" else 0)

    def play(self, count):
        if self.status != "playing" or not 0 <= count <= 2: raise ValueError("no")
        self.stood = count == 0
        self.mine += [self.deck.deal() for _ in range(count)]
'''

# A long game whose moves are objects of its own, and are hardly ever offered twice.
GRID = '''
class Place:
    def __init__(self, card, row): self.card, self.row = card, row
    def __eq__(self, other): return str(self) == str(other)
    def __str__(self): return f"{self.card} on row {self.row + 1}"

class MyGame:
    """Put each of twenty cards on one of five rows. You win if no row has over 45 points."""
    def __init__(self, deck):
        self.deck, self.rows = deck, [[] for _ in range(5)]
    @property
    def piles(self): return {"Deck": self.deck, **{f"Row {n}": r for n, r in enumerate(self.rows)}}
    @property
    def status(self):
        if any(sum(card.points for card in row) > 45 for row in self.rows): return "lost"
        return "playing" if len(self.deck) > 32 else "won"
    def legal_moves(self):
        top = list(self.deck)[0]
        return tuple(Place(top, row) for row in range(5 * (self.status == "playing")))
    def play(self, move):
        if move not in self.legal_moves(): raise ValueError
        self.rows[move.row].append(self.deck.deal())
'''

_TRIVIAL = '''
class MyGame:
    """Turn five cards, and press one of the buttons each time. Then see whether you have won."""

    def __init__(self, deck):
        self.deck, self.cards, self.moves = deck, [], []
        self.piles = {"Deck": deck, "Turned": self.cards}

    @property
    def status(self):
        if len(self.cards) < 5:
            return "playing"
        reds = sum(card.is_red() for card in self.cards)
        return "won" if %s else "lost"

    def legal_moves(self):
        return %s if self.status == "playing" else []

    def play(self, move):
        if move not in self.legal_moves():
            raise ValueError
        self.moves.append(move)
        self.cards.append(self.deck.deal())
'''


def trivial_game(wins_if, moves='["a", "b"]'):
    """Five turns. `wins_if` may use `reds` and `self.moves`."""
    return _TRIVIAL % (wins_if, moves)
