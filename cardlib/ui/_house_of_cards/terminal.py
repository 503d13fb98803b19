"""House of Cards in a terminal."""

from rich.cells import cell_len

from cardlib.cards import SUITS
from cardlib.house_of_cards.rules import BONUSES, TARGET
from cardlib.ui._house_of_cards import words
from cardlib.ui._house_of_cards.fame import LONGEST_NAME, HallOfFame, Unavailable
from cardlib.ui._house_of_cards.session import HouseSession, Setup
from cardlib.ui._terminal import Terminal

MOODS = {"good": "bold green", "bad": "bold red", "": ""}


def play(terminal: Terminal, seed: int | None) -> None:
    """Play games until the player has had enough."""
    say = terminal.say
    session = HouseSession(Setup(), seed=seed)
    terminal.introduce(say("House of Cards"), words.rules(session.setup, say))
    while True:
        _play_game(terminal, session)
        if not terminal.confirm(say("Another game?")):
            return
        session.new_game(session.setup.jokers, session.setup.six_cards)


def _play_game(terminal: Terminal, session: HouseSession) -> None:
    say = terminal.say
    while session.view.card is not None:
        _show_houses(terminal, session)
        terminal.tell(say("Card to place:") + " ", terminal.cards(session.view.card))
        session.place(_ask_for_house(terminal, session))
        headline, detail, mood = words.news(session, say)
        terminal.tell(headline, style=MOODS[mood])
        terminal.tell(detail)
    _show_houses(terminal, session)
    if session.view.status == "won":
        _offer_fame(terminal, session)


def _show_houses(terminal: Terminal, session: HouseSession) -> None:
    say, view = terminal.say, session.view
    width = max(cell_len(terminal.printable(say.suit(suit))) for suit in SUITS)
    terminal.tell()
    for number, suit in enumerate(SUITS, 1):
        house = view.houses[suit]
        terminal.tell(
            f"  {number}  ",
            terminal.column(say.suit(suit), width),
            f"  {house.total:2}/{TARGET}  ",
            terminal.column(
                say("Closed") if house.closed else say("31 pays {n}", n=BONUSES[suit]), 16
            ),
            terminal.cards(*house.cards),
        )
    terminal.tell(say("Score {score}, cards left {n}.", score=view.score, n=view.cards_left))


def _ask_for_house(terminal: Terminal, session: HouseSession) -> str:
    say = terminal.say
    choices = {
        answer: suit
        for number, suit in enumerate(SUITS, 1)
        for answer in (str(number), suit, say.suit(suit))
    }

    def hint() -> str:
        if session.warns_of_hint():
            return "\n".join(words.hint_warning(say))
        given = session.hint()
        chances = [
            f"  {SUITS.index(suit) + 1}  {say.suit(suit)}, {words.chance(chance, say)}"
            for suit, chance in given.chances.items()
        ]
        return "\n".join([*chances, words.advice(given, say), words.why_not_famous(session, say)])

    complaint = say("Please answer with a number from 1 to {n}.", n=len(SUITS))
    while True:
        suit = terminal.choose(say("Which house? (1-4)"), choices, complaint, hint)
        if session.can_place(suit):
            return suit
        terminal.tell("\n".join(words.refusal(suit, say)))


def _offer_fame(terminal: Terminal, session: HouseSession) -> None:
    say, score = terminal.say, session.view.score
    if reason := words.why_not_famous(session, say):
        terminal.tell(reason)
        return
    hall = HallOfFame(session.setup.jokers, session.setup.six_cards, say)
    try:
        if hall.has_room_for(score):
            question = say("Your name for the hall of fame (Enter to skip):")
            while trouble := words.name_too_long(name := terminal.ask(question), say):
                terminal.tell(trouble)
            if name:
                terminal.tell(words.placing(hall.add(name, score), say))
        entries = hall.top()
    except Unavailable as error:
        terminal.tell(str(error))
        return
    if hall.notice:
        terminal.tell(hall.notice)
    terminal.tell(words.fame_title(session.setup, say), style="bold")
    for place, entry in enumerate(entries, 1):
        name_column = terminal.column(entry.name, LONGEST_NAME)
        terminal.tell(f"{place:4}  ", name_column, f"{entry.score:6}  {entry.date}")
