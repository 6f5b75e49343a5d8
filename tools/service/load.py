"""Proves the service under load, on loopback only. It needs wrk and redis-server, and `capped` needs root."""

import random
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from tempfile import TemporaryDirectory

from crowds import capped, crowds, followers, growth, peaks
from server import HOST, Json, Server, free_port, percentile, run_checks, wait_until

GAMES = 200
SEARCHES: list[tuple[str, Json]] = [
    ("tic-tac-toe", {}),
    ("connect-four", {"book": False, "time_ms": 3000}),
    ("kalah", {}),
    ("gomoku", {"moves": [112, 113], "time_ms": 300}),
    ("chess", {"time_ms": 100}),
    ("backgammon", {"dice": [3, 1], "depth": 2}),
]


def play_through_outages(replicas: list[Server], session: Json, seed: int, until: float) -> Counter[str]:
    """Plays at random on either replica, and checks every reply against what was acknowledged."""
    generator, clients = random.Random(seed), [replica.client() for replica in replicas]
    path, tally = f"/v1/sessions/{session['id']}", Counter[str]()

    def persist(route: str, body: Json) -> tuple[int, Json]:
        for _ in range(100):
            status, reply = generator.choice(clients).send(path + route, body)
            if status not in (0, 503):
                return status, reply
            tally["retries"] += 1
            time.sleep(0.2)
        raise TimeoutError("the service did not come back")

    while time.monotonic() < until and session["legal_moves"]:
        move, before = generator.choice(session["legal_moves"]), session
        status, session = persist("/moves", {"move": move, "version": before["version"]})
        if status == 409:
            # An earlier try was kept, though its reply was lost.
            tally["replies lost"] += 1
            status, session = persist("", None)
        known = len(before["history"])
        assert status == 200 and session["version"] == before["version"] + 1, session
        assert session["history"][:known] == before["history"], "an acknowledged move was lost"
        assert session["history"][known]["move"] == move and len(session["history"]) <= known + 2
        tally["moves"] += 1
        time.sleep(generator.uniform(0, 1))
    assert persist("", None)[1]["history"] == session["history"]
    return tally


def failover(binary: str) -> None:
    port = free_port()
    flags = ("--redis-url", f"redis://{HOST}:{port}")
    game = {"game": "chess", "engine": {"level": 1}}
    with TemporaryDirectory() as folder, Server(binary, *flags) as one, Server(binary, *flags) as other:
        options = f"--bind {HOST} --port {port} --appendonly yes --appendfsync always".split()

        def start_redis() -> subprocess.Popen[bytes]:
            return subprocess.Popen(["redis-server", *options], cwd=folder, stdout=subprocess.DEVNULL)

        redis = start_redis()
        try:
            wait_until(lambda: one.client().send("/readyz")[0] == 200)
            sessions, until = [one.client().ask("/v1/sessions", game) for _ in range(GAMES)], time.monotonic() + 15
            with ThreadPoolExecutor(GAMES) as threads:
                games = [
                    threads.submit(play_through_outages, [one, other], session, seed, until)
                    for seed, session in enumerate(sessions)
                ]
                time.sleep(3)
                other.kill()
                time.sleep(2)
                other.start()
                time.sleep(3)
                redis.kill()
                redis.wait()
                probe = one.client()
                assert probe.send("/readyz")[0] == probe.send("/v1/sessions", game)[0] == 503
                print(f"without Redis a session route answered 503 in {probe.last_ms:.0f} ms")
                probe.ask("/v1/games/tic-tac-toe/best-move", {})
                time.sleep(2)
                redis = start_redis()
                tally = sum((played.result() for played in games), Counter[str]())
        finally:
            redis.kill()
            redis.wait()
    print(f"{GAMES} games, none lost a move or played one twice: {dict(tally)}")


def overload(binary: str) -> None:
    workers, queue, seconds = 2, 16, 60
    clients = 10 * (workers + queue)
    with Server(binary, "--workers", str(workers), "--queue", str(queue), "--table-mb", "256") as server:
        until = time.monotonic() + seconds

        def hammer(seed: int) -> list[tuple[int, float]]:
            generator, client, replies = random.Random(seed), server.client(), []
            time.sleep(generator.random())
            while time.monotonic() < until:
                game, body = generator.choice(SEARCHES)
                status, _ = client.send(f"/v1/games/{game}/best-move", body)
                replies.append((status, client.last_ms))
                time.sleep(1 if status == 503 else 0)  # As Retry-After asks.
            return replies

        with ThreadPoolExecutor(clients) as threads:
            running, probe, health = threads.map(hammer, range(clients)), server.client(), []
            while time.monotonic() < until:
                probe.ask("/healthz")
                health.append(probe.last_ms)
                time.sleep(0.02)
            replies = [reply for replies in running for reply in replies]
        time.sleep(1)
        probe = server.client()
        metrics = probe.ask("/metrics")
        assert "minimaxd_queue_depth 0" in metrics and "minimaxd_workers_busy 0" in metrics
        after = probe.ask("/v1/games/chess/best-move", {"time_ms": 100})
        assert {status for status, _ in replies} == {200, 503}
        refusals = [ms for status, ms in replies if status == 503]
        print(f"{clients} clients: {len(replies) - len(refusals)} answered, {len(refusals)} refused")
        print(f"p99: 503 {percentile(refusals, 0.99):.0f} ms, /healthz {percentile(health, 0.99):.1f} ms")
        print(f"peak {server.memory_mb('VmHWM'):.0f} MB; afterwards depth {after['depth']} in {probe.last_ms:.0f} ms")


def soak(binary: str) -> None:
    with Server(binary) as server:
        total = 0
        while total < 1_000_000:
            total += server.wrk("/v1/games/tic-tac-toe/best-move", 3, {"moves": [4]})[0]
            total += server.wrk("/v1/games/connect-four/position", 1, {"sequence": "4453"})[0]
            print(f"{total} requests: {server.memory_mb():.1f} MB")


if __name__ == "__main__":
    checks = (failover, overload, soak, crowds, capped, followers, growth, peaks)
    run_checks(__doc__, {check.__name__: check for check in checks})
