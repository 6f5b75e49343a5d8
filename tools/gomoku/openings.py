"""Prints a book for `minimaxd match gomoku`: five random stones near the centre that the engine finds level."""

import argparse
import random

from brain import ENGINE, Brain, Cell

SIZE = 15
STONES = 5
NEAR = range(4, 11)
# The budgets of nodes that an opening is judged on in turn, and the most that either side may lead by.
SIEVES = ((500, 100), (3_000, 70), (20_000, 50))


def opening(judge: Brain, seed: int) -> list[Cell]:
    draw = random.Random(seed)

    def lead(moves: list[Cell], nodes: int) -> int:
        judge.start(SIZE, max_node=nodes, timeout_turn=60_000, rule=0)
        judge.move(moves)
        return abs(judge.score())

    while True:
        moves = draw.sample([(x, y) for x in NEAR for y in NEAR], STONES)
        if all(lead(moves, nodes) <= most for nodes, most in SIEVES):
            return moves


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", default=ENGINE)
    parser.add_argument("--count", type=int, default=100)
    arguments = parser.parse_args()
    with Brain(arguments.engine) as judge:
        for seed in range(arguments.count):
            print([y * SIZE + x for x, y in opening(judge, seed)])


if __name__ == "__main__":
    main()
