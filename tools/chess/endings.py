"""Plays basic endings from seeded random positions, once with each engine on the stronger side.

An ending is named by white's pieces and then black's, as KQKR. White moves first and has nothing to take.
Games run to mate or to a draw by the rules. A position is a fault if the opponent wins it and the engine does not.
"""

import random

import chess
import harness
from chess.engine import Limit, SimpleEngine

ENDINGS = ["KQK", "KRK", "KBBK", "KBNK", "KPK", "KBPK", "KQKR", "KQKP", "KRKP", "KRKB", "KRKN", "KRPKR"]


def position(ending: str, seed: int) -> chess.Board:
    generator, split = random.Random(f"{ending} {seed}"), ending.rindex("K")
    pieces = [chess.Piece.from_symbol(letter) for letter in ending[:split] + ending[split:].lower()]
    board = chess.Board.empty()
    while not board.is_valid() or board.is_game_over() or any(board.generate_legal_captures()):
        board.set_piece_map(dict(zip(generator.sample(chess.SQUARES, len(pieces)), pieces, strict=True)))
    return board


def moves_to_win(white: SimpleEngine, black: SimpleEngine, start: chess.Board, limit: Limit) -> int | None:
    board, game = start.copy(), object()
    while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition()):
        engine = white if board.turn == chess.WHITE else black
        board.push_uci(str(engine.play(board, limit, game=game).move))
    return (board.ply() + 1) // 2 if board.is_checkmate() and board.turn == chess.BLACK else None


def compare(ours: SimpleEngine, theirs: SimpleEngine, ending: str, seed: int, limit: Limit) -> harness.Result:
    start = position(ending, seed)
    engine, opponent = moves_to_win(ours, theirs, start, limit), moves_to_win(theirs, ours, start, limit)
    fault = f"only the opponent won {start.fen()}" if opponent and not engine else None
    return {"ending": ending, "engine": engine, "opponent": opponent, "fault": fault}


def wins(results: list[harness.Result], player: str) -> str:
    moves = [result[player] for result in results if result[player]]
    return f"the {player} won {len(moves)}" + (f" in at most {max(moves)} moves" if moves else "")


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("endings", nargs="*", default=ENDINGS)
    parser.add_argument("--engine", default=harness.ENGINE)
    parser.add_argument("--opponent", default="stockfish")
    parser.add_argument("--positions", type=int, default=10, help="of each ending")
    harness.add_budget(parser, move_ms=100)
    arguments = parser.parse_args()
    limit = harness.limit(arguments)
    cases = [(ending, seed) for seed in range(arguments.positions) for ending in arguments.endings]
    with harness.start(arguments.engine) as ours, harness.start(arguments.opponent) as theirs:
        results = harness.collect(arguments, len(cases), lambda index: compare(ours, theirs, *cases[index], limit))
    for ending in arguments.endings:
        own = [result for result in results if result["ending"] == ending]
        print(f"{ending}: of {len(own)}, {wins(own, 'engine')}, and {wins(own, 'opponent')}")
    harness.conclude(results, "positions were played as well as by the opponent")


if __name__ == "__main__":
    main()
