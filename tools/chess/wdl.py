"""Fits the model behind UCI_ShowWDL to the scores and results in a results file of match.py.

The chance of a win is logistic in the lead. The lead that wins half of all games changes evenly with the
number of pieces. A loss is the other side's win, and the rest are draws.
"""

import argparse
import json
import math
from collections import Counter
from pathlib import Path

import chess
import harness

# Larger scores are nearly all wins, and match.py ends the game there.
MAX_SCORE = 500
SCORE_STEP = 10

# The number of positions with each score, count of pieces and result, all for white.
Samples = Counter[tuple[int, int, float]]


def read(path: Path) -> Samples:
    samples: Samples = Counter()
    for game in map(json.loads, harness.lines_of(path)):
        board = chess.Board(game["opening"])
        moves = [word.split(".")[-1] for word in game["moves"].split() if not word.endswith(".")]
        for move, score in zip(moves, game["white_scores"], strict=True):
            if abs(score) < MAX_SCORE:
                samples[round(score / SCORE_STEP) * SCORE_STEP, len(board.piece_map()), game["white_points"]] += 1
            board.push_san(move)
    return samples


def log_loss(model: list[int], samples: Samples) -> float:
    full, bare, spread = model
    total = 0.0
    for (score, pieces, points), count in samples.items():
        even_odds = bare + (full - bare) * (pieces - 2) / 30
        win, loss = (1 / (1 + math.exp((even_odds - lead) / spread)) for lead in [score, -score])
        total -= count * math.log(max({1.0: win, 0.5: 1 - win - loss, 0.0: loss}[points], 1e-9))
    return total / samples.total()


def fit(samples: Samples) -> list[int]:
    """Coordinate descent, in steps of 5 centipawns."""
    model = [100, 100, 100]
    while True:
        near = [[*model[:at], max(model[at] + step, 5), *model[at + 1 :]] for at in range(3) for step in [-5, 5]]
        best = min([model, *near], key=lambda tried: log_loss(tried, samples))
        if best == model:
            return model
        model = best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    samples = read(parser.parse_args().results)
    model = fit(samples)
    print(f"EVEN_ODDS {model[:2]}, SPREAD {model[2]}")
    print(f"log loss {log_loss(model, samples):.3f} over {samples.total()} positions")


if __name__ == "__main__":
    main()
