"""Measures the solver, the speed of the search, and how the textbook searches fare."""

import random
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "service"))

from server import Client, Json, Server, run_checks

BEST_MOVE = "/v1/games/go/best-move"
# A good line on 5x5, for the positions that the solver tries on the way back to the empty board.
LINE = ["C3", "C2", "D2", "B3", "B2", "C4", "D4", "D3"]
PAIRS = 5


def solved(binary: str) -> None:
    def prove(client: Client, size: int, komi: float, moves: list[str]) -> bool:
        found = client.ask(BEST_MOVE, {"rules": {"size": size, "komi": komi}, "moves": moves, "time_ms": 20_000})
        result = f"{found['outcome']['winner'] or 'nobody'} wins" if found["outcome"] else "no proof"
        print(f"{size}x{size}, komi {komi}, {moves}: {result}, {found['nodes']} nodes, {found['elapsed_ms']:.0f} ms")
        return bool(found["outcome"])

    with Server(binary) as server:
        for size, komi in [(2, 0.5), (2, 1.5), (3, 8.5), (3, 9.5), (4, 1.5), (4, 2.5)]:
            prove(server.client(), size, komi, [])
        for komi in (0.5, 24.5):
            for plies in range(len(LINE), -1, -2):
                if not prove(server.client(), 5, komi, LINE[:plies]):
                    break


def playouts(binary: str) -> None:
    """The positions that the network judges in a second, from the empty board."""
    with Server(binary) as server:
        for size in (9, 13, 19):
            count = server.client().ask(BEST_MOVE, {"rules": {"size": size}, "time_ms": 1000})["playouts"]
            print(f"{size}x{size}: {count} a second")


def deepest(client: Client, request: Json, time_ms: int) -> Json:
    """The reply at the greatest depth that a textbook search finishes in the time, or at depth 1."""
    best = client.ask(BEST_MOVE, request | {"depth": 1})
    while best["stopped_by"] == "depth":
        found = client.ask(BEST_MOVE, request | {"depth": best["depth"] + 1, "time_ms": time_ms})
        if found["stopped_by"] == "time":
            break
        best = found
    return best


def sight(binary: str) -> None:
    with Server(binary) as server:
        for size in (3, 4, 5, 7, 9, 13, 19):
            requests = [{"rules": {"size": size}, "algorithm": name} for name in ("minimax", "alpha_beta")]
            minimax, alpha_beta = (deepest(server.client(), request, 1000)["depth"] for request in requests)
            print(f"{size}x{size}: in a second minimax sees {minimax} plies, and alpha-beta {alpha_beta}")


def duel(binary: str) -> None:
    """On 9x9, at 20 ms a move. Each pair of games begins with two random moves."""
    with Server(binary) as server:
        client = server.client()
        for algorithm in ("minimax", "alpha_beta"):
            margins = []
            for number in range(2 * PAIRS):
                points = [f"{letter}{rank}" for letter in "CDEFG" for rank in range(3, 8)]
                moves = random.Random(number // 2).sample(points, 2)
                while moves[-2:] != ["pass", "pass"]:
                    if len(moves) % 2 == number % 2:
                        found = deepest(client, {"moves": moves, "algorithm": algorithm}, 20)
                    else:
                        found = client.ask(BEST_MOVE, {"moves": moves, "time_ms": 20})
                    moves.append(found["best_move"])
                margins.append(found["next"]["status"]["margin"] * (-1) ** number)
            wins, mean = sum(margin > 0 for margin in margins), sum(margins) / len(margins)
            print(f"{algorithm} won {wins} of {len(margins)} against MCTS, with a mean margin of {mean:.0f}")


if __name__ == "__main__":
    run_checks(__doc__, {"solved": solved, "playouts": playouts, "sight": sight, "duel": duel})
