"""Measures what minimaxd loses on close cube decisions, as GNU Backgammon judges them at 2-ply.

The decisions come from games that the engine plays against itself at depth 1, or are boards from real matches with
the cube in the middle and no score. Each is put to both sides: whether to double, and whether to take. A loss is in
points, with the cube counted as 1.
"""

import random
import statistics
from collections.abc import Iterator
from itertools import count, islice

from service import SIDES, Json, Service, ask_gnubg, judging_parser, mean_with_error, real_turns, roll


def positions(service: Service, generator: random.Random, first_rules: Json) -> Iterator[Json]:
    """Each position in which a side may double, in one money game or one whole match."""
    rules: Json | None = first_rules
    while rules:
        position: Json = {"rules": rules, "to_move": generator.choice(SIDES)}
        dice: list[int] | None = roll(generator, opening=True)
        while position["to_move"]:
            position = service.post("best-move", **position, dice=dice, depth=1)["next"]
            cube = position["cube"]
            dice = None if cube["may_double"] or cube["offered_by"] else roll(generator, opening=False)
            if cube["may_double"]:
                yield position
        rules = position["status"].get("next_rules")


def losses(equities: list[float], *, doubles: bool, takes: bool) -> tuple[float, float]:
    """What the doubler and the taker lose, by the doubler's equities of no double, take and drop."""
    no_double, take, drop = equities
    double = min(take, drop)
    return max(no_double, double) - (double if doubles else no_double), (take if takes else drop) - double


def report(player: str, lost: list[tuple[float, float]]) -> None:
    doubling, taking = (statistics.mean(side) for side in zip(*lost, strict=True))
    total = mean_with_error([sum(both) for both in lost])
    print(f"{player}: loses {total} a position ({doubling:.4f} doubling, {taking:.4f} taking)")


def main() -> None:
    options = judging_parser(__doc__)
    options.add_argument("--match", type=int, default=0, help="the length of the matches, or 0 for money play")
    options.add_argument("--decisions", type=int, default=525, help="how many close decisions to judge")
    arguments = options.parse_args()

    service, generator = Service(arguments.url), random.Random(arguments.seed)
    rules: Json = {"match": arguments.match} if arguments.match else {"cube": True}
    stream = (position for _ in count() for position in positions(service, generator, rules))
    if arguments.mat:
        turns = real_turns(arguments.gnubg, arguments.mat, generator)
        real = (service.post("position", rules=rules, board=turn["board"]) for turn in turns)
        stream = (position for position in real if position["cube"]["may_double"])
    close: list[tuple[Json, Json]] = []
    while len(close) < arguments.decisions and (batch := list(islice(stream, arguments.decisions))):
        verdicts = ask_gnubg(arguments.gnubg, "inside_gnubg_cube.py", batch)
        close += [(position, verdict) for position, verdict in zip(batch, verdicts, strict=True) if verdict]
    del close[arguments.decisions :]

    print(f"{len(close)} close decisions")
    for depth in arguments.depths:
        lost, times = [], []
        for position, verdict in close:
            offer, answer = (service.post("best-move", **position, moves=it, depth=depth) for it in ([], ["double"]))
            doubles, takes = offer["best_move"] == "double", answer["best_move"] == "take"
            lost.append(losses(verdict["deep"], doubles=doubles, takes=takes))
            times.append(offer["elapsed_ms"])
        report(f"depth {depth}", lost)
        print(f"  median {statistics.median(times):.2f} ms, longest {max(times):.1f} ms")
    lost = []
    for _, verdict in close:
        no_double, take, drop = verdict["static"]
        lost.append(losses(verdict["deep"], doubles=min(take, drop) > no_double, takes=take <= drop))
    report("gnubg 0-ply", lost)


if __name__ == "__main__":
    main()
