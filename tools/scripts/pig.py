"""How much winning chance the engine gives away in a game of Pig, against the optimal policy.

Each of its choices is charged with what it loses by the exact values. Their sum has the same mean as the
games' results do, with far less noise.
"""

import argparse
import random
import statistics
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "service"))

from server import Server  # noqa: E402

GOAL = 100
Values = NDArray[np.float64]


def solve() -> tuple[Values, Values]:
    """The mover's chance after rolling and after holding, by its score, its rival's and the pot."""
    best = np.ones((GOAL, GOAL, GOAL + 6))
    roll, hold = best.copy(), best.copy()
    for _ in range(400):
        rival = 1 - best[:, :, 0].T
        for now in reversed(range(GOAL)):
            roll[:, :, now] = (rival + best[:, :, now + 2 : now + 7].sum(axis=2)) / 6
            hold[: GOAL - now, :, now] = rival[now:] if now else 0
            best[:, :, now] = np.maximum(roll[:, :, now], hold[:, :, now])
    return roll, hold


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", default="target/release/minimaxd")
    parser.add_argument("--folder", default=str(HERE.parent.parent / "examples/games"))
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--time-ms", type=int, default=100)
    parser.add_argument("--workers", type=int, default=2)
    arguments = parser.parse_args()
    roll, hold = solve()
    # Neller and Presser's figure for the first player.
    assert round(roll[0, 0, 0], 4) == 0.5306

    def loss(game: int) -> float:
        dice, client = random.Random(game), server.client()
        scores, pot, turn, lost = [0, 0], 0, 0, 0.0
        while scores[turn] + pot < GOAL:
            at = scores[turn], scores[1 - turn], pot
            rolls = roll[at] >= hold[at]
            if turn == game % 2 and pot > 0:
                board = {"scores": scores, "pot": pot, "turn": turn, "rolling": False, "goal": GOAL}
                reply = client.ask("/v1/games/pig/best-move", {"board": board, "time_ms": arguments.time_ms})
                rolls = reply["best_move"] == "roll"
                lost += max(roll[at], hold[at]) - (roll if rolls else hold)[at]
            if rolls and (die := dice.randint(1, 6)) > 1:
                pot += die
            else:
                scores[turn] += 0 if rolls else pot
                pot, turn = 0, 1 - turn
        return 100 * lost

    with Server(arguments.binary, "--games", arguments.folder) as server, ThreadPoolExecutor(arguments.workers) as pool:
        losses = list(pool.map(loss, range(arguments.games)))
    error = 1.96 * statistics.stdev(losses) / len(losses) ** 0.5
    print(f"{statistics.mean(losses):.2f} ± {error:.2f} points of winning chance a game, in {len(losses)} games")


if __name__ == "__main__":
    main()
