"""Blackjack in a terminal."""

from rich.cells import cell_len

from cardlib.blackjack.game import MOST_PLAYERS
from cardlib.ui._blackjack import words
from cardlib.ui._blackjack.session import BlackjackSession, SeatView, Setup
from cardlib.ui._terminal import Terminal

RESULT_STYLES = {"win": "bold green", "tie": "bold", "lose": "bold red"}


def play(terminal: Terminal, seed: int | None) -> None:
    """Seat the players, and deal rounds until they have had enough."""
    say = terminal.say
    session = BlackjackSession(Setup(), seed=seed)
    terminal.introduce(say("Blackjack"), words.rules(session.setup, say))
    terminal.tell()
    session.seat(_ask_who_plays(terminal))
    while True:
        _play_round(terminal, session)
        if not terminal.confirm(say("Another round?")):
            return
        session.deal()


def _ask_who_plays(terminal: Terminal) -> list[str]:
    say = terminal.say
    count = terminal.choose(
        say("How many players? (1-7)"),
        {str(n): n for n in range(1, MOST_PLAYERS + 1)},
        say("Please answer with a number from 1 to {n}.", n=MOST_PLAYERS),
    )
    names: list[str] = []
    while len(names) < count:
        name = terminal.ask(say("Name of player {n}:", n=len(names) + 1))
        if trouble := words.name_trouble(name, names, say):
            terminal.tell(trouble)
        else:
            names.append(name)
    return names


def _play_round(terminal: Terminal, session: BlackjackSession) -> None:
    say = terminal.say
    _show_hands(terminal, session)
    while (seat := session.view.current) is not None:
        total = words.total(seat, say)
        question = say("{name}, you have {total}. Take a card?", name=seat.name, total=total)
        session.play(terminal.confirm(question, lambda: "\n".join(words.hint(session, say))))
        terminal.tell(say.sentences(words.story(session, say)))
    dealer = session.view.dealer
    terminal.tell()
    terminal.tell(say.sentences(words.dealer_story(dealer, say)))
    terminal.tell(words.dealer_ending(dealer, say), style="bold")
    _show_hands(terminal, session)
    for seat in session.view.seats:
        line = say(
            "{name}: {result} ({reason}). So far: {tally}.",
            name=seat.name,
            result=words.result(seat.result, say),
            reason=words.reason(seat, dealer, session.setup, say),
            tally=words.tally(session.tally[seat.name], say),
        )
        terminal.tell(line, style=RESULT_STYLES[seat.result])


def _show_hands(terminal: Terminal, session: BlackjackSession) -> None:
    say, view = terminal.say, session.view
    hands: list[tuple[str, SeatView]] = [(seat.name, seat) for seat in view.seats]
    hands.append((say("Dealer"), view.dealer))
    width = max(cell_len(name) for name, _ in hands) + 2
    terminal.tell()
    for name, seat in hands:
        cards = terminal.cards(*seat.cards)
        terminal.tell("  ", terminal.column(name, width), cards, "  ", words.total(seat, say))
    terminal.tell()
