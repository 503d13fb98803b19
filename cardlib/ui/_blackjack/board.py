"""Draws Blackjack as HTML."""

from html import escape

from cardlib.blackjack.game import MOST_PLAYERS
from cardlib.ui._blackjack import words
from cardlib.ui._blackjack.session import BlackjackSession, SeatView
from cardlib.ui._html import card_html, empty_place_html, fan_html, figure_html, pile_html, tag
from cardlib.ui._language import Language

MARKS = {"win": "✓", "tie": "=", "lose": "✗"}
_LIT = "background: #ffffff14; border-color: var(--gold); box-shadow: 0 0 0 2px #ffd86666;"


def turn_css() -> str:
    """Style the seats by the news's ``cl-turn-N``, so that passing the turn sends none again."""
    rules = []
    # Spelt out for each seat: with nesting or :is(), Chromium restyles every card.
    for n in range(1, MOST_PLAYERS + 1):
        seats = f".cl-roomy:has(.cl-turn-{n}) ~ .cl-form .cl-spot"
        rules += [
            f"{seats}:nth-child({n}) .cl-seat {{ {_LIT} }}",
            f"{seats}:nth-child({n}) .cl-now {{ display: block; }}",
            f"{seats}:nth-child(n + {n + 1}) .cl-to-come {{ display: block; }}",
            f"{seats}:nth-child(n + {n}) .cl-done {{ display: none; }}",
        ]
    return "\n".join(rules)


def dealer_html(session: BlackjackSession, say: Language) -> str:
    view = session.view
    dealer = view.dealer
    cards = [card_html(card, say) for card in dealer.cards]
    if view.is_over:  # the hidden card turns over, and then the draws arrive one at a time
        cards[:1] = [card_html(card, say, "cl-turned") for card in dealer.cards[:1]]
        cards[2:] = [card_html(c, say, "cl-new", n) for n, c in enumerate(dealer.cards[2:], 1)]
    return tag(
        "div",
        "cl-top",
        figure_html(say("Round"), session.round),
        tag(
            "div",
            "cl-dealer",
            tag("div", "cl-who", tag("b", "", escape(say("Dealer"))), " ", _total(dealer, say)),
            tag("div", "cl-fan", *cards or [empty_place_html()]),
        ),
        tag("div", "cl-figure cl-shoe", pile_html(1, say), aria_hidden="true"),
    )


def seat_html(session: BlackjackSession, index: int, say: Language) -> str:
    """A seat holds a status for before, during and after its turn: ``turn_css`` shows one."""
    view, before = session.view, session.before
    seat = view.seats[index]
    new = len(seat.cards) - len(before.seats[index].cards) if before.seats else len(seat.cards)
    if view.is_over:
        state = seat.result
        status = _status("", f"{MARKS[state]} {words.result(state, say)}")
    else:
        state = "lose" if seat.is_bust else "playing"
        status = (
            _status("cl-to-come", say("Waiting"))
            + _status("cl-now", "▶ " + say("To play"))
            + _status("cl-done", "✗ " + say("Bust") if seat.is_bust else say("Stood"))
        )
    reason = words.reason(seat, view.dealer, session.setup, say) if view.is_over else ""
    bot = " " + tag("small", "", escape(say("Bot"))) if seat.is_bot else ""
    return tag(
        "div",
        f"cl-seat cl-{state}",
        tag("div", "cl-who", tag("b", "", escape(seat.name), title=seat.name), bot),
        fan_html(seat.cards, say, new),
        tag("div", "cl-who", _total(seat, say), " ", status),
        tag("small", "cl-reason", escape(reason)),
        tag("small", "cl-tally", escape(words.tally(session.tally[seat.name], say))),
        role="group",
        aria_label=seat.name,
    )


def _status(classes: str, text: str) -> str:
    return tag("b", f"cl-status {classes}", escape(text))


def _total(seat: SeatView, say: Language) -> str:
    return tag(
        "b", "cl-chip cl-bust" if seat.is_bust else "cl-chip", escape(words.total(seat, say))
    )
