"""Games recorded from the original, VelbazhdSoftwareLLC/HouseOfCards, must play the same here."""

import json
from collections import Counter
from pathlib import Path

import pytest

from cardlib import SUITS, HouseOfCards, parse_cards

RECORD = Path(__file__).with_name("recorded_games.jsonl").read_text(encoding="utf-8")
GAMES = [json.loads(line) for line in RECORD.splitlines()]
SUIT_OF = {suit[0].upper(): suit for suit in SUITS}


def test_the_record_covers_every_ending_and_switch():
    endings = Counter(game["end"] for game in GAMES)
    assert endings == {"won": 66, "all closed": 104, "wrong joker": 30}
    assert len({(game["jokers"], game["six_cards"]) for game in GAMES}) == 4


@pytest.mark.parametrize("record", GAMES)
def test_a_recorded_game_replays(record):
    deck = parse_cards(record["deck"])
    game = HouseOfCards(deck, jokers=record["jokers"], six_cards=record["six_cards"])
    scores = []
    for move in record["moves"]:
        card, suit = game.card, SUIT_OF[move]
        game.place(suit)
        scores.append(game.score)

    assert scores == record["scores"]
    closed = "".join(letter for letter, name in SUIT_OF.items() if game.houses[name].is_closed())
    assert closed == record["closed"]
    assert game.card is None
    assert game.status == ("won" if record["end"] == "won" else "lost")
    assert (len(closed) == 4) == (record["end"] == "all closed")
    assert (card.is_joker() and card.suit != suit) == (record["end"] == "wrong joker")
