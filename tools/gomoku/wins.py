"""Checks that the engine finds the forced wins that another minimaxd finds.

The positions come from the folder that `minimaxd match --save` wrote: the winner's turns near the end of each game.
"""

import argparse
import json
from pathlib import Path

from brain import ENGINE, Brain

# Any higher score is a proven win.
MAX_ESTIMATE = 20_000
PLIES_BEFORE_THE_END = (9, 13, 17, 21)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", help="the command of the other minimaxd")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--engine", default=ENGINE)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--nodes", type=int, default=30_000, help="for each search")
    arguments = parser.parse_args()
    games = [json.loads(path.read_text()) for path in sorted(arguments.folder.glob("game-*.json"))[: arguments.games]]
    histories = [game["history"] for game in games if game.get("status", {}).get("reason") == "line"]
    won = [[(entry["move"] % 15, entry["move"] // 15) for entry in history] for history in histories]
    positions = [moves[:-plies] for moves in won for plies in PLIES_BEFORE_THE_END if len(moves) > plies]
    found: list[set[int]] = [set(), set()]
    with Brain(arguments.engine) as ours, Brain(arguments.other) as theirs:
        for number, moves in enumerate(positions):
            for brain, wins in zip((ours, theirs), found, strict=True):
                brain.start(15, max_node=arguments.nodes, timeout_turn=30_000, rule=0)
                brain.move(moves)
                if brain.score() > MAX_ESTIMATE:
                    wins.add(number)
                elif brain.message.startswith("MESSAGE depth 1 "):
                    # Over this protocol an only move is played at once, so there is nothing to compare.
                    break
    missed = sorted(found[1] - found[0])
    for number in missed:
        print("missed", positions[number])
    print(f"{len(positions)} positions: {len(found[0])} wins proven, against {len(found[1])}; {len(missed)} missed")


if __name__ == "__main__":
    main()
