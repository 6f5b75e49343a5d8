"""Counts the positions of an EPD suite in which the engine finds a best move, and its speed."""

from pathlib import Path

import chess
import harness
from chess.engine import INFO_BASIC, Limit, SimpleEngine


def attempt(engine: SimpleEngine, record: str, limit: Limit) -> harness.Result:
    board, operations = chess.Board.from_epd(record)
    answer = engine.play(board, limit, game=record, info=INFO_BASIC)
    best = operations["bm"]
    return {
        "id": operations.get("id", board.fen()),
        "solved": isinstance(best, list) and answer.move in best,
        "nodes": answer.info["nodes"],
        "seconds": answer.info["nodes"] / answer.info["nps"],
    }


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("suite", type=Path, help="an EPD file with bm operations")
    parser.add_argument("--engine", default=harness.ENGINE)
    parser.add_argument("--move-ms", type=int, default=1000)
    arguments = parser.parse_args()
    records, limit = harness.lines_of(arguments.suite), Limit(time=arguments.move_ms / 1000)
    with harness.start(arguments.engine) as engine:
        results = harness.collect(arguments, len(records), lambda index: attempt(engine, records[index], limit))
    missed = [result["id"] for result in results if not result["solved"]]
    print(f"{len(results) - len(missed)} of {len(results)} solved; missed:", *missed)
    if seconds := sum(result["seconds"] for result in results):
        print(f"{sum(result['nodes'] for result in results) / seconds:,.0f} nodes a second")


if __name__ == "__main__":
    main()
