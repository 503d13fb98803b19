"""What Blackjack says to its players, the same at a table and in a terminal."""

from collections import Counter
from collections.abc import Sequence

from cardlib.blackjack.coach import advise
from cardlib.blackjack.game import result_of
from cardlib.ui._blackjack.session import BlackjackSession, SeatView, Setup
from cardlib.ui._language import Language

LONGEST_NAME = 24


def story(session: BlackjackSession, say: Language) -> list[str]:
    """Tell what happened since the last choice: the move, and any bots' turns.

    The past tense suits every name, even "You".
    """
    view, before = session.view, session.before
    told = []
    for index in range(before.turn, min(view.turn + 1, len(view.seats))):
        seat = view.seats[index]
        held = len(before.seats[index].cards) if before.seats else 2
        for card in filter(None, seat.cards[held:]):
            told.append(say("{name} took the {card}.", name=seat.name, card=say.card(card)))
        if index < view.turn and seat.is_bust:
            told.append(say("{name} went bust with {n}.", name=seat.name, n=seat.total))
        elif index < view.turn:
            told.append(say("{name} stood on {n}.", name=seat.name, n=seat.total))
    return told


def dealer_story(dealer: SeatView, say: Language) -> list[str]:
    names = [say.card(card) for card in dealer.cards if card]
    turned = [say("The dealer turned over the {card}.", card=name) for name in names[:1]]
    return turned + [say("The dealer drew the {card}.", card=name) for name in names[2:]]


def dealer_ending(dealer: SeatView, say: Language) -> str:
    if dealer.is_bust:
        return say("The dealer went bust with {n}", n=dealer.total)
    return say("The dealer stood on {n}", n=dealer.total)


def total(seat: SeatView, say: Language) -> str:
    if seat.total is None:
        return "?"
    if seat.is_bust:
        return say("{n}, bust", n=seat.total)
    return say("soft {n}", n=seat.total) if seat.is_soft else str(seat.total)


def result(name: str, say: Language) -> str:
    return {"win": say("Won"), "tie": say("Tied"), "lose": say("Lost")}[name]


def reason(seat: SeatView, dealer: SeatView, setup: Setup, say: Language) -> str:
    mine, theirs = seat.total or 0, dealer.total or 0
    due = result_of(mine, theirs, setup.both_bust_ties)
    if seat.result != due:  # only a student's game can disagree
        return say(
            "{mine} against {theirs}: the rules say {due!r}", mine=mine, theirs=theirs, due=due
        )
    if seat.is_bust:
        return say("both are bust") if due == "tie" else say("bust with {n}", n=mine)
    if dealer.is_bust:
        return say("the dealer is bust")
    if due == "tie":
        return say("both have {n}", n=mine)
    if due == "win":
        return say("{mine} beats {theirs}", mine=mine, theirs=theirs)
    return say("{mine} is under {theirs}", mine=mine, theirs=theirs)


def tally(counts: Counter[str], say: Language) -> str:
    return say(
        "won {wins}, tied {ties}, lost {losses}",
        wins=counts["win"],
        ties=counts["tie"],
        losses=counts["lose"],
    )


def hint(session: BlackjackSession, say: Language) -> tuple[str, str]:
    try:
        advice = advise(session.watch.subject)
    except ValueError as reason:  # a chosen deck can be too short to play the round out
        return say("The coach cannot tell"), str(reason)
    return (
        say("The coach would hit") if advice.take_card else say("The coach would stand"),
        say(
            "Chance that one more card busts: {chance}. "
            "Average result (win +1, loss -1): {hit} to hit, {stand} to stand.",
            chance=say.number(advice.bust_chance, ".1%"),
            hit=say.number(advice.hit_value, "+.2f"),
            stand=say.number(advice.stand_value, "+.2f"),
        ),
    )


def name_trouble(name: str, taken: Sequence[str], say: Language) -> str:
    """Say what is wrong with a name that someone typed, or nothing if it will do."""
    if not name or len(name) > LONGEST_NAME or not name.isprintable():
        return say("A name needs 1 to {n} printable characters.", n=LONGEST_NAME)
    if name in taken:
        return say("{name} already has a seat. Choose another name.", name=name)
    return ""


def rules(setup: Setup, say: Language) -> list[str]:
    return [
        say("Get closer to 21 than the dealer, without going over."),
        say("An ace counts 1 or 11, whichever is better, and a face card 10."),
        say("A total is soft while an ace counts 11."),
        say("On your turn, hit to take a card or stand to stop. Over 21 is bust."),
        say("The dealer plays last, and draws on 16 or less and on a soft 17.")
        if setup.hits_soft_17
        else say("The dealer plays last, draws on 16 or less and stands on any 17."),
        say("If the dealer busts, standing players win and bust players tie.")
        if setup.both_bust_ties
        else say("If the dealer busts, standing players win. Bust players still lose."),
        say("Otherwise a bust loses, a higher total wins, and an equal one ties."),
    ]
