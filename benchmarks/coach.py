"""Measure the coaches: win rate, time for a move, and whether the chances shown come true.

    python benchmarks/coach.py [--games 2000] [--trials 6000]

Exits with 1 if the default rules miss a target: 95% wins, and under 20 ms for a move.
"""

import argparse
import random
import statistics
import sys
import time
from bisect import bisect_right
from itertools import pairwise, product

from cardlib import (
    Blackjack,
    HouseOfCards,
    best_house,
    should_hit,
    simulate_blackjack,
    simulate_house_of_cards,
    win_chances,
)
from cardlib.blackjack.coach import advise
from cardlib.house_of_cards.view import GameView
from cardlib.summary import Summary

SEED = 1
LEAST_WIN_RATE = 0.95
MOST_SECONDS = 0.020
BANDS = (0.0, 0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99, 1.0)


def describe(seconds: list[float]) -> str:
    return f"median {statistics.median(seconds) * 1000:.2f} ms, most {max(seconds) * 1000:.1f} ms"


def house_of_cards_meets_targets(games: int, jokers: bool, six_cards: bool) -> bool:
    seconds = []

    def timed_coach(game: GameView) -> str:
        start = time.process_time()
        suit = best_house(game)
        seconds.append(time.process_time() - start)
        return suit

    summary = simulate_house_of_cards(
        timed_coach, games, SEED, jokers=jokers, six_cards=six_cards, progress=False
    )
    print(f"  {jokers=}, {six_cards=}: {summary}\n    a move: {describe(seconds)}", flush=True)
    return summary.win_rate >= LEAST_WIN_RATE and max(seconds) < MOST_SECONDS


def one_forecast(rng: random.Random) -> tuple[float, bool] | None:
    """Play carelessly for a while, make any move, and let the coach finish from there."""
    game = HouseOfCards(seed=int(rng.random() * 10**9))
    carelessness = rng.random()
    for _ in range(int(rng.random() * (game.cards_left + 1))):
        chances = win_chances(game)
        hopeful = [suit for suit in chances if chances[suit] > 0]
        if not hopeful:
            return None
        careless = rng.random() < carelessness
        game.place(hopeful[int(rng.random() * len(hopeful))] if careless else best_house(game))
    chances = win_chances(game)
    suit = list(chances)[int(rng.random() * len(chances))]
    if chances[suit] == 0:  # certain, so it would only flatter the figures
        return None
    game.place(suit)
    while game.status == "playing":
        game.place(best_house(game))
    return chances[suit], game.status == "won"


def report_calibration(trials: int) -> None:
    rng = random.Random(SEED)
    bands: list[list[tuple[float, bool]]] = [[] for _ in BANDS[1:]]
    forecasts = filter(None, iter(lambda: one_forecast(rng), ...))
    for _, (chance, won) in zip(range(trials), forecasts, strict=False):
        bands[bisect_right(BANDS[1:-1], chance)].append((chance, won))
    error = 0.0
    for (low, high), band in zip(pairwise(BANDS), bands, strict=True):
        if band:
            shown = statistics.mean(chance for chance, _ in band)
            wins = sum(won for _, won in band)
            summary = Summary(wins, 0, len(band) - wins)
            error += abs(shown - summary.win_rate) * len(band) / trials
            print(f"  {low:4.0%} to {high:4.0%}: shown {shown:5.1%}, {summary}")
    print(f"  mean gap between shown and real: {error * 100:.1f} points")


def report_blackjack(rounds: int) -> None:
    seconds = []
    for seed in range(rounds):
        game = Blackjack(["Ana"], seed=seed)
        start = time.process_time()
        advise(game)
        seconds.append(time.process_time() - start)
    print(f"  a hint, on the first two cards of {rounds:,} deals: {describe(seconds)}")
    start = time.process_time()
    summary = simulate_blackjack(should_hit, 100_000, SEED)
    print(f"  should_hit: {summary} in {time.process_time() - start:.1f} s")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=2000, help="for each set of rules")
    parser.add_argument("--trials", type=int, default=6000, help="chances to put to the test")
    options = parser.parse_args()
    print("House of Cards")
    met = [
        house_of_cards_meets_targets(options.games, *rules)
        for rules in product((True, False), repeat=2)
    ]
    print("Chances shown, and games then won")
    report_calibration(options.trials)
    print("Blackjack")
    report_blackjack(500)
    return 0 if met[0] else 1


if __name__ == "__main__":
    sys.exit(main())
