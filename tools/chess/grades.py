"""Compares the review's grades with Stockfish's judgement of the same games.

A move's loss is the fall in its side's winning chance, on Lichess's scale, from the position before
it to the one after. Stockfish's own choice loses nothing. `--results` keeps Stockfish's judgements,
which are the slow part; the review is run afresh each time.
"""

import itertools
import json
import math
import subprocess
from pathlib import Path

import chess
import chess.pgn
import harness
from chess.engine import Limit, SimpleEngine

LICHESS_SLOPE = 0.00368208
# In points of winning chance: a flagged move should lose the first, and the second should be flagged.
REAL_LOSS, GRAVE_LOSS = 5, 15
FLAGS = {"mistake", "blunder"}


def read_games(path: Path, count: int) -> list[chess.pgn.Game]:
    with path.open() as file:
        return list(itertools.islice(iter(lambda: chess.pgn.read_game(file), None), count))


def judge(stockfish: SimpleEngine, game: chess.pgn.Game, depth: int) -> harness.Result:
    """White's score and the best move, for each position of the game."""
    scores, best_moves = [], []
    for node in [game, *game.mainline()]:
        found = stockfish.analyse(node.board(), Limit(depth=depth), game=game)
        scores.append(found["score"].white().score(mate_score=30_000))
        best_moves.append(found["pv"][0].uci() if found.get("pv") else None)
    return {"scores": scores, "best_moves": best_moves}


def losses(game: chess.pgn.Game, judged: harness.Result) -> list[float]:
    chances = [100 / (1 + math.exp(-LICHESS_SLOPE * score)) for score in judged["scores"]]
    return [
        0 if node.move.uci() == best else (after - before) * (1 if node.turn() == chess.WHITE else -1)
        for node, best, (before, after) in zip(
            game.mainline(), judged["best_moves"], itertools.pairwise(chances), strict=False
        )
    ]


def review(binary: str, games: list[chess.pgn.Game], move_ms: int | None) -> list[harness.Result]:
    bodies = [{"pgn": str(game), "time_ms": move_ms and move_ms * len(list(game.mainline()))} for game in games]
    requests = "".join(json.dumps(body) + "\n" for body in bodies)
    command = [binary, "batch", "chess", "--route", "review", "--workers", "1"]
    return [json.loads(line) for line in subprocess.check_output(command, input=requests, text=True).splitlines()]


def share(hits: list[bool]) -> str:
    return f"{sum(hits)} of {len(hits)} ({sum(hits) / max(len(hits), 1):.0%})"


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("pgn", type=Path, help="a file of games")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--binary", default="target/release/minimaxd")
    parser.add_argument("--stockfish", default="stockfish")
    parser.add_argument("--depth", type=int, default=18, help="Stockfish's")
    parser.add_argument("--move-ms", type=int, help="the review's time for a move, in place of its default")
    parser.add_argument("--judge-only", action="store_true", help="fill the results file, and review nothing")
    arguments = parser.parse_args()
    games = read_games(arguments.pgn, arguments.games)
    with harness.start(arguments.stockfish) as stockfish:
        judged = harness.collect(arguments, len(games), lambda index: judge(stockfish, games[index], arguments.depth))
    if arguments.judge_only:
        return
    games = games[: len(judged)]
    moves = [
        (graded["grade"] in FLAGS, loss)
        for game, judgement, reply in zip(
            games, judged, review(arguments.binary, games, arguments.move_ms), strict=True
        )
        for graded, loss in zip(reply["moves"], losses(game, judgement), strict=True)
    ]
    print(f"{len(games)} games, {len(moves)} moves")
    real = share([loss >= REAL_LOSS for is_flagged, loss in moves if is_flagged])
    print(f"mistakes and blunders that lose {REAL_LOSS} points or more: {real}")
    found = share([is_flagged for is_flagged, loss in moves if loss >= GRAVE_LOSS])
    print(f"moves that lose {GRAVE_LOSS} points or more, and are flagged: {found}")


if __name__ == "__main__":
    main()
