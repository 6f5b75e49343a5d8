"""Plays whole games through a client that openapi-python-client made from openapi.yaml.

Usage: PYTHONPATH=target/generated python3 tools/client/play.py URL
"""

import sys

from minimaxd_client import Client
from minimaxd_client.api.games import list_games
from minimaxd_client.api.sessions import create_session, engine_move, hint, play_move, record, record_as_text, undo
from minimaxd_client.api.teaching import draw_tree
from minimaxd_client.models import (
    BestMove,
    Catalogue,
    EngineSettings,
    KalahBoard,
    MoveRequest,
    NewSession,
    Record,
    Rules,
    Search,
    Session,
    TreeRequest,
)


def start(client: Client, request: NewSession) -> Session:
    session = create_session.sync(client=client, body=request)
    assert isinstance(session, Session), session
    return session


def play_out(client: Client, game: str) -> None:
    session = start(client, NewSession(game=game, dice_seed=1, engine=EngineSettings(level=2, seed=1)))
    assert isinstance(hint.sync(session.id, client=client, body=Search(depth=1)), BestMove)
    while session.legal_moves:
        body = MoveRequest(move=session.legal_moves[0], version=session.version)
        reply = play_move.sync(session.id, client=client, body=body)
        assert isinstance(reply, Session), reply
        session = reply
    saved = record.sync(session.id, client=client)
    assert isinstance(saved, Record) and len(saved.history) == len(session.history)
    # These two have optional bodies.
    assert isinstance(undo.sync(session.id, client=client), Session)
    assert isinstance(engine_move.sync(session.id, client=client), Session)
    print(f"{game}: {session.position.status.state} after {len(session.history)} moves")


def main() -> None:
    client = Client(sys.argv[1], raise_on_unexpected_status=True)
    catalogue = list_games.sync(client=client)
    assert isinstance(catalogue, Catalogue)
    for game in catalogue.games:
        play_out(client, game.name)

    board = start(client, NewSession(game="kalah", rules=Rules(pits=2, seeds=3))).position.board
    assert isinstance(board, KalahBoard) and board.south.pits == [3, 3]
    pgn = record_as_text.sync(start(client, NewSession(game="chess", pgn="e4 e5")).id, "pgn", client=client)
    assert isinstance(pgn, str) and "1. e4 e5" in pgn
    svg = draw_tree.sync("svg", client=client, body=TreeRequest(tree=[[3, 5], [2, 9]]))
    assert isinstance(svg, str) and svg.startswith("<svg")


if __name__ == "__main__":
    main()
