"""Checks the rules over random games: every position's legal moves against GNU Go, and the count against OpenSpiel."""

import argparse
import random
import sys
from pathlib import Path

import pyspiel
from gtp import COLOURS, GNU_GO, Program, spiel_action

sys.path.append(str(Path(__file__).resolve().parent.parent / "service"))

from server import Client, Server

# Small boards repeat positions most.
SIZES = [2, 3, 3, 4, 4, 5, 5, 6, 7, 9] * 5 + [13, 19]


def random_game(ours: Program, gnu_go: Program, size: int, generator: random.Random) -> list[str]:
    """A game that ends with two passes, and is short enough for OpenSpiel."""
    moves: list[str] = []
    ours.new_game(size, 0)
    gnu_go.new_game(size, 0)
    while moves[-2:] != ["pass", "pass"]:
        colour = COLOURS[len(moves) % 2]
        legal, expected = (sorted(program.ask(f"all_legal {colour}").split()) for program in (ours, gnu_go))
        assert legal == expected, f"on {size}x{size} after {moves}: {set(legal) ^ set(expected)}"
        choices = legal if moves[-1:] == ["pass"] else [*legal, "pass"]
        moves.append(generator.choice(choices) if choices and len(moves) < 20 + 1.2 * size * size else "pass")
        for program in (ours, gnu_go):
            program.ask(f"play {colour} {moves[-1]}")
    return moves


def check_count(client: Client, size: int, moves: list[str]) -> None:
    """OpenSpiel tells only who wins, so the margin must be the komi that draws."""
    request = {"rules": {"size": size, "komi": 0, "scoring": "tromp_taylor"}, "moves": moves}
    status = client.ask("/v1/games/go/position", request)["status"]
    for more, result in ((-0.5, 1), (0.5, -1)):
        rules = {"board_size": size, "komi": status["margin"] + more, "max_game_length": len(moves) + 1}
        state = pyspiel.load_game("go", rules).new_initial_state()
        for move in moves:
            state.apply_action(spiel_action(move, size))
        assert state.returns()[0] == result, f"on {size}x{size} after {moves}: {status}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", default="target/release/minimaxd")
    parser.add_argument("--games", type=int, default=1000)
    arguments = parser.parse_args()
    positions = 0
    with Program(f"{arguments.binary} gtp") as ours, Program(GNU_GO) as gnu_go, Server(arguments.binary) as server:
        for number in range(arguments.games):
            size = SIZES[number % len(SIZES)]
            moves = random_game(ours, gnu_go, size, random.Random(number))
            check_count(server.client(), size, moves)
            positions += len(moves)
    print(f"{arguments.games} games and {positions} positions agree with GNU Go and OpenSpiel")


if __name__ == "__main__":
    main()
