"""Fits a game's map from score to winning chance, on games that the engine plays against itself.

Both sides play at one of the middle levels. Some positions of each game are scored by a short
search, and the scale s in 1 / (1 + e^(-score / s)) is the one that best predicts the results, with a
draw counting half. Proven scores are left out, since a review needs no map for them.
"""

import argparse
import json
import math
import random
import statistics

from server import Client, Json, Server

LEVELS = [5, 6, 7]
MAX_PLIES = 300
SCORING_NODES = 20_000

Sample = tuple[float, float]


def play(client: Client, game: str, rules: Json, seed: int, share: float) -> list[Sample]:
    """The score and the final result, for the side to move, in a `share` of one game's positions."""
    generator, path = random.Random(seed), f"/v1/games/{game}/best-move"
    moves: list[Json] = []
    scored, winner = [], None
    while len(moves) < MAX_PLIES:
        request = {"rules": rules, "moves": moves}
        if generator.random() < share:
            found = client.ask(path, request | {"max_nodes": SCORING_NODES})
            if found["outcome"] is None:
                scored.append((found["score"], found["position"]["to_move"]))
        reply = client.ask(path, request | {"level": LEVELS[seed % len(LEVELS)], "seed": seed})
        moves.append(reply["best_move"])
        if reply["next"]["to_move"] is None:
            winner = reply["next"]["status"].get("winner")
            break
    return [(score, 0.5 if winner is None else float(winner == side)) for score, side in scored]


def chance(score: float, scale: float) -> float:
    return (1 + math.tanh(score / scale / 2)) / 2


def fit(samples: list[Sample]) -> float:
    """The scale of greatest likelihood, by bisection on the likelihood's slope."""
    low, high = 0.01, 100_000.0
    while high / low > 1.001:
        scale = math.sqrt(low * high)
        is_timid = sum(score * (result - chance(score, scale)) for score, result in samples) > 0
        low, high = (low, scale) if is_timid else (scale, high)
    return low


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--rules", type=json.loads, default={})
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--share", type=float, default=0.2, help="of the positions, to score")
    parser.add_argument("--binary", default="target/release/minimaxd")
    arguments = parser.parse_args()
    with Server(arguments.binary) as server:
        client = server.client()
        games = [
            play(client, arguments.game, arguments.rules, seed, arguments.share) for seed in range(arguments.games)
        ]
    samples = sorted(sample for game in games for sample in game)
    scale = fit(samples)
    # The positions of one game share its result, so the error comes from resampling whole games.
    generator = random.Random(0)
    refits = [fit([it for game in generator.choices(games, k=len(games)) for it in game]) for _ in range(20)]
    print(f"{arguments.game}: scale {scale:.1f} ± {1.96 * statistics.stdev(refits):.1f}, from {len(samples)} positions")
    for fifth in range(5):
        part = samples[fifth * len(samples) // 5 : (fifth + 1) * len(samples) // 5]
        expected = statistics.mean(chance(score, scale) for score, _ in part)
        actual = statistics.mean(result for _, result in part)
        print(f"scores {part[0][0]} to {part[-1][0]}: expected {expected:.0%}, scored {actual:.0%}")


if __name__ == "__main__":
    main()
