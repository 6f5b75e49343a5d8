"""Measures playouts a second beside the peers, and what a request on a script costs."""

import json
import os
import statistics
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from peers import EXAMPLES, HERE, LARGE_GAMES, TWINS, Json, Server, open_spiel_bot, run_checks

ROUNDS = 3
MS = 1000


def boardgame(file: Path, board: Json) -> Json:
    """boardgame.io's second answer, as the first warms its compiler up."""
    requests = 2 * (json.dumps({"board": board, "time_ms": MS}) + "\n")
    command, environment = ["node", str(HERE / "boardgame.js"), str(file)], os.environ | {"NODE_ENV": "production"}
    return json.loads(subprocess.check_output(command, env=environment, input=requests, text=True).splitlines()[1])


def without_estimate(file: Path, folder: Path) -> str:
    """Fills `folder` with the game of `file` alone, less its `evaluate`, which would take the place of playouts."""
    (folder / "rules").mkdir()
    (folder / "rules" / file.name).write_bytes(file.read_bytes())
    wrapper = f'import game from "./rules/{file.name}"; export default {{ ...game, evaluate: null }};'
    (folder / file.name).write_text(wrapper)
    return str(folder)


def rates(binary: str, file: Path) -> str:
    """The median rates from the start position, with the programs taking turns."""
    game, samples = file.stem, dict[str, list[float]]()
    twin = TWINS.get(game)
    with TemporaryDirectory() as folder, Server(binary, "--games", without_estimate(file, Path(folder))) as server:
        client, request = server.client(), {"rules": twin.rules if twin else {}, "algorithm": "mcts", "time_ms": MS}
        board = client.ask(f"/v1/games/{game}/position", request)["board"]
        for seed in range(ROUNDS):
            ours, theirs = client.ask(f"/v1/games/{game}/best-move", request), boardgame(file, board)
            samples.setdefault("minimaxd", []).append(ours["playouts"] / ours["elapsed_ms"])
            samples.setdefault("boardgame.io", []).append(theirs["playouts"] / theirs["elapsed_ms"])
            if twin:
                state, began = twin.start(), time.perf_counter()
                playouts = open_spiel_bot(state, MS, seed).mcts_search(state).explore_count
                samples.setdefault("OpenSpiel", []).append(playouts / (time.perf_counter() - began) / 1000)
    median = {name: 1000 * statistics.median(values) for name, values in samples.items()}
    listed = ", ".join(f"{name} {rate:,.0f}" for name, rate in median.items())
    return f"{game}: {listed}; {median['minimaxd'] / median['boardgame.io']:.1f} times boardgame.io"


def playouts(binary: str) -> None:
    for file in [HERE / "breakthrough.js", *(EXAMPLES / f"{game}.js" for game in LARGE_GAMES)]:
        print(rates(binary, file), flush=True)


def native(binary: str) -> None:
    with Server(binary) as server:
        for game in ("connect-four", "kalah", "gomoku"):
            found = server.client().ask(f"/v1/games/{game}/best-move", {"algorithm": "mcts", "time_ms": MS})
            print(f"{game}: {1000 * found['playouts'] / found['elapsed_ms']:,.0f} playouts a second")


def requests(binary: str) -> None:
    with Server(binary, "--games", str(EXAMPLES)) as server:
        client = server.client()
        for route in ("position", "best-move"):
            for game in ("tic-tac-toe", "nim", "reversi"):
                times = []
                for _ in range(500):
                    client.ask(f"/v1/games/{game}/{route}", {"max_nodes": 1})
                    times.append(client.last_ms)
                print(f"{route} of {game}: a median of {statistics.median(times):.2f} ms")


if __name__ == "__main__":
    run_checks(__doc__, {check.__name__: check for check in (playouts, native, requests)})
