"""Crowds of the largest requests, and what they do to memory and to a quick request beside them."""

import json
import os
import random
import selectors
import socket
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import reduce
from pathlib import Path

from server import HOST, Json, Server, percentile

SECONDS = 4
CAP_MB = 256


@dataclass
class Crowd:
    name: str
    clients: int
    path: str
    body: Json
    reads: bool = True


def shuffles(plies: int) -> Json:
    return {"pgn": "Nf3 Nf6 Ng1 Ng8 " * (plies // 4) + "e4"}


def tree(nodes: int) -> Json:
    return {"tree": [[0] * 9] * ((nodes - 1) // 10), "algorithm": "minimax"}


def all_crowds() -> list[Crowd]:
    generator = random.Random(1)
    wild = [[generator.uniform(-1, 1) * 10 ** generator.randint(-30, 30) for _ in range(100)] for _ in range(100)]
    names = [f"{row:0200}" for row in range(100)]
    # Double ones can be played here in over 2,000 ways.
    scattered = {str(point): 1 for point in (24, 22, 20, 18, 16, 14, 13, 12, 11, 10, 9, 8, 6, 4, 3)}
    wide = {"board": {"white": scattered, "black": {"24": 2}}, "to_move": "white", "dice": [1, 1], "depth": 1}
    session = {"game": "chess", "engine": {"plays": "none"}} | shuffles(4092)
    return [
        Crowd("1 MiB of brackets", 20, "/v1/games/kalah/best-move", {"board": [[[[[[[[0]]]]]]]] * 65_000}),
        Crowd("the same, from 300", 300, "/v1/games/kalah/best-move", {"board": [[[[[[[[0]]]]]]]] * 65_000}),
        Crowd("the largest trees", 16, "/v1/trees/solve", tree(200_000)),
        Crowd("the same, never read", 16, "/v1/trees/solve", tree(200_000), reads=False),
        Crowd("the largest traces", 32, "/v1/games/connect-four/trace", {"algorithm": "minimax", "depth": 5}),
        Crowd("reviews of 4,093 plies", 32, "/v1/games/chess/review", shuffles(4092) | {"time_ms": 3000}),
        Crowd("sessions of 4,093 plies", 32, "/v1/sessions", session),
        Crowd("tables of zeros", 32, "/v1/decisions/solve", {"payoffs": [[0] * 100] * 100, "options": names}),
        Crowd("tables of all sizes", 32, "/v1/decisions/solve", {"payoffs": wild}),
        Crowd("the widest roll", 64, "/v1/games/backgammon/analysis", wide),
    ]


def send(server: Server, request: bytes) -> socket.socket:
    connection = socket.create_connection((HOST, server.port), timeout=30)
    with suppress(ConnectionError):
        connection.sendall(request)
    return connection


def request(method: str, path: str, body: Json = None) -> bytes:
    data = b"" if body is None else json.dumps(body, separators=(",", ":")).encode()
    return (
        f"{method} {path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\nContent-Length: {len(data)}\r\n\r\n".encode()
        + data
    )


def withstand(server: Server, crowd: Crowd) -> str:
    """Each client asks again and again, or if it reads nothing, once."""
    data, until = request("POST", crowd.path, crowd.body), time.monotonic() + SECONDS

    def ask(_: int) -> Counter[str]:
        statuses = Counter[str]()
        while time.monotonic() < until:
            with send(server, data) as connection:
                status = connection.recv(12)[9:].decode()
                statuses[status] += 1
                if not crowd.reads:
                    time.sleep(max(0, until - time.monotonic()))
                while crowd.reads and connection.recv(1 << 20):
                    pass
            time.sleep(0.2 if status == "503" else 0)
        return statuses

    with ThreadPoolExecutor(crowd.clients) as threads:
        asking, probe, times = threads.map(ask, range(crowd.clients)), server.client(), []
        while time.monotonic() < until:
            probe.ask("/v1/games/tic-tac-toe/best-move", {})
            times.append(probe.last_ms)
            time.sleep(0.005)
        statuses = dict(sorted(sum(asking, Counter[str]()).items()))
    peak, slow = server.memory_mb("VmHWM"), percentile(times, 0.99)
    return f"{crowd.name:<26} peak {peak:4.0f} MB, tic-tac-toe p99 {slow:5.1f} ms, {statuses}"


def crowds(binary: str) -> None:
    """Each crowd meets the same process, so its peak is the highest so far."""
    with Server(binary, "--workers", "2", "--table-mb", "16") as server:
        for crowd in all_crowds():
            print(withstand(server, crowd), flush=True)


@contextmanager
def memory_cap(megabytes: int) -> Iterator[Path]:
    """A cgroup below this process's own, whose parent has the limit. It needs root."""
    groups = dict(line.split(":", 2)[1:] for line in Path("/proc/self/cgroup").read_text().splitlines())
    is_v1 = "memory" in groups
    own = "/sys/fs/cgroup/memory" + groups["memory"] if is_v1 else "/sys/fs/cgroup" + groups[""]
    inner = Path(own) / f"minimaxd-{os.getpid()}" / "server"
    inner.mkdir(parents=True)
    try:
        (inner.parent / ("memory.limit_in_bytes" if is_v1 else "memory.max")).write_text(str(megabytes << 20))
        yield inner / "cgroup.procs"
    finally:
        inner.rmdir()
        inner.parent.rmdir()


def capped(binary: str) -> None:
    """The same with the defaults of a real cap, after two searches have filled their tables."""
    with memory_cap(CAP_MB) as members:
        launcher = ["sh", "-c", f'echo $$ > {members} && exec "$@"', "sh"]
        with Server(binary, launcher=launcher) as server:
            withstand(server, Crowd("", 2, "/v1/games/kalah/best-move", {"time_ms": 3000}))
            for crowd in all_crowds():
                print(withstand(server, crowd), flush=True)


def followers(binary: str) -> None:
    for plies in (400, 4000):
        with Server(binary) as server, selectors.DefaultSelector() as streams:
            client, buffer = server.client(), bytearray(1 << 20)
            session = client.ask("/v1/sessions", {"game": "chess", "engine": {"plays": "none"}} | shuffles(plies))
            path = f"/v1/sessions/{session['id']}"
            for _ in range(1000):
                streams.register(send(server, request("GET", f"{path}/events")), selectors.EVENT_READ)

            def hear_all(version: int, buffer: bytearray = buffer) -> None:
                waiting = 1000
                while waiting:
                    for key, _ in streams.select():
                        size = os.readv(key.fd, [buffer])
                        waiting -= f"id: {version}\n".encode() in buffer[max(0, size - 32) : size]

            hear_all(1)
            times = []
            for version, route in enumerate(["resign", "undo"] * 5, 2):
                started = time.perf_counter()
                client.ask(f"{path}/{route}", {})
                hear_all(version)
                times.append((time.perf_counter() - started) * 1000)
            peak = server.memory_mb("VmHWM")
            print(
                f"{plies} plies: 1,000 followers have a change in {statistics.median(times):.0f} ms, peak {peak:.0f} MB"
            )


def growth(binary: str) -> None:
    jobs: list[tuple[str, Callable[[int], Json], int]] = [
        ("/v1/games/chess/position", shuffles, 400),
        ("/v1/games/chess/review", lambda plies: shuffles(plies) | {"depth": 1}, 400),
        ("/v1/sessions", lambda plies: shuffles(plies) | {"game": "chess", "engine": {"plays": "none"}}, 400),
        ("/v1/trees/solve", tree, 20_000),
    ]
    for path, body, usual in jobs:
        for size in (usual, 10 * usual):
            with Server(binary) as server:
                client, idle, times = server.client(), server.memory_mb("VmHWM"), []
                for _ in range(5):
                    client.ask(path, body(size))
                    times.append(client.last_ms)
                print(f"{path} of {size}: {statistics.median(times):.1f} ms, {server.memory_mb('VmHWM') - idle:.1f} MB")


def chains(nodes: int, leaf: Callable[[float], Json]) -> Json:
    """The tree with the longest reply: nearly every node has an update, and a long alpha, beta and value."""

    def chain(value: float) -> Json:
        return reduce(lambda below, _: [below], range(56), leaf(value * 1e-100))

    low, high, between = -9.876543210987654, -1.2345678901234567, -5.432109876543211
    return {"tree": [chain(low), [chain(high), *[chain(between)] * (nodes // 57 - 3)]]}


def peaks(binary: str) -> None:
    """What each of the hungriest traces, trees and tables takes, alone in a new process."""
    generator = random.Random(1)
    whole = [[generator.randint(-(2**52), 2**52) for _ in range(100)] for _ in range(100)]
    info_gap = {"distances": list(range(100)), "requirement": 0, "windfall": 1}
    sixteen = chains(100_000, lambda value: {"values": [value] * 16}) | {"algorithm": "paranoid"}
    jobs: list[tuple[str, str, Json]] = [
        ("200,000 nodes", "trees/solve", tree(200_000)),
        ("in chains", "trees/solve", chains(200_000, float)),
        ("in chains", "trees/solve/dot", chains(200_000, float)),
        ("16 players", "trees/solve", sixteen),
        ("16 players", "trees/solve/dot", sixteen | {"algorithm": "max_n"}),
        ("2,000 nodes", "trees/solve/svg", chains(2000, float)),
        ("160,000 leaves", "trees/generate", {"branching": 20, "depth": 4}),
        ("1,024 leaves", "trees/generate", {"branching": 2, "depth": 10}),
        ("512 leaves", "trees/generate/svg", {"branching": 2, "depth": 9}),
        ("depth 6", "games/connect-four/trace", {"depth": 6, "classroom": True}),
        ("depth 4", "games/connect-four/trace/svg", {"depth": 4}),
        ("depth 3", "games/chess/trace", {"depth": 3, "algorithm": "minimax"}),
        ("100 by 100", "decisions/solve/svg", {"payoffs": whole, "optimism": 0.5, "info_gap": info_gap}),
    ]
    for name, route, body in jobs:
        with Server(binary) as server, send(server, request("POST", f"/v1/{route}", body)) as connection:
            reply = connection.makefile("rb").read()
            status, peak = reply[9:12].decode(), server.memory_mb("VmHWM")
            print(f"{route:<29} {name:<15} {status}, reply {len(reply) / 2**20:4.1f} MB, peak {peak:3.0f} MB")
