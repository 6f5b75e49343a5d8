"""Measures two threads against one, and one against other programs. Run it on an idle machine."""

import argparse
import random
import statistics
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from server import Client, Json, Server

AMPLE = {"time_ms": 30_000}
CHESS_GAME = "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Na5 Bc2 c5 d4 Qc7 Nbd2 cxd4"
Arguments = argparse.Namespace


def pons(arguments: Arguments, name: str) -> list[tuple[str, int]]:
    """The moves of each position in one of Pons's sets, and its score on our scale."""
    positions = []
    for moves, text in map(str.split, (arguments.sets / f"Test_{name}").read_text().splitlines()):
        score, played = int(text), len(moves)
        # The winner wins with its (22 - |score|)th stone.
        plies = 2 * (22 - score - played // 2) - 1 if score > 0 else 2 * (22 + score - (played + 1) // 2)
        positions.append((moves, 0 if score == 0 else (30_000 - plies) * (1 if score > 0 else -1)))
    return positions


def compare(client: Client, name: str, path: str, bodies: Iterable[Json], field: str = "elapsed_ms") -> None:
    """Sends each request on one thread and then on two, and totals a field of the replies."""
    pairs = [[client.ask(f"/v1/games/{path}", body | {"threads": n})[field] for n in (1, 2)] for body in bodies]
    one, two = (sum(values) for values in zip(*pairs, strict=True))
    gain = one / two if field == "elapsed_ms" else two / one
    print(f"{name}, {field}: {one:,.0f} on one thread, {two:,.0f} on two: {gain:.2f} times", flush=True)


def scaling(client: Client, arguments: Arguments) -> None:
    for name, count in (("L1_R2", 100), ("L1_R3", 12)):
        bodies = [AMPLE | {"sequence": moves, "book": False} for moves, _ in pons(arguments, name)[:count]]
        compare(client, name, "connect-four/best-move", bodies)
    rolls = [{"dice": [first, second], "depth": 3} for first in range(2, 7) for second in range(1, first)]
    compare(client, "backgammon", "backgammon/best-move", rolls)
    compare(client, "a review", "chess/review", [{"moves": CHESS_GAME, "depth": 11}])
    compare(client, "MCTS", "connect-four/best-move", [{"algorithm": "mcts"}] * 2, "playouts")
    openings = [{"moves": CHESS_GAME.split()[:plies], "time_ms": 100} for plies in range(4, 24)]
    compare(client, "chess", "chess/best-move", openings, "nodes")


def kalah(client: Client, arguments: Arguments) -> None:
    def solve(name: str, solver: Client, body: Json) -> None:
        found = solver.ask("/v1/games/kalah/best-move", AMPLE | body)
        result = f"{found['score']}{'' if found['exact'] else ', not proven,'}"
        print(f"{body} by {name}: {result} in {found['elapsed_ms'] / 1000:.1f} s, {found['nodes']:,} nodes", flush=True)

    for rules in ({"empty_capture": True}, {}):
        if arguments.other:
            with Server(arguments.other, "--table-mb", "512") as other:
                solve(arguments.other, other.client(), {"rules": rules})
        for threads in (1, 2):
            solve("minimaxd", client, {"rules": rules, "threads": threads})
    solve("minimaxd", client, {"rules": {"seeds": 5, "empty_capture": True}, "threads": 2})


def bitbully(client: Client, _: Arguments) -> None:
    """Random positions of 8 to 10 stones, with no book and from empty tables."""
    from bitbully import BitBully, Board

    generator, peer, times = random.Random(1), BitBully(opening_book=None), list[tuple[float, ...]]()
    while len(times) < 30:
        moves = [generator.randrange(7) for _ in range(generator.randint(8, 10))]
        status, position = client.send("/v1/games/connect-four/position", {"moves": moves})
        if status != 200 or not position["to_move"]:
            continue
        body = AMPLE | {"moves": moves, "book": False}
        ours = [client.ask("/v1/games/connect-four/best-move", body | {"threads": n}) for n in (1, 2)]
        peer.reset_transposition_table()
        began = time.perf_counter()
        score = peer.mtdf(Board(moves))
        times.append((1000 * (time.perf_counter() - began), *(found["elapsed_ms"] for found in ours)))
        assert all((found["score"] > 0, found["score"] < 0) == (score > 0, score < 0) for found in ours), moves
    theirs, one, two = map(statistics.mean, zip(*times, strict=True))
    print(f"bitbully {theirs:.0f} ms; {theirs / one:.1f} times as fast on one thread, and {theirs / two:.1f} on two")


def second(client: Client, arguments: Arguments) -> None:
    """All of Pons's positions, with the book, on two threads and in the default time."""
    for name in ("L3_R1", "L2_R1", "L2_R2", "L1_R1", "L1_R2", "L1_R3"):
        replies = [
            (client.ask("/v1/games/connect-four/best-move", {"sequence": moves, "threads": 2}), score)
            for moves, score in pons(arguments, name)
        ]
        assert all(found["score"] == score for found, score in replies if found["exact"])
        mean = statistics.mean(found["elapsed_ms"] for found, _ in replies)
        print(f"{name}: {sum(found['exact'] for found, _ in replies)} exact, mean {mean:.2f} ms", flush=True)


def agreement(client: Client, arguments: Arguments) -> None:
    """No race may make an exact score wrong."""
    positions = [position for name in ("L2_R1", "L2_R2", "L1_R1") for position in pons(arguments, name)]
    for threads in (2, 4, 8):
        helped = 0
        for moves, score in positions:
            body = AMPLE | {"sequence": moves, "book": False, "threads": threads}
            found = client.ask("/v1/games/connect-four/best-move", body)
            assert (found["exact"], found["score"]) == (True, score), body
            helped += found["threads"] > 1
        print(f"{threads} threads: all {len(positions)} right, {helped} of them long enough to be shared", flush=True)


def main() -> None:
    checks: dict[str, Callable[[Client, Arguments], None]] = {
        check.__name__: check for check in (scaling, kalah, bitbully, second, agreement)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=checks)
    parser.add_argument("--binary", default="target/release/minimaxd")
    parser.add_argument("--other", help="another release's binary, for kalah")
    parser.add_argument("--sets", type=Path, default=Path(), help="the folder of Pons's sets")
    arguments = parser.parse_args()
    with Server(arguments.binary, "--workers", "8", "--table-mb", "512") as server:
        checks[arguments.check](server.client(), arguments)


if __name__ == "__main__":
    main()
