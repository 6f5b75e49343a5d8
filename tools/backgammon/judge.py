"""Measures the points that minimaxd loses a move, as GNU Backgammon judges them at 2-ply, cubeless.

The decisions are the unforced ones of real matches, or of games that the engine plays against itself at depth 2.
"""

import random
import statistics
from collections.abc import Iterator
from itertools import islice

from service import SIDES, START, Json, Service, ask_gnubg, judging_parser, mean_with_error, real_turns, roll

ANCHOR = 2
BACK_GAME_ANCHORS = 2
BACK_GAME_PIPS = 60


def own_turns(service: Service, generator: random.Random) -> Iterator[Json]:
    """The board and the dice of each turn, in game after game."""
    while True:
        turn: Json | None = {"board": START, "dice": roll(generator, opening=True)}
        while turn:
            yield turn
            after = service.post("best-move", **turn, depth=2)["next"]
            goes_on = after["status"]["state"] == "in_progress"
            turn = {"board": after["position_id"], "dice": roll(generator, opening=False)} if goes_on else None


def is_back_game(service: Service, turn: Json) -> bool:
    """Whether a side holds two points of the other's home board, and is far behind in the race."""
    board = service.post("position", board=turn["board"])["board"]
    sides = [{25 if it == "bar" else int(it): n for it, n in board[side].items() if it != "off"} for side in SIDES]
    pips = [sum(point * count for point, count in side.items()) for side in sides]
    anchors = [sum(side.get(point, 0) >= ANCHOR for point in range(19, 25)) for side in sides]
    return any(anchors[side] >= BACK_GAME_ANCHORS and pips[side] - pips[1 - side] >= BACK_GAME_PIPS for side in (0, 1))


def decision(service: Service, turn: Json, depths: list[int]) -> Json | None:
    """The play chosen at each depth, unless it is forced."""
    results = service.results(turn["board"], turn["dice"])
    if len(results) <= 1:
        return None
    replies = {f"depth {depth}": service.post("best-move", **turn, depth=depth) for depth in depths}
    return {
        "results": results,
        "choices": {player: reply["next"]["position_id"] for player, reply in replies.items()},
        "wins": {player: reply["probabilities"]["win"] for player, reply in replies.items()},
        "ms": {player: reply["elapsed_ms"] for player, reply in replies.items()},
    }


def main() -> None:
    options = judging_parser(__doc__)
    options.add_argument("--decisions", type=int, default=2000, help="the most to judge")
    options.add_argument("--back-games", action="store_true", help="judge only those in back games")
    options.add_argument("--times-only", action="store_true", help="time the searches, and judge nothing")
    arguments = options.parse_args()

    service, generator = Service(arguments.url), random.Random(arguments.seed)
    turns = real_turns(arguments.gnubg, arguments.mat, generator) if arguments.mat else own_turns(service, generator)
    wanted = (turn for turn in turns if not arguments.back_games or is_back_game(service, turn))
    unforced = filter(None, (decision(service, turn, arguments.depths) for turn in wanted))
    decisions = list(islice(unforced, arguments.decisions))
    if len(decisions) <= 1:
        raise SystemExit("those files have too few such decisions")
    print(f"{len(decisions)} decisions")
    for player in decisions[0]["ms"]:
        times = [it["ms"][player] for it in decisions]
        print(f"{player}: median {statistics.median(times):.2f} ms, longest {max(times):.1f} ms")
    if arguments.times_only:
        return

    verdicts = ask_gnubg(arguments.gnubg, "inside_gnubg.py", decisions)
    for player in verdicts[0]:
        losses, errors = zip(*(verdict[player] for verdict in verdicts), strict=True)
        print(f"{player}: loses {mean_with_error(losses)} a move, at worst {max(losses):.3f}")
        print(f"  its chance of winning is off by {mean_with_error(errors)}, at worst {max(errors):.3f}")


if __name__ == "__main__":
    main()
