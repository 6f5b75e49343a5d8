"""Compares the review's grades with Stockfish's judgement of the same games.

A move's loss is the fall in its side's winning chance, on Lichess's scale, from the position before
it to the one after. Stockfish's own choice loses nothing. Every move gets a shallow search, and a move
that we flag or that seems to lose much then gets a deep one. `--judgements` keeps those, which are the
slow part; the review is run afresh each time.
"""

import argparse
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
WORTH_A_DEEP_SEARCH = 8
FLAGS = {"mistake", "blunder"}


class Judge:
    def __init__(self, stockfish: SimpleEngine, judgements: Path, shallow: int, deep: int) -> None:
        self.stockfish = stockfish
        self.judgements = judgements
        self.shallow = shallow
        self.deep = deep
        lines = judgements.read_text().splitlines() if judgements.exists() else []
        self.known: dict[str, harness.Result] = dict(json.loads(line) for line in lines)

    def search(self, node: chess.pgn.GameNode, depth: int) -> harness.Result:
        """White's chance after `node`, and the best move there."""
        board = node.board()
        key = f"{board.fen()} {depth}"
        if key not in self.known:
            found = self.stockfish.analyse(board, Limit(depth=depth), game=node.game())
            chance = 100 / (1 + math.exp(-LICHESS_SLOPE * found["score"].white().score(mate_score=30_000)))
            self.known[key] = {"chance": chance, "best": found["pv"][0].uci() if found.get("pv") else None}
            with self.judgements.open("a") as file:
                print(json.dumps([key, self.known[key]]), file=file)
        return self.known[key]

    def loss_at(self, node: chess.pgn.ChildNode, depth: int) -> float:
        before = self.search(node.parent, depth)
        if before["best"] == node.move.uci():
            return 0
        gain: float = self.search(node, depth)["chance"] - before["chance"]
        return gain if node.turn() == chess.WHITE else -gain

    def loss(self, node: chess.pgn.ChildNode, is_flagged: bool) -> float:
        loss = self.loss_at(node, self.shallow)
        return self.loss_at(node, self.deep) if is_flagged or loss >= WORTH_A_DEEP_SEARCH else loss


def read_games(path: Path, count: int) -> list[chess.pgn.Game]:
    with path.open() as file:
        return list(itertools.islice(iter(lambda: chess.pgn.read_game(file), None), count))


def flags(binary: str, game: chess.pgn.Game) -> list[bool]:
    """Whether the review calls each move a mistake or a blunder."""
    command = [binary, "batch", "chess", "--route", "review", "--workers", "1"]
    review = json.loads(subprocess.check_output(command, input=json.dumps({"pgn": str(game)}), text=True))
    return [graded["grade"] in FLAGS for graded in review["moves"]]


def share(hits: list[bool]) -> str:
    return f"{sum(hits)} of {len(hits)} ({sum(hits) / max(len(hits), 1):.0%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pgn", type=Path, help="a file of games")
    parser.add_argument("--judgements", type=Path, required=True, help="a file to keep them in; a run resumes from it")
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--binary", default="target/release/minimaxd")
    parser.add_argument("--stockfish", default="stockfish")
    parser.add_argument("--depths", type=int, nargs=2, default=[11, 18], metavar=("SHALLOW", "DEEP"))
    arguments = parser.parse_args()
    games = read_games(arguments.pgn, arguments.games)
    with harness.start(arguments.stockfish) as stockfish:
        judge = Judge(stockfish, arguments.judgements, *arguments.depths)
        moves = [
            (is_flagged, judge.loss(node, is_flagged))
            for game in games
            for node, is_flagged in zip(game.mainline(), flags(arguments.binary, game), strict=True)
        ]
    print(f"{len(games)} games, {len(moves)} moves")
    real = share([loss >= REAL_LOSS for is_flagged, loss in moves if is_flagged])
    print(f"mistakes and blunders that lose {REAL_LOSS} points or more: {real}")
    found = share([is_flagged for is_flagged, loss in moves if loss >= GRAVE_LOSS])
    print(f"moves that lose {GRAVE_LOSS} points or more, and are flagged: {found}")


if __name__ == "__main__":
    main()
