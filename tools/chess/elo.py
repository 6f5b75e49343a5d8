"""Gives each level a rough Elo rating.

The higher levels play Stockfish at a limited strength, whose nominal rating is taken as true. It goes
no lower than 1350, so the lower levels play each other. One fit then rates them all.
"""

import argparse
import json
import math
import subprocess

# A player is a level of ours, or above that a rating of Stockfish's.
LEVELS = range(1, 11)
PAIRINGS = [
    (1, 2),
    (2, 3),
    (3, 4),
    (4, 5),
    (4, 1350),
    (5, 1500),
    (6, 1800),
    (7, 2100),
    (8, 2400),
    (9, 2700),
    (10, 2850),
]


def spec(player: int, stockfish: str) -> str:
    if player in LEVELS:
        return f"level={player}"
    # A weakened Stockfish settles on its move before this depth, so more would only cost time.
    limits = f"time_ms=100,depth={3 + (player - 1350) // 80}"
    return f"{limits},option.UCI_LimitStrength=true,option.UCI_Elo={player},uci={stockfish}"


def fit(tallies: dict[tuple[int, int], float], games: int) -> dict[int, float]:
    """The ratings of greatest likelihood. Each pairing gets one more draw, so that a sweep has a rating."""
    ratings = {player: 1500.0 for players in tallies for player in players if player in LEVELS}
    for _ in range(20_000):
        for (first, second), score in tallies.items():
            expected = 1 / (1 + math.pow(10, (ratings.get(second, second) - ratings[first]) / 400))
            surprise = (score * games + 0.5 - expected * (games + 1)) / 20
            ratings[first] += surprise
            if second in ratings:
                ratings[second] -= surprise
    return ratings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("openings", help="a file with a FEN on each line")
    parser.add_argument("--binary", default="target/release/minimaxd")
    parser.add_argument("--stockfish", default="stockfish")
    parser.add_argument("--games", type=int, default=40, help="for each pairing")
    parser.add_argument("--save", default="target/chess-elo", help="a folder to keep the games in, and resume from")
    arguments = parser.parse_args()
    tallies = {}
    for level, rival in PAIRINGS:
        command = [arguments.binary, "match", "chess", "--json", "--openings", arguments.openings]
        command += ["--games", str(arguments.games), "--save", f"{arguments.save}/{level}-{rival}"]
        command += [f"--player={spec(player, arguments.stockfish)}" for player in (level, rival)]
        tallies[level, rival] = json.loads(subprocess.check_output(command))["players"][0]["score"]
        print(f"level {level} against {rival}: {tallies[level, rival]:.0%}", flush=True)
    for level, rating in sorted(fit(tallies, arguments.games).items()):
        print(f"level {level}: {rating:.0f}")


if __name__ == "__main__":
    main()
