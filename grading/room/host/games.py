"""The games that a class plays together. The cards stay here until the rules turn them up."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from cardlib import SUITS, Blackjack, Card, Deck, HouseOfCards, Player
from grading.room.host.members import Member, now

TURN_SECONDS = 20
DEAL_SECONDS = 10
SEAT_SECONDS = 180


@dataclass
class Seat:
    kept_until: float = 0
    is_ready: bool = False
    tally: Counter[str] = field(default_factory=Counter)


class BlackjackTable:
    """Deals to those who asked for a round, once all have asked or the others have had time to."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.seats: dict[Member, Seat] = {}
        self._game: Blackjack | None = None
        self._playing: dict[Player, Member] = {}
        self._round = self._step = 0
        self._deadline = 0.0

    @property
    def _current(self) -> Member | None:
        return self._playing[self._game.current] if self._game and self._game.current else None

    @property
    def _ready(self) -> list[Member]:
        return [member for member, seat in self.seats.items() if seat.is_ready]

    def seat(self, member: Member, wants_round: bool) -> None:
        if not self._ready and not self._current:
            self._deadline = now() + DEAL_SECONDS
        seat = self.seats.setdefault(member, Seat())
        seat.kept_until, seat.is_ready = now() + SEAT_SECONDS, seat.is_ready or wants_round
        self._ring()
        self.tick()

    def play(self, member: Member, take_card: bool, step: int) -> None:
        if member is self._current and step == self._step:
            self._move(take_card)

    def tick(self) -> None:
        """Do what the time calls for: stand for the absent, free their seats, and deal."""
        is_late = now() >= self._deadline
        if self._current:
            if is_late:
                self._move(take_card=False)
            return
        for member, seat in list(self.seats.items()):
            if not member.is_here or (now() > seat.kept_until and not seat.is_ready):
                self._ring()
                del self.seats[member]
        if (ready := self._ready) and (is_late or len(ready) == len(self.seats)):
            self._game = Blackjack([member.name for member in ready])
            self._playing = dict(zip(self._game.players, ready, strict=True))
            for member in ready:
                self.seats[member] = Seat(now() + SEAT_SECONDS, tally=self.seats[member].tally)
            self._round += 1
            self._moved()

    def _move(self, take_card: bool) -> None:
        assert self._game
        (self._game.hit if take_card else self._game.stand)()
        for member in self._playing.values() if self._game.results else ():
            self.seats[member].tally[self._game.results[member.name]] += 1
        self._moved()

    def _moved(self) -> None:
        self._step += 1
        self._deadline = now() + (TURN_SECONDS if self._current else DEAL_SECONDS)
        self._ring()

    def _ring(self) -> None:
        for member in self.seats:
            member.bell.set()

    def news_for(self, member: Member) -> dict[str, Any]:
        game, current = self._game, self._current
        dealer = game.dealer.hand.cards if game else []
        return {
            "number": self.number,
            "round": self._round,
            "step": self._step,
            "hands": {player.name: _texts(player.hand.cards) for player in self._playing},
            "dealer": _texts(dealer[1:] if current else dealer),
            "turn": list(self._playing.values()).index(current) if current else len(self._playing),
            "results": game.results if game else {},
            "tallies": {other.name: dict(seat.tally) for other, seat in self.seats.items()},
            "is_mine": current is member,
            "awaited": [other.name for other, seat in self.seats.items() if not seat.is_ready],
            "seconds": TURN_SECONDS if current else DEAL_SECONDS,
        }


def _texts(cards: list[Card]) -> list[str]:
    return [str(card) for card in cards]


@dataclass(eq=False)
class Run:
    """One student's game in a race."""

    member: Member
    game: HouseOfCards
    moves: list[str] = field(default_factory=list)


class Race:
    """One deal of House of Cards, which each student plays once."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.runs: dict[int, Run] = {}  # by the member's number
        self.finished: list[Run] = []
        deck = Deck(jokers=True)
        deck.shuffle()
        self._cards = list(deck)

    def enter(self, member: Member) -> None:
        run = self.runs.get(member.number)
        if run is None or (run.member is not member and run not in self.finished):
            self.runs[member.number] = Run(member, HouseOfCards(self._cards))

    def place(self, member: Member, suit: str, step: int) -> None:
        run = self.runs.get(member.number)
        if run is None or run.member is not member or step != len(run.moves):
            return
        if suit in SUITS and run.game.card and not run.game.houses[suit].is_closed():
            run.game.place(suit)
            run.moves.append(suit)
            if run.game.card is None:
                self.finished.append(run)

    def withdraw(self, member: Member) -> None:
        if (run := self.runs.pop(member.number, None)) in self.finished:
            self.finished.remove(run)

    def hall_of_fame(self) -> list[Run]:
        """The won games. Of equal scores, the first to finish comes first."""
        won = [run for run in self.finished if run.game.status == "won"]
        return sorted(won, key=lambda run: -run.game.score)

    def news_for(self, member: Member) -> dict[str, Any]:
        run = self.runs.get(member.number)
        news = {"number": self.number, "player": member.number, "is_done": run in self.finished}
        if run is None or run.member is not member:
            return news
        seen = self._cards[: len(run.moves) + (run.game.card is not None)]
        return news | {"cards": _texts(seen), "moves": run.moves}
