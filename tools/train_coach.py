# /// script
# requires-python = ">=3.11"
# dependencies = ["numba>=0.60", "numpy>=2"]
# ///
"""Learn the House of Cards coach's value table by temporal differences, from a fixed seed.

    uv run --script tools/train_coach.py

The coach plays against shuffled decks. After each card, the estimate for the previous position
moves towards the estimate for the best position that the card allows. Some moves are random and
some decks short, so that the table also knows the trouble that people get into.
"""

import argparse
import sys
import zlib
from pathlib import Path

import numpy as np
from numba import njit

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from cardlib import Deck
from cardlib.house_of_cards import _piles, _values
from cardlib.house_of_cards._piles import CLOSED, DOOMED, PILES, SHAPES
from cardlib.house_of_cards._values import MOST_CARDS, MOST_OUTS, STAGE_SIZE
from cardlib.house_of_cards.rules import TARGET

# The last few cards need weights while learning, though the coach does not use them.
ENDGAME = tuple(range(1, _values.STAGES[0]))
STAGES = ENDGAME + _values.STAGES
STAGE_OF = np.searchsorted(STAGES, np.arange(MOST_CARDS + 1), side="right") - 1
SHAPE_OF = np.array(_piles.SHAPE_OF)
# A card is its points, or -1 to -4 for the joker of a house. Jokers come last.
CARDS = np.array([card.points for card in Deck()] + [-1, -2, -3, -4])
FEATURES = 1 + 4 + 4 + 6
FIRST_RATE, LAST_RATE = 0.15, 0.004


@njit(inline="always")
def find_features(piles, counts, cards_left, features):
    """Fill `features` with the places of the weights that apply to a position."""
    start = MOST_CARDS + 1 + STAGE_OF[cards_left] * STAGE_SIZE
    features[0] = cards_left
    filled = 1
    for house in range(4):
        shape = SHAPE_OF[piles[house]]
        outs = counts[TARGET - shape // 2]
        features[filled] = start + piles[house]
        features[filled + 1] = start + PILES + shape * (MOST_OUTS + 1) + outs
        filled += 2
        for other in range(house):
            low, high = min(shape, SHAPE_OF[piles[other]]), max(shape, SHAPE_OF[piles[other]])
            pair = high * (high + 1) // 2 + low
            features[filled] = start + PILES + SHAPES * (MOST_OUTS + 1) + pair
            filled += 1


@njit(inline="always")
def estimate(weights, features):
    log_odds = 0.0
    for feature in range(FEATURES):
        log_odds += weights[features[feature]]
    return 1 / (1 + np.exp(-log_odds))


@njit
def learn_from_game(weights, moves, deck, rate, carelessness):
    piles, counts = np.zeros(4, np.int64), np.zeros(TARGET + 1, np.int64)
    for card in deck:
        if card < 0:
            piles[-card - 1] = 1
        else:
            counts[card] += 1
    previous, features = np.zeros(FEATURES, np.int64), np.zeros(FEATURES, np.int64)
    for turn, card in enumerate(deck):
        cards_left = len(deck) - turn - 1
        if card > 0:
            counts[card] -= 1
        careless = np.random.random() < carelessness
        best, best_appeal, choice, chosen_pile = 0.0, -1.0, -1, 0
        for house in range(4):
            before = piles[house]
            if before == CLOSED or (card < 0 and house != -card - 1):
                continue
            piles[house] = after = 0 if card < 0 else moves[before, card]
            if after != DOOMED and piles[0] + piles[1] + piles[2] + piles[3] < 4 * CLOSED:
                chance = 1.0
                if cards_left:
                    find_features(piles, counts, cards_left, features)
                    chance = estimate(weights, features)
                best = max(best, chance)
                appeal = np.random.random() if careless else chance
                if appeal > best_appeal:
                    best_appeal, choice, chosen_pile = appeal, house, after
            piles[house] = before
        if turn:
            step = rate * (best - estimate(weights, previous))
            for feature in previous:
                weights[feature] += step
        if choice < 0 or not cards_left:
            return
        piles[choice] = chosen_pile
        find_features(piles, counts, cards_left, previous)


@njit
def learn(moves, games, seed):
    np.random.seed(seed)
    weights = np.zeros(MOST_CARDS + 1 + len(STAGES) * STAGE_SIZE, np.float32)
    for game in range(games):
        deck = CARDS.copy() if np.random.random() < 0.8 else CARDS[:-4].copy()
        for last in range(len(deck) - 1, 0, -1):
            pick = int(np.random.random() * (last + 1))
            deck[last], deck[pick] = deck[pick], deck[last]
        if np.random.random() < 0.1:
            deck = deck[: np.random.randint(4, len(deck))]
        carelessness = 0.01 if np.random.random() < 0.6 else 0.4 * np.random.random()
        rate = FIRST_RATE * (LAST_RATE / FIRST_RATE) ** ((game / games) ** 2)
        learn_from_game(weights, moves, deck, rate, carelessness)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=2_000_000, help="for each six-card setting")
    parser.add_argument("--seed", type=int, default=31)
    parser.add_argument(
        "--out", type=Path, default=Path(_values.__file__).with_name(_values.FILE_NAME)
    )
    options = parser.parse_args()
    blocks = []
    for six_cards in (False, True):
        print(f"Learning from {options.games:,} games with six_cards={six_cards}", flush=True)
        weights = learn(np.array(_piles.moves(six_cards)), options.games, options.seed)
        blocks += [weights[: MOST_CARDS + 1], weights[MOST_CARDS + 1 + len(ENDGAME) * STAGE_SIZE :]]
    numbers = np.round(np.concatenate(blocks) / _values.STEP).astype("<i2")
    options.out.write_bytes(_values.HEADER + zlib.compress(numbers.tobytes(), 9))
    print(f"Wrote {options.out} ({options.out.stat().st_size:,} bytes)")


if __name__ == "__main__":
    main()
