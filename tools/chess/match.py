"""Plays a match between two UCI engines, each opening once with either colour.

To save time, a game is won once both engines have given one side 5 pawns or more for 6 plies
running. It is drawn once both have been within 0.15 pawns of level for 12 plies running after the
60th, or at 300 plies. An illegal move loses.
"""

import math
import statistics
import time
from pathlib import Path

import chess
import harness
from chess.engine import INFO_BASIC, INFO_SCORE, EngineError, Limit, SimpleEngine

WINNING_SCORE, WINNING_PLIES = 500, 6
LEVEL_SCORE, LEVEL_PLIES, FIRST_DRAW_PLY = 15, 12, 60
MAX_PLIES = 300
# A move overruns if it arrives this long after its time, pipes and this script included.
GRACE_MS = 20


def think(engine: SimpleEngine, board: chess.Board, limit: Limit) -> tuple[chess.Move, int]:
    """The engine's move, and its first line's score for white.

    `play` would give the last line's, and a weakened Stockfish prints several.
    """
    playing = {name: False for name in ["UCI_AnalyseMode"] if name in engine.options}
    with engine.analysis(
        board, limit, game=board.root().fen(), info=INFO_BASIC | INFO_SCORE, options=playing
    ) as search:
        move = search.wait().move
        score = search.info.get("score")
    if move is None or not board.is_legal(move):
        raise EngineError(f"{move} is illegal in {board.fen()}")
    return move, score.white().score(mate_score=30_000) if score else 0


def verdict(board: chess.Board, scores: list[int]) -> tuple[float, str] | None:
    """White's points and the reason, if the game is over."""
    if outcome := board.outcome():
        return 0.5 if outcome.winner is None else float(outcome.winner), outcome.termination.name
    if board.is_repetition() or board.is_fifty_moves():
        return 0.5, "CLAIMED"
    for points, sign in [(1.0, 1), (0.0, -1)]:
        if sum(sign * score >= WINNING_SCORE for score in scores[-WINNING_PLIES:]) == WINNING_PLIES:
            return points, "ADJUDICATED"
    is_level = all(abs(score) <= LEVEL_SCORE for score in scores[-LEVEL_PLIES:])
    if len(scores) >= MAX_PLIES or (is_level and len(scores) >= FIRST_DRAW_PLY + LEVEL_PLIES):
        return 0.5, "ADJUDICATED"
    return None


def play(ours: SimpleEngine, theirs: SimpleEngine, opening: str, color: chess.Color, limit: Limit) -> harness.Result:
    board = chess.Board(opening)
    scores: list[int] = []
    times: dict[str, list[int]] = {"engine": [], "opponent": []}
    while not (ending := verdict(board, scores)):
        started = time.perf_counter()
        try:
            move, score = think(ours if board.turn == color else theirs, board, limit)
        except EngineError as error:
            ending = float(not board.turn), f"FAULT: {error}"
            break
        spent = round(1000 * (time.perf_counter() - started))
        times["engine" if board.turn == color else "opponent"].append(spent)
        scores.append(score)
        board.push(move)
    return {
        "points": ending[0] if color == chess.WHITE else 1 - ending[0],
        "reason": ending[1],
        "times_ms": times,
        "white_points": ending[0],
        "white_scores": scores,
        "opening": opening,
        "moves": board.root().variation_san(board.move_stack),
    }


def elo(share: float) -> float:
    share = min(max(share, 0.001), 0.999)
    return 400 * math.log10(share / (1 - share))


def summarise(games: list[harness.Result], move_ms: int | None) -> None:
    points = [game["points"] for game in games]
    print(f"{len(games)} games: +{points.count(1)} ={points.count(0.5)} -{points.count(0)}")
    # The two games of an opening are not independent, so the error comes from the pairs.
    pairs = [(first + second) / 2 for first, second in zip(points[::2], points[1::2], strict=False)]
    if len(pairs) > 1:
        share = statistics.mean(pairs)
        error = 1.96 * statistics.stdev(pairs) / math.sqrt(len(pairs))
        low, high = elo(share - error), elo(share + error)
        print(f"{share:.1%} ± {error:.1%} at 95%; Elo {elo(share):+.0f} ({low:+.0f} to {high:+.0f})")
    print(f"illegal moves or crashes: {sum(game['reason'].startswith('FAULT') for game in games)}")
    for player in ["engine", "opponent"]:
        if move_ms and (times := [spent for game in games for spent in game["times_ms"][player]]):
            overruns = sum(spent > move_ms + GRACE_MS for spent in times)
            print(f"{player}: {overruns} overruns in {len(times)} moves; slowest {max(times)} ms")


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("openings", type=Path, help="a file with a FEN on each line")
    parser.add_argument("--engine", default=harness.ENGINE)
    parser.add_argument("--opponent", default="stockfish")
    parser.add_argument("--option", action="append", default=[], help="the opponent's NAME=VALUE")
    parser.add_argument("--games", type=int, default=200)
    harness.add_budget(parser, move_ms=100)
    arguments = parser.parse_args()
    move_ms = None if arguments.nodes else arguments.move_ms
    limit = harness.limit(arguments)
    openings = harness.lines_of(arguments.openings)
    with (
        harness.start(arguments.engine) as ours,
        harness.start(arguments.opponent, arguments.option) as theirs,
    ):
        games = harness.collect(
            arguments,
            min(arguments.games, 2 * len(openings)),
            lambda index: play(ours, theirs, openings[index // 2], index % 2 == 0, limit),
        )
    summarise(games, move_ms)


if __name__ == "__main__":
    main()
