"""Measures how often the chances of unproven values come true: `python calibrate.py connect4:8x8 20 28`.

It takes positions from games between two middling levels, which no network has learned from. Each move gets its chances from
a short analysis, and its true outcome from a long one. The factors that it prints would make the `Calibration` of that
game's solver fit best.
"""

import argparse
import itertools
import json
import random
import subprocess
from typing import Any

import numpy as np

OUTCOMES = ("win", "draw", "loss")


def ask(command: list[str], positions: list[str]) -> list[dict[str, Any]]:
    text = "".join(f"{position or '-'}\n" for position in positions)
    answer = subprocess.run([*command, "--format", "json"], input=text, stdout=subprocess.PIPE, text=True, check=False)
    return [json.loads(line) for line in answer.stdout.splitlines()]


def sample(args: argparse.Namespace) -> list[str]:
    match = ["match", "level:6", "level:6", "--each-game", "--games", str(2 * args.positions), "--seed", str(args.seed)]
    records = ask([args.command, *match, "--game", args.game], [])
    games = [record["position"] for record in records if "opening" in record][::2]
    chance, positions = random.Random(args.seed), set()
    for game in games:
        separator, plies = " " * (" " in game), chance.randint(args.fewest, args.most)
        moves = game.split() if separator else list(game)
        if plies < len(moves):
            positions.add(separator.join(moves[:plies]))
    return sorted(positions)


def observe(args: argparse.Namespace) -> tuple[np.ndarray, np.ndarray]:
    """The chances of each move whose outcome the short analysis left open, and 1 for the outcome that it has."""
    analyze = [args.command, "analyze", "--game", args.game, "--threads", "1", "--input", "-"]
    guesses = ask([*analyze, "--no-book", "--time", args.time], sample(args))
    guesses = [guess for guess in guesses if any(move["outcome"] == "unknown" for move in guess["moves"])]
    truths = ask([*analyze, "--weak", "--time", args.proof_time], [guess["position"] for guess in guesses])
    pairs = [
        pair
        for guess, truth in zip(guesses, truths, strict=True)
        for pair in zip(guess["moves"], truth["moves"], strict=True)
        if pair[0]["outcome"] == "unknown"
    ]
    known = [(guess, truth) for guess, truth in pairs if truth["outcome"] != "unknown"]
    print(f"{len(pairs)} open moves in {len(guesses)} positions, of which {len(known)} were then proven")
    chances = [[guess["chances"][outcome] for outcome in OUTCOMES] for guess, _ in known]
    return np.array(chances), np.array([[truth["outcome"] == outcome for outcome in OUTCOMES] for _, truth in known])


def report(chances: np.ndarray, truths: np.ndarray) -> None:
    print("Chances     Count  Given  Came true")
    for tenth in range(10):
        within = (chances > 0) & (np.minimum(chances * 10, 9).astype(int) == tenth)
        if within.any():
            given, true = chances[within].mean(), truths[within].mean()
            print(f"{10 * tenth:>2} to {10 * tenth + 10:>3}% {within.sum():>6} {given:>6.1%} {true:>10.1%}")


def best_factors(chances: np.ndarray, truths: np.ndarray) -> tuple[float, float]:
    """For the advantage and for the draw margin, by maximum likelihood."""
    is_open = (chances > 0).all(1)
    won, _, lost = np.log(chances[is_open] / (1 - chances[is_open])).T

    def likelihood(factors: tuple[float, float]) -> float:
        advantage, margin = factors[0] * (won - lost) / 2, factors[1] * -(won + lost) / 2
        win, loss = 1 / (1 + np.exp(margin - advantage)), 1 / (1 + np.exp(margin + advantage))
        fitted = np.stack([win, 1 - win - loss, loss], 1).clip(min=1e-3)
        return float(np.log(fitted[truths[is_open]]).sum())

    grid = np.geomspace(0.25, 4, 81).round(2).tolist()
    return max(itertools.product(grid, grid), key=likelihood)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("fewest", type=int, help="the fewest moves in a position")
    parser.add_argument("most", type=int, help="the most")
    parser.add_argument("--positions", type=int, default=500)
    parser.add_argument("--time", default="10ms", help="for the chances")
    parser.add_argument("--proof-time", default="1s", help="for the truth")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--command", default="target/release/claimeven")
    chances, truths = observe(parser.parse_args())
    report(chances, truths)
    print("Factors for the advantage and the draw margin:", *best_factors(chances, truths))


if __name__ == "__main__":
    main()
