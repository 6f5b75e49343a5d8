"""Measures the service's speed and memory. Run it on an idle machine; it needs wrk."""

import random
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from server import Client, Json, Server, percentile, run_checks

TIC_TAC_TOE = "/v1/games/tic-tac-toe/best-move"


def rate(binary: str) -> None:
    with Server(binary) as server:
        print(f"idle: {server.memory_mb():.1f} MB")
        rounds = [(server.wrk("/healthz", 3)[1], server.wrk(TIC_TAC_TOE, 3, {})[1]) for _ in range(5)]
        health, moves = (statistics.median(rates) for rates in zip(*rounds, strict=True))
        print(f"/healthz {health:.0f}/s, empty board {moves:.0f}/s: {moves / health:.2f} of it")


def deadlines(binary: str) -> None:
    requests: list[tuple[str, Json]] = [
        ("connect-four", {"book": False}),
        ("kalah", {}),
        ("gomoku", {"moves": [112, 113]}),
        ("gomoku", {"algorithm": "minimax"}),
        ("chess", {}),
        ("backgammon", {"dice": [1, 1], "depth": 9}),
    ]
    with Server(binary) as server:
        client, overruns = server.client(), []
        for time_ms in (1, 10, 30, 100, 300, 1000):
            for game, body in requests:
                reply = client.ask(f"/v1/games/{game}/best-move", body | {"time_ms": time_ms})
                if reply["stopped_by"] == "time":
                    overruns.append(client.last_ms - time_ms)
        print(f"{len(overruns)} searches stopped by the clock, at most {max(overruns):.1f} ms late")


def fairness(binary: str) -> None:
    long_search = ("/v1/games/connect-four/best-move", {"book": False, "time_ms": 10_000})
    with Server(binary) as server, ThreadPoolExecutor(8) as threads:
        searches = [threads.submit(server.client().ask, *long_search) for _ in range(8)]
        client, health, moves = server.client(), [], []
        while not any(search.done() for search in searches):
            time.sleep(0.02)
            client.ask("/healthz")
            health.append(client.last_ms)
            client.ask(TIC_TAC_TOE, {})
            moves.append(client.last_ms)
        depth = min(search.result()["depth"] for search in searches)
        print(
            f"beside 8 long searches (least depth {depth}), p99: /healthz {percentile(health, 0.99):.1f} ms,", end=" "
        )
        print(f"tic-tac-toe {percentile(moves, 0.99):.1f} ms")


def median_move_ms(client: Client) -> float:
    session, times = client.ask("/v1/sessions", {"game": "tic-tac-toe"}), []
    for _ in range(2000):
        client.ask(f"/v1/sessions/{session['id']}/moves", {"move": 4})
        times.append(client.last_ms)
        client.ask(f"/v1/sessions/{session['id']}/undo", {})
    return statistics.median(times)


def sessions(binary: str) -> None:
    game = {"game": "tic-tac-toe", "moves": [4, 0, 8, 2]}
    with Server(binary) as server:
        client, held = server.client(), 0
        for count in (100, 100_000):
            for _ in range(count - held - 1):
                client.ask("/v1/sessions", game)
            held = count
            print(f"{count} sessions: a move in {median_move_ms(client):.3f} ms, {server.memory_mb():.0f} MB")


def trees(binary: str) -> None:
    generator = random.Random(1)

    def tree(depth: int) -> Json:
        return [tree(depth - 1) for _ in range(10)] if depth else generator.randrange(100)

    with Server(binary) as server:
        client = server.client()
        for depth in (3, 4, 5):
            body, times = {"tree": tree(depth), "algorithm": "minimax"}, []
            for _ in range(5):
                client.ask("/v1/trees/solve", body)
                times.append(client.last_ms)
            print(f"a tree of {10**depth} leaves: {statistics.median(times):.1f} ms")


if __name__ == "__main__":
    run_checks(__doc__, {check.__name__: check for check in (rate, deadlines, fairness, sessions, trees)})
