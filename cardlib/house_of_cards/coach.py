"""The House of Cards coach. It knows which cards remain, and never looks at their order."""

from cardlib.cards import JOKER, SUITS, Card
from cardlib.house_of_cards._chances import chance_of_winning, placed
from cardlib.house_of_cards._piles import CLOSED, MOST_POINTS, pile_of
from cardlib.house_of_cards.game import HouseOfCards
from cardlib.house_of_cards.house import House
from cardlib.house_of_cards.rules import TARGET
from cardlib.house_of_cards.view import GameView


def win_chances(game: HouseOfCards | GameView) -> dict[str, float]:
    """For each open house, estimate the chance of winning if the card goes there.

    A chance runs from 0 to 1, and supposes that the coach makes all the later moves.
    """
    card = _number(_card_to_place(game), game.jokers)
    unseen = tuple(sorted([_number(card, game.jokers) for card in game.unseen_cards]))
    piles = tuple(
        _pile(game.houses[suit], ~index in unseen, game.six_cards)
        for index, suit in enumerate(SUITS)
    )
    chance_of = chance_of_winning(unseen, game.six_cards)
    chances = {}
    for index, suit in enumerate(SUITS):
        if piles[index] < CLOSED:
            after = placed(piles, index, card, unseen, game.six_cards)
            # Rounding keeps the order of additions from telling two equal houses apart.
            chances[suit] = 0.0 if after is None else round(chance_of(after), 9)
    return chances


def best_house(game: HouseOfCards | GameView) -> str:
    """Name the suit with the best chance of winning. What the move scores settles a tie."""
    chances = win_chances(game)
    best = max(chances.values())
    equals = [suit for suit in chances if chances[suit] == best]
    if len(equals) == 1:
        return equals[0]
    trial_houses = GameView(game, []).houses
    card = _card_to_place(game)

    def merit(suit: str) -> tuple[int, bool, int]:
        house = trial_houses[suit]
        # Among equals, build on the house with the biggest bonus: that is the last suit.
        return house.add(card), not house.is_closed(), SUITS.index(suit)

    return max(equals, key=merit)


def _card_to_place(game: HouseOfCards | GameView) -> Card:
    if not isinstance(game, HouseOfCards | GameView):
        raise TypeError(
            f"The coach needs a game made by cardlib's own HouseOfCards(), not {game!r}. "
            "It cannot look inside a class that you wrote."
        )
    if isinstance(game, HouseOfCards):
        if any(type(house) is not House for house in game.houses.values()):
            raise ValueError("The coach needs cardlib's own House. Leave out house_class.")
        if game.extra_rules:
            raise ValueError("The coach does not know your extra rules. Leave out extra_rules.")
    if game.card is None:
        raise ValueError(f"The game is over: you {game.status}. There is no card to advise on.")
    return game.card


def _number(card: Card, jokers: bool) -> int:
    if jokers and card.rank == JOKER:
        return ~SUITS.index(card.suit)
    points = card.points
    if type(points) is not int or not 0 <= points <= MOST_POINTS:
        raise ValueError(f"The coach knows cards of 0 to 11 points, but {card} has {points!r}.")
    return points


def _pile(house: House, awaits_joker: bool, six_cards: bool) -> int:
    if house.is_closed():
        return pile_of(TARGET, 0, awaits_joker)
    return pile_of(house.total, len(house.cards) if six_cards else 0, awaits_joker)
