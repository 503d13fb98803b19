"""The games that a class plays together. The cards stay here until the rules turn them up."""

from typing import Any

from cardlib import SUITS, Deck, HouseOfCards
from cardlib.ui._blackjack.session import BlackjackSession, Setup
from grading.room.host.members import Member, Run, now

TURN_SECONDS = 20
DEAL_SECONDS = 10
SEAT_SECONDS = 180


class BlackjackTable:
    """Deals to those who asked for a round, once all have asked or the others have had time to."""

    def __init__(self, number: int) -> None:
        self.number = number
        self.seats: dict[Member, float] = {}  # each is kept until then
        self._ready: set[Member] = set()
        self._playing: list[Member] = []
        self._session = BlackjackSession(Setup())  # its views hide the dealer's first card
        self._step = 0
        self._deadline = 0.0

    @property
    def _current(self) -> Member | None:
        view = self._session.view
        return self._playing[view.turn] if view.current else None

    def seat(self, member: Member, wants_round: bool) -> None:
        if not self._ready and not self._current:
            self._deadline = now() + DEAL_SECONDS
        self.seats[member] = now() + SEAT_SECONDS
        if wants_round:
            self._ready.add(member)
        self._ring()
        self.tick()

    def play(self, member: Member, take_card: bool, step: int) -> None:
        if member is self._current and step == self._step:
            self._session.play(take_card)
            self._moved()

    def tick(self) -> None:
        """Do what the time calls for: stand for the absent, free their seats, and deal."""
        is_late = now() >= self._deadline
        if self._current:
            if is_late:
                self.play(self._current, False, self._step)
            return
        for member, kept_until in list(self.seats.items()):
            if not member.is_here or now() > kept_until:
                self._ring()
                del self.seats[member]
                self._ready.discard(member)
        if self._ready and (is_late or len(self._ready) == len(self.seats)):
            self._playing = [member for member in self.seats if member in self._ready]
            self._ready = set()
            self._session.seat([member.name for member in self._playing])
            self._moved()

    def _moved(self) -> None:
        self._step += 1
        self._deadline = now() + (TURN_SECONDS if self._current else DEAL_SECONDS)
        self._ring()

    def _ring(self) -> None:
        for member in self.seats:
            member.bell.set()

    def news_for(self, member: Member) -> dict[str, Any]:
        return {
            **{name: getattr(self._session, name) for name in ("round", "view", "before", "tally")},
            "number": self.number,
            "step": self._step,
            "is_mine": self._current is member,
            "is_ready": member in self._ready,
            "seated": [other.name for other in self.seats],
            "seconds": TURN_SECONDS if self._current else DEAL_SECONDS,
        }


class Race:
    """One deal of House of Cards, which each student plays once."""

    def __init__(self, number: int) -> None:
        self.number = number
        deck = Deck(jokers=True)
        deck.shuffle()
        self._cards = list(deck)

    def enter(self, member: Member) -> None:
        member.run = member.run or Run(HouseOfCards(self._cards))

    def place(self, run: Run, suit: str, step: int) -> None:
        is_open = suit in SUITS and not run.game.houses[suit].is_closed()
        if is_open and run.game.card and step == len(run.moves):
            run.game.place(suit)
            run.moves.append(suit)
            run.moved_at = now()

    def news_for(self, member: Member) -> dict[str, Any]:
        run = member.run
        seen = self._cards[: len(run.moves) + (run.game.card is not None)] if run else []
        moves = run.moves if run else []
        return {"number": self.number, "player": member.number, "cards": seen, "moves": moves}
