"""Checks that the engine finds short mates, from an EPD file of lines such as `FEN bm #5; PV: e2e4 …;`.

A longer mate is played along its line until it is short enough, or passed over if its line does not reach the mate.
"""

import re
from pathlib import Path

import chess
import harness
from chess.engine import INFO_BASIC, INFO_SCORE, Limit, SimpleEngine


def problem(record: str, longest: int) -> tuple[chess.Board, int] | None:
    """A position, and the moves in which it is mate."""
    if not (fields := re.match(r"(.*) bm #(\d+);(?: PV: ([^;]*))?", record)):
        return None
    board, moves, line = chess.Board(fields[1]), int(fields[2]), (fields[3] or "").split()
    if moves <= longest:
        return board, moves
    if len(line) != 2 * moves - 1:
        return None
    for move in line[: 2 * (moves - longest)]:
        board.push_uci(move)
    return chess.Board(board.fen()), longest


def attempt(engine: SimpleEngine, board: chess.Board, moves: int, limit: Limit) -> harness.Result:
    info = engine.analyse(board, limit, game=object(), info=INFO_BASIC | INFO_SCORE)
    found = info["score"].relative.mate() if "score" in info else None
    fault = None if found and 0 < found <= moves else f"no mate in {moves} from {board.fen()}"
    return {"fault": fault, "nodes": info.get("nodes", 0)}


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("suite", type=Path)
    parser.add_argument("--engine", default=harness.ENGINE)
    parser.add_argument("--moves", type=int, default=3, help="the longest mate to set")
    parser.add_argument("--every", type=int, default=1, help="take only one line in this many")
    harness.add_budget(parser, move_ms=1000)
    arguments = parser.parse_args()
    records, limit = harness.lines_of(arguments.suite)[:: arguments.every], harness.limit(arguments)
    problems = [found for record in records if (found := problem(record, arguments.moves))]
    with harness.start(arguments.engine) as engine:
        results = harness.collect(arguments, len(problems), lambda index: attempt(engine, *problems[index], limit))
    print(f"the longest search took {max(result['nodes'] for result in results):,} nodes")
    harness.conclude(results, "mates were found")


if __name__ == "__main__":
    main()
