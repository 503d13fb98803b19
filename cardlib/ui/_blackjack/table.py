"""The Blackjack table in a notebook."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from markupsafe import escape

from cardlib.blackjack.game import MOST_PLAYERS, Blackjack
from cardlib.blackjack.player import Dealer, Player
from cardlib.blackjack.safeguards import list_of_seats, refuse_class
from cardlib.cards import Card
from cardlib.deck import Deck
from cardlib.ui._blackjack import words
from cardlib.ui._blackjack.seating import Seating
from cardlib.ui._blackjack.session import BlackjackSession, Setup
from cardlib.ui._html import macros, pieces
from cardlib.ui._language import Language
from cardlib.ui._table import Table, box, html, set_class, set_visible
from cardlib.ui._timing import once_typed

LONGEST_STORY = 4
SEATS_IN_A_ROW = 4

board = macros("_blackjack/board.html", words=words)


def play_blackjack(
    players: Iterable[str | Player] | None = None,
    *,
    seed: int | None = None,
    deck: Iterable[Card] | None = None,
    both_bust_ties: bool = True,
    hits_soft_17: bool = False,
    dealer_class: Callable[[], Any] | None = None,
    game_class: Callable[[list[str], Deck], Any] | None = None,
    lang: str = "en",
) -> Table:
    """Show a Blackjack table. ``seed`` or ``deck`` chooses the first deal.

    ``players`` are names for people and ``Player`` objects for bots; without them the table asks
    who is playing. ``dealer_class`` or ``game_class`` puts your own class to work.
    """
    say = Language(lang)
    dealer_class = None if dealer_class is Dealer else dealer_class
    game_class = None if game_class is Blackjack else game_class
    setup = Setup(bool(both_bust_ties), bool(hits_soft_17), dealer_class, game_class)
    seats = [] if players is None else _require_seats(players)
    return BlackjackTable(BlackjackSession(setup, deck, seed), seats, say)


def _require_seats(players: Iterable[str | Player]) -> list[str | Player]:
    seats = list_of_seats(players)
    for seat in seats:
        refuse_class(seat)
        if not isinstance(seat, str) and not isinstance(getattr(seat, "name", None), str):
            raise ValueError(
                f"This {type(seat).__name__} has no name. A seat takes a name or a Player, "
                "and a Player gets its name from super().__init__(name)."
            )
    # The reference game judges the number of seats and their names, with no bot's code running.
    Blackjack([seat if isinstance(seat, str) else seat.name for seat in seats])
    return seats


class BlackjackTable(Table):
    def __init__(self, session: BlackjackSession, seats: list[str | Player], say: Language) -> None:
        setup = session.setup
        super().__init__(session.watch, say, not setup.is_reference, restart=session.replay)
        self._session = session
        self._is_seating = not seats
        self._dealer, self._news = html(), html("cl-roomy")
        self._seats = [html("cl-spot") for _ in range(MOST_PLAYERS)]
        self._drawn: list[object] = [None] * MOST_PLAYERS
        self._hit = self._move_button(say("Hit"), partial(self._play, True), "cl-move")
        self._stand = self._move_button(say("Stand"), partial(self._play, False), "cl-move")
        self._hint_button = self._button(say("Hint"), self._hint)
        self._again = self._move_button("", self._deal)
        hint = [self._hint_button] if setup.is_reference else []
        moves = [self._hit, self._stand, *hint, self._again]
        names = [seat for seat in seats if isinstance(seat, str)]
        if len(names) == len(seats):  # the form could not bring back someone's own bot
            moves.append(self._button(say("Change seats"), self._change_seats))
        self._seating = Seating(
            names, say, lambda: self._one_at_a_time(partial(self._act, self._sit_down))
        )
        self._form = box(
            "cl-form",
            box("cl-chairs", *self._seating.rows),
            box(
                "cl-bar",
                self._button(say("Add a seat"), partial(self._seating.resize, 1)),
                self._button(say("Remove a seat"), partial(self._seating.resize, -1)),
                self._button(say("Deal"), self._sit_down, "cl-main cl-move", self._when_named),
            ),
        )
        self._round = box("cl-form", box("cl-seats", *self._seats), box("cl-bar", *moves))
        self._ties = self._switch(say("Both bust is a tie"), setup.both_bust_ties, self._switched)
        self._soft = self._switch(say("Dealer hits soft 17"), setup.hits_soft_17, self._switched)
        self._later = html("cl-later")
        switches = [self._ties, self._soft, self._later] if setup.is_reference else []
        if seats:
            session.seat(seats)
        foot = box("cl-bar cl-foot", *switches, self._tabs({say("Rules"): self._rules_page}))
        css = str(board.turn_css(MOST_PLAYERS))
        self._lay_out(self._dealer, self._news, self._form, self._round, foot, css=css)

    def _when_named(self, click: Callable[[], object]) -> None:
        once_typed(partial(self._one_at_a_time, click))

    def _sit_down(self) -> None:
        if not self._is_seating:  # Enter was pressed twice
            return
        try:
            players = self._seating.players()
        except ValueError as trouble:
            self._remark = self._say("Check the names"), str(trouble)
            return
        self._is_seating = False
        self._adopt_switches()
        self._session.seat(players)
        self._focus(self._hit if self._session.view.current else self._again)

    def _change_seats(self) -> None:
        self._remark = None
        self._is_seating = True
        self._focus(self._seating.fields[0])

    def _deal(self) -> None:
        self._adopt_switches()
        self._session.deal()

    def _adopt_switches(self) -> None:
        self._remark = None
        self._session.setup = replace(
            self._session.setup, both_bust_ties=self._ties.value, hits_soft_17=self._soft.value
        )

    def _switches_differ(self) -> bool:
        setup = self._session.setup
        return (self._ties.value, self._soft.value) != (setup.both_bust_ties, setup.hits_soft_17)

    def _switched(self) -> None:
        if self._is_seating:
            self._adopt_switches()
        elif not self._switches_differ():
            self._remark = None
        else:
            self._remark = self._say("Rules changed"), self._say("They apply from the next round.")

    def _play(self, take_card: bool) -> None:
        self._remark = None
        self._session.play(take_card)

    def _hint(self) -> None:
        if self._session.view.current:
            self._remark = words.hint(self._session, self._say)

    def _rules_page(self) -> str:
        return pieces.rules(self._say("Blackjack"), words.rules(self._session.setup, self._say))

    def _latest_news(self) -> str:
        session, view, say = self._session, self._session.view, self._say
        if self._remark:
            return pieces.news(*self._remark)
        if self._is_seating:
            return pieces.news(
                say("Blackjack"), say("Who is playing? There are up to seven seats.")
            )
        if session.watch.last.problem:
            return pieces.news(
                say("The game ran into a problem"), say("The details are below."), "bad"
            )
        story, left = words.story(session, say), ""
        if session.last_round_was_left and not session.before.seats:
            left = say("Round {n} was not finished, so it does not count.", n=session.round - 1)
        if view.current:
            headline = say("{name}: hit or stand?", name=view.current.name)
            return pieces.news(headline, say.sentences([left, *story[-LONGEST_STORY:]]))
        story = [left, *story[-1:], *words.dealer_story(view.dealer, say)]
        return pieces.news(words.dealer_ending(view.dealer, say), say.sentences(story))

    def _draw(self) -> None:
        session, view, say = self._session, self._session.view, self._say
        self._dealer.value = "" if self._is_seating else board.dealer(session, say)
        self._news.value = board.turn(view.turn, self._latest_news())
        self._draw_seats()
        self._later.value = escape(say("from the next round")) if self._switches_differ() else ""
        set_class(self, "cl-crowded", len(view.seats) > SEATS_IN_A_ROW and not self._is_seating)
        set_visible(self._form, self._is_seating)
        set_visible(self._round, not self._is_seating)
        for button in (self._hit, self._stand, self._hint_button):
            set_class(button, "cl-off", view.current is None)
        with self._again.hold_sync():
            self._again.description = say("New round") if view.current else say("Play again")
            set_class(self._again, "cl-main", view.current is None)

    def _draw_seats(self) -> None:
        """Send only the seats that have changed. The others keep the cards that they show."""
        session, view = self._session, self._session.view
        for index, spot in enumerate(self._seats):
            seat = (session.round, view.seats[index]) if index < len(view.seats) else None
            if seat != self._drawn[index]:
                self._drawn[index] = seat
                spot.value = board.seat(session, index, self._say) if seat else ""
            set_visible(spot, seat is not None)

    def __repr__(self) -> str:
        session, view = self._session, self._session.view
        if self._is_seating:
            state = "choosing seats"
        elif not view.seats:
            state = "no round"
        elif not session.chosen_deal and not session.before.seats:
            # An unseeded deal would make the notebook's output differ on every run.
            state = f"round {session.round} dealt to {', '.join(s.name for s in view.seats)}"
        elif view.current:
            upcards = " ".join(str(card) for card in view.dealer.cards if card)
            state = f"{view.current.name} to play on {view.current.total}, dealer shows {upcards}"
        else:
            results = ", ".join(f"{seat.name} {seat.result}" for seat in view.seats)
            state = f"dealer {view.dealer.total}, {results}"
        return self._describe("Blackjack table", state)
