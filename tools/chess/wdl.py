"""Fits the model behind UCI_ShowWDL to the scores and results of the games that `minimaxd match --save` wrote.

The chance of a win is logistic in the lead. The lead that wins half of all games changes evenly with the
number of pieces. A loss is the other side's win, and the rest are draws.
"""

import argparse
import json
import math
from collections import Counter
from pathlib import Path

import chess

# Larger scores are nearly all wins.
MAX_SCORE = 500
SCORE_STEP = 10

# The number of positions with each score, count of pieces and result, all for white.
Samples = Counter[tuple[int, int, float]]


def read(folder: Path) -> Samples:
    samples: Samples = Counter()
    for path in folder.glob("game-*.json"):
        game = json.loads(path.read_text())
        board = chess.Board(game["board"])
        points = {"white": 1.0, "black": 0.0, None: 0.5}[game.get("status", {}).get("winner")]
        for entry in game["history"]:
            score = entry.get("score", MAX_SCORE) * (1 if board.turn == chess.WHITE else -1)
            if abs(score) < MAX_SCORE:
                samples[round(score / SCORE_STEP) * SCORE_STEP, len(board.piece_map()), points] += 1
            board.push_uci(entry["move"])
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
    parser.add_argument("folder", type=Path)
    samples = read(parser.parse_args().folder)
    model = fit(samples)
    print(f"EVEN_ODDS {model[:2]}, SPREAD {model[2]}")
    print(f"log loss {log_loss(model, samples):.3f} over {samples.total()} positions")


if __name__ == "__main__":
    main()
