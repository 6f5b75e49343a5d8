"""Checks legal moves and results against OpenSpiel, over 1,000 random games of each kind."""

import random
from collections.abc import Callable

import pyspiel
from server import Json, Server, run_checks

GAMES = 1000


def compare(binary: str, game: str, rules: Json, theirs: str, to_ours: Callable[[int], int] = int) -> None:
    oracle, generator, plies = pyspiel.load_game(theirs), random.Random(1), 0
    with Server(binary) as server:
        client, path = server.client(), f"/v1/games/{game}/position"
        sides = client.ask(f"/v1/games/{game}")["sides"]
        for _ in range(GAMES):
            state, position = oracle.new_initial_state(), client.ask(path, {"rules": rules})
            while not state.is_terminal():
                assert position["to_move"] == sides[state.current_player()], position
                assert position["legal_moves"] == sorted(map(to_ours, state.legal_actions())), position
                action = generator.choice(state.legal_actions())
                state.apply_action(action)
                request = {field: position[field] for field in ("board", "to_move", "rules")}
                position = client.ask(path, request | {"moves": [to_ours(action)]})
                plies += 1
            winners = [side for side, result in zip(sides, state.returns(), strict=True) if result > 0]
            assert position["to_move"] is None and [position["status"].get("winner")] == (winners or [None]), position
    print(f"{game} {rules}: {GAMES} games and {plies} moves agree with {theirs}")


def connect_four(binary: str) -> None:
    compare(binary, "connect-four", {}, "connect_four")


def kalah(binary: str) -> None:
    # Its actions are 1 to 6 for south and 8 to 13 for north.
    compare(binary, "kalah", {}, "mancala", lambda action: (action - 1) % 7)


def gomoku(binary: str) -> None:
    compare(binary, "gomoku", {}, "mnk(m=15,n=15,k=5)")
    compare(binary, "tic-tac-toe", {"rows": 4, "columns": 5, "in_a_row": 4}, "mnk(m=5,n=4,k=4)")


if __name__ == "__main__":
    run_checks(__doc__, {check.__name__: check for check in (connect_four, kalah, gomoku)})
