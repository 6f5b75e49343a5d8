"""Plays a match against GNU Go at level 10, with the colours alternating.

A game ends by resignation, or after two passes, when OpenSpiel counts the board as it stands. A run resumes from its
results file.
"""

import argparse
import json
import math
from pathlib import Path
from typing import Any

import pyspiel
from gtp import COLOURS, ENGINE, GNU_GO, Program, spiel_action

Result = dict[str, Any]


def black_points(size: int, komi: float, moves: list[str]) -> float:
    if moves[-1] == "resign":
        return float(len(moves) % 2 == 0)
    state = pyspiel.load_game("go", {"board_size": size, "komi": komi, "max_game_length": 10_000}).new_initial_state()
    for move in moves:
        state.apply_action(spiel_action(move, size))
    return float(state.returns()[0] + 1) / 2


def play(arguments: argparse.Namespace, number: int) -> Result:
    moves: list[str] = []
    commands = (f"{command} --seed {number + 1}" for command in (arguments.engine, arguments.opponent))
    with Program(next(commands)) as ours, Program(next(commands)) as theirs:
        players = (ours, theirs) if number % 2 == 0 else (theirs, ours)
        for player in players:
            player.new_game(arguments.size, arguments.komi)
        while moves[-2:] != ["pass", "pass"]:
            side = len(moves) % 2
            moves.append(players[side].ask(f"genmove {COLOURS[side]}").lower())
            if moves[-1] == "resign":
                break
            players[1 - side].ask(f"play {COLOURS[side]} {moves[-1]}")
        seconds = [ours.cpu_seconds(), theirs.cpu_seconds()]
    points = black_points(arguments.size, arguments.komi, moves)
    return {"points": points if number % 2 == 0 else 1 - points, "cpu_seconds": seconds, "moves": " ".join(moves)}


def summary(games: list[Result]) -> str:
    points = [game["points"] for game in games]
    count, share = len(games), sum(points) / len(games)
    # Wilson's interval, which holds near 0 and 100% too.
    weight = 1.96**2 / count
    reach = math.sqrt(weight * share * (1 - share) + weight**2 / 4)
    low, high = ((share + weight / 2 + sign * reach) / (1 + weight) for sign in (-1, 1))
    moves = sum(len(game["moves"].split()) for game in games) / 2
    ours, theirs = (sum(game["cpu_seconds"][side] for game in games) / moves for side in (0, 1))
    return (
        f"{count} games: +{points.count(1)} ={points.count(0.5)} -{points.count(0)}, "
        f"{share:.0%} ({low:.0%} to {high:.0%} at 95%); {ours:.2f} s of CPU a move against {theirs:.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", default=ENGINE, help="with any flags, such as --depth 30")
    parser.add_argument("--opponent", default=f"{GNU_GO} --level 10 --capture-all-dead")
    parser.add_argument("--size", type=int, default=9)
    parser.add_argument("--komi", type=float, default=7.5)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--results", type=Path, default=Path("target/go-match.jsonl"), help="one for each set of flags")
    arguments = parser.parse_args()
    path: Path = arguments.results
    games = [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []
    for number in range(len(games), arguments.games):
        games.append(play(arguments, number))
        with path.open("a") as file:
            print(json.dumps(games[-1]), file=file)
    print(summary(games))


if __name__ == "__main__":
    main()
