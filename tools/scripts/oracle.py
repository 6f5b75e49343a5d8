"""Checks the example games' moves, odds and results against OpenSpiel, over 200 random games of each."""

import json
import random
from functools import partial

from peers import EXAMPLES, TWINS, Server, run_checks

GAMES = 200


def compare(game: str, binary: str) -> None:
    twin, generator, plies = TWINS[game], random.Random(1), 0
    with Server(binary, "--games", str(EXAMPLES)) as server:
        client, path = server.client(), f"/v1/games/{game}/position"
        sides = client.ask(f"/v1/games/{game}")["sides"]
        for _ in range(GAMES):
            state, position = twin.start(), client.ask(path, {"rules": twin.rules})
            while not state.is_terminal():
                mover = "chance" if state.is_chance_node() else sides[state.current_player()]
                moves = twin.moves(state)
                if game == "pig" and position["board"]["pot"] == 0:
                    # OpenSpiel lets a player hold before the first roll.
                    moves = [(move, child) for move, child in moves if move != "hold"]
                assert position["to_move"] == mover, position
                assert sorted(map(json.dumps, position["legal_moves"])) == sorted(json.dumps(m) for m, _ in moves), (
                    position
                )
                if state.is_chance_node():
                    odds = [detail["probability"] for detail in position["legal_move_details"]]
                    assert odds == [probability for _, probability in state.chance_outcomes()], position
                move, state = generator.choice(moves)
                position = client.ask(path, {"board": position["board"], "moves": [move]})
                plies += 1
            winners = [side for side, result in zip(sides, state.returns(), strict=True) if result > 0]
            assert position["to_move"] is None and [position["status"].get("winner")] == (winners or [None]), position
    print(f"{game}: {GAMES} games and {plies} moves agree with {twin.theirs}")


if __name__ == "__main__":
    run_checks(__doc__, {game: partial(compare, game) for game in TWINS})
