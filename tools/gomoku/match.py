"""Plays a match against any engine that speaks the Gomocup protocol.

Each opening is five random stones near the centre that minimaxd's own search finds level, and is played with either
colour. A game ends at five in a row or a full board, and an illegal move stops the match.
"""

import argparse
import json
import math
import random
import statistics
import time
from itertools import count, takewhile
from pathlib import Path
from typing import Any

from brain import ENGINE, Brain, Cell

Result = dict[str, Any]

OPENING_STONES = 5
OPENING_SPAN = 7
# The budgets of nodes that an opening is judged on in turn, and the most that either side may lead by.
SIEVES = ((500, 100), (3_000, 70), (20_000, 50))


def opening(judge: Brain, size: int, number: int) -> list[Cell]:
    draw = random.Random(number)
    near = range(max(0, size - OPENING_SPAN) // 2, min(size, (size + OPENING_SPAN) // 2))

    def lead(moves: list[Cell], nodes: int) -> int:
        judge.start(size, max_node=nodes, timeout_turn=60_000, rule=0)
        judge.move(moves)
        return abs(judge.score())

    while True:
        moves = draw.sample([(x, y) for x in near for y in near], OPENING_STONES)
        if all(lead(moves, nodes) <= most for nodes, most in SIEVES):
            return moves


def has_won(moves: list[Cell], exactly_five: bool) -> bool:
    """Whether the last move made a line."""
    own, (x, y) = set(moves[::-2]), moves[-1]

    def run(across: int, down: int) -> int:
        return len(list(takewhile(own.__contains__, ((x + step * across, y + step * down) for step in count(1)))))

    lengths = (1 + run(across, down) + run(-across, -down) for across, down in ((1, 0), (0, 1), (1, 1), (1, -1)))
    return any(length == 5 or (length > 5 and not exactly_five) for length in lengths)


def play(arguments: argparse.Namespace, brains: list[Brain], first_moves: list[Cell], our_side: int) -> Result:
    moves, size = list(first_moves), arguments.size
    for brain, time_ms, nodes in zip(brains, arguments.time_ms, arguments.nodes, strict=True):
        clock = {"timeout_turn": time_ms, "timeout_match": 0, "time_left": 2**31 - 1}
        brain.start(size, **clock, max_node=nodes, rule=int(arguments.exactly_five), thread_num=1)
    cpu_before, slowest, points = [brain.cpu_seconds() for brain in brains], [0.0, 0.0], 0.5
    while points == 0.5 and len(moves) < size * size:
        player, started = (len(moves) + our_side) % 2, time.monotonic()
        cell = brains[player].move(moves, knows_game=len(moves) >= len(first_moves) + 2)
        slowest[player] = max(slowest[player], time.monotonic() - started)
        brains[player].settle()
        if cell in moves or max(cell) >= size:
            raise RuntimeError(f"{brains[player].process.args!r} played {cell} after {moves}")
        moves.append(cell)
        if has_won(moves, arguments.exactly_five):
            points = 1 - player
    cpu = [brain.cpu_seconds() - before for brain, before in zip(brains, cpu_before, strict=True)]
    return {"points": points, "cpu_seconds": cpu, "slowest": slowest, "moves": moves}


def summary(games: list[Result]) -> str:
    points = [game["points"] for game in games]
    # The two games of an opening are not independent, so the error comes from the pairs.
    pairs = [statistics.mean(pair) for pair in zip(points[::2], points[1::2], strict=False)]
    error = 1.96 * statistics.stdev(pairs) / math.sqrt(len(pairs)) if len(pairs) > 1 else math.nan
    moves = sum(len(game["moves"]) - OPENING_STONES for game in games) / 2
    cpu = (1000 * sum(game["cpu_seconds"][side] for game in games) / moves for side in (0, 1))
    slowest = (1000 * max(game["slowest"][side] for game in games) for side in (0, 1))
    return (
        f"{len(games)} games: +{points.count(1)} ={points.count(0.5)} -{points.count(0)}, "
        f"{statistics.mean(points):.1%} ± {error:.1%}; "
        + "{:.1f} ms of CPU a move against {:.1f}; the slowest took {:.0f} ms against {:.0f}".format(*cpu, *slowest)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("opponent", help="its path, with any flags")
    parser.add_argument("--engine", default=ENGINE)
    parser.add_argument("--seed", type=int, default=0, help="that of the first opening; each next one adds 1")
    parser.add_argument("--games", type=int, default=200)
    sides = ("OURS", "THEIRS")
    parser.add_argument("--time-ms", type=int, nargs=2, metavar=sides, default=(100, 100), help="for each move")
    parser.add_argument("--nodes", type=int, nargs=2, metavar=sides, default=(0, 0), help="sent as INFO max_node")
    parser.add_argument("--size", type=int, default=15)
    parser.add_argument("--exactly-five", action="store_true", help="an overline does not win")
    parser.add_argument("--results", type=Path, help="a file to keep the games in; a run resumes from it")
    arguments = parser.parse_args()
    path: Path | None = arguments.results
    games = [json.loads(line) for line in path.read_text().splitlines()] if path and path.exists() else []
    with Brain(arguments.engine) as ours, Brain(arguments.opponent) as theirs:
        for number in range(len(games), arguments.games):
            if number % 2 == 0:
                first_moves = opening(ours, arguments.size, arguments.seed + number // 2)
            else:
                first_moves = [(x, y) for x, y in games[-1]["moves"][:OPENING_STONES]]
            games.append(play(arguments, [ours, theirs], first_moves, number % 2))
            if path:
                with path.open("a") as file:
                    print(json.dumps(games[-1]), file=file)
    print(summary(games))


if __name__ == "__main__":
    main()
