"""Checks the judge of dead stones and the count against labelled endings, recorded results and GNU Go."""

import argparse
import json
import re
import statistics
import sys
from pathlib import Path

from gtp import COLOURS, GNU_GO, LETTERS, Program

sys.path.append(str(Path(__file__).resolve().parent.parent / "service"))

from server import Client, Json, Server

POSITION = "/v1/games/go/position"
# Larger boards take GNU Go much longer.
SIZES = [9] * 6 + [13] * 3 + [19]


def finished(client: Client, request: Json) -> Json:
    """The last position of a game, after two passes."""
    last = client.ask(POSITION, request)
    return client.ask(
        POSITION, {name: last[name] for name in ("rules", "board", "to_move", "prisoners")} | {"passes": 2}
    )


def share(hits: list[bool]) -> str:
    return f"{sum(hits)} of {len(hits)} ({sum(hits) / len(hits):.1%})"


def endings(client: Client, path: Path) -> None:
    """Each line of the file has a `board`, and the `correct_ownership` of its points. Only the stones are compared."""
    hits = []
    for line in path.read_text().splitlines():
        ending = json.loads(line)
        board = [row.replace("b", "X").replace("W", "O").replace(" ", ".") for row in ending["board"]]
        dead = finished(client, {"board": board, "to_move": "black"})["dead"]
        wrong = [
            name
            for row, (stones, owners) in enumerate(zip(board, ending["correct_ownership"], strict=True))
            for column, (stone, owner) in enumerate(zip(stones, owners, strict=True))
            if stone != "." and owner not in "*s"
            if ((name := f"{LETTERS[column]}{len(board) - row}") in dead) == (stone + owner in ("XB", "OW"))
        ]
        hits.append(not wrong)
        if wrong:
            print(ending["name"], "differs at", *wrong)
    print("endings with every stone right:", share(hits))


def records(client: Client, path: Path) -> None:
    """Each line of the file is the SGF of a game that was counted."""
    winners, margins, times = [], [], []
    for sgf in path.read_text().splitlines():
        winner, points = re.findall(r"RE\[([BW])\+([\d.]+)\]", sgf)[0]
        recorded = float(points) if winner == "B" else -float(points)
        margin = finished(client, {"sgf": sgf})["status"]["margin"]
        times.append(client.last_ms)
        winners.append(margin * recorded > 0)
        margins.append(abs(margin - recorded) <= 1)
    print(f"the recorded winner: {share(winners)}; the margin within a point: {share(margins)}")
    print(f"judging took a median of {statistics.median(times):.0f} ms, and at most {max(times):.0f}")


def self_play(seed: int) -> Json:
    size = SIZES[seed % len(SIZES)]
    moves: list[str] = []
    with Program(f"{GNU_GO} --level 1 --never-resign --seed {seed + 1}") as gnu_go:
        gnu_go.new_game(size, 7.5)
        while moves[-2:] != ["pass", "pass"]:
            moves.append(gnu_go.ask(f"genmove {COLOURS[len(moves) % 2]}").lower())
        gnu_go.ask("level 10")
        return {"size": size, "moves": moves, "dead": gnu_go.ask("final_status_list dead").split()}


def gnugo(client: Client, path: Path) -> None:
    """GNU Go plays itself 200 times. The file keeps the games, and a run resumes from it."""
    games = [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []
    for seed in range(len(games), 200):
        games.append(self_play(seed))
        with path.open("a") as file:
            print(json.dumps(games[-1]), file=file)
    hits: dict[int, list[bool]] = {}
    for game in games:
        dead = client.ask(POSITION, {"rules": {"size": game["size"]}, "moves": game["moves"]})["dead"]
        hits.setdefault(game["size"], []).append(sorted(dead) == sorted(game["dead"]))
    for size, same in hits.items():
        print(f"{size}x{size}: the same dead stones in {share(same)}")


def main() -> None:
    checks = {check.__name__: check for check in (endings, records, gnugo)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=checks, help=" ".join(f"{name}: {it.__doc__}" for name, it in checks.items()))
    parser.add_argument("file", type=Path)
    parser.add_argument("--binary", default="target/release/minimaxd")
    arguments = parser.parse_args()
    with Server(arguments.binary) as server:
        checks[arguments.check](server.client(), arguments.file)


if __name__ == "__main__":
    main()
