"""Has the engine mate a bare king with a queen, and with a rook, from random positions."""

import random

import chess
import harness
from chess.engine import Limit, SimpleEngine


def ending(seed: int, piece: chess.PieceType) -> chess.Board:
    generator = random.Random(seed)
    pieces = [chess.Piece(chess.KING, color) for color in chess.COLORS]
    pieces.append(chess.Piece(piece, chess.WHITE))
    board = chess.Board.empty()
    while not board.is_valid():
        board.set_piece_map(dict(zip(generator.sample(chess.SQUARES, len(pieces)), pieces, strict=True)))
    return board


def hunt(ours: SimpleEngine, theirs: SimpleEngine, index: int, limit: Limit) -> harness.Result:
    piece = [chess.QUEEN, chess.ROOK][index % 2]
    board = ending(index, piece)
    while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition()):
        engine = ours if board.turn == chess.WHITE else theirs
        board.push_uci(str(engine.play(board, limit, game=index).move))
    return {
        "piece": chess.piece_name(piece),
        "moves": (board.ply() + 1) // 2,
        "fault": None if board.is_checkmate() else f"no mate from {board.root().fen()}",
    }


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--engine", default=harness.ENGINE)
    parser.add_argument("--opponent", default="stockfish")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--move-ms", type=int, default=100)
    arguments = parser.parse_args()
    limit = Limit(time=arguments.move_ms / 1000)
    with harness.start(arguments.engine) as ours, harness.start(arguments.opponent) as theirs:
        results = harness.collect(arguments, arguments.games, lambda index: hunt(ours, theirs, index, limit))
    for piece in sorted({result["piece"] for result in results}):
        print(f"{piece}: moves", *(game["moves"] for game in results if game["piece"] == piece))
    harness.conclude(results, "games ended in mate")


if __name__ == "__main__":
    main()
