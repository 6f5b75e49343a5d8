"""OpenSpiel's MCTSBot as a player: `minimaxd match GAME.js --player "lines=python3 open_spiel_player.py GAME"`.

It gets the request's `time_ms`, or the playouts that `depth` stands for. Where it takes a move as several actions, it
gets that for each.
"""

import json
import sys

from peers import RIVALS, Json, State, Twin, open_spiel_bot


def choose(twin: Twin, state: State, request: Json, seed: int) -> Json:
    playouts = 8 * request.get("depth", 3000) ** 2
    time_ms = -1000 if "depth" in request else request.get("time_ms", 1000)
    names = []
    while True:
        action = open_spiel_bot(state, time_ms, seed, playouts).step(state)
        names.append(state.action_to_string(action))
        before, state = state, state.child(action)
        if not twin.goes_on(before, state):
            return twin.move(names)


def main() -> None:
    twin = RIVALS[sys.argv[1]]
    state, known = twin.start(), list[Json]()
    for number, line in enumerate(sys.stdin):
        request = json.loads(line)
        moves = request["moves"]
        if moves[: len(known)] != known:
            state, known = twin.start(), []
        for move in moves[len(known) :]:
            state = next(child for legal, child in twin.moves(state) if legal == move)
        known = moves
        print(json.dumps({"best_move": choose(twin, state, request, number)}), flush=True)


if __name__ == "__main__":
    main()
