"""What the backgammon scripts share: a client of a running minimaxd, and a way to ask GNU Backgammon."""

import argparse
import http.client
import json
import os
import random
import statistics
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

Json = dict[str, Any]
SIDES = ["white", "black"]
START = "4HPwATDgc/ABMA"


def parser(description: str | None) -> argparse.ArgumentParser:
    """A parser with the options that every script takes."""
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument("--url", default="http://127.0.0.1:8080", help="where minimaxd listens")
    arguments.add_argument("--seed", type=int, default=1, help="decides the dice")
    return arguments


def roll(generator: random.Random, *, opening: bool) -> list[int]:
    """Two dice. A game never opens with a double."""
    if opening:
        return generator.sample(range(1, 7), 2)
    return [generator.randint(1, 6), generator.randint(1, 6)]


def judging_parser(description: str | None) -> argparse.ArgumentParser:
    """A parser for the scripts that have GNU Backgammon judge the engine."""
    arguments = parser(description)
    arguments.add_argument("--depths", type=int, nargs="+", default=[1, 2])
    arguments.add_argument("--gnubg", default="gnubg", help="the GNU Backgammon program")
    arguments.add_argument("--mat", type=Path, nargs="+", help="real matches to take the positions from")
    return arguments


def real_turns(gnubg: str, files: list[Path], generator: random.Random) -> list[Json]:
    """The board and the dice of each turn in some .mat files, in a random order."""
    turns = ask_gnubg(gnubg, "inside_gnubg_matches.py", [{"path": str(file.resolve())} for file in files])
    generator.shuffle(turns)
    return turns


def ask_gnubg(gnubg: str, script: str, decisions: list[Json]) -> list[Json]:
    """The verdict on each decision, from one of the scripts here that run inside GNU Backgammon."""
    with tempfile.TemporaryDirectory() as folder:
        files = {"DECISIONS": f"{folder}/decisions.json", "VERDICTS": f"{folder}/verdicts.json"}
        Path(files["DECISIONS"]).write_text(json.dumps(decisions))
        command = [gnubg, "-t", "-q", "--no-rc", f"--python={Path(__file__).with_name(script)}"]
        subprocess.run(command, env=os.environ | files, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True)
        verdicts: list[Json] = json.loads(Path(files["VERDICTS"]).read_text())
        return verdicts


def mean_with_error(samples: Sequence[float]) -> str:
    """The mean, and the half-width of its 95% interval."""
    return f"{statistics.mean(samples):.4f} ± {1.96 * statistics.stdev(samples) / len(samples) ** 0.5:.4f}"


class Service:
    """Posts to the backgammon routes over one connection."""

    def __init__(self, url: str) -> None:
        self.connection = http.client.HTTPConnection(urlsplit(url).netloc)

    def post(self, route: str, **body: object) -> Json:
        self.connection.request("POST", f"/v1/games/backgammon/{route}", json.dumps(body).encode())
        response = self.connection.getresponse()
        reply: Json = json.load(response)
        if response.status != http.HTTPStatus.OK:
            raise SystemExit(f"{route} refused {body}: {reply['detail']}")
        return reply

    def results(self, board: str, dice: list[int]) -> list[str]:
        """The Position ID after each legal play, or none if the game is over."""
        details = self.post("position", board=board, dice=dice)["legal_move_details"]
        return [detail["position_id"] for detail in details or []]
