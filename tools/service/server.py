"""What these scripts share: a minimaxd of their own on loopback, and a client for it."""

import argparse
import http.client
import json
import re
import socket
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, Self

Json = Any
HOST = "127.0.0.1"


def free_port() -> int:
    with socket.create_server((HOST, 0)) as listener:
        return int(listener.getsockname()[1])


def wait_until(condition: Callable[[], bool], seconds: float = 10) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("gave up waiting")
        time.sleep(0.02)


def percentile(samples: Sequence[float], fraction: float) -> float:
    return sorted(samples)[min(len(samples) - 1, int(len(samples) * fraction))]


class Client:
    """One connection, made anew after a failure."""

    def __init__(self, port: int) -> None:
        self.connection = http.client.HTTPConnection(HOST, port, timeout=60)
        self.last_ms = 0.0

    def send(self, path: str, body: Json = None) -> tuple[int, Json]:
        """POSTs `body`, or GETs without one. The status is 0 if there was no reply."""
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        started = time.perf_counter()
        try:
            self.connection.request(method, path, data)
            response = self.connection.getresponse()
            text = response.read()
        except (OSError, http.client.HTTPException):
            self.connection.close()
            return 0, None
        self.last_ms = (time.perf_counter() - started) * 1000
        is_json = "json" in response.getheader("content-type", "")
        return response.status, json.loads(text) if is_json else text.decode()

    def ask(self, path: str, body: Json = None) -> Json:
        """The same, for a request that must succeed."""
        status, reply = self.send(path, body)
        if status not in (200, 201):
            raise RuntimeError(f"{path} {body}: {status} {reply}")
        return reply


class Server:
    """A running minimaxd, killed on leaving the `with` block."""

    def __init__(self, binary: str, *flags: str, launcher: Sequence[str] = ()) -> None:
        self.port = free_port()
        self.command = [*launcher, binary, "serve", "--listen", f"{HOST}:{self.port}", "--log", "warn", *flags]
        self.start()

    def start(self) -> None:
        self.process = subprocess.Popen(self.command)
        wait_until(lambda: self.client().send("/healthz")[0] == 200)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def client(self) -> Client:
        return Client(self.port)

    def memory_mb(self, field: str = "VmRSS") -> float:
        """Resident memory now, or with `VmHWM` at its peak."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(rf"{field}:\s*(\d+)", status)[0]) / 1024

    def wrk(self, path: str, seconds: int, body: Json = None) -> tuple[int, float]:
        """The requests that wrk made on 32 connections, and their rate. All must succeed."""
        with NamedTemporaryFile("w", suffix=".lua") as script:
            if body is not None:
                print(f'wrk.method = "POST"\nwrk.body = [==[{json.dumps(body)}]==]', file=script, flush=True)
            url = f"http://{HOST}:{self.port}{path}"
            report = subprocess.check_output(["wrk", "-t1", "-c32", f"-d{seconds}s", "-s", script.name, url], text=True)
        if "Non-2xx" in report or "Socket errors" in report:
            raise RuntimeError(report)
        return int(re.findall(r"(\d+) requests in", report)[0]), float(re.findall(r"Requests/sec:\s*(\S+)", report)[0])


def run_checks(description: str | None, checks: Mapping[str, Callable[[str], None]]) -> None:
    """Runs the checks named on the command line, or all, each given the binary's path."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--binary", default="target/release/minimaxd")
    parser.add_argument("checks", nargs="*", metavar="CHECK", help=", ".join(checks))
    arguments = parser.parse_args()
    for name in arguments.checks or checks:
        checks.get(name, lambda _: parser.error(f"the checks are {', '.join(checks)}"))(arguments.binary)
