"""Compares a running service with python-chess at every position of seeded random games.

The FEN, the legal moves, their SAN and the result must be equal. Moves are sent as UCI and as SAN
by turns, and each whole game once more as PGN. With --engine, a UCI engine must list the same moves too.
"""

import json
import random
import re
import shlex
import subprocess
from http.client import HTTPConnection
from typing import Any

import chess
import chess.pgn
import harness

# Games of evenly random moves run to hundreds of plies, and rarely castle or take en passant.
EVENTFUL_SHARE = 0.4


def status(board: chess.Board) -> dict[str, str]:
    if board.is_checkmate():
        return {"state": "won", "winner": chess.COLOR_NAMES[not board.turn], "reason": "checkmate"}
    draws = {
        "stalemate": board.is_stalemate,
        "insufficient_material": board.is_insufficient_material,
        "fifty_moves": board.is_fifty_moves,
        "repetition": board.is_repetition,
    }
    reason = next((reason for reason, holds in draws.items() if holds()), None)
    return {"state": "drawn", "reason": reason} if reason else {"state": "in_progress"}


def difference(service: HTTPConnection, request: dict[str, Any], board: chess.Board) -> str | None:
    service.request("POST", "/v1/games/chess/position", json.dumps(request).encode())
    reply = json.load(service.getresponse())
    expected_status = status(board)
    moves = list(board.legal_moves) if expected_status["state"] == "in_progress" else []
    expected = board.fen(), expected_status, sorted((move.uci(), board.san(move)) for move in moves)
    sans = [detail["san"] for detail in reply.get("legal_move_details", [])]
    found = (
        reply.get("board"),
        reply.get("status"),
        sorted(zip(reply.get("legal_moves", []), sans, strict=True)),
    )
    return None if found == expected else f"{request}: {reply}, not {expected}"


def choose(board: chess.Board, generator: random.Random) -> chess.Move:
    eventful = []
    if generator.random() < EVENTFUL_SHARE:
        eventful = [*board.generate_legal_captures(), *board.generate_castling_moves()]
    return generator.choice(eventful or list(board.legal_moves))


def uci_difference(command: str, game: chess.Board) -> str | None:
    board, script = game.root(), [f"setoption name UCI_Chess960 value {game.chess960}"]
    position, expected = f"position fen {board.shredder_fen() if game.chess960 else board.fen()} moves", []
    for move in game.move_stack:
        script += [position, "go perft 1"]
        expected.append(sorted(legal.uci() for legal in board.legal_moves))
        position += f" {move.uci()}"
        board.push(move)
    output = subprocess.check_output(shlex.split(command), input="\n".join(script), text=True)
    found = [sorted(re.findall(r"(\w+): 1$", part, re.MULTILINE)) for part in output.split("Nodes searched")[:-1]]
    return None if found == expected else f"UCI lists other moves in {position}"


def compare_game(service: HTTPConnection, seed: int, chess960: bool, engine: str | None) -> harness.Result:
    generator = random.Random(seed)
    board = chess.Board.from_chess960_pos(generator.randrange(960)) if chess960 else chess.Board()
    fault, castlings = None, 0
    while not fault and status(board)["state"] == "in_progress":
        if board.halfmove_clock == 0:
            fen = board.fen(en_passant="fen", shredder=chess960 and generator.random() < 0.5)
            request: dict[str, Any] = {"board": fen, "rules": {"chess960": chess960}, "moves": []}
        move = choose(board, generator)
        castlings += board.is_castling(move)
        request["moves"].append(board.san(move) if generator.random() < 0.5 else move.uci())
        board.push(move)
        fault = difference(service, request, board)
    fault = fault or difference(service, {"pgn": str(chess.pgn.Game.from_board(board))}, board)
    fault = fault or (engine and uci_difference(engine, board))
    return {"fault": fault, "plies": board.ply(), "castlings": castlings, "reason": status(board).get("reason")}


def main() -> None:
    parser = harness.parser(__doc__)
    parser.add_argument("--address", default="127.0.0.1:8080", help="where the service listens")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--chess960", action="store_true", help="begin from random start positions")
    parser.add_argument("--engine", help="a UCI engine's command")
    arguments = parser.parse_args()
    service = HTTPConnection(arguments.address)
    results = harness.collect(
        arguments, arguments.games, lambda seed: compare_game(service, seed, arguments.chess960, arguments.engine)
    )
    reasons = [str(game["reason"]) for game in results]
    plies, castlings = (sum(game[count] for game in results) for count in ["plies", "castlings"])
    print(f"{plies} positions, {castlings} castlings; endings:")
    print(", ".join(f"{reasons.count(reason)} {reason}" for reason in sorted(set(reasons))))
    harness.conclude(results, "games agree")


if __name__ == "__main__":
    main()
