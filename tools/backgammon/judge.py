"""Measures the points that minimaxd loses a move, as GNU Backgammon judges them at 2-ply, cubeless.

The decisions are the unforced ones of whole games that the engine plays against itself at depth 2.
"""

import random
import statistics
from collections.abc import Iterator

from service import START, Json, Service, ask_gnubg, mean_with_error, parser, roll


def game(service: Service, generator: random.Random, depths: list[int]) -> Iterator[Json]:
    """Each unforced decision of one game, with the play chosen at each depth."""
    board, opening = START, True
    while True:
        dice, opening = roll(generator, opening=opening), False
        replies = {depth: service.post("best-move", board=board, dice=dice, depth=depth) for depth in {2, *depths}}
        results = service.results(board, dice)
        if len(results) > 1:
            yield {
                "results": results,
                "choices": {f"depth {depth}": replies[depth]["next"]["position_id"] for depth in depths},
                "ms": {f"depth {depth}": replies[depth]["elapsed_ms"] for depth in depths},
            }
        if replies[2]["next"]["status"]["state"] != "in_progress":
            return
        board = replies[2]["next"]["position_id"]


def main() -> None:
    options = parser(__doc__)
    options.add_argument("--decisions", type=int, default=2000, help="play whole games until there are this many")
    options.add_argument("--depths", type=int, nargs="+", default=[1, 2])
    options.add_argument("--gnubg", default="gnubg", help="the GNU Backgammon program")
    options.add_argument("--times-only", action="store_true", help="time the searches, and judge nothing")
    arguments = options.parse_args()

    service, generator = Service(arguments.url), random.Random(arguments.seed)
    decisions: list[Json] = []
    while len(decisions) < arguments.decisions:
        decisions.extend(game(service, generator, arguments.depths))
    print(f"{len(decisions)} decisions")
    for player in decisions[0]["ms"]:
        times = [decision["ms"][player] for decision in decisions]
        print(f"{player}: median {statistics.median(times):.2f} ms, longest {max(times):.1f} ms")
    if arguments.times_only:
        return

    verdicts = ask_gnubg(arguments.gnubg, "inside_gnubg.py", decisions)
    for player in verdicts[0]:
        losses = [verdict[player] for verdict in verdicts]
        print(f"{player}: loses {mean_with_error(losses)} a move, at worst {max(losses):.3f}")


if __name__ == "__main__":
    main()
