"""Plays the example games against boardgame.io's or OpenSpiel's MCTSBot, at equal time a move."""

import argparse
import json
import random
import statistics
import time
from pathlib import Path

from peers import EXAMPLES, LARGE_GAMES, TWINS, BoardgameBot, Client, Json, Server, State, open_spiel_bot

# Each pair of games starts with this many random moves, and the sides are then swapped.
OPENING_PLIES = 2
# Taken off our time, for the request and its reply.
HTTP_MS = 2


def open_spiel_move(game: str, state: State, ms: int, seed: int) -> Json:
    """Where it takes a move as several actions, it gets the whole time for each."""
    twin, names = TWINS[game], []
    while True:
        action = open_spiel_bot(state, ms, seed).step(state)
        names.append(state.action_to_string(action))
        before, state = state, state.child(action)
        if not twin.goes_on(before, state):
            return twin.move(names)


def play(client: Client, boardgame: BoardgameBot | None, game: str, number: int, ms: int) -> Json:
    """One game, with OpenSpiel as the referee: our score, and each side's mean time for a choice."""
    twin, generator, our_side = TWINS[game], random.Random(number // 2), number % 2
    state, plies, times = twin.start(), 0, {True: list[float](), False: list[float]()}
    board = client.ask(f"/v1/games/{game}/position", {"rules": twin.rules})["board"]
    while not state.is_terminal():
        moves, is_ours, began = twin.moves(state), state.current_player() == our_side, time.perf_counter()
        if plies < OPENING_PLIES or len(moves) == 1:
            move, _ = generator.choice(moves)
        else:
            if is_ours:
                move = client.ask(f"/v1/games/{game}/best-move", {"board": board, "time_ms": ms - HTTP_MS})["best_move"]
            elif boardgame:
                move = boardgame.think(EXAMPLES / f"{game}.js", board, ms)["move"]
            else:
                move = open_spiel_move(game, state, ms, 1000 * number + plies)
            times[is_ours].append(1000 * (time.perf_counter() - began))
        state, plies = next(child for legal, child in moves if legal == move), plies + 1
        board = client.ask(f"/v1/games/{game}/position", {"board": board, "moves": [move]})["board"]
    score = (state.returns()[our_side] + 1) / 2
    return {"score": score, "our_ms": statistics.mean(times[True]), "their_ms": statistics.mean(times[False])}


def summary(results: list[Json]) -> str:
    scores = [result["score"] for result in results]
    error = 196 * statistics.stdev(scores) / len(scores) ** 0.5
    ours, theirs = (statistics.mean(result[field] for result in results) for field in ("our_ms", "their_ms"))
    record = f"+{scores.count(1)} ={scores.count(0.5)} -{scores.count(0)}"
    return f"{100 * statistics.mean(scores):.1f} ± {error:.1f}% ({record}), taking {ours:.0f} ms against {theirs:.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", default="target/release/minimaxd")
    parser.add_argument("--games", nargs="+", default=LARGE_GAMES, choices=LARGE_GAMES)
    parser.add_argument(
        "--peers", nargs="+", default=["boardgame.io", "open-spiel"], choices=["boardgame.io", "open-spiel"]
    )
    parser.add_argument("--count", type=int, default=100, help="games in each match")
    parser.add_argument("--ms", type=int, default=20, help="time a move")
    parser.add_argument("--results", type=Path, default=Path("target/script-matches.json"), help="kept, to resume from")
    arguments = parser.parse_args()
    kept = json.loads(arguments.results.read_text()) if arguments.results.exists() else {}
    with Server(arguments.binary, "--games", str(EXAMPLES)) as server:
        for peer in arguments.peers:
            boardgame = BoardgameBot() if peer == "boardgame.io" else None
            for game in arguments.games:
                name = f"{game} against {peer} at {arguments.ms} ms"
                results = kept.setdefault(name, [])
                while len(results) < arguments.count:
                    results.append(play(server.client(), boardgame, game, len(results), arguments.ms))
                    arguments.results.write_text(json.dumps(kept))
                print(f"{name}: {summary(results)}", flush=True)


if __name__ == "__main__":
    main()
