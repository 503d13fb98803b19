"""The House of Cards table in a notebook."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import Any

from markupsafe import escape

from cardlib.cards import SUITS, SYMBOLS, Card
from cardlib.deck import Deck
from cardlib.house_of_cards.game import HouseOfCards
from cardlib.house_of_cards.house import House
from cardlib.house_of_cards.rules import BONUSES, TARGET, Rule
from cardlib.ui._house_of_cards import words
from cardlib.ui._house_of_cards.fame import LONGEST_NAME, HallOfFame, Unavailable, tidy_name
from cardlib.ui._house_of_cards.session import Hint, HouseSession, Setup
from cardlib.ui._html import macros, pieces
from cardlib.ui._language import Language
from cardlib.ui._table import Table, box, html, set_class, set_visible
from cardlib.ui._timing import once_typed, text_field

board = macros(
    "_house_of_cards/board.html", words=words, SYMBOLS=SYMBOLS, BONUSES=BONUSES, TARGET=TARGET
)
_house_html = lru_cache(maxsize=8)(board.house)  # a move leaves three houses as they were


def play_house_of_cards(
    *,
    jokers: bool = True,
    six_cards: bool = True,
    seed: int | None = None,
    deck: Iterable[Card] | None = None,
    extra_rules: Iterable[Rule] = (),
    house_class: Callable[[str], Any] | None = None,
    game_class: Callable[[Deck], Any] | None = None,
    lang: str = "en",
) -> Table:
    """Show a House of Cards table. ``seed`` or ``deck`` chooses the first deal.

    Your own ``house_class`` or ``game_class`` plays by the basic rules. ``extra_rules`` are rule
    objects; one whose class is called ``JokerRule`` brings the jokers into the deck.
    """
    say = Language(lang)
    if not isinstance(extra_rules, Iterable):
        raise TypeError("extra_rules is a list of rules. Put a single rule in square brackets.")
    house_class = None if house_class is House else house_class
    game_class = None if game_class is HouseOfCards else game_class
    if house_class is not None or game_class is not None:
        jokers = six_cards = False
    setup = Setup(bool(jokers), bool(six_cards), tuple(extra_rules), house_class, game_class)
    return HouseTable(HouseSession(setup, deck, seed), say)


class HouseTable(Table):
    def __init__(self, session: HouseSession, say: Language) -> None:
        setup = session.setup
        super().__init__(session.watch, say, not setup.is_reference, restart=self._replay)
        self._session = session
        self._deck, self._top, self._hints = html("cl-deck"), html(), html("cl-hints")
        self._houses = {suit: html() for suit in SUITS}
        self._doors = {
            suit: self._move_button("", partial(self._place, suit), "cl-door") for suit in SUITS
        }
        self._jokers = self._switch(say("Jokers"), setup.jokers, self._change_rules)
        self._six_cards = self._switch(say("Six cards"), setup.six_cards, self._change_rules)
        self._later = html("cl-later")
        limit = say("up to {n} characters", n=LONGEST_NAME)
        self._name = text_field(say("Your name"), limit, partial(self._act, self._sign))
        self._signing = box(
            "cl-bar cl-signing",
            self._name,
            self._button(say("Enter the hall of fame"), self._sign, "cl-main", once_typed),
        )
        self._new_button = self._move_button(say("New game"), self._new_game)
        self._hint_button = self._button(say("Hint"), self._hint)
        moves = [self._new_button, self._move_button(say("Replay this deal"), self._replay)]
        tabs, switches = {say("Rules"): self._rules_page}, []
        if setup.is_reference:
            moves.append(self._hint_button)
            tabs[say("Hall of fame")] = self._fame_page
            switches = [self._jokers, self._six_cards, self._later]
        self._reset()
        lots = [box("cl-lot", self._houses[suit], self._doors[suit]) for suit in SUITS]
        self._street, self._moves = box("cl-street", *lots, self._hints), box("cl-bar", *moves)
        foot = box("cl-bar cl-foot", *switches, self._tabs(tabs))
        self._lay_out(self._deck, self._top, self._street, self._signing, self._moves, foot)

    def _reset(self) -> None:
        """Forget all that belonged to the position before."""
        setup = self._session.setup
        self._remark = None
        self._last_hint: Hint | None = None
        self._may_sign = False
        self._hall = HallOfFame(setup.jokers, setup.six_cards, self._say)
        self._fame_note = ""
        self._fame_place: int | None = None

    def _place(self, suit: str) -> None:
        session = self._session
        if not session.can_place(suit):
            if session.view.status == "playing":
                self._remark = words.refusal(suit, self._say)
            return
        self._reset()
        session.place(suit)
        if session.view.status == "won" and session.setup.is_reference:
            self._offer_fame()

    def _new_game(self) -> None:
        self._session.new_game(self._jokers.value, self._six_cards.value)
        self._reset()

    def _replay(self) -> None:
        say, setup, were_changed = self._say, self._session.setup, self._switches_differ()
        # Before the restart, after which a switch would deal again.
        self._jokers.value, self._six_cards.value = setup.jokers, setup.six_cards
        self._reset()
        self._session.replay()
        if were_changed:
            self._remark = say("Same deal, same rules"), say("The switches are back as they were.")

    def _switches_differ(self) -> bool:
        setup = self._session.setup
        return (self._jokers.value, self._six_cards.value) != (setup.jokers, setup.six_cards)

    def _change_rules(self) -> None:
        say = self._say
        if not self._switches_differ():
            self._remark = None
        elif self._session.placed:
            self._remark = say("Rules changed"), say("They apply from the next new game.")
        else:
            self._session.change_rules(self._jokers.value, self._six_cards.value)
            self._reset()

    def _hint(self) -> None:
        say = self._say
        if self._session.view.status != "playing":
            return
        if self._session.warns_of_hint():
            self._remark = words.hint_warning(say)
            return
        self._last_hint = self._session.hint()
        self._remark = words.advice(self._last_hint, say), words.why_not_famous(self._session, say)

    def _offer_fame(self) -> None:
        self._fame_note = words.why_not_famous(self._session, self._say)
        if self._fame_note:
            return
        try:
            self._may_sign = self._hall.has_room_for(self._session.view.score)
            self._fame_note = self._hall.notice
        except Unavailable as error:
            self._fame_note = str(error)

    def _sign(self) -> None:
        say = self._say
        if not self._may_sign:
            return
        trouble = words.name_too_long(self._name.value, say)
        if trouble or not tidy_name(self._name.value):
            self._remark = say("Shorten the name") if trouble else say("Type a name first"), trouble
            self._focus(self._name)
            return
        self._remark = None
        try:
            self._fame_place = self._hall.add(self._name.value, self._session.view.score)
        except Unavailable as error:
            self._fame_note = str(error)  # the form stays, for another try
            return
        self._may_sign = False
        self._fame_note = say.sentences([words.placing(self._fame_place, say), self._hall.notice])
        self._open_page = self._fame_page
        self._focus(self._new_button)

    def _rules_page(self) -> str:
        return pieces.rules(
            self._say("House of Cards"), words.rules(self._session.setup, self._say)
        )

    def _fame_page(self) -> str:
        try:
            entries, notice = self._hall.top(), self._hall.notice
        except Unavailable as error:
            entries, notice = [], str(error)
        return board.fame(self._session.setup, entries, notice, self._fame_place, self._say)

    def _latest_news(self) -> str:
        session, say = self._session, self._say
        position = words.position_label(session, say)
        if self._remark:
            return pieces.news(*self._remark, spoken=position)
        headline, detail, mood = words.news(session, say)
        return pieces.news(headline, say.sentences([detail, self._fame_note]), mood, position)

    def _house_html(self, suit: str) -> str:
        session, has_joker = self._session, self._session.joker_to_come(suit)
        move = session.move if session.move and session.move.suit == suit else None
        return _house_html(suit, session.view.houses[suit], move, has_joker, self._say)

    def _draw(self) -> None:
        session, say = self._session, self._say
        is_still = self._remark is not None  # a remark turns no card
        top = board.top(session.view, self._latest_news(), is_still, say)
        houses = {suit: self._house_html(suit) for suit in SUITS}
        self._deck.value = board.deck(session.view, say)
        self._top.value = top
        for suit in SUITS:
            self._houses[suit].value = houses[suit]
        for suit, door in self._doors.items():
            with door.hold_sync():
                door.description = words.house_label(session, suit, say)
                set_class(door, "cl-off", not session.can_place(suit))
        self._hints.value = board.chances(self._last_hint, say) if self._last_hint else ""
        self._later.value = escape(say("from the next game")) if self._switches_differ() else ""
        set_visible(self._signing, self._may_sign)
        is_over = session.view.status != "playing"
        set_class(self._hint_button, "cl-off", is_over)
        set_class(self._new_button, "cl-main", is_over and not self._may_sign)

    def __repr__(self) -> str:
        session, view = self._session, self._session.view
        if view.status == "playing":
            # An unseeded first card would make the notebook's output differ on every run.
            card = view.card if session.chosen_deal or session.placed else "a card"
            state = f"{card} to place, {view.cards_left} left, score {view.score}"
        else:
            state = f"{view.status}, score {view.score}" if view.status else "no game"
        return self._describe("House of Cards table", state)
