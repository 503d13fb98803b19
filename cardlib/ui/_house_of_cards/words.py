"""What House of Cards says to its player, the same at a table and in a terminal."""

from cardlib.house_of_cards.rules import TARGET
from cardlib.ui._house_of_cards.fame import LONGEST_NAME, tidy_name
from cardlib.ui._house_of_cards.session import Hint, HouseSession, Move, Setup
from cardlib.ui._language import Language


def news(session: HouseSession, say: Language) -> tuple[str, str, str]:
    """Give a headline, the details, and a mood: "good", "bad" or none."""
    view, move = session.view, session.move
    if session.watch.last.problem:
        return say("The game ran into a problem"), say("The details are below."), "bad"
    headline, detail, mood = _move_news(move, view.status, say) if move else ("", "", "")
    if view.status == "won":
        last = detail if move and move.score else ""
        headline = say("You won with a score of {n}!", n=view.score)
        return headline, say.sentences([last, say("Every card is placed.")]), "good"
    if view.status == "lost":
        if all(house.closed for house in view.houses.values()):
            detail = say.sentences([detail, say("All four houses are closed.")])
        return say("You lost"), detail, "bad"
    if move is None:
        return say("Choose a house for the card"), say("Make exactly 31. Never go over."), ""
    if move.after.closed and session.setup.jokers and session.joker_to_come(move.suit):
        detail = say.sentences([detail, say("Its joker is still to come, and will lose the game.")])
    return headline, detail, mood


def _move_news(move: Move, status: str, say: Language) -> tuple[str, str, str]:
    house, card = say.suit(move.suit), say.card(move.card)
    pays = say("The {house} house pays {n} and empties.", house=house, n=move.score)
    closes = say("The {house} house closes at {n}.", house=house, n=move.total)
    is_basic = not move.rule
    is_joker = move.rule == "JokerRule" and move.card.is_joker()
    if is_basic and move.emptied and move.total == TARGET:
        return say("Exactly 31!"), pays, "good"
    if is_basic and move.after.closed and move.total > TARGET:
        return say("Over 31"), closes, "bad"
    if is_joker and move.emptied and move.card.suit == move.suit:
        return say("The joker is home!"), pays, "good"
    if is_joker and status == "lost" and move.card.suit != move.suit:
        return "", say("The {card} went on the {house} house.", card=card, house=house), "bad"
    if move.rule == "SixCardRule" and move.emptied and len(move.before.cards) == 5:
        return say("Six cards!"), pays, "good"
    # What is left is an ordinary move, an invented rule, or a student's class going its own way.
    placed = say("Placed the {card}", card=card)
    headline = placed if is_basic else say("{rule} applies", rule=move.rule)
    if move.emptied:
        return headline, pays, "good" if move.score > 0 else ""
    scored = say("The move scores {n}.", n=move.score) if move.score else ""
    if move.after.closed:
        detail, mood = closes, "bad"
    elif status == "lost" and not is_basic:
        detail, mood = say("{rule} ended the game.", rule=move.rule), "bad"
    else:
        detail, mood = say("The {house} house is at {n}.", house=house, n=move.total), ""
    return headline, say.sentences([detail, scored]), mood


def house_label(session: HouseSession, suit: str, say: Language) -> str:
    """What a screen reader calls a house's button."""
    if session.view.houses[suit].closed:
        return say("The {house} house is closed", house=say.suit(suit))
    return say("Place on {house}", house=say.suit(suit))


def position_label(session: HouseSession, say: Language) -> str:
    """What a screen reader says after the news: all that is needed to choose the next move."""
    view = session.view
    if view.card is None:
        return ""
    totals = [
        say("{house} at {n}.", house=say.suit(suit).capitalize(), n=house.total)
        for suit, house in view.houses.items()
        if not house.closed
    ]
    return say.sentences([say("Card to place: {card}.", card=say.card(view.card)), *totals])


def refusal(suit: str, say: Language) -> tuple[str, str]:
    return say("The {house} house is closed", house=say.suit(suit)), say("Choose an open house.")


def hint_warning(say: Language) -> tuple[str, str]:
    cost = say("A game with hints does not enter the hall of fame.")
    return say("Ask again if you want a hint"), cost


def advice(hint: Hint, say: Language) -> str:
    if hint.best is None:
        return say("The coach sees no way to win")
    return say("The coach would choose {house}", house=say.suit(hint.best))


def chance(value: float, say: Language) -> str:
    return say("{chance} to win", chance=say.number(value, ".1%"))


def rules(setup: Setup, say: Language) -> list[str]:
    lines = [
        say("Cards are turned up one at a time. Put each on any open house, of any suit."),
        say("An ace counts 11, a face card 10, and any other card its number."),
        say("Exactly 31 empties a house and pays: spades 10, clubs 20, diamonds 30, hearts 40."),
        say("Over 31 closes a house for good."),
    ]
    if setup.six_cards:
        lines.append(say("Six cards that total less than 31 pay 50 and empty the house."))
    if setup.jokers:
        lines.append(
            say(
                "A joker pays 100 on the house of its own suit, and empties it. "
                "On any other house it loses the game."
            )
        )
    for rule in setup.extra_rules:
        summary = (type(rule).__doc__ or "").strip().partition("\n")[0]
        name = say("Extra rule: {rule}.", rule=type(rule).__name__)
        lines.append(say.sentences([name, summary]))
    return [*lines, say("Place the last card to win. You lose when all four houses are closed.")]


def fame_title(setup: Setup, say: Language) -> str:
    if setup.jokers:
        name = say("jokers and six cards") if setup.six_cards else say("jokers only")
    else:
        name = say("six cards only") if setup.six_cards else say("basic rules")
    return say("Hall of fame: {rules}", rules=name)


def why_not_famous(session: HouseSession, say: Language) -> str:
    """Say what keeps this game out of the hall of fame, or nothing if it may enter."""
    if session.chosen_deal:
        return say("A chosen or replayed deal does not enter the hall of fame. A new game does.")
    if session.used_hint:
        return say("A game with hints does not enter the hall of fame.")
    return ""


def name_too_long(name: str, say: Language) -> str:
    """Say that a name would not fit in the hall of fame, or nothing if it fits."""
    count = len(tidy_name(name))
    if count <= LONGEST_NAME:
        return ""
    return say("That name has {count} characters. The most is {n}.", count=count, n=LONGEST_NAME)


def placing(place: int | None, say: Language) -> str:
    if place is None:
        return say("Ten better scores got there first.")
    return say("You are number {n} in the hall of fame.", n=place)
