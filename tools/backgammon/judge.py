"""Measures the points that minimaxd loses a move, as GNU Backgammon judges them at 2-ply, cubeless.

The decisions are the unforced ones of whole games that the engine plays against itself at depth 2.
"""

import json
import os
import random
import statistics
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from service import START, Json, Service, parser, roll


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


def judged(gnubg: str, decisions: list[Json]) -> list[dict[str, float]]:
    """What each player lost on each decision."""
    with tempfile.TemporaryDirectory() as folder:
        files = {"DECISIONS": f"{folder}/decisions.json", "VERDICTS": f"{folder}/verdicts.json"}
        Path(files["DECISIONS"]).write_text(json.dumps(decisions))
        command = [gnubg, "-t", "-q", "--no-rc", f"--python={Path(__file__).with_name('inside_gnubg.py')}"]
        subprocess.run(command, env=os.environ | files, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True)
        verdicts: list[dict[str, float]] = json.loads(Path(files["VERDICTS"]).read_text())
        return verdicts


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

    verdicts = judged(arguments.gnubg, decisions)
    for player in verdicts[0]:
        losses = [verdict[player] for verdict in verdicts]
        error = 1.96 * statistics.stdev(losses) / len(losses) ** 0.5
        print(f"{player}: loses {statistics.mean(losses):.4f} ± {error:.4f} a move, at worst {max(losses):.3f}")


if __name__ == "__main__":
    main()
