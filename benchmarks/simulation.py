# /// script
# requires-python = ">=3.11"
# dependencies = ["gymnasium==1.4.0", "open-spiel==2.0.2", "rlcard==1.2.0", "setuptools"]
# ///
"""Time simulate_blackjack beside three other engines, all asking the same Python policy.

    uv run --script benchmarks/simulation.py

The engines take turns, several times over, and the median counts. Their rules differ a little,
so the win rates only show that each really played. Exits with 1 if cardlib is under five times
as fast as Gymnasium.
"""

import argparse
import platform
import random
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import gymnasium
import pyspiel
import rlcard

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from cardlib import simulate_blackjack

SEED = 1
LEAST_SPEEDUP = 5


def policy(total: int, upcard_points: int) -> bool:
    """Tell whether to take a card. An ace that the dealer shows is 11."""
    return total < (17 if upcard_points >= 7 else 13)


def play_cardlib(rounds: int) -> int:
    return simulate_blackjack(
        lambda hand, upcard: policy(hand.total, upcard.points),
        rounds,
        SEED,
        both_bust_ties=False,
        progress=False,
    ).wins


def play_gymnasium(rounds: int) -> int:
    # Without its checking wrappers, which is the faster way to run it.
    table = gymnasium.make("Blackjack-v1").unwrapped
    table.reset(seed=SEED)
    wins = 0
    for _ in range(rounds):
        (total, upcard, _), _ = table.reset()
        over = False
        while not over:
            action = int(policy(total, 11 if upcard == 1 else upcard))
            (total, upcard, _), reward, over, _, _ = table.step(action)
        wins += reward > 0
    return wins


def play_rlcard(rounds: int) -> int:
    table = rlcard.make("blackjack", config={"seed": SEED})
    wins = 0
    for _ in range(rounds):
        state, _ = table.reset()
        while not table.is_over():
            state, _ = table.step(0 if policy(*state["obs"]) else 1)
        wins += int(table.get_payoffs()[0] > 0)
    return wins


def play_open_spiel(rounds: int) -> int:
    game, rng = pyspiel.load_game("blackjack"), random.Random(SEED)
    points = [11, *range(2, 11), 10, 10, 10] * 4
    wins = 0
    for _ in range(rounds):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                # Every card left is equally likely, so this is quicker than chance_outcomes().
                state.apply_action(rng.choice(state.legal_actions()))
            else:
                take = policy(state.get_best_player_total(0), points[state.dealers_visible_card()])
                state.apply_action(0 if take else 1)
        wins += state.returns()[0] > 0
    return wins


ENGINES: dict[str, Callable[[int], int]] = {
    "cardlib": play_cardlib,
    "OpenSpiel": play_open_spiel,
    "Gymnasium": play_gymnasium,
    "RLCard": play_rlcard,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=20_000)
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    speeds: dict[str, list[float]] = {name: [] for name in ENGINES}
    wins = {}
    for play in ENGINES.values():
        play(100)  # pays for late imports
    for _ in range(options.repeats):
        for name, play in ENGINES.items():
            start = time.process_time()
            wins[name] = play(options.rounds)
            speeds[name].append(options.rounds / (time.process_time() - start))
    median = {name: statistics.median(speeds[name]) for name in ENGINES}
    print(f"Rounds per CPU second, Python {platform.python_version()}")
    for name in ENGINES:
        spread = f"{min(speeds[name]):,.0f} to {max(speeds[name]):,.0f}"
        print(f"{name:10} {median[name]:9,.0f}  ({spread})  won {wins[name] / options.rounds:.1%}")
    speedup = median["cardlib"] / median["Gymnasium"]
    print(f"cardlib is {speedup:.1f} times as fast as Gymnasium")
    return 0 if speedup >= LEAST_SPEEDUP else 1


if __name__ == "__main__":
    sys.exit(main())
